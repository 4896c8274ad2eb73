/* ICU as an oracle, where its older data and its own hyphen and length rules do not get in
 * the way. */
#include "properties.h"

#include "fuzz/fuzz.h"
#include "idna/process.h"

#include <unicode/uchar.h>
#include <unicode/uidna.h>
#include <unicode/unorm2.h>
#include <unicode/utf16.h>

static bool maps_alike(uint32_t c)
{
    UChar source[2];
    UChar theirs[64];
    int32_t len = 0;
    U16_APPEND_UNSAFE(source, len, c);
    UErrorCode code = U_ZERO_ERROR;
    const UNormalizer2 *const uts46 = unorm2_getInstance(NULL, "uts46", UNORM2_COMPOSE, &code);
    REQUIRE(U_SUCCESS(code));
    len = unorm2_normalize(uts46, source, len, theirs, EW_COUNT(theirs), &code);
    if (ew_traits_of(c) & EW_DISALLOWED)
        return len == 1 && theirs[0] == EW_REPLACEMENT_CHARACTER;

    char bytes[EW_UTF8_MAX];
    ew_cell stack[64];
    ew_buf cells = {.data = (char *)stack, .capacity = sizeof stack};
    ew_map((ew_str){bytes, (size_t)(ew_utf8_write(bytes, c) - bytes)}, 0, &cells);
    UChar ours[64];
    int32_t our_len = 0;
    for (size_t i = 0; i < cells.len / sizeof *stack; i++)
        U16_APPEND_UNSAFE(ours, our_len, stack[i].code_point);
    return our_len == len && memcmp(ours, theirs, (size_t)len * sizeof *ours) == 0;
}

static uint32_t bidi_trait(UChar32 c)
{
    switch (u_charDirection(c)) {
    case U_LEFT_TO_RIGHT: return EW_BIDI_L;
    case U_RIGHT_TO_LEFT:
    case U_RIGHT_TO_LEFT_ARABIC: return EW_BIDI_R;
    case U_ARABIC_NUMBER: return EW_BIDI_AN;
    case U_EUROPEAN_NUMBER: return EW_BIDI_EN;
    case U_DIR_NON_SPACING_MARK: return EW_BIDI_NSM;
    default: return 0;
    }
}

static bool has_traits_alike(UChar32 c)
{
    enum {
        COMPARED = EW_BIDI_L | EW_BIDI_R | EW_BIDI_AN | EW_BIDI_EN | EW_BIDI_NSM | EW_MARK |
                   EW_JOINS_NEXT | EW_JOINS_PREVIOUS | EW_TRANSPARENT
    };
    const int joining = u_getIntPropertyValue(c, UCHAR_JOINING_TYPE);
    const uint32_t theirs =
        bidi_trait(c) | (U_GET_GC_MASK(c) & U_GC_M_MASK ? EW_MARK : 0) |
        (joining == U_JT_LEFT_JOINING || joining == U_JT_DUAL_JOINING ? EW_JOINS_NEXT : 0) |
        (joining == U_JT_RIGHT_JOINING || joining == U_JT_DUAL_JOINING ? EW_JOINS_PREVIOUS : 0) |
        (joining == U_JT_TRANSPARENT ? EW_TRANSPARENT : 0);
    const ew_record *const record = ew_record_of((uint32_t)c);
    return (record->traits & COMPARED) == theirs &&
           record->combining_class == u_getCombiningClass(c);
}

bool icu_knows_alike(uint32_t code_point)
{
    return maps_alike(code_point) &&
           (ew_traits_of(code_point) & EW_NOT_VALID || has_traits_alike((UChar32)code_point));
}

static bool knows_all(ew_str text)
{
    for (size_t at = 0; at < text.len;) {
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        if (c.code_point == EW_MALFORMED || !icu_knows_alike(c.code_point))
            return false;
        at += c.len;
    }
    return true;
}

static bool compare(ew_str name, bool is_transitional, const ew_buf *ours, const ew_error *error)
{
    enum {
        ICU_ALONE = UIDNA_ERROR_LEADING_HYPHEN | UIDNA_ERROR_TRAILING_HYPHEN |
                    UIDNA_ERROR_HYPHEN_3_4 | UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                    UIDNA_ERROR_DOMAIN_NAME_TOO_LONG
    };
    UErrorCode code = U_ZERO_ERROR;
    UIDNA *const icu = uidna_openUTS46(UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ |
                                           (is_transitional ? 0 : UIDNA_NONTRANSITIONAL_TO_ASCII),
                                       &code);
    char theirs[4096];
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    const int32_t len = uidna_nameToASCII_UTF8(icu, name.data, (int32_t)name.len, theirs,
                                               sizeof theirs, &info, &code);
    uidna_close(icu);
    /* ICU refuses very long labels, and counts a second "xn--" among its hyphen errors. */
    if (U_FAILURE(code) || (error->status != EW_OK && strcmp(error->rule, "V4") == 0))
        return false;
    REQUIRE((error->status == EW_OK) == !(info.errors & ~ICU_ALONE));
    REQUIRE(error->status != EW_OK || same_bytes(ours->data, ours->len, theirs, (size_t)len));
    return true;
}

bool require_agreement_with_icu(ew_str name, bool is_transitional)
{
    ew_idna_options options = {
        .profile = EW_IDNA_STRICT,
        .flags = EW_IDNA_BEST_EFFORT | (is_transitional ? EW_IDNA_TRANSITIONAL : 0),
        .without = EW_IDNA_CHECK_HYPHENS | EW_IDNA_USE_STD3_RULES | EW_IDNA_VERIFY_DNS_LENGTH};
    ew_buf out = {0};
    ew_error error;
    bool is_judged = name.len <= 1000 && knows_all(name) &&
                     ew_idna_to_unicode(name.data, name.len, &options, &out, NULL) == EW_OK &&
                     knows_all((ew_str){out.data, out.len});
    if (is_judged) {
        options.flags &= ~EW_IDNA_BEST_EFFORT;
        ew_buf_clear(&out);
        ew_idna_to_ascii(name.data, name.len, &options, &out, &error);
        is_judged = compare(name, is_transitional, &out, &error);
    }
    ew_buf_free(&out);
    return is_judged;
}
