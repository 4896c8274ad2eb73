/* The kernels that core/scan.h declares. core/kernel.h tells how they are compiled. */
#include "core/scan.h"
#include "core/utf8.h"
#include "core/utf8_kernel.h"

#if EW_VECTOR

enum { PAIR = 2 * EW_VEC_SIZE, STRIDE = 4 * EW_VEC_SIZE };

/* The lanes with an LF that has `first` after it. For "--":
 *
 *     text      a  \n  b  -  \n  -  -
 *     feeds     0  1   0  0  1   0  0
 *     next      0  0   1  0  1   1  0
 *     both      0  0   0  0  1   0  0
 */
EW_USES_LOOKUP EW_INLINE ew_vec line_candidates(const char *text, uint8_t first)
{
    return ew_vec_equal(ew_vec_load(text), '\n') & ew_vec_equal(ew_vec_load(text + 1), first);
}

/* The first lane of the vector at `at` that holds the LF before `prefix`, or EW_VEC_SIZE. */
EW_USES_LOOKUP EW_INLINE size_t first_line(ew_str text, size_t at, ew_str prefix)
{
    unsigned mask = ew_vec_mask(line_candidates(text.data + at, (uint8_t)prefix.data[0]));
    for (; mask; mask &= mask - 1) {
        const char *const line = text.data + at + ew_first_bit(mask) + 1;
        size_t same = 1;
        while (same < prefix.len && line[same] == prefix.data[same])
            same++;
        if (same == prefix.len)
            return ew_first_bit(mask);
    }
    return EW_VEC_SIZE;
}

EW_KERNEL(ew_skip_to_line, ew_str text, ew_str prefix)
{
    if (text.len < EW_VEC_SIZE + prefix.len)
        return 0;
    const uint8_t first = (uint8_t)prefix.data[0];
    const size_t end = text.len - prefix.len; /* an LF from here on has no room for the prefix */
    size_t at = 0;
    while (at < end) {
        for (; end - at > STRIDE; at += STRIDE) {
            ew_vec any = {0};
#pragma GCC unroll 4
            for (size_t i = 0; i < STRIDE; i += EW_VEC_SIZE)
                any |= line_candidates(text.data + at + i, first);
            if (ew_vec_mask(any))
                break;
        }
        for (const size_t stop = EW_MIN(at + STRIDE, end); at < stop; at += EW_VEC_SIZE) {
            const size_t from = EW_MIN(at, end - EW_VEC_SIZE);
            const size_t lane = first_line(text, from, prefix);
            if (lane < EW_VEC_SIZE)
                return from + lane;
        }
    }
    return text.len;
}

/* Loads the vector at `at`, and with `copies` stores it at the same place in `to`. */
EW_USES_LOOKUP EW_INLINE ew_vec pass_vector(ew_str text, size_t at, bool copies, char *to)
{
    const ew_vec v = ew_vec_load(text.data + at);
    if (copies)
        ew_vec_store(to + at, v);
    return v;
}

/* A byte beyond ASCII has its top bit set, so the mask of the text itself shows it:
 *
 *     text    63 61 66 E9 21
 *     mask    0  0  0  1  0
 */
EW_USES_LOOKUP EW_INLINE size_t pass_ascii(ew_str text, bool copies, char *to)
{
    if (text.len < EW_VEC_SIZE)
        return 0;
    size_t at = 0;
    for (; text.len - at >= STRIDE; at += STRIDE) {
        ew_vec any = {0};
#pragma GCC unroll 4
        for (size_t i = 0; i < STRIDE; i += EW_VEC_SIZE)
            any |= pass_vector(text, at + i, copies, to);
        if (ew_vec_mask(any))
            break;
    }
    for (; at < text.len; at += EW_VEC_SIZE) {
        const size_t from = EW_MIN(at, text.len - EW_VEC_SIZE);
        const unsigned others = ew_vec_mask(pass_vector(text, from, copies, to));
        if (others)
            return from + ew_first_bit(others);
    }
    return text.len;
}

EW_KERNEL(ew_skip_ascii, ew_str text)
{
    return pass_ascii(text, false, NULL);
}

EW_KERNEL(ew_copy_ascii, ew_str text, char *to)
{
    return pass_ascii(text, true, to);
}

EW_USES_LOOKUP EW_INLINE size_t pass_utf8(ew_str text, bool copies, char *to)
{
    /* Only leading ASCII is passed unchecked. In mixed text, a branch that is often guessed wrongly
     * would cost more than the checks that it saves. */
    size_t at = pass_ascii(text, copies, to);
    ew_vec before = {0};
    for (; text.len - at >= PAIR; at += PAIR) {
        const ew_vec first = pass_vector(text, at, copies, to);
        const ew_vec second = pass_vector(text, at + EW_VEC_SIZE, copies, to);
        if (!ew_vec_is_zero(ew_utf8_faults_after(before, first) |
                            ew_utf8_faults_after(first, second)))
            break;
        before = second;
    }
    /* A last character beyond ASCII may be cut short, which only the next vector would show. */
    return at > 0 && (unsigned char)text.data[at - 1] >= 0x80 ? ew_utf8_start(text.data, at - 1)
                                                              : at;
}

EW_KERNEL(ew_skip_utf8, ew_str text)
{
    return pass_utf8(text, false, NULL);
}

EW_KERNEL(ew_copy_utf8, ew_str text, char *to)
{
    return pass_utf8(text, true, to);
}

#endif
