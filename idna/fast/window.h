/* Up to 63 bytes of a name, lower-cased and classified at once. Most names fit in one window. */
#ifndef EW_IDNA_FAST_WINDOW_H
#define EW_IDNA_FAST_WINDOW_H

#include "core/vector.h"
#include "idna/rules.h"

/* No label in a window is too long, and a mask has a bit to spare. */
enum { EW_WINDOW = EW_MAX_LABEL };

/* Bit i stands for byte i. A byte in no mask is valid anywhere: a letter, a digit, or
 * perhaps "_". */
typedef struct ew_masks {
    uint64_t dots;
    uint64_t hyphens;
    uint64_t others;
} ew_masks;

EW_INLINE bool ew_folds_case(uint32_t rules)
{
    return !(rules & EW_IDNA_REGISTRATION);
}

EW_INLINE bool ew_allows_underscore(uint32_t rules)
{
    return !(rules & (EW_IDNA_USE_STD3_RULES | EW_IDNA_REGISTRATION));
}

static inline ew_masks ew_scan_window_plain(ew_str text, uint32_t rules, char *to)
{
    ew_masks masks = {0};
    for (size_t i = 0; i < text.len; i++) {
        const unsigned char byte = (unsigned char)text.data[i];
        const unsigned char c = ew_folds_case(rules) ? ew_lower(byte) : byte;
        const bool is_word =
            ew_in_range(c, 'a', 'z') || ew_is_digit(c) || (c == '_' && ew_allows_underscore(rules));
        to[i] = (char)c;
        masks.dots |= (uint64_t)(c == '.') << i;
        masks.hyphens |= (uint64_t)(c == '-') << i;
        masks.others |= (uint64_t)(!is_word && c != '.' && c != '-') << i;
    }
    return masks;
}

#if EW_VECTOR

/* Lower-cases `*v` and classifies it. */
EW_INLINE ew_masks ew_scan_vector(ew_vec *v, uint32_t rules)
{
    *v |= ew_vec_between(*v, 'A', 'Z') & ew_vec_splat(ew_folds_case(rules) ? 0x20 : 0);
    const ew_vec dots = ew_vec_equal(*v, '.');
    const ew_vec hyphens = ew_vec_equal(*v, '-');
    const ew_vec known = ew_vec_between(*v, 'a', 'z') | ew_vec_between(*v, '0', '9') | dots |
                         hyphens | ew_vec_equal(*v, ew_allows_underscore(rules) ? '_' : '-');
    return (ew_masks){ew_vec_mask(dots), ew_vec_mask(hyphens), ew_vec_mask(known) ^ 0xFFFF};
}

/* Four overlapping words cover any length from 4 to 16, with no branch to mispredict. The three
 * masks are moved into place together, sixteen bits apart. Six bytes are read at 0, 0, 2 and 2:
 *
 *     lanes          a b . c   a b . c   . c o m   . c o m
 *     lanes.dots     0 0 1 0   0 0 1 0   1 0 0 0   1 0 0 0     (bit 0 first)
 *     placed         0 0 1 0 0 0
 */
EW_INLINE ew_masks ew_scan_short(ew_str text, uint32_t rules, char *to, char *also)
{
    const size_t inset = text.len >= 8 ? 4 : 0;
    const size_t at[] = {0, inset, text.len - 4 - inset, text.len - 4};
    ew_vec v = (ew_vec)(ew_vec_u32){ew_load32(text.data + at[0]), ew_load32(text.data + at[1]),
                                    ew_load32(text.data + at[2]), ew_load32(text.data + at[3])};
    const ew_masks lanes = ew_scan_vector(&v, rules);
    const uint64_t packed = lanes.dots | lanes.hyphens << 16 | lanes.others << 32;
    uint64_t placed = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < 4; i++) {
        const uint32_t word = ((ew_vec_u32)v)[i];
        memcpy(to + at[i], &word, sizeof word);
        memcpy(also + at[i], &word, sizeof word);
        placed |= (packed >> 4 * i & 0x000F000F000F) << at[i];
    }
    return (ew_masks){placed & 0xFFFF, placed >> 16 & 0xFFFF, placed >> 32};
}

EW_INLINE void ew_scan_block(ew_masks *masks, ew_str text, size_t at, uint32_t rules, char *to,
                             char *also)
{
    ew_vec v = ew_vec_load(text.data + at);
    const ew_masks lanes = ew_scan_vector(&v, rules);
    ew_vec_store(to + at, v);
    ew_vec_store(also + at, v);
    masks->dots |= lanes.dots << at;
    masks->hyphens |= lanes.hyphens << at;
    masks->others |= lanes.others << at;
}

#endif

/* Classifies up to EW_WINDOW bytes, and writes them in lower case to two places, or twice
 * to one. */
EW_INLINE ew_masks ew_scan_window(ew_str text, uint32_t rules, char *to, char *also)
{
#if EW_VECTOR
    if (text.len > EW_VEC_SIZE) {
        ew_masks masks = {0};
        ew_scan_block(&masks, text, 0, rules, to, also);
        if (text.len > 2 * EW_VEC_SIZE) {
            ew_scan_block(&masks, text, EW_VEC_SIZE, rules, to, also);
            ew_scan_block(&masks, text, text.len - 2 * EW_VEC_SIZE, rules, to, also);
        }
        ew_scan_block(&masks, text, text.len - EW_VEC_SIZE, rules, to, also);
        return masks;
    }
    if (text.len >= 4)
        return ew_scan_short(text, rules, to, also);
#endif
    const ew_masks masks = ew_scan_window_plain(text, rules, to);
    memmove(also, to, text.len);
    return masks;
}

/* Marks a byte in each label that may need more than lower-casing; in a window of `len` > 0 bytes
 * that ends with a label or its dot. An empty label, "xn--" and each misplaced hyphen all show as a
 * dot or hyphen that is first or has another after it, or as a last hyphen.
 *
 *     text       a - b . x n - - c . d -
 *     joints     0 1 0 1 0 0 1 1 0 1 0 1     (bit 0 first)
 *     special    0 0 0 0 0 0 1 0 0 0 0 1
 */
EW_INLINE uint64_t ew_special_bytes(ew_masks masks, size_t len)
{
    const uint64_t joints = masks.dots | masks.hyphens;
    return masks.others | (joints & (joints >> 1 | 1)) | (masks.hyphens & (UINT64_C(1) << len) / 2);
}

typedef struct ew_window {
    ew_masks masks;
    char text[EW_WINDOW + 1 + 2 * EW_VEC_SIZE]; /* with room for copies that run over */
} ew_window;

/* The fast path: valid names whose labels are of DNS length, in one pass and on the stack. */

/* Appends what ew_idna_process() would, or nothing if it returns false. `window` is for its use,
 * and holds the whole name already if `is_scanned`. */
bool ew_convert_fast(ew_str name, uint32_t rules, ew_window *window, bool is_scanned, ew_buf *out);

/* True if the name is all ASCII and ew_idna_process() would fail with EW_ERR_DOMAIN; `error` is
 * then as it would leave it. False says nothing about the name. `masks` are those of the whole
 * name, or NULL. */
bool ew_refuse_fast(ew_str name, uint32_t rules, const ew_masks *masks, ew_error *error);

#endif
