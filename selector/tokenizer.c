/* CSS Syntax section 4.3.1. Each step fills in a token and returns its end. */
#include "selector/tokenizer.h"

#include "core/call.h"
#include "core/utf8.h"

#include <errno.h>
#include <float.h>
#include <stdlib.h>

static size_t fixed(ew_css_token *token, ew_css_type type, size_t end)
{
    token->type = type;
    return end;
}

static size_t named(ew_css_token *token, ew_css_type type, ew_str text, size_t at)
{
    bool escaped;
    const size_t end = ew_skip_name(text, at, &escaped);
    token->value = ew_slice(text, at, end);
    return fixed(token, type, end);
}

/* Ends a token whose closing character, unless the text ends first, is at `at`. */
static size_t closed(ew_css_token *token, ew_css_type type, ew_str text, size_t at)
{
    if (at == text.len)
        token->flags |= EW_CSS_IS_UNCLOSED;
    return fixed(token, type, EW_MIN(at + 1, text.len));
}

static size_t comment(ew_css_token *token, ew_str text, size_t at)
{
    bool is_closed;
    const size_t end = ew_skip_comment(text, at, &is_closed);
    token->flags = is_closed ? 0 : EW_CSS_IS_UNCLOSED;
    return fixed(token, EW_CSS_COMMENT, end);
}

static size_t string(ew_css_token *token, ew_str text, size_t at)
{
    const size_t end = ew_skip_string_body(text, at);
    if (ew_is_newline(ew_peek(text, end)))
        return fixed(token, EW_CSS_BAD_STRING, end);
    token->value = ew_slice(text, at + 1, end);
    return closed(token, EW_CSS_STRING, text, ew_skip_byte(text, end, '\\'));
}

/* Section 4.3.14. */
static size_t bad_url(ew_css_token *token, ew_str text, size_t at)
{
    while (at < text.len && text.data[at] != ')')
        at = ew_starts_escape(text, at) ? ew_skip_escape(text, at) : at + 1;
    return closed(token, EW_CSS_BAD_URL, text, at);
}

static bool is_url_byte(unsigned c)
{
    return c == '\0' || (c > ' ' && c != 0x7F && c != EW_END_OF_TEXT && c != '"' && c != '\'' &&
                         c != '(' && c != ')' && c != '\\');
}

#if EW_VECTOR

static inline ew_vec mark_url_bytes(ew_vec v)
{
    return ew_vec_between(v, '*', '~') & ~ew_vec_equal(v, '\\');
}

#endif

/* Skips the URL's byte at `at`, and perhaps more that stand for themselves, as an image can be
 * long. */
static size_t skip_url_bytes(ew_str text, size_t at)
{
#if EW_VECTOR
    return ew_skip_marked(text, at + 1, mark_url_bytes);
#else
    (void)text;
    return at + 1;
#endif
}

/* Section 4.3.6. */
static size_t url(ew_css_token *token, ew_str text, size_t start)
{
    size_t end = start;
    while (is_url_byte(ew_peek(text, end)) || ew_starts_escape(text, end))
        end = text.data[end] == '\\' ? ew_skip_escape(text, end) : skip_url_bytes(text, end);
    const size_t at = ew_skip_spaces(text, end);
    const bool is_good = at == text.len || text.data[at] == ')';
    token->value = ew_slice(text, start, is_good ? end : start);
    return is_good ? closed(token, EW_CSS_URL, text, at) : bad_url(token, text, at);
}

/* Section 4.3.4. */
static size_t ident_like(ew_css_token *token, ew_str text, size_t at)
{
    const size_t end = named(token, EW_CSS_IDENT, text, at);
    if (ew_peek(text, end) != '(')
        return end;
    if (ew_is_keyword(token->value, "url")) {
        const size_t start = ew_skip_spaces(text, end + 1);
        if (ew_peek(text, start) != '"' && ew_peek(text, start) != '\'')
            return url(token, text, start);
    }
    return fixed(token, EW_CSS_FUNCTION, end + 1);
}

/* Section 4.3.10. */
static bool starts_number(ew_str text, size_t at)
{
    at = ew_skip_sign(text, at);
    return ew_is_digit(ew_peek(text, ew_skip_byte(text, at, '.')));
}

/* Sections 4.3.3 and 4.3.12. */
static size_t numeric(ew_css_token *token, ew_str text, size_t start)
{
    const size_t digits = ew_skip_sign(text, start);
    const size_t integer_end = ew_skip_digits(text, digits);
    size_t at = integer_end;
    if (ew_peek(text, at) == '.' && ew_is_digit(ew_peek(text, at + 1)))
        at = ew_skip_digits(text, at + 1);
    if ((ew_peek(text, at) | 0x20) == 'e' && ew_is_digit(ew_peek(text, ew_skip_sign(text, at + 1))))
        at = ew_skip_digits(text, ew_skip_sign(text, at + 1));
    token->number = ew_slice(text, start, at);
    token->flags =
        (digits > start ? EW_CSS_IS_SIGNED : 0U) | (at == integer_end ? EW_CSS_IS_INTEGER : 0U);
    if (ew_starts_ident(text, at))
        return named(token, EW_CSS_DIMENSION, text, at);
    return ew_peek(text, at) == '%' ? fixed(token, EW_CSS_PERCENTAGE, at + 1)
                                    : fixed(token, EW_CSS_NUMBER, at);
}

static size_t consume(ew_css_token *token, ew_str text, size_t at)
{
    static const uint8_t punctuation[EW_END_OF_TEXT] = {
        [':'] = EW_CSS_COLON,       [';'] = EW_CSS_SEMICOLON,    [','] = EW_CSS_COMMA,
        ['['] = EW_CSS_OPEN_SQUARE, [']'] = EW_CSS_CLOSE_SQUARE, ['('] = EW_CSS_OPEN_PAREN,
        [')'] = EW_CSS_CLOSE_PAREN, ['{'] = EW_CSS_OPEN_CURLY,   ['}'] = EW_CSS_CLOSE_CURLY};
    const unsigned c = ew_peek(text, at);
    if (c == EW_END_OF_TEXT)
        return fixed(token, EW_CSS_END, at);
    if (punctuation[c])
        return fixed(token, (ew_css_type)punctuation[c], at + 1);
    if (ew_is_space(c))
        return fixed(token, EW_CSS_WHITESPACE, ew_skip_spaces(text, at));
    if (ew_str_has_at(text, at, "-->"))
        return fixed(token, EW_CSS_CDC, at + 3);
    if (ew_starts_ident(text, at))
        return ident_like(token, text, at);
    if (starts_number(text, at))
        return numeric(token, text, at);
    if (c == '"' || c == '\'')
        return string(token, text, at);
    if (c == '#' &&
        (ew_starts_ident(text, at + 1) || ew_is_plain_name_byte(ew_peek(text, at + 1)))) {
        token->flags = ew_starts_ident(text, at + 1) ? EW_CSS_IS_ID : 0;
        return named(token, EW_CSS_HASH, text, at + 1);
    }
    if (c == '@' && ew_starts_ident(text, at + 1))
        return named(token, EW_CSS_AT_KEYWORD, text, at + 1);
    if (ew_str_has_at(text, at, "/*"))
        return comment(token, text, at);
    if (ew_str_has_at(text, at, "<!--"))
        return fixed(token, EW_CSS_CDO, at + 4);
    token->value = ew_slice(text, at, at + 1);
    return fixed(token, EW_CSS_DELIM, at + 1);
}

static void read_token(ew_css_token *token, ew_str text, size_t at)
{
    *token = (ew_css_token){.span.offset = at};
    token->span.length = consume(token, text, at) - at;
}

ew_css_token ew_token_at(ew_str text, size_t at)
{
    ew_css_token token;
    read_token(&token, text, at);
    return token;
}

bool ew_track_blocks(ew_blocks *blocks, ew_str text, const ew_css_token *token)
{
    static const char closers[EW_CSS_CLOSE_CURLY + 1] = {[EW_CSS_FUNCTION] = ')',
                                                         [EW_CSS_OPEN_PAREN] = ')',
                                                         [EW_CSS_OPEN_SQUARE] = ']',
                                                         [EW_CSS_OPEN_CURLY] = '}'};
    const char closer = closers[token->type];
    const size_t limit = closer == ']' ? EW_SELECTOR_MAX_DEPTH + 1 : EW_SELECTOR_MAX_DEPTH;
    if (closer && blocks->depth >= limit)
        return false;
    if (closer)
        blocks->closers[blocks->depth++] = closer;
    else if (blocks->depth > 0 &&
             text.data[token->span.offset] == blocks->closers[blocks->depth - 1])
        blocks->depth--;
    return true;
}

ew_status ew_css_tokenize(const char *text, size_t len, ew_css_tokenizer *tokenizer,
                          ew_error *error)
{
    if (tokenizer)
        *tokenizer = (ew_css_tokenizer){0};
    if (!ew_begin_call((text || len == 0) && tokenizer, error))
        return EW_ERR_ARGUMENT;
    const ew_status status = ew_utf8_check(text, len, error);
    tokenizer->text = (ew_str){text, status == EW_OK ? len : 0};
    return status;
}

bool ew_css_next(ew_css_tokenizer *tokenizer, ew_css_token *token)
{
    read_token(token, tokenizer->text, tokenizer->at);
    tokenizer->at = ew_token_end(token);
    return token->type != EW_CSS_END;
}

ew_status ew_css_value(const ew_css_token *token, ew_buf *out)
{
    if (!token || !ew_begin(token->value.data, token->value.len, out, NULL))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    if (token->type == EW_CSS_DELIM) /* which may be a backslash */
        ew_put_str(out, token->value);
    else
        ew_put_decoded(out, token->value);
    return ew_end(out, mark, EW_OK, NULL);
}

const char *ew_css_type_name(ew_css_type type)
{
    static const char names[][sizeof "at-keyword"] = {
        "EOF",       "whitespace", "comment", "ident",   "function",  "at-keyword", "hash",
        "string",    "bad-string", "url",     "bad-url", "delim",     "number",     "percentage",
        "dimension", "CDO",        "CDC",     "colon",   "semicolon", "comma",      "[",
        "]",         "(",          ")",       "{",       "}"};
    return (size_t)type < EW_COUNT(names) ? names[type] : NULL;
}

/* The value of a numeric token: CSS Syntax section 4.3.13. */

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
    for (; at < number.len && (number.data[at] | 0x20) != 'e'; at++) {
        const unsigned c = ew_peek(number, at);
        in_fraction |= c == '.';
        if (!ew_is_digit(c))
            continue;
        if (in_fraction)
            exponent--;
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
