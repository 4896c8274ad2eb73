/* Validating UTF-8 a vector at a time, by Keiser and Lemire's method: three look-ups, on the
 * halves of one byte and the top half of the next, each give the faults that it could be
 * part of. */
#ifndef EW_CORE_UTF8_KERNEL_H
#define EW_CORE_UTF8_KERNEL_H

#include "core/vector.h"

#if EW_VECTOR

/* Not 0 in each lane whose byte cannot follow those 1, 2 and 3 places before it. For the overlong
 * form E0 80, in the lane of the 80:
 *
 *     by_first_high[0xE]     CUT | E0 | ED
 *     by_first_low[0x0]      CUT | STRAY | TWO | C0 | E0 | F0
 *     by_second_high[0x8]    STRAY | TWO | C0 | E0 | F0
 *     in all three           E0
 */
EW_USES_LOOKUP EW_INLINE ew_vec ew_utf8_faults(ew_vec v, ew_vec back1, ew_vec back2, ew_vec back3)
{
    enum {
        CUT = 1 << 0,   /* a lead byte, then no continuation */
        STRAY = 1 << 1, /* ASCII, then a continuation */
        C0 = 1 << 2,    /* C0 or C1: overlong */
        E0 = 1 << 3,    /* then 80..9F: overlong */
        ED = 1 << 4,    /* then A0..BF: a surrogate */
        F0 = 1 << 5,    /* or F5..FF, then 80..8F: overlong or too large */
        F4 = 1 << 6,    /* or above, then 90..BF: too large */
        TWO = 1 << 7,   /* two continuations, which is right only after E0 and above */
        ANY = CUT | STRAY | TWO,
        BIG = ANY | F0 | F4,
        NEXT = STRAY | TWO | C0
    };
    /* clang-format off */
    const ew_vec by_first_high = EW_VEC_TABLE(
        STRAY, STRAY, STRAY, STRAY, STRAY, STRAY, STRAY, STRAY,
        TWO, TWO, TWO, TWO, CUT | C0, CUT, CUT | E0 | ED, CUT | F0 | F4);
    const ew_vec by_first_low = EW_VEC_TABLE(
        ANY | C0 | E0 | F0, ANY | C0, ANY, ANY, ANY | F4, BIG, BIG, BIG,
        BIG, BIG, BIG, BIG, BIG, BIG | ED, BIG, BIG);
    const ew_vec by_second_high = EW_VEC_TABLE(
        CUT, CUT, CUT, CUT, CUT, CUT, CUT, CUT,
        NEXT | E0 | F0, NEXT | E0 | F4, NEXT | ED | F4, NEXT | ED | F4, CUT, CUT, CUT, CUT);
    /* clang-format on */
    const ew_vec pairs = ew_vec_lookup(by_first_high, back1 >> 4) &
                         ew_vec_lookup(by_first_low, back1 & 15) &
                         ew_vec_lookup(by_second_high, v >> 4);
    return pairs ^ ((ew_vec_reduce(back2, 0xE0 - TWO) | ew_vec_reduce(back3, 0xF0 - TWO)) & TWO);
}

EW_USES_LOOKUP EW_INLINE ew_vec ew_utf8_faults_after(ew_vec before, ew_vec v)
{
    return ew_utf8_faults(v, EW_VEC_SHIFT_IN(before, v, 1), EW_VEC_SHIFT_IN(before, v, 2),
                          EW_VEC_SHIFT_IN(before, v, 3));
}

#ifndef EW_WIDE_VECTORS

/* Tells if `len` > 0 bytes are UTF-8. On the way it gathers in `found` what `test` says of them. */
EW_USES_LOOKUP EW_INLINE bool ew_utf8_scan(const char *text, size_t len, ew_vec (*test)(ew_vec),
                                           ew_vec *found)
{
    const ew_vec none = {0};
    if (len < EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load_short(text, len);
        *found = test(v) & ew_vec_first_lanes(len);
        return ew_vec_is_zero(ew_utf8_faults_after(none, v));
    }
    ew_vec before = none;
    ew_vec faults = none;
    *found = none;
    for (size_t at = 0; len - at >= EW_VEC_SIZE; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(text + at);
        faults |= ew_utf8_faults_after(before, v);
        *found |= test(v);
        before = v;
    }
    /* What is left, then zeros, which show a character that is cut short. */
    const ew_vec last = ew_vec_load(text + len - EW_VEC_SIZE);
    *found |= test(last);
    return ew_vec_is_zero(
        faults | ew_utf8_faults_after(before, ew_vec_drop(last, EW_VEC_SIZE - len % EW_VEC_SIZE)));
}

#endif
#endif
#endif
