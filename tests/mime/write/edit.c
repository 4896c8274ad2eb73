#include "core/str.h"
#include "tests/support/test.h"

#include <encword/mime.h>

#define SET EW_HEADER_SET
#define ADD EW_HEADER_ADD
#define REMOVE EW_HEADER_REMOVE
#define PREFIX EW_HEADER_PREFIX
#define BOM "\xEF\xBB\xBF"
#define FULL_WORD "=?utf-8?Q?aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa?="

static ew_header_change change_of(ew_header_action action, const char *name, const char *text)
{
    return (ew_header_change){.action = action, .name = ew_str_of(name), .text = ew_str_of(text)};
}

TEST(one_change_gives_these_bytes)
{
    static const struct {
        ew_header_action action;
        const char *text;
        const char *before;
        const char *after;
    } rows[] = {
        {SET, "new", "A: 1\nsubject: a\n b\nB: 2\nSUBJECT: c\n\nSubject: x\n",
         "A: 1\nSubject: new\nB: 2\n\nSubject: x\n"},
        {SET, " é ", "A: 1\r\nB: 2\n\r\n", "A: 1\r\nB: 2\nSubject: =?utf-8?B?w6k=?=\r\n\r\n"},
        {SET, "", "Subject: a", "Subject:\n"},
        {ADD, "b", "Subject: a", "Subject: a\nSubject: b\n"},
        {ADD, "b", "", "Subject: b\n"},
        {ADD, "b", "From a\n\r", "From a\nSubject: b\n\r"},
        {ADD, "b", "\nbody", "Subject: b\n\nbody"},
        {ADD, "b", BOM "\nbody", BOM "Subject: b\n\nbody"},
        {ADD, "b", "From a Fri Jan  1\n\nbody", "From a Fri Jan  1\nSubject: b\n\nbody"},
        {ADD, "b", "A: 1\nstray text\n", "A: 1\nSubject: b\nstray text\n"},
        {ADD, "b", " indented text\n", "Subject: b\n\n indented text\n"},
        {REMOVE, "", BOM "Subject: a\nA: \xE9\nSubject : b", BOM "A: \xE9\n"},
        {REMOVE, "", "A: 1\n", "A: 1\n"},
        {PREFIX, "[X] ", "subject:a\r\n b\r\n", "subject: [X] a\r\n b\r\n"},
        {PREFIX, "[X] ", "Subject: \xF3\xDE\n", "Subject: [X] \xF3\xDE\n"},
        {PREFIX, "[X] ", "Subject: =?utf-8?B?broken\n", "Subject: [X] =?utf-8?B?broken\n"},
        {PREFIX, "[X] ", "Subject:\n", "Subject: [X]\n"},
        {PREFIX, "[X] ", "Subject: [X]\n", "Subject: [X]\n"},
        {PREFIX, "[X]  ", "Subject: =?utf-8?Q?[X]_?=\n", "Subject: =?utf-8?Q?[X]_?=\n"},
        {PREFIX, "[X] ", "Subject: =?utf-8?Q?[X]_a?=\n", "Subject: =?utf-8?Q?[X]_a?=\n"},
        {PREFIX, "[X] ", "A: 1\n", "A: 1\nSubject: [X]\n"},
        {PREFIX, "[X] ", "Subject: " FULL_WORD "\n", "Subject: [X]\n " FULL_WORD "\n"},
        {PREFIX, "[X]", "Subject: a\n", "Subject: [X]a\n"},
        {PREFIX, "[X]", "Subject: a =?utf-8?Q?b?=\n", "Subject: [X]a =?utf-8?Q?b?=\n"},
        {PREFIX, "[X]", "Subject: a=?utf-8?Q?b?=\n", "Subject: [X] a=?utf-8?Q?b?=\n"},
        {PREFIX, "X", "Subject: =?utf-8?Q?a?=\n", "Subject: =?utf-8?Q?X?= =?utf-8?Q?a?=\n"},
        {PREFIX, "é ", "Subject: a\n", "Subject: =?utf-8?B?w6k=?= a\n"},
        {PREFIX, "é ", "Subject: =?utf-8?Q?a?=\n", "Subject: =?utf-8?Q?=C3=A9_?= =?utf-8?Q?a?=\n"},
        {PREFIX, "=", "Subject: ?utf-8?Q?a?=\n", "Subject: = ?utf-8?Q?a?=\n"},
        {PREFIX, " ", "A: 1\n", "A: 1\n"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_header_change change = change_of(rows[i].action, "Subject", rows[i].text);
        const size_t len = strlen(rows[i].before);
        ew_buf out = {0};
        ew_error error;
        assert_int_equal(ew_header_edit(before_guard_page(rows[i].before, len), len, &change, 1,
                                        NULL, &out, &error),
                         EW_OK);
        assert_string_equal(out.data, rows[i].after);
        assert_int_equal(error.defects, 0);
        ew_buf_free(&out);
    }
}

TEST(changes_apply_in_order_with_the_options)
{
    const ew_header_change changes[] = {
        change_of(REMOVE, "Subject", ""), change_of(ADD, "Subject", "a"),
        change_of(PREFIX, "Subject", "1 "), change_of(SET, "To", "é <a@bücher.example>")};
    const ew_mime_encode_options options = {.charset = "iso-8859-1"};
    ew_buf out = {0};
    assert_int_equal(ew_header_edit(LITERAL("Subject: old\n"), changes, 4, &options, &out, NULL),
                     EW_OK);
    assert_int_equal(ew_header_edit(LITERAL("A: 1\n\nx"), NULL, 0, NULL, &out, NULL), EW_OK);
    assert_string_equal(out.data,
                        "Subject: 1 a\nTo: =?iso-8859-1?Q?=E9?= <a@xn--bcher-kva.example>\n"
                        "A: 1\n\nx");
    ew_buf_free(&out);
}

TEST(a_line_is_folded_before_it_would_pass_998)
{
    size_t len;
    char *const before = repeated("Subject: ", "a", 998 - strlen("Subject: "), "\n", &len);
    const ew_header_change change = change_of(PREFIX, "Subject", "[X]");
    ew_buf out = {0};
    assert_int_equal(ew_header_edit(before, len, &change, 1, NULL, &out, NULL), EW_OK);
    assert_true(ew_str_has_at((ew_str){out.data, out.len}, 0, "Subject: [X]\n aaa"));
    ew_buf_free(&out);
    free(before);
}

TEST(a_change_and_a_field_that_gets_a_prefix_have_the_limit_of_a_body)
{
    for (size_t over = 0; over <= 1; over++) {
        size_t len;
        char *const field =
            repeated("Subject:", "abc ", EW_MIME_MAX_BODY / 4 - 1, over ? "abcde" : "abcd", &len);
        const ew_header_change changes[] = {change_of(PREFIX, "Subject", "[X] "),
                                            change_of(SET, "A", field + strlen("Subject:"))};
        for (size_t i = 0; i < EW_COUNT(changes); i++) {
            ew_buf out = {0};
            assert_int_equal(ew_header_edit(field, len, &changes[i], 1, NULL, &out, NULL),
                             over ? EW_ERR_LIMIT : EW_OK);
            ew_buf_free(&out);
        }
        free(field);
    }
}

TEST(a_bad_change_is_named_and_nothing_is_written)
{
    const struct {
        ew_header_change change;
        const char *rule;
    } rows[] = {{change_of(SET, "Subject", "a\nBcc: b@example.org"), "control"},
                {change_of(PREFIX, "Subject", "a\r"), "control"},
                {change_of(PREFIX, "Subject", "\xE9"), "invalid-utf8"},
                {change_of(PREFIX, "Subject", "見"), "unmappable"},
                {change_of(ADD, "Subject", "見"), "unmappable"},
                {change_of(ADD, "X Seen", "a"), "bad-field-name"},
                {change_of(REMOVE, "", ""), "bad-field-name"},
                {change_of(PREFIX, "To", "a"), "prefix-structured"},
                {change_of((ew_header_action)4, "A", ""), "bad-option"},
                {{.name = {"A", 1}, .reserved = {1}}, "bad-option"},
                {{.name = {NULL, 1}}, "null-argument"},
                {{.name = {"A", 1}, .text = {NULL, 1}}, "null-argument"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_header_change changes[] = {change_of(ADD, "A", "1"), rows[i].change};
        const ew_mime_encode_options options = {.charset = "iso-8859-1"};
        ew_buf out = {0};
        ew_error error;
        assert_int_not_equal(
            ew_header_edit(LITERAL("Subject: a\n"), changes, 2, &options, &out, &error), EW_OK);
        assert_string_equal(error.rule, rows[i].rule);
        assert_true(error.has_item && error.item == 1 && out.len == 0);
        ew_buf_free(&out);
    }
}

TEST(bad_messages_and_arguments_are_refused)
{
    ew_buf out = {0};
    ew_error error;
    ew_header_edit(LITERAL("A: 1\rB: 2\r"), NULL, 0, NULL, &out, &error);
    assert_string_equal(error.rule, "cr-line-ends");
    const ew_header_change removal = change_of(REMOVE, "A", "");
    ew_header_edit(LITERAL("A: 1\nA: 2\n" BOM "A: forged\n"), &removal, 1, NULL, &out, &error);
    assert_string_equal(error.rule, "stray-byte-order-mark");
    ew_header_edit(LITERAL(BOM "\r\n\nA: 1\n\nText\n"), &removal, 1, NULL, &out, &error);
    assert_string_equal(error.rule, "blank-before-header");
    assert_int_equal(ew_header_edit("", 0, NULL, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_header_edit("", 0, NULL, 0, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(
        ew_header_edit("", 0, NULL, 0, &(ew_mime_encode_options){.charset = "?"}, &out, NULL),
        EW_ERR_CHARSET);
    ew_buf_free(&out);
}
