/* The quick paths against the plain one, and against the edges of their input. */
#include "names.h"
#include "properties.h"

#include "core/utf8.h"
#include "idna/fast/window.h"
#include "idna/rules.h"

/* Pieces that go well together, so that many names are valid; the last set goes with nothing. */
static const char *const pieces[][16] = {
    {"a", "shop", "WWW", "7", "-", "_", ".", ".", "xn--mwe-sna.", "XN--4DB.", "example-example-1",
     "b", "c.", "x", "n", K9},
    {"e", "ö", "É", "\u0301", "\u0323", "\u0302", "\u0316", "ệ", "ß", "ẞ", "İ", "ﬃ", "\u00AD", "Ａ",
     "。", "harbour"},
    {"图", "书", "館", "한", "ᄒ", "ᅡ", "ᆫ", "ｶ", "ﾞ", "パ", "・", "𠮷", "\U00016D63",
     "\U00016D67", "\U00016D68", "."},
    {"क", "\u094D", "\u093C", "\u200D", "\u200C", "ে", "া", "ก", "\u0E48", "\u0E38", "я", "Я", "ς",
     "библиотека", ".", "-"},
    {"ب", "ا", "\u0654", "\u064E", "\u200C", "\u0661", "\u06F1", "1", "א", "\u05F3", "مكتبة", ".",
     ".com.", "*.", "_a.", "-"},
    {"xn--", "--", "..", " ", "<", "\u0338", "℀", "⒈", "·", "l", "☂", "\xC3", "9", "z", K63,
     "xn--mowe-wwc."},
};

static void make_name(uint64_t *seed, ew_buf *name)
{
    const size_t set = random_below(seed, EW_COUNT(pieces));
    ew_buf_clear(name);
    for (size_t i = 1 + random_below(seed, random_below(seed, 8) ? 7 : 50); i > 0; i--) {
        const size_t from = random_below(seed, 12) ? set : random_below(seed, EW_COUNT(pieces));
        const char *const piece = pieces[from][random_below(seed, EW_COUNT(pieces[0]))];
        ew_buf_append(name, piece, strlen(piece));
    }
}

static ew_idna_options make_options(uint64_t *seed)
{
    ew_idna_options options = {.profile = (ew_idna_profile)(random_below(seed, 6) % 4)};
    if (random_below(seed, 2)) {
        options.flags = 1U << random_below(seed, 11);
        options.flags |= 1U << random_below(seed, 11);
        options.without = 1U << random_below(seed, 11) & ~options.flags;
    }
    return options;
}

TEST(random_names_have_every_property)
{
    enum { ROUNDS = 12000 };
    uint64_t seed = 46;
    ew_buf name = {0};
    ew_buf ascii = {0};
    size_t valid = 0;
    size_t judged = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        make_name(&seed, &name);
        const ew_idna_options options = make_options(&seed);
        require_name_properties((ew_str){name.data, name.len}, options);
        judged += require_agreement_with_icu((ew_str){name.data, name.len}, round % 4 == 0);
        ew_buf_clear(&ascii);
        ew_error error;
        if (ew_idna_to_ascii(name.data, name.len, &WITH(LOOKUP, EW_IDNA_BEST_EFFORT), &ascii,
                             &error) == EW_OK)
            require_name_properties((ew_str){ascii.data, ascii.len}, options);
        valid += !error.rule;
    }
    assert_true(valid > ROUNDS / 3 && judged > ROUNDS / 2);
    ew_buf_free(&name);
    ew_buf_free(&ascii);
}

TEST(ordinary_names_stay_on_the_quick_path)
{
    static const char *const names[] = {"a",
                                        "WWW.Example.COM.",
                                        "_dmarc.möwe.example",
                                        "r3---sn.example",
                                        "*.example",
                                        "mo\u0308we。example",
                                        "İZMİR.example",
                                        "한.kr",
                                        "www.مكتبة.example",
                                        "XN--80ABAQNBPF2A4B.xn--p1ai",
                                        "क\u094D\u200Dष",
                                        K63 "." K63 ".möwe.example",
                                        "библиотекабиблиотекабиблиотекабиблиотека.example"};
    for (size_t i = 0; i < EW_COUNT(names); i++) {
        ew_buf out = {0};
        ew_window window;
        if (!ew_convert_fast(text_of(names[i]), ew_default_rules(EW_IDNA_TO_ASCII), &window, false,
                             &out))
            fail_msg("\"%s\" is handed over", names[i]);
        ew_buf_free(&out);
    }
}

TEST(refusals_of_ascii_names_agree_and_stay_on_the_quick_path)
{
    static const char *const names[] = {"a..b",
                                        ".a",
                                        "www.a-b.c d.example",
                                        "1,a.example",
                                        "http://a.example/",
                                        K63 "k.example",
                                        "a." K63 ".b..",
                                        "_a.*.b!"};
    for (size_t i = 0; i < EW_COUNT(names); i++) {
        assert_true(
            ew_refuse_fast(text_of(names[i]), ew_default_rules(EW_IDNA_TO_ASCII), NULL, NULL));
        require_name_properties(text_of(names[i]), PROFILE(LOOKUP));
        require_name_properties(text_of(names[i]), PROFILE(STRICT));
    }
    require_name_properties(text_of(K63 K63 K63 K63 "!k"), PROFILE(LOOKUP));
}

/* Display's quick path only estimates the length of an A-label. */
TEST(display_agrees_on_either_side_of_the_longest_label)
{
    static const uint32_t alphabets[][2] = {
        {0xE0, 6}, {0x430, 32}, {0xE01, 40}, {0x4E00, 400}, {0xAC00, 11000}};
    uint64_t seed = 63;
    for (size_t round = 0; round < 1500; round++) {
        const uint32_t *const alphabet = alphabets[round % EW_COUNT(alphabets)];
        ew_buf name = {0};
        for (size_t i = 1 + random_below(&seed, 50); i > 0; i--)
            ew_put_code_point(&name, random_below(&seed, 4)
                                         ? alphabet[0] + random_below(&seed, alphabet[1])
                                         : '7');
        require_name_properties(ew_buf_text(&name), PROFILE(LOOKUP));
        ew_buf_free(&name);
    }
}

TEST(the_scan_agrees_with_its_plain_version_at_every_length)
{
    uint64_t seed = 5;
    for (size_t len = 1; len <= EW_WINDOW; len++) {
        for (unsigned byte = 0; byte < 256; byte++) {
            char text[EW_WINDOW], plain[EW_WINDOW], first[EW_WINDOW], second[EW_WINDOW];
            for (size_t i = 0; i < len; i++)
                text[i] = "aZ9.-_/"[random_below(&seed, 7)];
            text[random_below(&seed, len)] = (char)byte;
            const uint32_t rules = len % 3    ? 0
                                   : byte % 2 ? EW_IDNA_REGISTRATION
                                              : EW_IDNA_USE_STD3_RULES;
            const ew_masks wanted = ew_scan_window_plain((ew_str){text, len}, rules, plain);
            const ew_masks masks = ew_scan_window((ew_str){text, len}, rules, first, second);
            assert_memory_equal(&masks, &wanted, sizeof masks);
            assert_memory_equal(first, plain, len);
            assert_memory_equal(second, plain, len);
        }
    }
}

TEST(nothing_is_read_outside_the_input)
{
    static const char *const units[] = {"ab.", "k", "ö", "aö.", "xn--nda.", "xn--80abaqnbpf2a4b.",
                                        "图",  "𠮷"};
    for (size_t i = 0; i < EW_COUNT(units); i++) {
        size_t total;
        char *const text = repeated("", units[i], 140, "", &total);
        for (size_t len = 0; len <= 140; len++) {
            require_name_properties((ew_str){before_guard_page(text, len), len}, PROFILE(LOOKUP));
            require_name_properties((ew_str){after_guard_page(text, len), len}, PROFILE(URL));
        }
        free(text);
    }
}

TEST(labels_agree_on_either_side_of_the_quick_paths_size)
{
    static const char *const lasts[] = {"ö", "ﬃ", "Ａ", "\u0301", "\u00AD", ".ö"};
    for (size_t i = 0; i < EW_COUNT(lasts); i++) {
        for (size_t count = 50; count < 70; count++) {
            size_t len;
            char *const name = repeated("é", i % 2 ? "e" : "é", count, lasts[i], &len);
            require_name_properties((ew_str){name, len}, PROFILE(URL));
            require_name_properties((ew_str){name + 2, len - 2}, PROFILE(LOOKUP));
            free(name);
        }
    }
}

/* A label that follows the quick path's fill of output still has room, however it expands. */
TEST(long_results_agree)
{
    static const char *const lasts[] = {"a", "\U00020000一ö\U00030000丁가\U00020100é\U00031000七",
                                        "㌀㌀㌀㌀㌀㌀㌀㌀㌀㌀㌀㌀㌀㌀㌀"};
    for (size_t i = 0; i < EW_COUNT(lasts); i++) {
        for (size_t count = 480; count < 550; count++) {
            size_t len;
            char *const name = repeated("", "a.", count, lasts[i], &len);
            require_name_properties((ew_str){name, len}, PROFILE(URL));
            free(name);
        }
    }
}
