/* Decoding a part, and choosing the parts that are shown. */
#include "calls.h"

static ew_message message;

static const ew_part *parse(const char *text)
{
    assert_int_equal(ew_message_parse(text, strlen(text), NULL, &message, NULL), EW_OK);
    return &message.parts[message.count - 1];
}

#define LABELLED(charset) "Content-Type: text/plain; charset=" charset "\n"

static void expect_text(const ew_part *part, const char *fallback, const char *expected,
                        uint32_t defects)
{
    const ew_mime_decode_options options = {.fallback_charset = fallback};
    ew_buf out = {0};
    ew_error error;
    assert_int_equal(ew_part_text(part, &options, &out, &error), EW_OK);
    assert_string_equal(out.data, expected);
    assert_int_equal(error.defects, defects);
    out.len = 0;
    assert_int_equal(ew_part_text_chunked(part, &options, append_chunk, &out, &error), EW_OK);
    assert_true(ew_str_equal(ew_buf_text(&out), ew_str_of(expected)));
    assert_int_equal(error.defects, defects);
    out.len = 0;
    assert_int_equal(ew_part_text(part, &strictly, &out, &error), defects ? EW_ERR_DEFECT : EW_OK);
    assert_true(!defects || (out.len == 0 && error.status == EW_ERR_DEFECT));
    ew_buf_free(&out);
}

TEST(a_known_label_counts)
{
    expect_text(parse(LABELLED("latin1") "\né\r\n"), "koi8-r", "Ã©\r\n", 0);
    expect_text(parse(LABELLED("utf-8") "\n\xEF\xBB\xBF\xEF\xBB\xBF"), NULL, "\xEF\xBB\xBF", 0);
    expect_text(parse(LABELLED("utf-16") IN_BASE64 "\n/v8A6Q=="), NULL, "é", 0);
    expect_text(parse(LABELLED("utf-8") "\n\xE9"), NULL, "\xEF\xBF\xBD", EW_MIME_DEFECT_MALFORMED);
    expect_text(parse(LABELLED("utf-8") IN_QP "\n=c3=a9"), NULL, "é", EW_MIME_DEFECT_ESCAPE);
}

TEST(other_text_is_utf8_or_the_fallback_or_windows_1252)
{
    enum { UNLABELLED = EW_MIME_DEFECT_RAW_CHARSET };
    expect_text(parse("\n"), NULL, "", 0);
    expect_text(parse(LABELLED("x") IN_QP "\na=3D"), NULL, "a=", 0);
    expect_text(parse(LABELLED("x") "\né"), NULL, "é", EW_MIME_DEFECT_UNKNOWN_CHARSET);
    expect_text(parse("\n\xEF\xBB\xBFé"), "koi8-r", "é", UNLABELLED);
    expect_text(parse(LABELLED("us-ascii") "\n\xE1"), "koi8-r", "А", UNLABELLED);
    expect_text(parse(IN_QP "\n=C3=A9=80"), NULL, "Ã©€", UNLABELLED);
}

TEST(characters_and_shifts_may_cross_the_edge_of_a_chunk)
{
    static const char *const rows[][3] = {
        {LABELLED("utf-8") "\n", "€€", "€€"},
        {LABELLED("utf-8") IN_QP "\n", "=E2=82=\n=AC \n", "€\n"},
        {LABELLED("iso-2022-jp") "\n", "\033$B2q5D\033(B", "会議"},
        {"\n", "\xC3\xA9\xE9", "Ã©é"},
        {"\n", "€", "€"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        for (size_t before = 2 * 8192 - 12; before <= 2 * 8192; before++) {
            size_t len;
            char *const text = repeated(rows[i][0], "a", before, rows[i][1], &len);
            char *const expected = repeated("", "a", before, rows[i][2], &len);
            expect_text(parse(text), NULL, expected,
                        *text == '\n' ? EW_MIME_DEFECT_RAW_CHARSET : 0);
            free(text);
            free(expected);
        }
    }
}

static bool count_and_stop(const char *chunk, size_t len, void *calls)
{
    (void)chunk, (void)len;
    ++*(int *)calls;
    return false;
}

TEST(a_handler_can_stop_the_decoding)
{
    size_t len;
    char *const text = repeated(IN_BASE64 "\n", "YWJj\n", 100000, "", &len);
    int calls = 0;
    assert_int_equal(ew_part_bytes_chunked(parse(text), count_and_stop, &calls, NULL), EW_OK);
    assert_int_equal(ew_part_text_chunked(message.parts, NULL, count_and_stop, &calls, NULL),
                     EW_OK);
    assert_int_equal(calls, 2);
    assert_int_equal(ew_part_size(message.parts, NULL, &len, NULL), EW_OK);
    assert_int_equal(len, 300000);
    free(text);
}

TEST(an_error_points_into_the_message)
{
    static const char *const rows[][2] = {
        {MULTIPART("mixed", "a") "--a\n" LABELLED("utf-8") "\nab\xFF", "\xFF"},
        {"\nab\xFF", "\xFF"},
        {IN_QP "\nab=zz", "=zz"},
        {LABELLED("utf-8") IN_QP "\nab=FF", "ab=FF"},
        {ATTACHED IN_QP "\nA: b\n\nab=FF", "A: b\n\nab=FF"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_buf out = {0};
        ew_error error;
        assert_int_equal(ew_part_text(parse(rows[i][0]), &strictly, &out, &error), EW_ERR_DEFECT);
        assert_string_equal(rows[i][0] + error.offset, rows[i][1]);
        ew_buf_free(&out);
    }
}

TEST(display_text_has_plain_line_ends_and_whole_paragraphs)
{
#define FLOWED "Content-Type: text/plain; format=Flowed"
    static const char *const rows[][2] = {
        {"\na \r\n\r\nb\rc\n\nd", "a \n\nb\rc\n\nd"},
        {"Content-Type: text/html; format=flowed\n\na \nb", "a \nb"},
        {FLOWED "\n\na \r\nb \n\n >c\n  d \n", "a b \n>c\n d \n"},
        {FLOWED "; delsp=yes\n\na \nb  \nc", "ab c"},
        {FLOWED "\n\n>> a \n>>b \n> c \n> -- \n> d\n", ">> a b \n> c \n> -- \n> d\n"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_buf out = {0};
        assert_int_equal(ew_part_display_text(parse(rows[i][0]), NULL, &out, NULL), EW_OK);
        assert_string_equal(out.data, rows[i][1]);
        ew_buf_free(&out);
    }
}

/* A message from a sketch. "m(", "a(" and "r(" open a mixed, an alternative and a related
 * multipart, and "e" an attached message. The leaves are "t" for text, "h" HTML, "i" an image, "v"
 * video, "s" sound, "p" a PDF, "n" named text and "x" text that is an attachment. */
static void draw_message(const char *sketch, ew_buf *out)
{
    static const char letters[] = "marethivspnx";
    static const char *const types[] = {
        "multipart/mixed",    "multipart/alternative",
        "multipart/related",  "message/rfc822",
        "text/plain",         "text/html",
        "image/png; name=a",  "video/mp4",
        "audio/ogg",          "application/pdf",
        "text/plain; name=a", "text/plain\nContent-Disposition: attachment"};
    char boundary = '0';
    for (const char *at = sketch; *at; at++) {
        if (*at == '(')
            continue;
        if (at > sketch && at[-1] != 'e') {
            ew_put(out, (char[]){'\n', '-', '-', boundary}, 4);
            ew_put_string(out, *at == ')' ? "--" : "\n");
        }
        if (*at == ')') {
            boundary--;
            continue;
        }
        ew_put_string(out, "Content-Type: ");
        ew_put_string(out, types[strchr(letters, *at) - letters]);
        if (at[1] == '(') {
            ew_put_string(out, "; boundary=");
            ew_put_byte(out, ++boundary);
        }
        ew_put_string(out, "\n\n");
    }
    ew_put_byte(out, '\0');
}

/* "T" or "H" if it is in one body, "B" in both, "A" for an attachment, and "-" for none
 * of those. */
static char role_of(const ew_part *part)
{
    if (part->is_attachment)
        return 'A';
    if (part->is_text_body)
        return part->is_html_body ? 'B' : 'T';
    return part->is_html_body ? 'H' : '-';
}

TEST(bodies_are_chosen_as_rfc_8621_says)
{
    static const char *const rows[][2] = {{"n", "B"},
                                          {"x", "A"},
                                          {"m(tivspnxh)", "-BAAAAAAB"},
                                          {"r(hth)", "-BAA"},
                                          {"a(thi)", "-THA"},
                                          {"a(h)", "-B"},
                                          {"a(p)", "-A"},
                                          {"a(m(tih)h)", "--TAAH"},
                                          {"a(tm(ih))", "-T-AH"},
                                          {"a(tm(i))", "-T-A"},
                                          {"a(m(ta(h))h)", "--T-AH"},
                                          {"a(m(ta(t))h)", "--T-TH"},
                                          {"m(a(t)ea(h)em(tp))", "--BA--A--A"},
                                          {"m(tm(a(m(tit)r(hi))ipet)t)", "-B---TAT-HAAAA-B"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_buf text = {0};
        char roles[32] = "";
        draw_message(rows[i][0], &text);
        parse(text.data);
        for (size_t j = 0; j < message.count; j++)
            roles[j] = role_of(&message.parts[j]);
        assert_string_equal(roles, rows[i][1]);
        ew_buf_free(&text);
    }
}

TEST(the_texts_of_a_body_each_end_in_a_line_end)
{
    parse(MULTIPART("mixed", "a") "--a\n\n--a\n\na\n--a\n" MULTIPART("alternative", "b") /**/
          "--b\n\n\xE9\n\n--b\nContent-Type: text/html\n\n<p>\n--b--\n--a\n" IN_QP "\n=z\n--a--");
    ew_buf out = {0};
    ew_error error;
    assert_int_equal(ew_message_body(&message, EW_BODY_TEXT, &strictly, &out, NULL), EW_ERR_DEFECT);
    assert_int_equal(ew_message_body(&message, EW_BODY_TEXT, NULL, &out, &error), EW_OK);
    assert_int_equal(ew_message_body(&message, EW_BODY_HTML, NULL, &out, NULL), EW_OK);
    assert_string_equal(out.data, "a\né\n=z\na\n<p>\n=z\n");
    assert_int_equal(error.defects, EW_MIME_DEFECT_RAW_CHARSET | EW_MIME_DEFECT_ESCAPE);
    assert_string_equal(error.rule, "unlabelled-text");
    ew_buf_free(&out);
}

TEST(wrong_calls_are_refused)
{
    const ew_mime_decode_options unknown = {.flags = 1};
    const ew_part *const part = parse("\nx");
    ew_buf out = {0};
    size_t size;
    const ew_status statuses[] = {ew_part_bytes(NULL, &out, NULL),
                                  ew_part_size(NULL, NULL, &size, NULL),
                                  ew_part_size(part, NULL, NULL, NULL),
                                  ew_part_size(part, &unknown, &size, &(ew_error){0}),
                                  ew_part_text(part, NULL, NULL, NULL),
                                  ew_part_text(part, &unknown, &out, NULL),
                                  ew_part_bytes_chunked(NULL, append_chunk, &out, NULL),
                                  ew_part_bytes_chunked(part, NULL, NULL, NULL),
                                  ew_part_text_chunked(NULL, NULL, append_chunk, &out, NULL),
                                  ew_part_text_chunked(part, NULL, NULL, NULL, NULL),
                                  ew_part_display_text(NULL, NULL, &out, NULL),
                                  ew_message_body(NULL, EW_BODY_TEXT, NULL, &out, NULL),
                                  ew_message_body(&message, EW_BODY_TEXT, NULL, NULL, NULL),
                                  ew_message_body(&message, (ew_body_kind)2, NULL, &out, NULL)};
    for (size_t i = 0; i < EW_COUNT(statuses); i++)
        assert_int_equal(statuses[i], EW_ERR_ARGUMENT);
}
