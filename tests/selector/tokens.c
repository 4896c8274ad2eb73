/* The tokenizer, and the scanning that it shares with the parser. */
#include "support.h"

#include "selector/scan.h"

#include <errno.h>
#include <float.h>

static ew_css_token first_token(ew_str text)
{
    ew_css_tokenizer tokenizer;
    ew_css_token token;
    assert_int_equal(ew_css_tokenize(text.data, text.len, &tokenizer, NULL), EW_OK);
    ew_css_next(&tokenizer, &token);
    return token;
}

TEST(tokens_have_a_type_a_length_and_a_value)
{
    static const struct {
        const char *text;
        const char *type;
        size_t length;
        const char *value;
        uint32_t flags;
    } rows[] = {
        {"", "EOF", 0, "", 0},
        {" \r\n\f\ta", "whitespace", 5, "", 0},
        {"/***/*/", "comment", 5, "", 0},
        {"/*/", "comment", 3, "", EW_CSS_IS_UNCLOSED},
        {"a\\62\r\nc d", "ident", 7, "abc", 0},
        {"a\\", "ident", 2, "a\xEF\xBF\xBD", 0},
        {"\\é(", "function", 4, "é", 0},
        {"url( 'a')", "function", 4, "url", 0},
        {"urlé(a)", "function", 6, "urlé", 0},
        {"uér(a)", "function", 5, "uér", 0},
        {"@-a", "at-keyword", 3, "-a", 0},
        {"@-", "delim", 1, "@", 0},
        {"#a", "hash", 2, "a", EW_CSS_IS_ID},
        {"#1", "hash", 2, "1", 0},
        {"'a\"\\\r\n\\\fb\t'c", "string", 11, "a\"b\t", 0},
        {"\"a\\", "string", 3, "a", EW_CSS_IS_UNCLOSED},
        {"'a\nb'", "bad-string", 2, "", 0},
        {"U\\52L( a\\) )b", "url", 12, "a)", 0},
        {"url(a", "url", 5, "a", EW_CSS_IS_UNCLOSED},
        {"url(a b\\))c", "bad-url", 10, "", 0},
        {"url(a\177", "bad-url", 6, "", EW_CSS_IS_UNCLOSED},
        {"\\\n", "delim", 1, "\\", 0},
        {"+1.", "number", 2, "", EW_CSS_IS_SIGNED | EW_CSS_IS_INTEGER},
        {".5%", "percentage", 3, "", 0},
        {"1e+x", "dimension", 2, "e", EW_CSS_IS_INTEGER},
        {"<!--", "CDO", 4, "", 0},
        {"-->", "CDC", 3, "", 0},
        {"}", "}", 1, "", 0},
    };
    ew_buf value = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_css_token token = first_token(str(rows[i].text));
        assert_string_equal(ew_css_type_name(token.type), rows[i].type);
        assert_int_equal(token.span.length, rows[i].length);
        assert_int_equal(token.flags, rows[i].flags);
        assert_int_equal(ew_css_value(&token, &value), EW_OK);
        assert_written(&value, rows[i].value);
    }
    ew_buf_free(&value);
}

static void assert_number(const char *prefix, const char *unit, size_t count, const char *suffix,
                          double wanted)
{
    size_t len;
    char *const text = repeated(prefix, unit, count, suffix, &len);
    const ew_css_token token = first_token((ew_str){text, len});
    errno = 0;
    const volatile double number = ew_css_number(&token); /* without x87's extra precision */
    assert_true(number == wanted);
    assert_int_equal(errno, 0);
    free(text);
}

TEST(numbers_are_the_nearest_finite_double)
{
    assert_number("-12.5E-1px", "", 0, "", -1.25);
    assert_number("a", "", 0, "", 0);
    assert_number("1e", "9", 40, "", DBL_MAX);
    assert_number("-1e+", "9", 40, "", -DBL_MAX);
    assert_number("1e-", "9", 40, "", 0);
    assert_number("0.", "0", 2000, "5e2001", 5);
    assert_number("5", "0", 2000, "e-2000", 5);
    /* Halfway between two doubles, until a very late digit tips it. */
    assert_number("9007199254740993.", "0", 2000, "", 0x1p53);
    assert_number("9007199254740993.", "0", 2000, "1", 0x1p53 + 2);
}

TEST(bad_input_has_no_tokens)
{
    ew_css_tokenizer tokenizer;
    ew_css_token token;
    ew_error error;
    ew_buf out = {0};
    assert_int_equal(ew_css_tokenize(LITERAL("ab\xC3("), &tokenizer, &error), EW_ERR_UTF8);
    assert_int_equal(error.offset, 2);
    assert_false(ew_css_next(&tokenizer, &token));
    assert_int_equal(ew_css_tokenize(NULL, 0, &tokenizer, NULL), EW_OK);
    assert_false(ew_css_next(&tokenizer, &token));
    assert_int_equal(ew_css_tokenize(NULL, 1, &tokenizer, NULL), EW_ERR_ARGUMENT);
    assert_false(ew_css_next(&tokenizer, &token));
    assert_int_equal(ew_css_tokenize(LITERAL("a"), NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_value(NULL, &out), EW_ERR_ARGUMENT);
    assert_int_equal(ew_css_value(&token, NULL), EW_ERR_ARGUMENT);
    assert_null(ew_css_type_name(EW_CSS_CLOSE_CURLY + 1));
}

TEST(the_vector_scan_of_a_name_agrees_with_the_plain_one)
{
    char text[40];
    for (size_t len = 1; len <= sizeof text; len++) {
        for (unsigned byte = 0; byte < 256; byte++) {
            memset(text, 'a', len);
            text[byte * 7 % len] = (char)byte;
            const ew_str guarded = {(byte % 2 ? before_guard_page : after_guard_page)(text, len),
                                    len};
            for (size_t at = 0; at <= len; at++)
                assert_int_equal(ew_skip_plain_name(guarded, at),
                                 ew_skip_plain_name_bytewise(guarded, at));
        }
    }
}

static void assert_stays_in_bounds(const char *prefix, size_t count, const char *suffix)
{
    size_t len;
    char *const text = repeated(prefix, "x", count, suffix, &len);
    for (int side = 0; side < 2; side++) {
        const char *const guarded = (side ? before_guard_page : after_guard_page)(text, len);
        ew_selector *selector;
        ew_buf out = {0};
        assert_int_equal(ew_selector_parse(guarded, len, NULL, &selector, NULL), EW_OK);
        const ew_selector_node last =
            ew_selector_node_at(selector, ew_selector_node_at(selector, 0).end - 1);
        assert_int_equal(last.span.offset + last.span.length, len);
        assert_int_equal(ew_css_escape(guarded, len, &out, NULL), EW_OK);
        assert_true(out.len >= len);
        ew_buf_free(&out);
        ew_selector_free(selector);
    }
    free(text);
}

TEST(nothing_is_read_outside_the_input)
{
    for (size_t count = 0; count < 70; count++) {
        assert_stays_in_bounds("a", count, "");
        assert_stays_in_bounds(".a", count, "\\");
        assert_stays_in_bounds("#a", count, "\\61");
        assert_stays_in_bounds("[a='", count, "");
        assert_stays_in_bounds("[a='", count, "\\''");
    }
}
