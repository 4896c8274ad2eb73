/* The quickest path: short ASCII names that need nothing but lower-casing. */
#ifndef EW_IDNA_SIMPLE_H
#define EW_IDNA_SIMPLE_H

#include "core/vector.h"
#include "idna/rules.h"

#if EW_VECTOR

/* Step 1 for ASCII. */
EW_INLINE ew_vec ew_map_ascii(ew_vec v, uint32_t rules)
{
    return v |
           (ew_vec_between(v, 'A', 'Z') & ew_vec_splat(rules & EW_IDNA_REGISTRATION ? 0 : 0x20));
}

/* Marks the mapped bytes that are valid anywhere in a label. */
EW_INLINE ew_vec ew_word_bytes(ew_vec v, uint32_t rules)
{
    const bool is_strict = rules & (EW_IDNA_USE_STD3_RULES | EW_IDNA_REGISTRATION);
    return ew_vec_between(v, 'a', 'z') | ew_vec_between(v, '0', '9') |
           ew_vec_equal(v, is_strict ? 'a' : '_');
}

/* A name that is being copied. Joints are dots and hyphens. */
typedef struct ew_scan {
    uint64_t joints; /* bit i stands for byte i */
    ew_vec known;    /* all ones while each byte is a joint or a word byte */
} ew_scan;

/* Maps `*v`, and returns the mask of its joints. */
EW_INLINE uint64_t ew_scan_block(ew_scan *scan, ew_vec *v, uint32_t rules)
{
    *v = ew_map_ascii(*v, rules);
    const ew_vec joints = ew_vec_between(*v, '-', '.');
    scan->known &= joints | ew_word_bytes(*v, rules);
    return ew_vec_mask(joints);
}

/* Four overlapping words cover any length from 4 to 16, with no branch to mispredict. */
EW_INLINE void ew_scan_short(ew_scan *scan, ew_str name, uint32_t rules, char *to)
{
    const size_t inset = name.len >= 8 ? 4 : 0;
    const size_t at[] = {0, inset, name.len - 4 - inset, name.len - 4};
    ew_vec v = (ew_vec)(ew_vec_u32){ew_load32(name.data + at[0]), ew_load32(name.data + at[1]),
                                    ew_load32(name.data + at[2]), ew_load32(name.data + at[3])};
    const uint64_t joints = ew_scan_block(scan, &v, rules);
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
        const uint32_t word = ((ew_vec_u32)v)[i];
        memcpy(to + at[i], &word, sizeof word);
        scan->joints |= (joints >> 4 * i & 15) << at[i];
    }
}

/* Four overlapping vectors do the same from 16 to 64. */
EW_INLINE void ew_scan_long(ew_scan *scan, ew_str name, uint32_t rules, char *to)
{
    const size_t inset = name.len >= 32 ? 16 : 0;
    const size_t at[] = {0, inset, name.len - 16 - inset, name.len - 16};
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
        ew_vec v = ew_vec_load(name.data + at[i]);
        scan->joints |= ew_scan_block(scan, &v, rules) << at[i];
        ew_vec_store(to + at[i], v);
    }
}

/* Writes the result and returns its length, or 0 if the name is not simple. `to` has room for it.
 *
 * No label of so short a name is too long. An empty label, "xn--" and each misplaced hyphen all
 * show as a joint that is at an end or beside another. */
EW_INLINE size_t ew_convert_simple(ew_str name, uint32_t rules, char *to)
{
    if (name.len < 4 || name.len > EW_MAX_LABEL)
        return 0;
    ew_scan scan = {0, ew_vec_splat(0xFF)};
    if (name.len <= EW_VEC_SIZE)
        ew_scan_short(&scan, name, rules, to);
    else
        ew_scan_long(&scan, name, rules, to);
    if (ew_vec_mask(scan.known) != 0xFFFF)
        return 0;
    const uint64_t last = UINT64_C(1) << (name.len - 1);
    const uint64_t clashes = scan.joints & (scan.joints >> 1 | 1 | last);
    if (EW_LIKELY(!clashes))
        return name.len;
    const bool has_root = name.data[name.len - 1] == '.';
    const bool is_lax = rules & EW_IDNA_TRUST_ASCII &&
                        !(rules & (EW_IDNA_CHECK_HYPHENS | EW_IDNA_VERIFY_DNS_LENGTH));
    if (is_lax || (clashes == last && has_root && !ew_refuses_root(rules)))
        return name.len - (has_root && rules & EW_IDNA_DROP_ROOT_DOT);
    return 0;
}

#endif
#endif
