/* The numbers of Punycode (RFC 3492 sections 3 and 6).
 *
 * Punycode spells out the basic (ASCII) characters, then says how to insert the others among them,
 * in order of code point. Here those insertions become digits and back; order.c relates them to
 * text.
 */
#ifndef EW_IDNA_PUNYCODE_PUNYCODE_H
#define EW_IDNA_PUNYCODE_PUNYCODE_H

#include "core/utf8.h"

enum {
    EW_BASE = 36,
    EW_T_MIN = 1,
    EW_T_MAX = 26,
    EW_SKEW = 38,
    EW_DAMP = 700,
    EW_INITIAL_BIAS = 72,
    EW_FIRST_NON_BASIC = 0x80,
    EW_MAX_DELTA_DIGITS = 11 /* each but the last divides a 32-bit number by ten or more */
};

typedef struct ew_insertion {
    uint32_t code_point;
    uint32_t index; /* in the text as it stands by then */
} ew_insertion;

typedef enum ew_punycode_fault {
    EW_PUNYCODE_OK,
    EW_PUNYCODE_BAD_CHARACTER,
    EW_PUNYCODE_UNFINISHED,
    EW_PUNYCODE_NOT_SCALAR,
    EW_PUNYCODE_OVERFLOW
} ew_punycode_fault;

/* The state between two numbers, in either direction. */
typedef struct ew_coder {
    uint32_t code_point; /* the RFC's n */
    uint32_t index;      /* its i: just after the last insertion, so 0 only before the first */
    uint32_t places;     /* where the next could go: one more than the characters so far */
    int32_t bias;
} ew_coder;

EW_HIDDEN extern const uint8_t ew_digit_values[256];  /* EW_BASE for a byte that is no digit */
EW_HIDDEN extern const uint8_t ew_bias_of_delta[512]; /* the last line of section 6.1 */
EW_HIDDEN extern const uint64_t ew_reciprocals[64];   /* 2^32 / (i + 1), rounded up */

EW_INLINE ew_coder ew_coder_after(size_t basics)
{
    return (ew_coder){EW_FIRST_NON_BASIC, 0, (uint32_t)basics + 1, EW_INITIAL_BIAS};
}

/* Each bias waits on the one before, and a multiplication is done sooner than a division. It is
 * exact while number * places fits in 32 bits. */
EW_INLINE uint32_t ew_divide(uint32_t number, uint32_t places)
{
    if (EW_LIKELY(places <= 64 && number < 1U << 26))
        return (uint32_t)(number * ew_reciprocals[places - 1] >> 32);
    return number / places;
}

/* Moves past an insertion, and adapts the bias to its `delta` (section 6.1). */
EW_INLINE void ew_coder_advance(ew_coder *coder, ew_insertion insertion, uint32_t delta)
{
    delta = coder->index == 0 ? delta / EW_DAMP : delta / 2;
    delta += ew_divide(delta, coder->places);
    int32_t k = 0;
    for (; delta > (EW_BASE - EW_T_MIN) * EW_T_MAX / 2; k += EW_BASE)
        delta /= EW_BASE - EW_T_MIN;
    *coder = (ew_coder){insertion.code_point, insertion.index + 1, coder->places + 1,
                        k + ew_bias_of_delta[delta]};
}

EW_INLINE uint32_t ew_threshold(int32_t k_less_bias)
{
    const int32_t t = k_less_bias < EW_T_MIN ? EW_T_MIN : k_less_bias;
    return (uint32_t)(t > EW_T_MAX ? EW_T_MAX : t);
}

/* Reads the number at `*at` < `end`, and moves past it or past a bad character. */
EW_INLINE ew_punycode_fault ew_read_delta(ew_coder *coder, const char **at, const char *end,
                                          ew_insertion *insertion)
{
    int32_t k = EW_BASE - coder->bias;
    uint32_t digit = ew_digit_values[(unsigned char)*(*at)++];
    uint64_t delta = digit;
    uint64_t weight = 1;
    for (uint32_t t = ew_threshold(k); digit >= t; t = ew_threshold(k += EW_BASE)) {
        if (EW_UNLIKELY(digit == EW_BASE))
            return EW_PUNYCODE_BAD_CHARACTER;
        if (EW_UNLIKELY(delta > UINT32_MAX)) /* it is at least the weight, so this bounds both */
            return EW_PUNYCODE_OVERFLOW;
        if (EW_UNLIKELY(*at == end))
            return EW_PUNYCODE_UNFINISHED;
        digit = ew_digit_values[(unsigned char)*(*at)++];
        delta += digit * weight * (EW_BASE - t);
        weight *= EW_BASE - t;
    }
    const uint64_t sum = coder->index + delta;
    if (EW_UNLIKELY(sum > UINT32_MAX)) /* section 6.4 */
        return EW_PUNYCODE_OVERFLOW;
    const uint64_t c = (uint64_t)coder->code_point + (uint32_t)sum / coder->places;
    if (EW_UNLIKELY(c > EW_MAX_CODE_POINT || ew_is_surrogate((uint32_t)c)))
        return EW_PUNYCODE_NOT_SCALAR;
    *insertion = (ew_insertion){(uint32_t)c, (uint32_t)sum % coder->places};
    ew_coder_advance(coder, *insertion, (uint32_t)delta);
    return EW_PUNYCODE_OK;
}

/* Writes the digits, and the delimiter before them if there are `basics`, and returns their end.
 * NULL if a number overflows. */
char *ew_write_deltas(char *to, const ew_insertion *insertions, size_t count, size_t basics);

/* Between a text and the insertions that build it, without RFC 3492's quadratic rescans. */

/* Takes a text's non-basic characters in order, each with the count of basic ones before it as its
 * index. Returns its insertions, in one of the two arrays, which are of the same size. n log n. */
const ew_insertion *ew_sort_insertions(ew_insertion *items, size_t count, ew_insertion *spare);

/* Writes the text that the insertions make of the `basics`. `spare` is as large as it. n log n. */
void ew_apply_insertions(ew_str basics, const ew_insertion *insertions, size_t count,
                         uint32_t *text, uint32_t *spare);

/* Punycode for text of any length. A lack of memory is recorded in the buffer that is written. */

typedef struct ew_punycode_result {
    ew_punycode_fault fault;
    uint32_t count; /* non-basic characters; after a fault, the offset of its character or number */
} ew_punycode_result;

/* Appends the encoding of `len` code points. False if a number overflows. */
bool ew_put_punycode(ew_buf *out, const uint32_t *chars, size_t len);

/* Decodes `text` into a buffer of uint32_t, in place of what it held, unless there is a fault. */
ew_punycode_result ew_read_punycode(ew_str text, ew_buf *chars);

/* Appends `len` code points as UTF-8. */
void ew_put_code_points(ew_buf *out, const uint32_t *chars, size_t len);

#endif
