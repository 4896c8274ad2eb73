/* The parts that a message is split into, and what their headers say. */
#include "calls.h"

static ew_message message;

static const ew_part *parse(const char *text)
{
    assert_int_equal(ew_message_parse(text, strlen(text), NULL, &message, NULL), EW_OK);
    return message.parts;
}

static void assert_text(ew_str text, const char *expected)
{
    if (!ew_str_equal(text, ew_str_of(expected)))
        fail_msg("\"%.*s\" is not \"%s\"", (int)text.len, text.data, expected);
}

/* Each part as "NUMBER TYPE", and then "=BYTES" for a leaf. */
static void outline(ew_buf *out)
{
    for (const ew_part *part = message.parts; part < message.parts + message.count; part++) {
        ew_part_number(part, out, NULL);
        ew_put_byte(out, ' ');
        ew_put_string(out, strchr(part->type.data, '/') + 1);
        if (!part->is_container) {
            ew_put_byte(out, '=');
            ew_part_bytes(part, out, NULL);
        }
        ew_put_byte(out, '|');
    }
}

enum {
    BOUNDARY = EW_MIME_DEFECT_BOUNDARY,
    STRAY = EW_MIME_DEFECT_NOT_A_FIELD,
    ENCODING = EW_MIME_DEFECT_TRANSFER_ENCODING
};
#define MIXED(boundary) MULTIPART("mixed", boundary)

static const struct {
    const char *text;
    const char *outline;
    uint32_t defects;
} rows[] = {
    {"", "1 plain=|", 0},
    {"A: b", "1 plain=|", 0},
    {"\xEF\xBB\xBF"
     "From a\nContent-Type : text/html\r\n\r\nx",
     "1 html=x|", 0},
    {"Just text.\n\nMore.", "1 plain=Just text.\n\nMore.|", STRAY},
    {"stray\n more\nContent-Type: a/b\n\nx", "1 b=x|", STRAY},
    {"Content-Type: text/\n\nx", "1 plain=x|",
     EW_MIME_DEFECT_BAD_TYPE | EW_MIME_DEFECT_BAD_PARAMETER},
    {"Content-Type: a/b\nCONTENT-TYPE: a/c\n\nx", "1 b=x|", EW_MIME_DEFECT_REPEATED_FIELD},
    {"Content-ID: <a>\nContent-ID: <b>\nContent-Length: 1\n\nx", "1 plain=x|", 0},
    {"Content-Transfer-Encoding: (a) BASE64\n\neA==", "1 plain=x|", 0},
    {"Content-Transfer-Encoding: base64 x\n\neA==", "1 plain=x|", ENCODING},
    {"Content-Transfer-Encoding: \"base64\"\n\neA==", "1 plain=x|", ENCODING},
    {"Content-Transfer-Encoding: \"base64\n\neA==", "1 plain=eA==|", ENCODING},
    {"Content-Typo: a/b\n\nx", "1 plain=x|", 0},
    {"Content-Transfer-Encoding:\n\neA==", "1 plain=eA==|", ENCODING},
    {"Content-Transfer-Encoding: binary\n\neA==", "1 plain=eA==|", 0},

    {MIXED("a") "--a\n--a\n\n--a\nA: b\n--a\n\nx\r\n--a--",
     " mixed|1 plain=|2 plain=|3 plain=|4 plain=x|", 0},
    {MIXED("a") "--a\n\n--\n--ab\n--a--x\n--a-- \n--a\n", " mixed|1 plain=--\n--ab\n--a--x|", 0},
    {MIXED("\"x:y\"") "--x:y\nA: b\n--x:y\n-c: d\n\ne\n--x:y--", " mixed|1 plain=|2 plain=e|", 0},
    {MIXED("a") "--a\nFrom here\nA: b\n--a\nA: b\nx\n--a--",
     " mixed|1 plain=From here\nA: b|2 plain=x|", STRAY},
    {MIXED("a") "--a\n" MIXED("a--") "--a--\n\nx\n--a----\n--a--", " mixed|1 mixed|1.1 plain=x|",
     0},
    {MIXED("a--") "--a--\n" MIXED("a") "--a\n\nx\n--a--\n--a----", " mixed|1 mixed|1.1 plain=x|",
     0},
    {MIXED("a") "--a\n" MIXED("a") "--a\n\nx\n--a--\n--a\n\ny\n--a--",
     " mixed|1 mixed|1.1 plain=x|2 plain=y|", BOUNDARY},
    {MIXED("b") "--b\n" MIXED("a") "--a\n--b\n\n--a\n--b--",
     " mixed|1 mixed|1.1 plain=|2 plain=--a|", BOUNDARY},
    {MIXED("a") "--a\n\nx\n", " mixed|1 plain=x\n|", BOUNDARY},
    {MIXED("a") "x\n--a--\n", "1 plain=x\n--a--\n|", BOUNDARY},
    {IN_BASE64 "Content-Type: multipart/mixed\n\neA==", "1 plain=x|", BOUNDARY | ENCODING},
    {IN_BASE64 MIXED("a") "--a\n\nx\n--a--", " mixed|1 plain=x|", ENCODING},
    {MIXED("\"a \"") "--a \n\nx\n--a --", " mixed|1 plain=x\n--a --|", BOUNDARY},
    {MIXED("\"\xE9\"") "--\xE9\n\nx\n--\xE9--", " mixed|1 plain=x|", EW_MIME_DEFECT_MALFORMED},
    {MIXED("\xE9") "--\xE9\n\nx\n--\xE9--", " mixed|1 plain=x|",
     EW_MIME_DEFECT_MALFORMED | EW_MIME_DEFECT_PUNCTUATION},
    {"Content-Type: multipart/mixed; boundary=a\n--a\nContent-Type: a/b\n\nx\n--a--",
     " mixed|1 b=x|", STRAY},

    {ATTACHED "\n", "1 rfc822|1.1 plain=|", 0},
    {ATTACHED "\nFrom a\n" MIXED("a") "--a\n\nx\n--a--", "1 rfc822| mixed|1.1 plain=x|", 0},
    {MULTIPART("digest", "a") "--a\n\n" MIXED("b") "--b\n\nx\n--b--\n--a--",
     " digest|1 rfc822| mixed|1.1 plain=x|", 0},
    {"Content-Type: message/global\n" IN_BASE64 "\nCng=", "1 global|1.1 plain=x|", 0},
    {"Content-Type: message/global\n" IN_BASE64 "\nCng", "1 global|1.1 plain=x|",
     EW_MIME_DEFECT_BASE64},
    {MIXED("a") "--a\n" ATTACHED IN_QP "\n--a\n\ny\n--a--", " mixed|1 rfc822|1.1 plain=|2 plain=y|",
     ENCODING},
    /* The outer boundary means nothing inside a copy, and counts again after it. */
    {MIXED("a") "--a\n" ATTACHED IN_QP
                "\n" MIXED("3Db") "--b\n\nx\n=2D-a\n--b\n" ATTACHED IN_BASE64
                                  "\nCng=3D\n--b\n\ny\n--b--\n--a\n\nz\n--a--",
     " mixed|1 rfc822| mixed|1.1 plain=x\n--a|1.2 rfc822|1.2.1 plain=x|1.3 plain=y|2 plain=z|",
     ENCODING},
};

TEST(each_message_has_its_outline_and_its_defects)
{
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const size_t len = strlen(rows[i].text);
        const char *const text = before_guard_page(rows[i].text, len);
        ew_error error;
        ew_buf found = {0};
        assert_int_equal(ew_message_parse(text, len, NULL, &message, &error), EW_OK);
        outline(&found);
        assert_int_equal(ew_buf_append(&found, "", 0), EW_OK);
        assert_string_equal(found.data, rows[i].outline);
        if (error.defects != rows[i].defects)
            fail_msg("%s has the defects %#x", rows[i].text, error.defects);
        assert_int_equal(ew_message_parse(text, len, &strictly, &message, NULL),
                         rows[i].defects ? EW_ERR_DEFECT : EW_OK);
        assert_true(!rows[i].defects || message.count == 0);
        ew_buf_free(&found);
    }
}

TEST(spans_are_exactly_what_was_signed)
{
    const char *const text =
        MULTIPART("signed", "a") "--a\r\nA: b\r\n\r\nx\r\n\r\n--a\r\n" ATTACHED IN_BASE64
                                 "\nCng=\n--a--";
    const ew_part *const parts = parse(text);
    assert_text(parts[1].header, "A: b\r\n\r\n");
    assert_text(parts[1].body, "x\r\n");
    assert_text((ew_str){text + parts[1].span.offset, parts[1].span.length}, "A: b\r\n\r\nx\r\n");
    assert_true(parts[3].is_copy && parts[3].parent == &parts[2] && parts[3].depth == 2);
    assert_text((ew_str){text + parts[3].span.offset, parts[3].span.length}, "Cng=");
    assert_int_equal(parts[2].defects, ENCODING);
    assert_int_equal(ew_message_parse(parts[3].body.data, 1, NULL, &message, NULL),
                     EW_ERR_ARGUMENT);
}

TEST(a_part_is_found_by_its_number)
{
    const ew_part *const parts =
        parse(MIXED("a") "--a\n" ATTACHED "\n" MIXED("b") "--b\n--b\n--b--\n--a\n--a--");
    assert_ptr_equal(ew_message_part(&message, "1"), &parts[1]);
    assert_ptr_equal(ew_message_part(&message, "1.2"), &parts[4]);
    assert_ptr_equal(ew_message_part(&message, "2"), &parts[5]);
    static const char *const wrong[] = {"",    "0",   "3",          "1.", "1.3",
                                        "2.1", "1,1", "4294967297", NULL};
    for (size_t i = 0; i < EW_COUNT(wrong); i++)
        assert_null(ew_message_part(&message, wrong[i]));
    assert_null(ew_message_part(NULL, "1"));
}

TEST(a_header_says_what_its_part_is)
{
    const ew_part *part = parse("Content-Type: Text/HTML; charset=\"UTF-8\"; name=b\n"
                                "Content-Disposition: Inline; filename=a\nContent-ID: <logo>\n");
    assert_text(part->type, "text/html");
    assert_text(part->charset, "utf-8");
    assert_text(part->disposition, "inline");
    assert_text(part->filename, "a");
    assert_text(part->content_id, "logo");
    assert_int_equal(part->defects, 0);
    assert_text(parse("Content-ID: logo.png\n")->content_id, "logo.png");
    assert_text(parse("Content-ID: my logo\n")->content_id, "");
}

TEST(words_in_a_name_are_no_defect_if_the_filename_agrees)
{
#define NAMED(rest)                                                                                \
    "Content-Disposition: attachment; filename*=utf-8''%C3%A9\nContent-Type: a/b; " rest
    assert_int_equal(parse(NAMED("name=\"=?utf-8?Q?=C3=A9?=\""))->defects, 0);
    assert_int_equal(parse(NAMED("name=\"=?utf-8?Q?e?=\""))->defects,
                     EW_MIME_DEFECT_MISPLACED_WORD);
    assert_int_equal(parse(NAMED("name=\"=?utf-8?Q?=C3=A9?=\"; x=\"=?utf-8?Q?e?=\""))->defects,
                     EW_MIME_DEFECT_MISPLACED_WORD);
}

static void expect_name(const ew_part *part, uint32_t copy, const char *expected)
{
    ew_buf name = {0};
    assert_int_equal(ew_part_file_name(part, copy, &name, NULL), EW_OK);
    assert_string_equal(name.data, expected);
    ew_buf_free(&name);
}

#define FILE_NAMED "Content-Disposition: attachment; filename*=utf-8''"

TEST(file_names_are_safe)
{
    expect_name(parse(FILE_NAMED "R%C3%A9%20(1).tar.gz"), 1, "Ré (1).tar.gz");
    expect_name(message.parts, 12, "Ré (1).tar-12.gz");
    expect_name(parse(FILE_NAMED "..%2F%20..%5Ca%2Fb%5Cc%3Ad%09e"), 0, "a_b_c_d_e");
    expect_name(message.parts, 2, "a_b_c_d_e-2");
    expect_name(parse(FILE_NAMED "%E2%80%8F.a%E2%80%AE%E2%80%8E%D8%9Cb"), 0, "ab");
    expect_name(parse(FILE_NAMED ".."), 0, "attachment.txt");
    expect_name(parse("Content-Type: image/png"), 2, "attachment-2.png");
    expect_name(parse("Content-Type: a/b"), 0, "attachment.bin");
}

TEST(long_names_are_cut_between_characters_and_before_the_extension)
{
    static const struct {
        const char *start, *unit, *end;
        uint32_t copy;
        size_t kept;
        const char *kept_end;
    } names[] = {{"", "é", ".pdf", 0, 125, ".pdf"},
                 {"", "é", ".pdf", 2, 124, "-2.pdf"},
                 {"", "a", "", 0, 255, ""},
                 {"a.", "b", "", 0, 253, ""}};
    for (size_t i = 0; i < EW_COUNT(names); i++) {
        size_t len;
        char *const prefix = repeated(FILE_NAMED, names[i].start, 1, "", &len);
        char *const text = repeated(prefix, names[i].unit, 300, names[i].end, &len);
        char *const name =
            repeated(names[i].start, names[i].unit, names[i].kept, names[i].kept_end, &len);
        expect_name(parse(text), names[i].copy, name);
        free(prefix);
        free(text);
        free(name);
    }
}

static void expect_field(const ew_part *part, const char *name, const char *expected)
{
    const ew_mime_decode_options options = {.fallback_charset = "iso-8859-7"};
    ew_buf out = {0};
    assert_int_equal(ew_part_field(part, name, &options, &out, NULL), EW_OK);
    assert_string_equal(out.data, expected);
    ew_buf_free(&out);
}

TEST(a_field_is_found_by_its_name)
{
    const ew_part *const part =
        parse("stray\nsubject: =?utf-8?Q?=C3=A9?=\n é\nSubject: b\nA:\n\nB: c");
    expect_field(part, "Subject", "é é");
    expect_field(part, "B", "");
    assert_text(ew_part_raw_field(part, "SUBJECT"), "=?utf-8?Q?=C3=A9?=\n é");
    assert_non_null(ew_part_raw_field(part, "A").data);
    assert_null(ew_part_raw_field(part, "").data);
    assert_null(ew_part_raw_field(part, NULL).data);
    assert_null(ew_part_raw_field(NULL, "A").data);
}

TEST(raw_text_is_in_the_charset_of_the_first_text_part)
{
    const ew_part *const parts = parse("Subject: \xE1\n" MIXED(
        "a") "--a\nContent-Type: a/b; name=\"\xE1\"\n"
             "--a\n" ATTACHED "\nSubject: \xE1\nContent-Type: text/plain; charset=cp1251\n"
             "--a\nContent-Type: text/plain; charset=koi8-r\n"
             "--a\nContent-Type: text/plain; charset=latin1; name=\"\xE1\"\n"
             "--a\n" ATTACHED "\nSubject: \xE1\nContent-Type: a/b\n--a--");
    expect_field(&parts[0], "Subject", "А");
    assert_text(parts[1].filename, "А");
    expect_field(&parts[3], "Subject", "б");
    assert_text(parts[5].filename, "á");
    expect_field(&parts[7], "Subject", "А");
    expect_field(parse("Subject: \xE1\nContent-Type: a/b\n"), "Subject", "α");
}

TEST(wrong_calls_are_refused)
{
    const ew_mime_decode_options unknown = {.flags = 1};
    ew_buf out = {0};
    assert_int_equal(ew_message_parse(NULL, 0, NULL, &message, NULL), EW_OK);
    assert_int_equal(ew_part_field(message.parts, "A", &unknown, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_part_field(message.parts, NULL, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_part_field(NULL, "A", NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_part_number(message.parts, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_part_file_name(NULL, 0, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_message_parse(NULL, 1, NULL, &message, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_message_parse("", 0, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_message_parse("", 0, &unknown, &message, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_message_parse("", 0, NULL, &(ew_message){.reserved = {1}}, NULL),
                     EW_ERR_ARGUMENT);
    ew_message_free(NULL);
}
