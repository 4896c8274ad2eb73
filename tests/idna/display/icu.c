/* ICU as an oracle. Its data is of another version of Unicode, so random texts are made only of
 * characters on which it agrees with us one by one; what is compared is how they combine. */
#include "tests/idna/names.h"

#include "idna/display/safety.h"
#include "idna/display/units.h"

#include <unicode/ubidi.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>
#include <unicode/ustring.h>

enum { ROUNDS = 20000, LAST_TRIED = 0xD7A3, ROOM = 1024 };

static USpoofChecker *checker;
static uint32_t pool[LAST_TRIED + 1];
static size_t pool_len;

static void open_checker(bool (*is_comparable)(uint32_t c, ew_str text))
{
    UErrorCode code = U_ZERO_ERROR;
    checker = uspoof_open(&code);
    assert_int_equal(code, U_ZERO_ERROR);
    pool_len = 0;
    for (uint32_t c = '0'; c <= LAST_TRIED; c += c < 0x3400 ? 1 : 37) {
        char text[EW_UTF8_MAX];
        if (u_isdefined((UChar32)c) &&
            is_comparable(c, (ew_str){text, (size_t)(ew_utf8_write(text, c) - text)}))
            pool[pool_len++] = c;
    }
}

/* Most characters are near each other in the pool, and so of one script. */
static ew_str make_text(uint64_t *seed, ew_buf *text)
{
    const size_t first = random_below(seed, pool_len);
    text->len = 0;
    for (size_t i = 2 + random_below(seed, 5); i > 0; i--)
        ew_put_code_point(
            text,
            pool[(first + random_below(seed, random_below(seed, 6) ? 40 : pool_len)) % pool_len]);
    return ew_buf_text(text);
}

static bool has_icus_skeleton(ew_str text)
{
    char wanted[ROOM];
    UErrorCode code = U_ZERO_ERROR;
    const int32_t len =
        uspoof_getSkeletonUTF8(checker, 0, text.data, (int32_t)text.len, wanted, ROOM, &code);
    ew_buf ours = {0};
    ew_text_skeleton(text.data, text.len, &(ew_skeleton_options){EW_SKELETON_KEEP_MARKS}, &ours,
                     NULL);
    const bool is_same = U_SUCCESS(code) && holds(&ours, (ew_str){wanted, (size_t)len});
    ew_buf_free(&ours);
    return is_same;
}

static bool agrees_alone(uint32_t c, ew_str text)
{
    const ew_behaviour *const behaviour = ew_behaviour_of(ew_shape_of(c));
    return !(behaviour->start & (EW_EDGE_RIGHT_TO_LEFT | EW_EDGE_IRREGULAR)) &&
           has_icus_skeleton(text);
}

TEST(skeletons_combine_as_in_icu)
{
    open_checker(agrees_alone);
    assert_true(pool_len > 10000);
    uint64_t seed = 39;
    ew_buf text = {0};
    for (size_t round = 0; round < ROUNDS; round++)
        if (!has_icus_skeleton(make_text(&seed, &text)))
            fail_msg("the skeleton of \"%.*s\" differs", (int)text.len, text.data);
    ew_buf_free(&text);
    uspoof_close(checker);
}

/* Characters that several scripts share are left out, since those sets change between versions; and
 * so are Latin letters outside ASCII, which we allow in fewer mixtures. */
static bool is_of_one_script(uint32_t c, ew_str text)
{
    (void)text;
    UErrorCode code = U_ZERO_ERROR;
    UScriptCode script;
    const uint32_t traits = ew_kind_of(c)->traits;
    if (traits & EW_KIND_RESTRICTED ||
        (c >= 0x80 && traits & (EW_KIND_LATIN | EW_KIND_ACCENT | EW_KIND_MIDDLE_DOT)))
        return false;
    return uscript_getScriptExtensions((UChar32)c, &script, 1, &code) == 1 ||
           traits & EW_KIND_DIGIT;
}

TEST(scripts_and_digits_mix_as_in_icu)
{
    open_checker(is_of_one_script);
    uspoof_setRestrictionLevel(checker, USPOOF_HIGHLY_RESTRICTIVE);
    uint64_t seed = 52;
    ew_buf text = {0};
    size_t mixed = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        const ew_shown_label label = ew_read_shown_label(make_text(&seed, &text), 0);
        const uint32_t ours = ew_judge_safety(&label, EW_STR("test")).defects;
        UErrorCode code = U_ZERO_ERROR;
        const int32_t icus = uspoof_checkUTF8(checker, text.data, (int32_t)text.len, NULL, &code);
        const bool mixes_digits = icus & USPOOF_MIXED_NUMBERS;
        if (mixes_digits != !!(ours & EW_DISPLAY_DEFECT_MIXED_DIGITS) ||
            (!mixes_digits &&
             !(icus & USPOOF_RESTRICTION_LEVEL) != !(ours & EW_DISPLAY_DEFECT_MIXED_SCRIPTS)))
            fail_msg("\"%.*s\" has %x, and in ICU %x", (int)text.len, text.data, ours, icus);
        mixed += !label.scripts;
    }
    assert_true(mixed > ROUNDS / 10 && mixed < ROUNDS - ROUNDS / 10);
    ew_buf_free(&text);
    uspoof_close(checker);
}

static void assert_icus_order(UBiDi *bidi, ew_str text)
{
    UChar logical[ROOM], visual[ROOM];
    char wanted[ROOM];
    int32_t len;
    UErrorCode code = U_ZERO_ERROR;
    u_strFromUTF8(logical, ROOM, &len, text.data, (int32_t)text.len, &code);
    ubidi_setPara(bidi, logical, len, UBIDI_LTR, NULL, &code);
    len = ubidi_writeReordered(bidi, visual, ROOM,
                               UBIDI_KEEP_BASE_COMBINING | UBIDI_REMOVE_BIDI_CONTROLS, &code);
    u_strToUTF8(wanted, ROOM, NULL, visual, len, &code);
    void (*const paths[])(ew_buf *, ew_str) = {ew_put_in_visual_order, ew_put_by_levels};
    for (size_t i = 0; i < EW_COUNT(paths); i++) {
        ew_buf seen = {0};
        paths[i](&seen, text);
        if (U_FAILURE(code) || !holds(&seen, text_of(wanted)))
            fail_msg("\"%.*s\" is not seen as \"%s\"", (int)text.len, text.data, wanted);
        ew_buf_free(&seen);
    }
}

TEST(text_is_seen_in_icus_order)
{
    static const char *const pieces[] = {"a", "b\u0301", "א",      "ב\u05B4", "ب", "ت\u064E", "1",
                                         "2", "\u0661",  "\u06F2", "-",       ".", "_",       " "};
    UBiDi *const bidi = ubidi_open();
    uint64_t seed = 9;
    ew_buf text = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        text.len = 0;
        for (size_t i = 1 + random_below(&seed, 9); i > 0; i--)
            ew_put_string(&text, pieces[random_below(&seed, EW_COUNT(pieces))]);
        assert_icus_order(bidi, ew_buf_text(&text));
    }
    ew_buf_free(&text);
    ubidi_close(bidi);
}

/* Every tenth text starts near the greatest level. */
TEST(embeddings_overrides_and_isolates_are_followed_as_in_icu)
{
    enum { RLE = 0x202B };
    static const uint32_t chars[] = {'a',    'b',    'c',    0x5D0,  0x5D1,  0x628,  '1',    '2',
                                     0x661,  '_',    '!',    0x202A, RLE,    0x202C, 0x202C, 0x202D,
                                     0x202E, 0x2066, 0x2067, 0x2068, 0x2069, 0x2069};
    UBiDi *const bidi = ubidi_open();
    uint64_t seed = 63;
    ew_buf text = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        text.len = 0;
        for (size_t i = round % 10 == 0 ? 62 : 0; i > 0; i--)
            ew_put_code_point(&text, RLE);
        for (size_t i = 1 + random_below(&seed, 16); i > 0; i--)
            ew_put_code_point(&text, chars[random_below(&seed, EW_COUNT(chars))]);
        assert_icus_order(bidi, ew_buf_text(&text));
    }
    ew_buf_free(&text);
    ubidi_close(bidi);
}
