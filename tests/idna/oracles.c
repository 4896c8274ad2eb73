/* The tables and NFC against ICU and utf8proc, for the characters that those know. */
#include "names.h"
#include "properties.h"

#include "core/utf8.h"
#include "idna/process.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <utf8proc.h>

static bool icu_has(uint32_t c)
{
    const int category = u_charType((UChar32)c);
    return category != U_UNASSIGNED && category != U_SURROGATE && category != U_PRIVATE_USE_CHAR;
}

/* ICU 72 maps 75 code points by older rules, and Unicode has since changed a few properties. */
TEST(the_tables_agree_with_icu)
{
    UVersionInfo version;
    u_getUnicodeVersion(version);
    const long age = strtol(ew_idna_unicode_version(), NULL, 10) - version[0];
    if (age < 0)
        skip();
    size_t different = 0;
    for (uint32_t c = 0; c <= EW_MAX_CODE_POINT; c++)
        different += icu_has(c) && !icu_knows_alike(c);
    print_message("%zu code points differ\n", different);
    assert_true(different <= (age > 0 ? 100 : 0));
}

/* Each character that takes part in normalisation, and that all three know. */
static size_t gather_characters(uint32_t *chars)
{
    size_t count = 0;
    for (uint32_t c = 'A'; c < 0x20000; c++) {
        const bool takes_part = ew_traits_of(c) & (EW_COMPOSES | EW_NON_STARTER | EW_DECOMPOSES) ||
                                c <= 'z' || c - 0x1100 < 19 || c - 0xAC00 < 60;
        if (takes_part && icu_has(c) && utf8proc_category((int32_t)c) != UTF8PROC_CATEGORY_CN)
            chars[count++] = c;
    }
    return count;
}

static void our_nfc(const uint32_t *chars, size_t len, ew_buf *out)
{
    ew_buf cells = {0};
    for (size_t i = 0; i < len; i++)
        ew_put(&cells, &(ew_cell){.code_point = chars[i]}, sizeof(ew_cell));
    ew_nfc(&cells);
    for (size_t i = 0; i < cells.len / sizeof(ew_cell); i++)
        ew_put_code_point(out, ((ew_cell *)cells.data)[i].code_point);
    ew_buf_append(out, "", 0);
    ew_buf_free(&cells);
}

static void assert_icu_nfc(const char *text, const char *ours)
{
    UChar source[128], normal[256];
    char theirs[1024];
    UErrorCode code = U_ZERO_ERROR;
    u_strFromUTF8(source, EW_COUNT(source), NULL, text, -1, &code);
    unorm2_normalize(unorm2_getNFCInstance(&code), source, -1, normal, EW_COUNT(normal), &code);
    u_strToUTF8(theirs, sizeof theirs, NULL, normal, -1, &code);
    assert_int_equal(code, U_ZERO_ERROR);
    assert_string_equal(ours, theirs);
}

TEST(nfc_agrees_with_icu_and_utf8proc)
{
    static uint32_t known[0x20000];
    const size_t count = gather_characters(known);
    assert_true(count > 2000);
    uint64_t seed = 15;
    for (size_t round = 0; round < 30000; round++) {
        /* Neighbours are of one script, and so are likely to compose. */
        const size_t near = random_below(&seed, round % 2 ? count : 500);
        const size_t len = 1 + random_below(&seed, round % 100 ? 5 : 40);
        uint32_t chars[40];
        ew_buf text = {0};
        ew_buf ours = {0};
        for (size_t i = 0; i < len; i++) {
            chars[i] = known[(near + random_below(&seed, round % 2 ? 30 : 400)) % count];
            ew_put_code_point(&text, chars[i]);
        }
        ew_buf_append(&text, "", 0);
        our_nfc(chars, len, &ours);
        assert_icu_nfc(text.data, ours.data);
        char *const theirs = (char *)utf8proc_NFC((const uint8_t *)text.data);
        assert_string_equal(ours.data, theirs);
        free(theirs);
        ew_buf_free(&text);
        ew_buf_free(&ours);
    }
}
