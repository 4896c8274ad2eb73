#include "selector/tokenizer.h"

static int64_t add_digit(int64_t magnitude, uint32_t digit)
{
    return magnitude > INT32_MAX ? magnitude : magnitude * 10 + (digit - '0');
}

static int32_t clamp(int64_t magnitude, bool is_negative)
{
    const int64_t value = is_negative ? -magnitude : magnitude;
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

static int32_t integer_of(const ew_css_token *token, bool negated)
{
    int64_t magnitude = 0;
    for (size_t i = token->flags & EW_CSS_IS_SIGNED ? 1 : 0; i < token->number.len; i++)
        magnitude = add_digit(magnitude, ew_peek(token->number, i));
    return clamp(magnitude, negated || token->number.data[0] == '-');
}

/* Reads the B that follows a sign of its own. */
static bool read_signless(ew_str text, size_t *at, bool negated, ew_nth *nth)
{
    *at = ew_skip_trivia(text, *at);
    const ew_css_token token = ew_token_at(text, *at);
    if (token.type != EW_CSS_NUMBER || token.flags != EW_CSS_IS_INTEGER)
        return false;
    nth->b = integer_of(&token, negated);
    *at = ew_token_end(&token);
    return true;
}

/* Reads the B, if there is one, after a token that ends in "n". */
static bool read_offset(ew_str text, size_t *at, ew_nth *nth)
{
    const ew_css_token token = ew_token_at(text, ew_skip_trivia(text, *at));
    if (token.type == EW_CSS_NUMBER && token.flags == (EW_CSS_IS_INTEGER | EW_CSS_IS_SIGNED)) {
        nth->b = integer_of(&token, false);
        *at = ew_token_end(&token);
    } else if (ew_is_delim(&token, '+') || ew_is_delim(&token, '-')) {
        *at = ew_token_end(&token);
        return read_signless(text, at, ew_is_delim(&token, '-'), nth);
    }
    return true;
}

/* Moves past the next character of a name if it is `wanted`, in either case. */
static bool take(ew_str name, size_t *at, char wanted)
{
    size_t next = *at;
    const uint32_t c = *at < name.len ? ew_read_name_char(name, &next) : 0;
    if (c >= 0x80 || ew_lower((unsigned char)c) != (unsigned char)wanted)
        return false;
    *at = next;
    return true;
}

/* Reads on from `token`, whose name from `i` must be "n", "n-", or "n-" and digits. */
static bool read_from_n(ew_str text, size_t *at, const ew_css_token *token, size_t i, ew_nth *nth)
{
    const ew_str name = token->value;
    if (!take(name, &i, 'n'))
        return false;
    const bool has_dash = take(name, &i, '-');
    if (i == name.len) {
        *at = ew_token_end(token);
        return has_dash ? read_signless(text, at, true, nth) : read_offset(text, at, nth);
    }
    int64_t magnitude = 0;
    while (i < name.len) {
        const uint32_t c = ew_read_name_char(name, &i);
        if (!has_dash || !ew_is_digit(c))
            return false;
        magnitude = add_digit(magnitude, c);
    }
    nth->b = clamp(magnitude, true);
    *at = ew_token_end(token);
    return true;
}

bool ew_read_nth(ew_str text, size_t *at, ew_nth *nth)
{
    ew_css_token token = ew_token_at(text, *at);
    const bool is_integer = token.flags & EW_CSS_IS_INTEGER;
    const bool is_ident = token.type == EW_CSS_IDENT;
    size_t i = 0;
    if (token.type == EW_CSS_NUMBER && is_integer) {
        *nth = (ew_nth){0, integer_of(&token, false)};
    } else if (is_ident && ew_is_keyword(token.value, "odd")) {
        *nth = (ew_nth){2, 1};
    } else if (is_ident && ew_is_keyword(token.value, "even")) {
        *nth = (ew_nth){2, 0};
    } else if (token.type == EW_CSS_DIMENSION && is_integer) {
        *nth = (ew_nth){integer_of(&token, false), 0};
        return read_from_n(text, at, &token, i, nth);
    } else {
        if (ew_is_delim(&token, '+')) /* no space may follow it */
            token = ew_token_at(text, ew_skip_comments(text, *at + 1));
        *nth = (ew_nth){is_ident && take(token.value, &i, '-') ? -1 : 1, 0};
        return token.type == EW_CSS_IDENT && read_from_n(text, at, &token, i, nth);
    }
    *at = ew_token_end(&token);
    return true;
}
