/* The public conformance suites, whole. */
#include "names.h"

#include "core/utf8.h"
#include "idna/process.h"

#include <stdio.h>

/* Splits off what comes before `separator`, without the spaces around it. */
static char *take_field(char **rest, const char *separator)
{
    char *field = strsep(rest, separator);
    assert_non_null(field);
    field += strspn(field, " \t");
    for (char *end = field + strlen(field); end > field && (end[-1] == ' ' || end[-1] == '\t');)
        *--end = '\0';
    return field;
}

/* A lone surrogate comes out as the three bytes that UTF-8 forbids. */
static ew_str unescape(const char *text, ew_buf *out)
{
    ew_buf_append(out, "", 0);
    ew_buf_clear(out);
    for (text += strcmp(text, "\"\"") == 0 ? 2 : 0; *text;) {
        char digits[8];
        int len = 0;
        if (sscanf(text, "\\u%4[0-9A-F]%n", digits, &len) == 1 ||
            sscanf(text, "\\x{%6[0-9A-F]}%n", digits, &len) == 1)
            ew_put_code_point(out, (uint32_t)strtoul(digits, NULL, 16));
        else
            ew_put(out, text, len = 1);
        text += len;
    }
    return (ew_str){out->data, out->len};
}

/* The status codes of IdnaTestV2.txt: the flag that asks for each, and its kind. */
static const struct {
    const char *start;
    uint32_t flag;
    uint32_t defects;
} codes[] = {
    {"V2", EW_IDNA_CHECK_HYPHENS, EW_IDNA_DEFECT_HYPHEN},
    {"V3", EW_IDNA_CHECK_HYPHENS, EW_IDNA_DEFECT_HYPHEN},
    {"B", EW_IDNA_CHECK_BIDI, EW_IDNA_DEFECT_BIDI},
    {"C", EW_IDNA_CHECK_JOINERS, EW_IDNA_DEFECT_CONTEXT},
    {"U1", EW_IDNA_USE_STD3_RULES, EW_IDNA_DEFECT_FORBIDDEN},
    {"A4", EW_IDNA_VERIFY_DNS_LENGTH, EW_IDNA_DEFECT_EMPTY | EW_IDNA_DEFECT_TOO_LONG},
    {"X4", EW_IDNA_VERIFY_DNS_LENGTH, EW_IDNA_DEFECT_EMPTY},
    {"P4", 0, EW_IDNA_DEFECT_PUNYCODE},
    {"V4", 0, EW_IDNA_DEFECT_PUNYCODE},
    {"A3", 0, EW_IDNA_DEFECT_PUNYCODE},
    {"V1", 0, EW_IDNA_DEFECT_NOT_NFC},
    {"V6", 0, EW_IDNA_DEFECT_LEADING_MARK},
    {"V7", 0, EW_IDNA_DEFECT_DISALLOWED},
};

static uint32_t defects_in(const char *status, uint32_t without)
{
    uint32_t defects = 0;
    for (size_t i = 0; i < EW_COUNT(codes); i++)
        if (!(codes[i].flag & without) && strstr(status, codes[i].start))
            defects |= codes[i].defects;
    return defects;
}

/* With every check on, with each off alone, and with all off. */
static void check_column(name_call *call, uint32_t flags, ew_str source, ew_str wanted,
                         const char *status)
{
    enum { ALL_CHECKS = 2 * EW_IDNA_VERIFY_DNS_LENGTH - 1 };
    static const uint32_t withouts[] = {0,
                                        EW_IDNA_CHECK_HYPHENS,
                                        EW_IDNA_CHECK_BIDI,
                                        EW_IDNA_CHECK_JOINERS,
                                        EW_IDNA_USE_STD3_RULES,
                                        EW_IDNA_VERIFY_DNS_LENGTH,
                                        ALL_CHECKS};
    for (size_t i = 0; i < EW_COUNT(withouts); i++) {
        const ew_idna_options options = {
            .profile = EW_IDNA_STRICT, .flags = flags, .without = withouts[i]};
        expect_text(call, options, source, defects_in(status, withouts[i]) ? (ew_str){0} : wanted);
    }
}

/* Returns false for a row that UTF-8 cannot hold, having checked that it is refused. */
static bool check_row(char *line)
{
    const char *column[7];
    for (size_t i = 0; i < EW_COUNT(column); i++) {
        column[i] = take_field(&line, ";#");
        if (!*column[i] && i > 0)
            column[i] = i == 1 ? column[0] : i == 2 ? "[]" : column[i - 2];
    }
    ew_buf text[2] = {0};
    const ew_str source = unescape(column[0], &text[0]);
    const bool is_utf8 = ew_utf8_check(source.data, source.len, NULL) == EW_OK;
    if (is_utf8) {
        const ew_str unicode = unescape(column[1], &text[1]);
        const ew_error error =
            expect_text(ew_idna_to_unicode, WITH(STRICT, EW_IDNA_BEST_EFFORT), source, unicode);
        assert_true(error.defects ? error.defects & defects_in(column[2], 0)
                                  : !defects_in(column[2], 0));
        check_column(ew_idna_to_unicode, 0, source, unicode, column[2]);
        check_column(ew_idna_to_ascii, 0, source, unescape(column[3], &text[1]), column[4]);
        check_column(ew_idna_to_ascii, EW_IDNA_TRANSITIONAL, source, unescape(column[5], &text[1]),
                     column[6]);
    } else {
        expect_text(ew_idna_to_ascii, PROFILE(STRICT), source, (ew_str){0});
    }
    ew_buf_free(&text[0]);
    ew_buf_free(&text[1]);
    return is_utf8;
}

TEST(idna_test_v2)
{
    char *const file = read_public_data("unicode-18/IdnaTestV2.txt", NULL);
    size_t rows = 0;
    size_t utf8_rows = 0;
    for (char *rest = file; rest;) {
        char *const line = strsep(&rest, "\n");
        if (*line && *line != '#') {
            rows++;
            utf8_rows += check_row(line);
        }
    }
    assert_int_equal(rows, 6396);
    assert_int_equal(utf8_rows, 6394);
    free(file);
}

/* Jansson refuses a lone surrogate, so each becomes the escape of U+FFFF, which must fail too. */
static void replace_lone_surrogates(char *json)
{
    for (char *at = json; (at = strchr(at, '\\')); at += 2) {
        const bool is_surrogate = strncasecmp(at, "\\ud", 3) == 0 && at[3] > '7';
        if (is_surrogate && strncasecmp(at + 6, "\\ud", 3) == 0 && (at[3] | 0x20) < 'c' &&
            (at[9] | 0x20) >= 'c')
            at += 6;
        else if (is_surrogate)
            memset(at + 2, 'F', 4);
    }
}

static void check_url_suite(const char *name, size_t count)
{
    char *const file = read_public_data(name, NULL);
    replace_lone_surrogates(file);
    json_t *const rows = json_loads(file, JSON_ALLOW_NUL, NULL);
    size_t seen = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *const row = json_array_get(rows, i);
        const json_t *const input = json_object_get(row, "input");
        seen += input != NULL;
        if (json_string_length(input) > 0) /* an empty host is the URL parser's business */
            expect_text(ew_idna_to_ascii, PROFILE(URL),
                        (ew_str){json_string_value(input), json_string_length(input)},
                        text_of(case_string(row, "output", NULL)));
    }
    assert_int_equal(seen, count);
    json_decref(rows);
    free(file);
}

TEST(url_to_ascii)
{
    check_url_suite("unicode-18/toascii.json", 87);
}

TEST(url_idna_test_v2)
{
    check_url_suite("unicode-18/IdnaTestV2.json", 2669);
}

static void read_cells(const char *field, ew_buf *cells)
{
    cells->len = 0;
    for (char *end; *field; field = end)
        ew_put(cells, &(ew_cell){.code_point = (uint32_t)strtoul(field, &end, 16)},
               sizeof(ew_cell));
}

static void check_nfc(const char *source, const char *wanted)
{
    ew_buf got = {0};
    ew_buf right = {0};
    read_cells(source, &got);
    read_cells(wanted, &right);
    ew_nfc(&got);
    bool is_same = got.len == right.len;
    for (size_t i = 0; is_same && i < got.len / sizeof(ew_cell); i++)
        is_same = ((ew_cell *)got.data)[i].code_point == ((ew_cell *)right.data)[i].code_point;
    if (!is_same)
        fail_msg("the NFC of %s is not %s", source, wanted);
    ew_buf_free(&got);
    ew_buf_free(&right);
}

/* Its header asks that every code point outside part 1 be its own NFC. */
static void check_unlisted(const bool *is_listed)
{
    for (uint32_t c = 0; c <= EW_MAX_CODE_POINT; c++)
        if (!is_listed[c] && ew_traits_of(c) & EW_DECOMPOSES)
            fail_msg("U+%04X decomposes", c);
}

TEST(normalization_test)
{
    static bool is_listed[EW_MAX_CODE_POINT + 1];
    char *const file = read_public_data("unicode-18/NormalizationTest.txt", NULL);
    size_t rows = 0;
    for (char *rest = file; rest;) {
        char *line = strsep(&rest, "\n");
        if (!*line || *line == '#' || *line == '@')
            continue;
        const char *column[5];
        for (size_t i = 0; i < EW_COUNT(column); i++)
            column[i] = take_field(&line, ";");
        for (size_t i = 0; i < EW_COUNT(column); i++)
            check_nfc(column[i], column[i < 3 ? 1 : 3]);
        is_listed[strtoul(column[0], NULL, 16)] |= !strchr(column[0], ' ');
        rows++;
    }
    assert_int_equal(rows, 20171);
    check_unlisted(is_listed);
    free(file);
}
