/* The kinds of field that hold phrases, a URI, or words only in their comments. */
#include "fields.h"

typedef struct named_row {
    const char *name;
    const char *in;
    const char *want;
} named_row;

TEST(registered_fields_have_their_kinds)
{
    static const struct {
        const char *name;
        ew_field_kind kind;
    } rows[] = {
        {"X-Original-From", EW_FIELD_ADDRESSES},
        {"X400-Originator", EW_FIELD_ADDRESSES},
        {"MMHS-Exempted-Address", EW_FIELD_ADDRESSES},
        {"KEYWORDS", EW_FIELD_KEYWORDS},
        {"List-ID", EW_FIELD_LIST_ID},
        {"Content-Location", EW_FIELD_URI},
        {"Resent-Date", EW_FIELD_DATE},
        {"In-Reply-To", EW_FIELD_IDS},
        {"Return-Path", EW_FIELD_PATH},
        {"List-Unsubscribe-Post", EW_FIELD_STRUCTURED},
        {"MMHS-Any-Other", EW_FIELD_STRUCTURED},
        {"x400-Trace", EW_FIELD_STRUCTURED},
        {"Discarded-X400-IPMS-Extensions", EW_FIELD_VERBATIM},
        {"Original-Encoded-Information-Types", EW_FIELD_VERBATIM},
        {"Downgraded-From", EW_FIELD_UNSTRUCTURED},
        {"Dane", EW_FIELD_UNSTRUCTURED},
        {"", EW_FIELD_UNSTRUCTURED},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        assert_int_equal(ew_field_kind_of(rows[i].name, strlen(rows[i].name)), rows[i].kind);
}

TEST(no_decoded_word_forges_structure)
{
    static const named_row rows[] = {
        {"Keywords", "a,\r\n \"b, c\" (d,e),", "a, \"b, c\" (d,e),"},
        {"Keywords", "=?utf-8?Q?a=2C_b?= , c <d>, =?utf-8?Q?th=C3=A9?=", "\"a, b\", c <d>, thé"},
        {"Keywords", "=?utf-8?Q?a,_(b)?=, c?", "\"a, (b)\", c? !word-special"},
        {"Keywords", "é (=?utf-8?Q?=29?=) è", "é è (\\))"},
        {"Keywords", "\"a, =?utf-8?Q?=2C?=", "\"a, =?utf-8?Q?=2C?= !misplaced-word !unclosed"},
        {"List-Id", "", ""},
        {"List-Id", "a, b <c.d>", "a, b <c.d>"},
        {"List-Id", "=?utf-8?Q?=3Ca=3E?=\r\n <b> (=?utf-8?Q?=C3=A9?=)", "\"<a>\" <b> (é)"},
        {"List-Id", "=?utf-8?Q?=3Ca=3E?=", "\"<a>\""},
        {"List-Id", "<=?utf-8?Q?a?=>", "<=?utf-8?Q?a?=> !misplaced-word"},
        {"List-Id", "( =?utf-8?Q?=29?= <b>", "( =?utf-8?Q?=29?= <b> !misplaced-word !unclosed"},
        {"List-Id", "\" =?utf-8?Q?=22?= <b>", "\" =?utf-8?Q?=22?= <b> !misplaced-word !unclosed"},
        {"Date", "1 Jan (a (=?utf-8?Q?=28=5C?=) \\) =?utf-8?Q?b?=) (c)",
         "1 Jan (a (\\(\\\\) \\) b) (c)"},
        {"Date", "(=?utf-8?Q?=3D=3Fa?=)", "(=\\?a)"},
        {"References", "<a(=?utf-8?Q?b?=)@c> \"(=?utf-8?Q?b?=)\"",
         "<a(=?utf-8?Q?b?=)@c> \"(=?utf-8?Q?b?=)\" !misplaced-word"},
        {"References", "a < b < (=?utf-8?Q?c?=)", "a < b < (c)"},
        {"References", "\"a (=?utf-8?Q?=22?=)", "\"a (=?utf-8?Q?=22?=) !misplaced-word"},
        {"References", "<\"a> (=?utf-8?Q?=22?=) \"@b>",
         "<\"a> (=?utf-8?Q?=22?=) \"@b> !misplaced-word"},
        {"References", "<a(> \")\" (=?utf-8?Q?b?=)", "<a(> \")\" (=?utf-8?Q?b?=) !misplaced-word"},
        {"References", "<\"a\"(b)@c> (=?utf-8?Q?d?=)", "<\"a\"(b)@c> (d)"},
        {"References", "(=?utf-8?Q?a?=", "(=?utf-8?Q?a?= !misplaced-word"},
        {"References", "<a=?b@c> =?x?z?y?=", "<a=?b@c> =?x?z?y?="},
        {"Received", "a (=?utf-8?Q?b?=)", "a (=?utf-8?Q?b?=) !misplaced-word"},
        {"Content-Location", "", ""},
        {"Content-Location", "a\n b?=\n c", "ab?=c"},
        {"Content-Location", "a b \r\n\tc\n d\re", "a bcd e !control"},
        {"Content-Location", "=?utf-8?Q?=C3=A9?=\r\n =?utf-8?Q?_a\r\n b?=", "é ab"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_buf got = {0};
        ew_error error;
        const size_t len = strlen(rows[i].in);
        assert_int_equal(ew_field_decode(rows[i].name, strlen(rows[i].name),
                                         before_guard_page(rows[i].in, len), len, NULL, &got,
                                         &error),
                         EW_OK);
        describe_defects(&got, error.defects);
        expect_text(rows[i].in, &got, rows[i].want);
    }
}

static ew_status encode_named(const char *text, size_t len, const ew_mime_encode_options *options,
                              ew_buf *out, ew_error *error)
{
    return ew_field_encode(options->field, strlen(options->field), text, len, options, out, error);
}

#define E "=?utf-8?B?w6k=?="
#define LONG "<0123456789.0123456789@example.org>"

TEST(a_word_is_written_only_where_one_may_stand)
{
    static const named_row rows[] = {
        {"Keywords", ",é,a.b, \"c, d\",,", E " , \"a.b\", \"c, d\""},
        {"Keywords", "a, \"b", "unclosed at [ \"b]"},
        {"Keywords", "(a, b", "unclosed at [(a]"},
        {"List-Id", "é<a.b>(é)", E " <a.b>(" E ")"},
        {"List-Id", "a, b <c.d>", "\"a, b\" <c.d>"},
        {"List-Id", "<a.b>", "<a.b>"},
        {"List-Id", "é <é.b>", "smtputf8 at [é]"},
        {"Date", " 1 Jan (a é (b) é ) c", "1 Jan (a " E " (b) " E " ) c"},
        {"Date", "(\\(é\\))", "(=?utf-8?B?KMOpKQ==?=)"},
        {"Date", "(=?a)", "(=?utf-8?B?PT9h?=)"},
        {"Date", "ü (é) (é)", "smtputf8 at [ü]"},
        {"Date", "(é) ü", "smtputf8 at [ü]"},
        {"Date", "\"(é)\"", "smtputf8 at [é]"},
        {"References", "(é)" LONG, "(" E " )" LONG},
        {"References", LONG " (é)", LONG "\r\n (" E ")"},
        {"Received", "a (é)", "smtputf8 at [é]"},
        {"References", "(é(a ) b) c", "(" E "(a ) b) c"},
        {"Received", " a  b ", "a  b"},
        {"Return-Path", "<>", "<>"},
        {"Return-Path", "<a@Bücher.example> (é a@B)", "<a@xn--bcher-kva.example>\r\n (" E " a@B)"},
        {"Return-Path", "<a@B>", "<a@B>"},
        {"Return-Path", "<é@b>", "smtputf8 at [<é@b>]"},
        {"Return-Path", "<a@ü。>", "bad-address at [<a@ü。>]"},
        {"Content-Location", "", ""},
        {"Content-Location", LONG LONG LONG, LONG LONG LONG},
        {"Content-Location", "a b", "=?utf-8?Q?a_b?="},
        {"Content-Location", "images/café 1.png", "=?utf-8?Q?images/caf=C3=A9_1.png?="},
        {"Content-Location", "a\nb", "control at [\n]"},
    };
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_encoded(encode_named, &(ew_mime_encode_options){.field = rows[i].name},
                       (row){rows[i].in, rows[i].want});
    expect_encoded(encode_named, &(ew_mime_encode_options){.field = "Date", .charset = "koi8-r"},
                   (row){"a (é)", "unmappable at [é]"});
    expect_encoded(encode_named,
                   &(ew_mime_encode_options){.field = "Keywords", .charset = "koi8-r"},
                   (row){"é,b", "unmappable at [é]"});
}

TEST(a_uri_past_the_limit_of_a_line_is_folded_and_reads_back)
{
    size_t len;
    char *const uri = repeated("https://example.org/", "a/", 600, "", &len);
    ew_buf body = {0};
    ew_buf back = {0};
    assert_int_equal(ew_field_encode(LITERAL("Content-Location"), uri, len, NULL, &body, NULL),
                     EW_OK);
    assert_int_equal(strcspn(body.data, "\r"), 78 - strlen("Content-Location: "));
    assert_int_equal(
        ew_field_decode(LITERAL("Content-Location"), body.data, body.len, NULL, &back, NULL),
        EW_OK);
    assert_string_equal(back.data, uri);
    ew_buf_free(&body);
    ew_buf_free(&back);
    free(uri);
}
