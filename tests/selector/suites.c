/* The public suites and corpora. */
#include "support.h"

static void run_suite(const char *name, uint32_t flags, size_t count)
{
    json_t *const rows = parse_json_lines(read_public_data(name, NULL));
    assert_int_equal(json_array_size(rows), count);
    for (size_t i = 0; i < count; i++)
        run_case(json_array_get(rows, i), "normalize", flags);
    json_decref(rows);
}

TEST(web_platform_tests_of_parsing)
{
    run_suite("selector/wpt-parsing.jsonl", 0, 776);
}

TEST(web_platform_tests_of_nesting)
{
    run_suite("selector/wpt-nesting.jsonl", EW_SELECTOR_NESTED, 32);
}

static void assert_token(const char *text, const ew_css_token *token, const json_t *wanted)
{
    const json_t *const raw = json_object_get(wanted, "raw");
    const json_t *const value = json_object_get(wanted, "value");
    const char *const flag = case_string(wanted, "flag", "");
    assert_string_equal(ew_css_type_name(token->type), case_string(wanted, "type", ""));
    assert_int_equal(token->span.length, json_string_length(raw));
    assert_memory_equal(text + token->span.offset, json_string_value(raw), token->span.length);
    ew_buf decoded = {0};
    assert_int_equal(ew_css_value(token, &decoded), EW_OK);
    assert_string_equal(decoded.data,
                        case_string(wanted, "unit", case_string(wanted, "value", "")));
    ew_buf_free(&decoded);
    const volatile double number = ew_css_number(token); /* without x87's extra precision */
    assert_true(number == json_number_value(value));
    assert_int_equal(!(token->flags & EW_CSS_IS_SIGNED), !json_object_get(wanted, "sign"));
    assert_int_equal(!!(token->flags & EW_CSS_IS_ID), strcmp(flag, "id") == 0);
    if (token->type != EW_CSS_PERCENTAGE)
        assert_int_equal(!!(token->flags & EW_CSS_IS_INTEGER), strcmp(flag, "integer") == 0);
}

TEST(css_tokenizer_tests)
{
    json_t *const rows = parse_json_lines(read_public_data("selector/tokenizer.jsonl", NULL));
    assert_int_equal(json_array_size(rows), 273);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const ew_str text = case_input(json_array_get(rows, i));
        const json_t *const wanted = json_object_get(json_array_get(rows, i), "tokens");
        ew_css_tokenizer tokenizer;
        size_t count = 0;
        assert_int_equal(ew_css_tokenize(text.data, text.len, &tokenizer, NULL), EW_OK);
        for (ew_css_token token; ew_css_next(&tokenizer, &token); count++)
            assert_token(text.data, &token, json_array_get(wanted, count));
        assert_int_equal(count, json_array_size(wanted));
    }
    json_decref(rows);
}

static size_t parse_lines(const char *name)
{
    char *const text = read_public_data(name, NULL);
    size_t count = 0;
    char *rest = NULL;
    for (char *line = strtok_r(text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest), count++)
        ew_selector_free(parsed(line, 0));
    free(text);
    return count;
}

TEST(every_line_of_real_style_sheets_parses)
{
    assert_int_equal(parse_lines("selector/corpus/framework.txt"), 10803);
    assert_int_equal(parse_lines("selector/corpus/utility.txt"), 16510);
    assert_int_equal(parse_lines("selector/corpus/modern.txt"), 3435);
}
