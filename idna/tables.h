/* What Unicode says of each code point. data/idna/ generates the arrays, in tables.c. */
#ifndef EW_IDNA_TABLES_H
#define EW_IDNA_TABLES_H

#include "core/compiler.h"

#include <stddef.h>
#include <stdint.h>

/* Properties as bits, so that those of a whole label can be gathered and tested at once. */
enum {
    /* Status (UTS #46 section 5). None of the first three means valid. */
    EW_MAPPED = 1 << 0,  /* to one code point */
    EW_EXPANDS = 1 << 1, /* to none or several */
    EW_DISALLOWED = 1 << 2,
    EW_DEVIATION = 1 << 3,
    EW_NOT_IDNA2008 = 1 << 4, /* NV8 or XV8 */
    EW_NOT_STD3 = 1 << 5,     /* ASCII other than letters, digits, hyphen and full stop */
    EW_FORBIDDEN = 1 << 6,    /* in a domain, by the URL Standard */
    EW_MARK = 1 << 7,

    /* Normalisation. */
    EW_COMPOSES = 1 << 8, /* NFC_Quick_Check is not Yes */
    EW_NON_STARTER = 1 << 9,
    EW_DECOMPOSES = 1 << 10, /* by ew_idna_decompositions, which has no Hangul */

    /* Bidi class. None of these means ES, CS, ET, ON or BN. */
    EW_BIDI_L = 1 << 11,
    EW_BIDI_R = 1 << 12, /* R or AL */
    EW_BIDI_AN = 1 << 13,
    EW_BIDI_EN = 1 << 14,
    EW_BIDI_NSM = 1 << 15,
    EW_BIDI_OTHER = 1 << 16, /* a class that RFC 5893 allows in neither direction */

    /* The contextual rules of RFC 5892. */
    EW_CONTEXT_J = 1 << 17,
    EW_CONTEXT_O = 1 << 18,
    EW_JOINS_NEXT = 1 << 19,     /* joining type L or D */
    EW_JOINS_PREVIOUS = 1 << 20, /* R or D */
    EW_TRANSPARENT = 1 << 21,
    EW_GREEK = 1 << 22,
    EW_HEBREW = 1 << 23,
    EW_JAPANESE = 1 << 24, /* Hiragana, Katakana or Han */

    /* ASCII other than letters, digits, full stop, "-", "_" and "*". */
    EW_PUNCTUATION = 1 << 25,

    EW_NOT_VALID = EW_MAPPED | EW_EXPANDS | EW_DISALLOWED,
    EW_RIGHT_TO_LEFT = EW_BIDI_R | EW_BIDI_AN
};

/* An EW_MAPPED code point has the traits of its target, so that one look-up both maps and judges
 * it. Only its combining class and EW_DECOMPOSES are its own. */
typedef struct ew_record {
    uint32_t traits;
    unsigned combining_class : 8;
    signed mapping : 24; /* what to add to the code point; under EW_EXPANDS, an expansion */
} ew_record;

/* An expansion is a place in ew_idna_expansions, which has a count there and then code points,
 * none of them a full stop. */
typedef struct ew_deviation {
    uint32_t code_point;
    uint32_t expansion;
} ew_deviation;

/* A canonical decomposition is a code point and its one or two parts, in 21 bits each. */
enum { EW_PART_BITS = 21, EW_BLOCK_BITS = 6, EW_COMPOSITION_BITS = 12 };

EW_HIDDEN extern const char ew_idna_version[];
EW_HIDDEN extern const uint16_t ew_idna_blocks[];
EW_HIDDEN extern const uint16_t ew_idna_record_numbers[];
EW_HIDDEN extern const ew_record ew_idna_records[];
EW_HIDDEN extern const uint32_t ew_idna_expansions[];
EW_HIDDEN extern const ew_deviation ew_idna_deviations[];
EW_HIDDEN extern const uint64_t ew_idna_decompositions[]; /* sorted, after a first that is 0 */
EW_HIDDEN extern const size_t ew_idna_decomposition_count;
/* Places in the above, hashed by pair and probed upwards until a 0. */
EW_HIDDEN extern const uint16_t ew_idna_compositions[];

EW_INLINE const ew_record *ew_record_of(uint32_t c)
{
    const size_t block = ew_idna_blocks[c >> EW_BLOCK_BITS];
    return &ew_idna_records[ew_idna_record_numbers[block + c % (1U << EW_BLOCK_BITS)]];
}

EW_INLINE uint32_t ew_traits_of(uint32_t c)
{
    return ew_record_of(c)->traits;
}

/* What `c` maps to, unless its record is EW_EXPANDS. */
EW_INLINE uint32_t ew_target_of(uint32_t c, const ew_record *record)
{
    return (uint32_t)((int32_t)c + record->mapping);
}

EW_INLINE uint64_t ew_pair(uint32_t first, uint32_t second)
{
    return (uint64_t)first << EW_PART_BITS | second;
}

EW_INLINE size_t ew_composition_slot(uint64_t pair)
{
    return (size_t)(pair * 0x9E3779B97F4A7C15 >> (64 - EW_COMPOSITION_BITS));
}

#endif
