#include "promises.h"
#include "tests/support/test.h"

#define TEXT(literal)                                                                              \
    {                                                                                              \
        (literal), sizeof(literal) - 1                                                             \
    }
#define HTML(content)                                                                              \
    {                                                                                              \
        .role = EW_FILE_HTML, .bytes = TEXT(content)                                               \
    }
#define INLINE(file)                                                                               \
    {                                                                                              \
        .role = EW_FILE_INLINE, .name = TEXT(file), .bytes = TEXT("x")                             \
    }
#define ATTACH(file, kind, content)                                                                \
    {                                                                                              \
        .name = TEXT(file), .type = TEXT(kind), .bytes = TEXT(content)                             \
    }
#define STEM "=_000000000000000000000000"

static const unsigned char zeros[EW_COMPOSE_RANDOM_SIZE];
static const ew_date new_year = {.seconds = 1798761600};
static const ew_compose_options fixed = {.date = &new_year, .random = zeros};
static ew_buf out;

static const char *composed(const char *draft, const ew_file *files, size_t count)
{
    ew_buf_clear(&out);
    ew_error error;
    if (ew_compose(before_guard_page(draft, strlen(draft)), strlen(draft), files, count, &fixed,
                   &out, &error) != EW_OK)
        fail_msg("%s: %s", draft, error.message);
    return out.data;
}

static void expect_within(const char *message, const char *piece)
{
    if (!strstr(message, piece))
        fail_msg("[%s] is not in\n%s", piece, message);
}

TEST(the_date_and_random_bytes_fix_every_byte)
{
    const ew_file file = ATTACH("dir/é.pdf", "application/pdf", "%PDF");
    assert_string_equal(composed("From: a@bücher.example\n\nHello\n", &file, 1),
                        "From: a@xn--bcher-kva.example\n"
                        "Date: Fri, 01 Jan 2027 00:00:00 +0000\n"
                        "Message-ID: <00000000000000000000000000000000@xn--bcher-kva.example>\n"
                        "MIME-Version: 1.0\n"
                        "Content-Type: multipart/mixed; boundary=\"" STEM "0000m\"\n"
                        "\n--" STEM "0000m\n"
                        "Content-Type: text/plain; charset=utf-8\n"
                        "\n"
                        "Hello\n"
                        "\n--" STEM "0000m\n"
                        "Content-Type: application/pdf;\n name=\"=?utf-8?Q?=C3=A9=2Epdf?=\"\n"
                        "Content-Disposition: attachment; filename*=utf-8''%C3%A9.pdf\n"
                        "Content-Transfer-Encoding: base64\n"
                        "\n"
                        "JVBERg==\n"
                        "\n--" STEM "0000m--\n");
}

TEST(a_draft_gives_these_pieces)
{
    static const char *const rows[][2] = {
        {"A: 1",
         "@message.invalid>\nMIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n\n"},
        {"From: a@[192.0.2.1]\n", "@message.invalid>\n"},
        {"Date:\nMessage-ID: <a@b>\nmime-version: 1.0\n",
         "mime-version: 1.0\nDate: Fri, 01 Jan 2027 00:00:00 +0000\nContent-Type"},
        {"Date: 2 Jan 2027 00:00 +0100\n", "+0100\nMessage-ID"},
        {"\xEF\xBB\xBF"
         "A: 1\r\n\r\na\nb\r\n",
         "charset=utf-8\r\n\r\na\r\nb\r\n"},
        {"Content-Transfer-Encoding: 7bit\n\na\n", "charset=utf-8\n\na\n"},
        {"Content-Transfer-Encoding: binary\n\na\n", "charset=utf-8\n\na\n"},
        {"A: 1\n\na", "quoted-printable\n\na=\n"},
        {"A: 1\n\n.\n", "quoted-printable\n\n=2E\n"},
        {"A: 1\n\nFrom here\n", "quoted-printable\n\n=46rom here\n"},
        {"A: 1\n\na\rb\n", "quoted-printable\n\na=0Db\n"},
        {"A: 1\n\nMostly plain, é\n", "quoted-printable\n\nMostly plain, =C3=A9\n"},
        {"A: 1\n\n見\n", "base64\n\n6KaLDQo=\n"},
        {"Content-Type: text/plain; format=flowed; charset=ISO-8859-1\n\nMostly é\n",
         "charset=iso-8859-1; format=flowed\nContent-Transfer-Encoding: quoted-printable\n\nMostly "
         "=E9\n"},
        {"Content-Type: text/plain; charset=iso-2022-jp\nContent-Transfer-Encoding: 8bit\n\n見\n",
         "charset=iso-2022-jp\n\n\033$B8+\033(B\n"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_within(composed(rows[i][0], NULL, 0), rows[i][1]);
}

TEST(a_file_gives_these_pieces)
{
    static const struct {
        ew_file file;
        const char *piece;
    } rows[] = {{ATTACH("", "", ""), "application/octet-stream\nContent-Disposition: attachment\n"},
                {ATTACH("a \"b\".txt", "text/plain; name=c", "a"),
                 "text/plain; name=\"a \\\"b\\\".txt\"\n"},
                {ATTACH("=?a", "image/png", "a"), "name=\"=?utf-8?Q?=3D=3Fa?=\"\n"},
                {ATTACH("", "text/csv", "é"), "text/csv; charset=utf-8\n"},
                {ATTACH("", "text/csv", "\xE9"), "text/csv\n"},
                {ATTACH("", "text/csv; charset=koi8-r", "é"), "text/csv; charset=koi8-r\n"},
                {ATTACH("", "message/rfc822", "A: 1\r\n\r\nx"), "attachment\n\nA: 1\n\nx\n--"},
                {ATTACH("", "message/global", "é"), "base64\n\nw6k=\n"},
                {INLINE("logo.png"), "inline; filename=logo.png\nContent-ID: <logo.png>\n"},
                {INLINE("a b.png"), "Content-ID: <file~1>\n"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_within(composed("A: 1\n\ntext\n", &rows[i].file, 1), rows[i].piece);
}

TEST(only_the_multiparts_that_are_needed_are_made)
{
    static const ew_file all[] = {HTML("<p>"), INLINE("a"), ATTACH("b", "image/png", ""),
                                  HTML("\xEF\xBB\xBF \r\n"), INLINE("c")};
    static const struct {
        const char *draft;
        size_t first;
        size_t count;
        const char *shape;
    } rows[] = {{"A: 1\n\nx", 0, 0, "0plain"},
                {"A: 1\n\n", 0, 1, "0html"},
                {"A: 1\n\n \n", 0, 1, "0html"},
                {"A: 1\n\nx", 3, 1, "0plain"},
                {"A: 1\n\nx", 3, 2, "0mixed1plain1octet-stream"},
                {"A: 1\n\nx", 0, 1, "0alternative1plain1html"},
                {"A: 1\n\nx", 0, 2, "0alternative1plain1related2html2octet-stream"},
                {"A: 1\n\nx", 0, 3, "0mixed1alternative2plain2related3html3octet-stream1png"},
                {"A: 1\n\nx", 1, 2, "0mixed1plain1octet-stream1png"},
                {"Content-Type: text/html\n\nx", 1, 1, "0related1html1octet-stream"}};
    ew_message read = {0};
    ew_buf shape = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        composed(rows[i].draft, all + rows[i].first, rows[i].count);
        assert_int_equal(ew_message_parse(out.data, out.len, NULL, &read, NULL), EW_OK);
        ew_buf_clear(&shape);
        for (size_t j = 0; j < read.count; j++) {
            ew_put_byte(&shape, (char)('0' + read.parts[j].depth));
            ew_put_string(&shape, strchr(read.parts[j].type.data, '/') + 1);
        }
        ew_put_byte(&shape, '\0');
        assert_string_equal(shape.data, rows[i].shape);
    }
    ew_message_free(&read);
    ew_buf_free(&shape);
}

TEST(html_finds_an_inline_file_whatever_its_name)
{
    static const ew_file files[] = {HTML("cid:a b.png CID:a%20b.png cid:a&amp;b cid:a cid:other\n"),
                                    INLINE("a b.png"), INLINE("a&b"), INLINE("a"), INLINE("")};
    expect_within(composed("A: 1", files, EW_COUNT(files)),
                  "\ncid:file~2 CID:file~2 cid:file~3 cid:a cid:other\n");
    static const ew_file odd[] = {HTML("cid:1%41 cid:1%2541 cid:%C3%A9 cid:50%%20x cid:1%4"),
                                  INLINE("é"), INLINE("1%41"), INLINE("50% x"), INLINE("50% xy")};
    expect_within(composed("A: 1", odd, EW_COUNT(odd)),
                  "\ncid:file~3 cid:file~3 cid:file~2 cid:file~4 cid:1%4\n");
}

TEST(a_name_too_long_for_an_id_or_for_quotes_is_still_sent)
{
    ew_file file = INLINE("");
    char *const name = repeated("", "a", 401, "", &file.name.len);
    file.name.data = name;
    expect_within(composed("A: 1", &file, 1), "name=\"=?utf-8?Q?aaa");
    expect_within(out.data, "Content-ID: <file~1>");
    free(name);
}

TEST(a_domain_too_long_for_an_id_is_not_used)
{
    size_t len;
    char *const draft = repeated("From: a@", "b.", 128, "c\n", &len);
    expect_within(composed(draft, NULL, 0), "@message.invalid>\n");
    free(draft);
}

TEST(text_that_quotes_a_boundary_gets_another)
{
    const ew_file file = ATTACH("", "message/rfc822", "\n--" STEM "0007m\n" STEM "x\n");
    expect_within(composed("A: 1\n\n--" STEM "0000m--\n", &file, 1), "boundary=\"" STEM "0008m\"");
}

TEST(the_system_gives_each_message_its_own_id)
{
    ew_buf other = {0};
    const ew_compose_options options = {.date = &new_year};
    assert_int_equal(ew_compose(LITERAL("A: 1"), NULL, 0, &options, &other, NULL), EW_OK);
    ew_buf_clear(&out);
    assert_int_equal(ew_compose(LITERAL("A: 1"), NULL, 0, &options, &out, NULL), EW_OK);
    assert_string_not_equal(out.data, other.data);
    ew_buf_free(&other);
}

static bool must_not_write(const char *bytes, size_t len, void *user)
{
    fail_msg("%p: wrote %.*s", user, (int)len, bytes);
    return false;
}

static ew_error refusal(const char *draft, const ew_file *files, size_t count)
{
    const ew_compose_options options = {.random = zeros, .write = must_not_write};
    ew_error error;
    ew_buf_clear(&out);
    assert_int_not_equal(ew_compose(draft, strlen(draft), files, count, &options, &out, &error),
                         EW_OK);
    assert_int_equal(out.len, 0);
    return error;
}

TEST(a_bad_draft_is_refused_with_its_place)
{
    static const struct {
        const char *draft;
        const char *rule;
        size_t offset;
    } rows[] = {{"A: 1\n\nCaf\xE9\n", "invalid-utf8", 9},
                {"A: \xE9\n", "invalid-utf8", 3},
                {"A: 1\r\rtext", "cr-line-ends", 4},
                {"\nA: 1\n", "no-header", 0},
                {"Content-Type: image/png\n", "draft-not-text", 14},
                {"Content-Type: text/\n", "draft-not-text", 14},
                {"A: 1\rB: 2\nC: 3\n", "control", 4},
                {"Content-Transfer-Encoding: base64\n", "draft-not-text", 27},
                {"Content-Type: text/plain; charset=koi8-r\n\naé", "unmappable", 43},
                {"Content-Type: text/plain; charset=x\n", "unknown-charset", 0},
                {"A: 1\n\n" STEM "FFFF\n", "no-boundary-left", 0}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_error error = refusal(rows[i].draft, NULL, 0);
        assert_string_equal(error.rule, rows[i].rule);
        assert_int_equal(error.offset, rows[i].offset);
        assert_false(error.has_item);
    }
}

TEST(a_bad_file_is_refused_by_its_index)
{
    static const struct {
        ew_file files[2];
        const char *rule;
    } rows[] = {{{HTML(""), HTML("")}, "second-html"},
                {{INLINE("a"), HTML("\xE9")}, "invalid-utf8"},
                {{INLINE("x/a"), INLINE("y/a")}, "same-inline-name"},
                {{HTML(""), ATTACH("a\nBcc: b", "", "")}, "control"},
                {{HTML(""), ATTACH("\xE9", "", "")}, "invalid-utf8"},
                {{HTML(""), ATTACH("a", "png", "")}, "bad-file-type"},
                {{HTML(""), ATTACH("a", "a/b\nBcc: b", "")}, "bad-file-type"},
                {{HTML(""), ATTACH("a", "multipart/mixed", "")}, "bad-file-type"},
                {{HTML(""), ATTACH("a", "message/rfc822", "é\n\na")}, "message-not-7bit"},
                {{HTML(""), ATTACH("a", "message/rfc822", "\0")}, "message-not-7bit"},
                {{HTML(""), {.role = (ew_file_role)3}}, "bad-option"},
                {{HTML(""), {.reserved = {1}}}, "bad-option"},
                {{HTML(""), {.name = {NULL, 1}}}, "null-argument"},
                {{HTML(""), {.type = {NULL, 1}}}, "null-argument"},
                {{HTML(""), {.bytes = {NULL, 1}}}, "null-argument"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_error error = refusal("A: 1\n\ntext\n", rows[i].files, 2);
        assert_string_equal(error.rule, rows[i].rule);
        assert_true(error.has_item && error.item == 1);
    }
}

TEST(html_that_the_charset_cannot_hold_is_refused_by_its_index)
{
    const ew_file file = HTML("é");
    const ew_error error = refusal("Content-Type: text/plain; charset=koi8-r\n\na", &file, 1);
    assert_string_equal(error.rule, "unmappable");
    assert_true(error.has_item);
}

TEST(a_call_may_fail_without_an_error_to_fill)
{
    assert_int_equal(ew_compose(LITERAL("A: 1\n\n\xE9"), NULL, 0, NULL, &out, NULL), EW_ERR_UTF8);
}

TEST(bad_arguments_are_refused)
{
    assert_int_equal(ew_compose("", 0, NULL, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_compose(NULL, 1, NULL, 0, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_compose("", 0, NULL, 0, &(ew_compose_options){.flags = 1}, &out, NULL),
                     EW_ERR_ARGUMENT);
}

TEST(the_files_have_a_limit)
{
    ew_file *const files = calloc(EW_COMPOSE_MAX_FILES + 1, sizeof *files);
    composed("A: 1", files, EW_COMPOSE_MAX_FILES);
    assert_string_equal(refusal("A: 1", files, EW_COMPOSE_MAX_FILES + 1).rule, "too-many-files");
    free(files);
}
