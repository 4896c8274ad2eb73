/* What the four jobs give, by RFC 2045 and the charsets' standards. The values
 * are model-labelled. */
#include "jobs.h"
#include "tests/support/test.h"

typedef struct row {
    const char *in;
    const char *out;
    const char *rule;
    size_t offset;
} row;

static void check_rows(job j, const row *rows, size_t count)
{
    for (const row *r = rows; r < rows + count; r++) {
        ew_buf out = {0};
        ew_error error;
        const ew_status status = run_whole(&j, ew_str_of(r->in), &out, &error);
        assert_string_equal(status == EW_OK ? out.data : "(refused)",
                            r->out ? r->out : "(refused)");
        assert_string_equal(error.rule ? error.rule : "", r->rule ? r->rule : "");
        assert_int_equal(error.offset, r->offset);
        for (size_t size = 1; size <= 5; size++)
            assert_null(path_fault(&j, ew_str_of(r->in), size));
        if (j.kind == TRANSFER_DECODE) {
            const job strict = {j.kind, j.encoding, .flags = EW_MIME_STRICT};
            assert_int_equal(run_whole(&strict, ew_str_of(r->in), &out, NULL),
                             r->rule ? EW_ERR_DEFECT : EW_OK);
        }
        ew_buf_free(&out);
    }
}

#define CHECK_ROWS(rows, ...) check_rows((job){__VA_ARGS__}, rows, EW_COUNT(rows))

#define X15 "xxxxxxxxxxxxxxx"
#define X75 X15 X15 X15 X15 X15
#define DIGITS_20 "eHh4eHh4eHh4eHh4eHh4"
#define DIGITS_60 DIGITS_20 DIGITS_20 DIGITS_20
#define GROUPS_20 "eHh4 eHh4 eHh4 eHh4 eHh4 "

TEST(base64_is_read_leniently)
{
    static const row rows[] = {
        {"", ""},
        {"Zm9v\r\nYm E\t=\n\n", "fooba"},
        {"YQ=\n=\n", "a"},
        {DIGITS_20 DIGITS_20 "\r\n" DIGITS_20 DIGITS_20 "\r" DIGITS_20 DIGITS_20, X75 X15},
        {"YQ==Yg==", "ab", "base64-after-padding", 4},
        {"YQ==\nYg== \r\nYw==", "abc", "base64-after-padding", 5},
        {"Zm!9v", "foo", "base64-stray", 2},
        {"Zm9vYg", "foob", "base64-end", 6},
        {"Zm9vY", "foo", "base64-end", 5},
        {"YR==", "a", "base64-end", 4},
        {"Zm9v=", "foo", "base64-end", 5},
    };
    CHECK_ROWS(rows, TRANSFER_DECODE, EW_TRANSFER_BASE64);
}

TEST(a_footer_is_left_out_whether_or_not_padding_comes_before_it)
{
    static const row rows[] = {
        {"YQ==\n\n-- \nYg==\n", "a", "base64-footer", 6},
        {"YQ==\nSent to the list\n", "a", "base64-footer", 5},
        {"Zm9v\n-- \nDesk\n", "foo", "base64-footer", 5},
        {"Zm9v\n--boundary--\n", "foo", "base64-footer", 5},
        {"YQ\n--\nDesk\n", "a", "base64-footer", 3},
        {DIGITS_60 "\r\n______\r\nThe list\r\n" X15 X15, X15 X15 X15, "base64-footer", 62},
        {DIGITS_60 "\n\nSent to the list by " X15, X15 X15 X15, "base64-footer", 62},
        {"Zm9v\n\n Stop list mail now.\n", "foo", "base64-footer", 7},
    };
    CHECK_ROWS(rows, TRANSFER_DECODE, EW_TRANSFER_BASE64);
}

TEST(damaged_base64_is_not_taken_for_a_footer)
{
    static const row rows[] = {
        {"Zm9v\n!YmFy\n*\n*_\n**YmFy", "foobarbar", "base64-stray", 5},
        {"Zm9v\n--" DIGITS_60, "foo" X15 X15 X15, "base64-stray", 5},
        {"Zm9v\nY mF y", "foobar"},
        {"Zm9v\n\nYm Fy", "foobar"},
        {"Zm9v\n\n" GROUPS_20 GROUPS_20 GROUPS_20 GROUPS_20, "foo" X15 X15 X15 X15},
        {"\n\n---\nZm9v", "foo", "base64-stray", 2},
        {"Zm9v\n---\n" DIGITS_60 "\nYQ==", "foo" X15 X15 X15 "a", "base64-footer", 5},
    };
    CHECK_ROWS(rows, TRANSFER_DECODE, EW_TRANSFER_BASE64);
}

TEST(quoted_printable_is_read_leniently)
{
    static const row rows[] = {
        {"", ""},
        {"a_b=3D=\r\nc=20\r\n=C3=\r\n=A9=0A=\r\n", "a_b=c \r\né\n"},
        {"one \t\ntwo = \t \r\nthree  \r\nfour \t", "one\ntwo three\r\nfour"},
        {"a  \t \tb \rc \r", "a  \t \tb \rc \r"},
        {"é=", "é"},
        {"caf=c3=A9", "café", "lower-case-escape", 3},
        {"=3d", "=", "lower-case-escape", 0},
        {"x=yz 1 =  1", "x=yz 1 =  1", "stray-equals", 1},
        {"==41=4", "=A=4", "stray-equals", 0},
        {"a=4 \n=\rb", "a=4\n=\rb", "stray-equals", 1},
    };
    CHECK_ROWS(rows, TRANSFER_DECODE, EW_TRANSFER_QUOTED_PRINTABLE);
}

TEST(the_identity_copies)
{
    static const row rows[] = {{"a=41 \n\xFF", "a=41 \n\xFF"}};
    CHECK_ROWS(rows, TRANSFER_DECODE, EW_TRANSFER_IDENTITY);
    CHECK_ROWS(rows, TRANSFER_ENCODE, EW_TRANSFER_IDENTITY);
}

TEST(base64_is_written_in_lines)
{
    static const row rows[] = {
        {"", ""},
        {"f", "Zg==\r\n"},
        {"fooba", "Zm9vYmE=\r\n"},
        {X75, DIGITS_20 DIGITS_20 DIGITS_20 "eHh4eHh4eHh4eHh4\r\neHh4" DIGITS_20 "\r\n"},
    };
    CHECK_ROWS(rows, TRANSFER_ENCODE, EW_TRANSFER_BASE64);
}

TEST(quoted_printable_is_written_safely)
{
    static const row text[] = {
        {"café = 1\t2 \r\nb\rc ", "caf=C3=A9 =3D 1\t2=20\nb=0Dc=20"},
        {"--b\n.\nFrom me\nFrom\n- a.", "=2D-b\n=2E\n=46rom me\nFrom\n- a."},
        {X75 "\n" X75 "--b", X75 "\n" X75 "=\n=2D-b"},
    };
    static const row binary[] = {{"a\r\nb\n", "a=0D=0Ab=0A"}};
    CHECK_ROWS(text, TRANSFER_ENCODE, EW_TRANSFER_QUOTED_PRINTABLE, .style = {.uses_lf = true});
    CHECK_ROWS(binary, TRANSFER_ENCODE, EW_TRANSFER_QUOTED_PRINTABLE, .style = {.is_binary = true});
}

TEST(charsets_are_read_in_chunks)
{
    static const row utf8[] = {{"a€😀", "a€😀"}, {"a\xE2\x82", "a\uFFFD", "malformed-bytes", 1}};
    static const row jis[] = {{"a\033$B$\"\033(Bb", "aあb"}};
    static const row utf7[] = {{"a+IKw-b", "a€b"},
                               {"ab\x80", "ab\uFFFD", "malformed-bytes", 0},
                               {"+3AA-", "\uFFFD", "malformed-bytes", 0}};
    static const row chinese[] = {{"\033$)A\016\017a", "a"},
                                  {"a\033$)Z", "a\uFFFD$)Z", "malformed-bytes", 0}};
    static const row sniffed[] = {
        {"\xEF\xBB\xBFé", "é"}, {"\xFF\xFE\xAC\x20", "€"}, {"\xE9", "é"}, {"\xFE\xE9", "þé"}};
    static const row strict[] = {{"ab\x82", NULL, "malformed-bytes", 2}};
    CHECK_ROWS(utf8, CHARSET_DECODE, .label = "utf-8");
    CHECK_ROWS(jis, CHARSET_DECODE, .label = "iso-2022-jp");
    CHECK_ROWS(utf7, CHARSET_DECODE, .label = "utf-7");
    CHECK_ROWS(chinese, CHARSET_DECODE, .label = "iso-2022-cn");
    CHECK_ROWS(sniffed, CHARSET_DECODE, .label = "latin1", .flags = EW_CHARSET_WEB);
    CHECK_ROWS(strict, CHARSET_DECODE, .label = "shift_jis", .flags = EW_CHARSET_STRICT);
}

TEST(charsets_are_written)
{
    static const row latin[] = {{"café\n", "caf\xE9\n"},
                                {"5 €", NULL, "unmappable", 2},
                                {"caf\xC3", NULL, "invalid-utf8", 3}};
    static const row jis[] = {{"あ\nあ", "\033$B$\"\033(B\n\033$B$\"\033(B"},
                              {"a\033$B", NULL, "unmappable", 1},
                              {"a\016", NULL, "unmappable", 1},
                              {"a\017", NULL, "unmappable", 1}};
    static const row gb2312[] = {
        {"鼾", "\xF7\xFD"}, {"鳣", NULL, "unmappable", 0}, {"ⅰ", NULL, "unmappable", 0}};
    static const row utf8[] = {{"€", "€"}};
    static const row read_only[] = {{"a", NULL, "read-only-charset"}};
    static const row unknown[] = {{"a", NULL, "unknown-charset"}};
    CHECK_ROWS(latin, CHARSET_ENCODE, .label = "iso-8859-1");
    CHECK_ROWS(jis, CHARSET_ENCODE, .label = "iso-2022-jp");
    CHECK_ROWS(gb2312, CHARSET_ENCODE, .label = "gb2312");
    CHECK_ROWS(utf8, CHARSET_ENCODE, .label = "utf-8");
    CHECK_ROWS(read_only, CHARSET_ENCODE, .label = "utf-7");
    CHECK_ROWS(unknown, CHARSET_ENCODE, .label = "ebcdic");
}
