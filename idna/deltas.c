#include "idna/deltas.h"

#include "core/ascii.h"
#include "core/utf8.h"

enum { BASE = 36, T_MIN = 1, T_MAX = 26, SKEW = 38, DAMP = 700, INITIAL_BIAS = 72 };

/* Section 6.1, for a delta that has been damped. */
EW_INLINE int32_t adapt(uint32_t delta, uint32_t points)
{
    delta += delta / points;
    uint32_t k = 0;
    for (; delta > (BASE - T_MIN) * T_MAX / 2; k += BASE)
        delta /= BASE - T_MIN;
    return (int32_t)(k + (BASE - T_MIN + 1) * delta / (delta + SKEW));
}

EW_INLINE uint32_t damp(uint32_t delta, bool is_first)
{
    return is_first ? delta / DAMP : delta / 2;
}

EW_INLINE uint32_t threshold(int32_t k_less_bias)
{
    const int32_t t = k_less_bias < T_MIN ? T_MIN : k_less_bias;
    return (uint32_t)(t > T_MAX ? T_MAX : t);
}

EW_INLINE char *write_number(char *to, uint32_t number, int32_t bias)
{
    static const char digits[BASE + 1] = "abcdefghijklmnopqrstuvwxyz0123456789";
    for (int32_t k = BASE - bias;; k += BASE) {
        const uint32_t t = threshold(k);
        if (number < t)
            break;
        *to++ = digits[t + (number - t) % (BASE - t)];
        number = (number - t) / (BASE - t);
    }
    *to++ = digits[number];
    return to;
}

char *ew_write_deltas(char *to, const ew_insertion *insertions, size_t count, size_t basics)
{
    *to = '-';
    to += basics > 0;
    ew_insertion state = {EW_FIRST_NON_BASIC, 0};
    int32_t bias = INITIAL_BIAS;
    for (size_t i = 0;; i++) {
        if (i == count)
            return to;
        const ew_insertion next = insertions[i];
        const uint32_t points = (uint32_t)(basics + i + 1);
        const uint64_t goal = (uint64_t)(next.code_point - state.code_point) * points + next.index;
        if (goal > UINT32_MAX)
            return NULL;
        const uint32_t delta = (uint32_t)goal - state.index;
        to = write_number(to, delta, bias);
        bias = adapt(damp(delta, i == 0), points);
        state = (ew_insertion){next.code_point, next.index + 1};
    }
}

/* BASE for a byte that is no digit. */
EW_INLINE uint32_t digit_value(unsigned char byte)
{
    const uint32_t decimal = ew_is_digit(byte) ? byte - (uint32_t)'0' + 26 : BASE;
    return ew_is_letter(byte) ? (byte | 0x20U) - 'a' : decimal;
}

/* Adds the number at `*at` to `*sum`. A weight cannot overflow before the sum does, since only a
 * digit above 0 leads to the next. */
EW_INLINE ew_punycode_fault add_number(ew_str text, size_t *at, int32_t bias, uint64_t *sum)
{
    uint64_t weight = 1;
    for (int32_t k = BASE - bias; *at < text.len; k += BASE) {
        const uint32_t digit = digit_value((unsigned char)text.data[(*at)++]);
        if (digit == BASE)
            return EW_PUNYCODE_BAD_CHARACTER;
        *sum += digit * weight;
        if (*sum > UINT32_MAX) /* section 6.4 */
            return EW_PUNYCODE_OVERFLOW;
        const uint32_t t = threshold(k);
        if (digit < t)
            return EW_PUNYCODE_OK;
        weight *= BASE - t;
    }
    return EW_PUNYCODE_UNFINISHED;
}

ew_deltas_read ew_read_deltas(ew_str text, size_t basics, ew_insertion *insertions)
{
    ew_insertion state = {EW_FIRST_NON_BASIC, 0};
    int32_t bias = INITIAL_BIAS;
    uint32_t count = 0;
    for (size_t at = basics + (basics > 0); at < text.len; count++) {
        const size_t start = at;
        uint64_t goal = state.index;
        const ew_punycode_fault fault = add_number(text, &at, bias, &goal);
        if (fault)
            return (ew_deltas_read){
                fault, (uint32_t)(fault == EW_PUNYCODE_BAD_CHARACTER ? at - 1 : start)};
        const uint32_t points = (uint32_t)basics + count + 1;
        bias = adapt(damp((uint32_t)goal - state.index, count == 0), points);
        const uint64_t c = (uint64_t)state.code_point + (uint32_t)goal / points;
        if (c > EW_MAX_CODE_POINT || ew_is_surrogate((uint32_t)c))
            return (ew_deltas_read){EW_PUNYCODE_NOT_SCALAR, (uint32_t)start};
        insertions[count] = (ew_insertion){(uint32_t)c, (uint32_t)goal % points};
        state = (ew_insertion){(uint32_t)c, (uint32_t)goal % points + 1};
    }
    return (ew_deltas_read){EW_PUNYCODE_OK, count};
}
