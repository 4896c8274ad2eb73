#include "fields.h"

TEST(the_iterator_finds_the_fields_and_the_body)
{
    static const row rows[] = {
        {"", "|"},
        {"\nA: b", "|A: b"},
        {"A: b\r\n c \r\nD:\r\n\r\nE: f", "[A=b\r\n c][D=]|E: f"},
        {"\xEF\xBB\xBF"
         "A \t: b",
         "[A=b]|"},
        {"From a Sat Jan  2 07:45:28 2027\nA: b\n\r", "[A=b]|"},
        {"From a", "|"},
        {"From : a\nFrom b\n", "[From=a][=From b]|"},
        {" a: b\n: c\né: d\ne", "[=a: b][=: c][=é: d][=e]|"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const size_t len = strlen(rows[i].in);
        const char *const message = before_guard_page(rows[i].in, len);
        ew_buf got = {0};
        size_t at = 0;
        for (ew_field f; ew_header_next(message, len, &at, &f);) {
            assert_ptr_equal(f.raw.data + f.raw.len, message + at);
            ew_put_byte(&got, '[');
            ew_put(&got, f.name.data, f.name.len);
            ew_put_byte(&got, '=');
            ew_put(&got, f.body.data, f.body.len);
            ew_put_byte(&got, ']');
        }
        ew_put_byte(&got, '|');
        ew_put(&got, message + at, len - at);
        expect_text(rows[i].in, &got, rows[i].want);
    }
    assert_false(ew_header_next(NULL, 1, &(size_t){0}, &(ew_field){0}));
    assert_false(ew_header_next(LITERAL("A: b"), NULL, &(ew_field){0}));
    assert_false(ew_header_next(LITERAL("A: b"), &(size_t){0}, NULL));
}

TEST(a_name_decides_how_its_field_is_read)
{
    assert_int_equal(ew_field_kind_of(LITERAL("Disposition-Notification-To")), EW_FIELD_ADDRESSES);
    assert_int_equal(ew_field_kind_of(LITERAL("content-type")), EW_FIELD_PARAMETERS);
    assert_int_equal(ew_field_kind_of(LITERAL("DKIM-Signature")), EW_FIELD_VERBATIM);
    assert_int_equal(ew_field_kind_of(LITERAL("To\0")), EW_FIELD_UNSTRUCTURED);
    assert_int_equal(ew_field_kind_of(LITERAL("X-A-Name-Longer-Than-Any-That-Is-Known")),
                     EW_FIELD_UNSTRUCTURED);
    assert_int_equal(ew_field_kind_of(NULL, 2), EW_FIELD_UNSTRUCTURED);
    expect_shown("Subject", NULL, (row){"=?utf-8?Q?a=2C?= <b@c>", "a, <b@c>"});
    expect_shown("Message-ID", NULL, (row){" <=?utf-8?Q?a?=@b>\r\n", "<=?utf-8?Q?a?=@b>"});
    expect_shown("Received", "latin1", (row){"a\tb\r\n\tc\n d\033 \xE9\n e", "a\tb\tc d  é e"});
    expect_shown("", NULL, (row){"=?utf-8?Q?a?=", "=?utf-8?Q?a?="});

    ew_buf out = {0};
    const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};
    assert_int_equal(ew_field_decode(NULL, 0, LITERAL("a"), &strict, &out, NULL), EW_ERR_DEFECT);
    assert_int_equal(ew_field_decode(LITERAL("To"), LITERAL("a"), &strict, &out, NULL),
                     EW_ERR_DEFECT);
    assert_int_equal(ew_field_decode(NULL, 1, LITERAL("a"), NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_field_decode(LITERAL("To"), NULL, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_field_decode(LITERAL("Date"), NULL, 0,
                                     &(ew_mime_decode_options){.flags = 64}, &out, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(out.len, 0);
    ew_buf_free(&out);
}

static ew_status encode_references(const char *text, size_t len,
                                   const ew_mime_encode_options *options, ew_buf *out,
                                   ew_error *error)
{
    return ew_field_encode(LITERAL("References"), text, len, options, out, error);
}

#define ID "<0123456789.0123456789@example.org>"

TEST(a_verbatim_field_is_only_folded)
{
    expect_encoded(encode_references, NULL, (row){" =?a " ID " " ID, "=?a " ID "\r\n " ID});
    expect_encoded(encode_references, NULL, (row){"", ""});
    expect_encoded(encode_references, NULL, (row){"<é@b>", "smtputf8 at [é]"});
    expect_encoded(encode_references, NULL, (row){"a\nb", "control at [\n]"});
    expect_encoded(encode_references, &(ew_mime_encode_options){EW_MIME_SMTPUTF8},
                   (row){"<é@b>", "<é@b>"});
    expect_encoded(encode_references, &(ew_mime_encode_options){64}, (row){"", "bad-option at []"});
}

TEST(a_field_is_written_only_under_a_sound_name)
{
    static const ew_str names[] = {STR(""),     STR("A b"),  STR("A:"),
                                   STR("A\0b"), STR("A\nB"), {NULL, 1}};
    ew_buf out = {0};
    for (size_t i = 0; i < EW_COUNT(names); i++)
        assert_int_equal(
            ew_field_encode(names[i].data, names[i].len, LITERAL("a"), NULL, &out, NULL),
            EW_ERR_ARGUMENT);
    ew_buf_free(&out);
}

TEST(a_message_names_the_charset_of_its_raw_text)
{
    static const char *const rows[][3] = {
        {"A: b\ncontent-type: a/b; CHARSET=\" KOI8-R\"\nContent-Type: a/b; charset=gbk", "latin2",
         "koi8-r"},
        {"Content-Type: a/b; charset=us-ascii", NULL, "us-ascii"},
        {"Content-Type: a/b; charset=us-ascii", "latin2", "latin2"},
        {"Content-Type: a/b; charset=utf-8", "latin2", "latin2"},
        {"Content-Type: a/b; charset=utf-16", "latin2", "latin2"},
        {"Content-Type: a/b; charset=nil", "latin2", "latin2"},
        {"Content-Type: a/b", "latin2", "latin2"},
        {"A: b\n\nContent-Type: a/b; charset=gbk", "latin2", "latin2"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_mime_decode_options options = {.fallback_charset = rows[i][1]};
        assert_int_equal(ew_header_charset(rows[i][0], strlen(rows[i][0]), &options, NULL), EW_OK);
        assert_string_equal(options.fallback_charset, rows[i][2]);
    }
    assert_int_equal(ew_header_charset(NULL, 0, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_header_charset(NULL, 1, &(ew_mime_decode_options){0}, NULL),
                     EW_ERR_ARGUMENT);
}

static void expect_draft(const ew_mime_encode_options *options, row r)
{
    expect_encoded(ew_header_encode, options, r);
    expect_encoded(ew_header_encode, options, (row){r.want, r.want});
}

#define FINE                                                                                       \
    "From a\nto :root,\"A\"  <a@b>\nSubject:=?utf-8?Q?a?=\n\t=? \nContent-Type: A; b=c "           \
    "d\nBcc:\n\né\xFF\r\n"

TEST(a_draft_changes_only_where_it_must_and_only_once)
{
    static const row rows[] = {
        {FINE, FINE},
        {"\xEF\xBB\xBF"
         "Subject:  ü\r\n b \r\nA: b\r\n\r\n",
         "Subject: =?utf-8?B?w7w=?= b\r\nA: b\r\n\r\n"},
        {"Subject: =?utf-8?Q?a?= b\tü", "Subject: =?utf-8?Q?a?= b\t=?utf-8?B?w7w=?="},
        {"A: b\r\nTo: a@b, ü <c@ü>", "A: b\r\nTo: a@b,\r\n =?utf-8?B?w7w=?= <c@xn--tda>"},
        {"To: a@b, ü <c@d>\n", "To: a@b,\n =?utf-8?B?w7w=?= <c@d>\n"},
        {"To: Desk, Sales <a@b>\n", "To: \"Desk, Sales\" <a@b>\n"},
        {"Content-Type: a/b;\n name=é\n", "Content-Type: a/b; name*=utf-8''%C3%A9\n"},
        {"Content-Type: a/b; c=é; name=\"=?utf-8?B?w6k?=\"\n",
         "Content-Type: a/b; c*=utf-8''%C3%A9; name*=utf-8''%C3%A9\n"},
        {"From: root (Dämon)\n", "From: =?utf-8?B?RMOkbW9u?= <root>\n"},
        {"Date: a (b)\nDate: (ü)\n", "Date: a (b)\nDate: (=?utf-8?B?w7w=?=)\n"},
        {"Content-Location: é/\n =?utf-8?Q?a?=\n", "Content-Location: =?utf-8?Q?=C3=A9/a?=\n"},
        {"A: b\r\n\r\né", "A: b\r\nMIME-Version: 1.0\r\nContent-Type: text/plain; charset=utf-8\r\n"
                          "Content-Transfer-Encoding: 8bit\r\n\r\né"},
        {"mime-version: 1.0\nContent-Transfer-Encoding: binary\n\né",
         "mime-version: 1.0\nContent-Transfer-Encoding: binary\n"
         "Content-Type: text/plain; charset=utf-8\n\né"},
        {"Content-Type: a/b\n\né", "Content-Type: a/b\n\né"},
        {"A: b\n\n\xE9", "A: b\n\n\xE9"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_draft(NULL, rows[i]);
    const ew_mime_encode_options smtputf8 = {.flags = EW_MIME_SMTPUTF8};
    expect_draft(&smtputf8, (row){"To:  ü@b\nCc: ü@ü\nBcc: ü <ü@b>\nDate:  ü\nA: ü\n",
                                  "To:  ü@b\nCc: ü@xn--tda\nBcc: =?utf-8?B?w7w=?= <ü@b>\nDate:  "
                                  "ü\nA: =?utf-8?B?w7w=?=\n"});
    expect_draft(&smtputf8, (row){"Received:  ü\nReceived:a\n", "Received:  ü\nReceived:a\n"});
    expect_draft(&smtputf8, (row){"Date:  (a)ü\nReturn-Path:<ü@b>\nList-Id:a  <ü>\nDate: (ü)ü\n",
                                  "Date:  (a)ü\nReturn-Path:<ü@b>\nList-Id:a  <ü>\n"
                                  "Date: (=?utf-8?B?w7w=?=)ü\n"});
}

TEST(a_draft_says_where_two_recipients_may_have_become_one)
{
    static const char draft[] =
        "To: Büro, Nord <a@b>\nCc: Root, Admin <a@ü>, A, B <c@d>\nA: é\nBcc: C, D <e@f>\n";
    ew_buf out = {0};
    ew_error error;
    assert_int_equal(ew_header_encode(LITERAL(draft), NULL, &out, &error), EW_OK);
    assert_int_equal(error.defects, EW_MIME_DEFECT_AMBIGUOUS);
    ew_buf_clear(&out);
    describe_error(&out, &error, draft);
    expect_text(draft, &out, "comma-in-name at [Root, Admin <a@ü>]");
}

TEST(a_fault_in_a_draft_is_placed_in_the_draft)
{
    static const row rows[] = {
        {"", "no-header at []"},
        {"\nTo: a@b\n", "no-header at []"},
        {"A: b\nHello there \r\n", "not-a-field at [Hello there]"},
        {"A: ü\nTo: a@b,\r\n c@d,\r\n ü@e\n", "smtputf8 at [ü@e]"},
        {"To: ü\n Desk\n", "no-domain at [ü\n Desk]"},
        {"A: b\n c\rBcc: d\n", "control at [\r]"},
        {"To: Root, Admin <a@b>, é@c\n", "smtputf8 at [é@c]"},
        {"To: Root, Admin <a@b>, é <c\n", "unclosed at [é <c]"},
        {"A: b\177\n", "control at [\177]"},
        {"A: \xFC\n", "invalid-utf8 at [\xFC]"},
        {"Received: ü\n", "smtputf8 at [ü]"},
        {"Message-ID: <ü@b>\n", "smtputf8 at [ü]"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_encoded(ew_header_encode, NULL, rows[i]);
    expect_encoded(ew_header_encode, &(ew_mime_encode_options){.charset = "nil"},
                   (row){"A: b", "unknown-charset at []"});
}

TEST(a_name_must_leave_room_on_its_line)
{
    size_t len;
    char *const name = repeated("", "A", 996, "", &len);
    assert_true(ew_field_name_is_valid(name, len - 1));
    assert_false(ew_field_name_is_valid(name, len));
    free(name);
}

TEST(a_field_of_a_message_is_read_in_its_charset_and_blamed_in_its_place)
{
    static const char message[] = "A: \xC1\nB: \xC2\nContent-Type: a/b; charset=koi8-r\n";
    ew_header header = {.message = STR(message)};
    ew_buf out = {0};
    ew_field field;
    ew_error error;
    size_t at = 0;
    for (int i = 0; i < 2; i++) {
        assert_true(ew_header_next(LITERAL(message), &at, &field));
        assert_int_equal(ew_header_decode(&header, &field, NULL, &out, &error), EW_OK);
        assert_ptr_equal(message + error.offset, field.body.data);
    }
    assert_string_equal(out.data, "аб");

    const ew_mime_decode_options unknown = {.flags = 1};
    assert_int_equal(ew_header_decode(&header, &field, &unknown, &out, &error), EW_ERR_ARGUMENT);
    assert_int_equal(error.offset, 0);
    assert_int_equal(ew_header_decode(NULL, &field, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_header_decode(&header, NULL, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_header_decode(&header, &field, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    header.reserved[0] = 1;
    assert_int_equal(ew_header_decode(&header, &field, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_field_decode(LITERAL("Date"), NULL, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_field_encode(LITERAL("Received"), NULL, 1, NULL, &out, NULL),
                     EW_ERR_ARGUMENT);
    ew_buf_free(&out);
}

TEST(reserved_members_must_be_zero)
{
    ew_buf out = {0};
    assert_int_equal(
        ew_address_parse(LITERAL("a@b"), NULL, &(ew_address_list){.reserved = {1}}, NULL),
        EW_ERR_ARGUMENT);
    assert_int_equal(ew_params_parse(LITERAL("a"), NULL, &(ew_params){.reserved = {1}}, NULL),
                     EW_ERR_ARGUMENT);
    const ew_mailbox mailbox = {.address = STR("a@b"), .reserved = {1}};
    assert_int_equal(ew_address_write(&mailbox, 1, NULL, &out, NULL), EW_ERR_ARGUMENT);
    ew_buf_free(&out);
}
