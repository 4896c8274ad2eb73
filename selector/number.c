/* The value of a numeric token: CSS Syntax section 4.3.13. */
#include "selector/tokenizer.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>

/* No two doubles, nor the halfway points between them, first differ after this many digits. */
enum { MAX_DIGITS = 768 };

/* Beyond the place of any digit in a text, and far from overflow. */
#define HUGE_EXPONENT (INT64_MAX / 100)

static int64_t read_exponent(ew_str number, size_t at)
{
    int64_t magnitude = 0;
    for (size_t i = at; i < number.len; i++)
        if (ew_is_digit(ew_peek(number, i)) && magnitude < HUGE_EXPONENT)
            magnitude = magnitude * 10 + (number.data[i] - '0');
    return ew_peek(number, at + 1) == '-' ? -magnitude : magnitude;
}

/* Writes the magnitude as digits and an exponent, since the decimal point depends on the locale. */
static void put_without_point(ew_buf *out, ew_str number)
{
    int64_t exponent = 0;
    bool in_fraction = false;
    bool is_inexact = false;
    size_t at = 0;
    for (unsigned c; at < number.len && ((c = ew_peek(number, at)) | 0x20) != 'e'; at++) {
        in_fraction |= c == '.';
        if (!ew_is_digit(c))
            continue;
        exponent -= in_fraction;
        if (out->len == MAX_DIGITS) {
            exponent++;
            is_inexact |= c != '0';
        } else if (out->len > 0 || c != '0') {
            ew_put_byte(out, (char)c);
        }
    }
    exponent += read_exponent(number, at) - 1;
    ew_put_byte(out, is_inexact ? '1' : '0'); /* stands for the digits that were dropped */
    ew_put_string(out, exponent < 0 ? "e-" : "e");
    ew_put_number(out, (uint64_t)(exponent < 0 ? -exponent : exponent), 10, 1);
    ew_put_byte(out, '\0');
}

double ew_css_number(const ew_css_token *token)
{
    char digits[MAX_DIGITS + sizeof "1e-18446744073709551615" + 1];
    ew_buf text = EW_BUF_ON(digits);
    put_without_point(&text, token->number);
    const int saved = errno;
    const double nearest = strtod(digits, NULL);
    errno = saved;
    const double magnitude = nearest < DBL_MAX ? nearest : DBL_MAX;
    return ew_peek(token->number, 0) == '-' ? -magnitude : magnitude;
}
