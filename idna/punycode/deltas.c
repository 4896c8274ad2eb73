#include "idna/punycode/punycode.h"

#define DIGIT_VALUE(c)                                                                             \
    (uint8_t)((c) >= '0' && (c) <= '9'                     ? (c) - '0' + 26                        \
              : ((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z' ? ((c) | 0x20) - 'a'                    \
                                                           : EW_BASE)
#define BIAS(delta) ((EW_BASE - EW_T_MIN + 1) * (delta) / ((delta) + EW_SKEW))
#define RECIPROCAL(n) (UINT64_C(0xFFFFFFFF) / (n) + 1)

const uint8_t ew_digit_values[] = {EW_EACH_256(DIGIT_VALUE, 0)};
const uint8_t ew_bias_of_delta[] = {EW_EACH_256(BIAS, 0), EW_EACH_256(BIAS, 256)};
const uint64_t ew_reciprocals[] = {EW_EACH_64(RECIPROCAL, 1)};

static const char digits[] = "abcdefghijklmnopqrstuvwxyz0123456789";

/* Writes a digit of `*number`, unless only its last is left. */
EW_INLINE bool write_digit(char **to, uint32_t *number, int32_t k_less_bias)
{
    const uint32_t t = ew_threshold(k_less_bias);
    if (*number < t)
        return false;
    *(*to)++ = digits[t + (*number - t) % (EW_BASE - t)];
    *number = (*number - t) / (EW_BASE - t);
    return true;
}

/* The first two digits stand apart so that, under the initial bias, every divisor is a constant. */
EW_INLINE char *write_number(char *to, uint32_t number, int32_t bias)
{
    if (write_digit(&to, &number, EW_BASE - bias) && write_digit(&to, &number, 2 * EW_BASE - bias))
        for (int32_t k = 3 * EW_BASE - bias;
             write_digit(&to, &number, bias <= EW_INITIAL_BIAS ? EW_T_MAX : k); k += EW_BASE)
            continue;
    *to++ = digits[number];
    return to;
}

EW_INLINE char *write_delta(char *to, ew_coder *coder, ew_insertion next, bool is_last)
{
    const uint64_t sum =
        (uint64_t)(next.code_point - coder->code_point) * coder->places + next.index;
    if (sum > UINT32_MAX)
        return NULL;
    const uint32_t delta = (uint32_t)sum - coder->index;
    to = write_number(to, delta, coder->bias);
    if (!is_last)
        ew_coder_advance(coder, next, delta);
    return to;
}

char *ew_write_deltas(char *to, const ew_insertion *insertions, size_t count, size_t basics)
{
    if (basics > 0)
        *to++ = '-';
    ew_coder coder = ew_coder_after(basics);
    if (count > 0)
        to = write_delta(to, &coder, insertions[0], count == 1);
    for (size_t i = 1; i < count && to; i++)
        to = write_delta(to, &coder, insertions[i], i + 1 == count);
    return to;
}
