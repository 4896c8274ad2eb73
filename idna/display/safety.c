/* The kinds of label that can deceive a reader: those of UTS #39 section 5, and those that Chromium
 * adds. data/display/kinds.c lists the characters. Each check runs only if the label's gathered
 * traits say that it could find something, so most labels take none. */
#include "idna/display/safety.h"

#include "idna/display/key.h"

#include <encword/display.h>

enum {
    RESTRICTED,
    MISPLACED_HYPHEN,
    MIXED_SCRIPTS,
    MIXED_DIGITS,
    REPEATED_MARK,
    STRAY_MARK,
    HIDDEN_DOT,
    LOCAL_LETTER,
    MIDDLE_DOT,
    SLASH,
    STROKE,
    KANA_SIGN,
    KANA_TWIN,
    LOOKS_LIKE_DIGITS,
    LOOKS_LATIN
};

static const ew_rule dangers[] = {
    [RESTRICTED] = EW_RULE(EW_OK, "restricted-character", "a symbol or rare character",
                           .defect = EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER),
    [MISPLACED_HYPHEN] =
        EW_RULE(EW_OK, "misplaced-hyphen", "a hyphen first, last, or in third and fourth place",
                .defect = EW_DISPLAY_DEFECT_MISPLACED_HYPHEN),
    [MIXED_SCRIPTS] = EW_RULE(EW_OK, "mixed-scripts", "a mix of scripts",
                              .defect = EW_DISPLAY_DEFECT_MIXED_SCRIPTS),
    [MIXED_DIGITS] = EW_RULE(EW_OK, "mixed-digits", "digits of two systems",
                             .defect = EW_DISPLAY_DEFECT_MIXED_DIGITS),
    [REPEATED_MARK] = EW_RULE(EW_OK, "repeated-mark", "the same mark twice",
                              .defect = EW_DISPLAY_DEFECT_REPEATED_MARK),
    [STRAY_MARK] = EW_RULE(EW_OK, "stray-mark", "an accent on a character that takes none",
                           .defect = EW_DISPLAY_DEFECT_STRAY_MARK),
    [HIDDEN_DOT] = EW_RULE(EW_OK, "hidden-dot", "a dot that cannot be seen above i, j or l",
                           .defect = EW_DISPLAY_DEFECT_HIDDEN_DOT),
    [LOCAL_LETTER] =
        EW_RULE(EW_OK, "local-letter", "a letter that is used only under another top-level domain",
                .defect = EW_DISPLAY_DEFECT_LOCAL_LETTER),
    [MIDDLE_DOT] = EW_RULE(EW_OK, "middle-dot", "a middle dot that passes for a full stop",
                           .defect = EW_DISPLAY_DEFECT_MIDDLE_DOT),
    [SLASH] = EW_RULE(EW_OK, "looks-like-slash", "a character that passes for a slash",
                      .defect = EW_DISPLAY_DEFECT_LOOKS_LIKE_SLASH),
    [STROKE] = EW_RULE(EW_OK, "lone-stroke", "an ideograph that passes for a hyphen or a letter",
                       .defect = EW_DISPLAY_DEFECT_LONE_STROKE),
    [KANA_SIGN] = EW_RULE(EW_OK, "stray-kana-sign", "a Japanese sign out of place",
                          .defect = EW_DISPLAY_DEFECT_STRAY_KANA_SIGN),
    [KANA_TWIN] = EW_RULE(EW_OK, "kana-twin", "a letter of one kana in a word of the other",
                          .defect = EW_DISPLAY_DEFECT_KANA_TWIN),
    [LOOKS_LIKE_DIGITS] = EW_RULE(EW_OK, "looks-like-digits", "letters that pass for digits",
                                  .defect = EW_DISPLAY_DEFECT_LOOKS_LIKE_DIGITS),
    [LOOKS_LATIN] = EW_RULE(EW_OK, "looks-latin", "other letters that all look Latin",
                            .defect = EW_DISPLAY_DEFECT_LOOKS_LATIN)};

enum {
    ETH = 0xF0,
    THORN = 0xFE,
    DOTLESS_I = 0x131,
    DOT_ABOVE = 0x307,
    KATAKANA_MIDDLE_DOT = 0x30FB,
    PROLONGED_SOUND_MARK = 0x30FC,

    KANA_OR_HAN = EW_KIND_KANA | EW_KIND_HAN,
    NEEDS_LATIN = EW_KIND_SLASH | EW_KIND_STROKE,
    NEEDS_COMPANY = EW_KIND_DIGIT | EW_KIND_ACCENT | EW_KIND_LOCAL_LETTER | EW_KIND_MIDDLE_DOT |
                    EW_KIND_KANA_SIGN | EW_KIND_KANA_TWIN
};

/* A label character by character, for the checks that look at neighbours. */
typedef struct spelling {
    uint32_t chars[EW_MAX_LABEL];
    uint32_t traits[EW_MAX_LABEL];
    size_t len;
} spelling;

static void spell(const ew_shown_label *label, spelling *s)
{
    s->len = 0;
    for (size_t at = 0; at < label->text.len; s->len++) {
        const ew_char c = ew_valid_char_at(label->text.data, at);
        s->chars[s->len] = c.code_point;
        s->traits[s->len] = ew_kind_of(c.code_point)->traits;
        at += c.len;
    }
}

/* These three are false beyond either end: the place before the first wraps round. */
static bool is_at(const spelling *s, size_t at, uint32_t c)
{
    return at < s->len && s->chars[at] == c;
}

static bool has(const spelling *s, size_t at, uint32_t traits)
{
    return at < s->len && s->traits[at] & traits;
}

static bool lacks(const spelling *s, size_t at, uint32_t traits)
{
    return at < s->len && !(s->traits[at] & traits);
}

static size_t first_with(const spelling *s, uint32_t trait)
{
    size_t at = 0;
    while (lacks(s, at, trait))
        at++;
    return at;
}

static void check_hyphens(const spelling *s, ew_verdict *verdict)
{
    if (is_at(s, 0, '-'))
        ew_breach(verdict, &dangers[MISPLACED_HYPHEN], 0);
    if (is_at(s, 2, '-') && is_at(s, 3, '-'))
        ew_breach(verdict, &dangers[MISPLACED_HYPHEN], 2);
    if (is_at(s, s->len - 1, '-'))
        ew_breach(verdict, &dangers[MISPLACED_HYPHEN], s->len - 1);
}

/* The first character of a mixed label that does not go with the ASCII and all before it. */
static size_t first_of_another_script(const spelling *s)
{
    uint32_t scripts = UINT32_MAX;
    for (size_t i = 0; i < s->len; i++)
        if (s->chars[i] < 0x80)
            scripts &= ew_kind_of(s->chars[i])->scripts;
    size_t at = 0;
    for (; at < s->len && scripts; at++)
        scripts &= ew_kind_of(s->chars[at])->scripts;
    return at - 1;
}

/* Each system that may be shown has its ten digits within one row of sixteen code points. */
static void check_digits(const spelling *s, ew_verdict *verdict)
{
    uint32_t row = 0;
    for (size_t i = 0; i < s->len; i++) {
        if (!has(s, i, EW_KIND_DIGIT) && !ew_is_digit(s->chars[i]))
            continue;
        if (row != 0 && row != s->chars[i] / 16)
            ew_breach(verdict, &dangers[MIXED_DIGITS], i);
        row = s->chars[i] / 16;
    }
}

/* The order of a run of marks does not matter here, so they are left unsorted. */
static void check_repeated_marks(ew_str text, ew_verdict *verdict)
{
    uint32_t run[EW_MAX_LABEL * EW_MAX_PARTS];
    size_t run_len = 0;
    for (size_t at = 0, index = 0; at < text.len; index++) {
        const ew_char c = ew_valid_char_at(text.data, at);
        uint32_t parts[EW_MAX_PARTS];
        const size_t count = ew_decompose(c.code_point, parts);
        for (size_t i = 0; i < count; i++) {
            if (!ew_is_mark(ew_shape_of(parts[i]))) {
                run_len = 0;
                continue;
            }
            for (size_t earlier = 0; earlier < run_len; earlier++)
                if (run[earlier] == parts[i])
                    ew_breach(verdict, &dangers[REPEATED_MARK], index);
            run[run_len++] = parts[i];
        }
        at += c.len;
    }
}

static bool is_stray_mark(const spelling *s, size_t at)
{
    return is_at(s, at - 1, DOTLESS_I) || lacks(s, at - 1, EW_KIND_TAKES_ACCENTS);
}

static bool is_hidden_dot(const spelling *s, size_t at)
{
    size_t base = at;
    while (has(s, base, EW_KIND_MARK_FIRST))
        base--;
    return s->chars[at] == DOT_ABOVE && has(s, base, EW_KIND_HIDES_DOT);
}

static bool is_away_from_its_country(uint32_t letter, ew_str top)
{
    if (letter == ETH || letter == THORN)
        return !ew_str_is(top, "is") && !ew_str_is(top, "fo");
    return !ew_str_is(top, "az");
}

static bool is_catalan_dot(const spelling *s, size_t at, ew_str top)
{
    return is_at(s, at - 1, 'l') && is_at(s, at + 1, 'l') && ew_str_is(top, "cat");
}

static bool touches_other_script(const spelling *s, size_t at)
{
    return lacks(s, at - 1, KANA_OR_HAN) || lacks(s, at + 1, KANA_OR_HAN);
}

static bool is_stray_kana_sign(const spelling *s, size_t at)
{
    switch (s->chars[at]) {
    case KATAKANA_MIDDLE_DOT: return at == s->len - 1 || touches_other_script(s, at);
    case PROLONGED_SOUND_MARK: return !has(s, at - 1, EW_KIND_KANA);
    default: return !has(s, at - 1, EW_KIND_KATAKANA); /* an iteration mark */
    }
}

static bool is_among_the_other_kana(const spelling *s, size_t at)
{
    const uint32_t other = has(s, at, EW_KIND_HIRAGANA) ? EW_KIND_KATAKANA : EW_KIND_HIRAGANA;
    for (size_t i = 0; i < s->len; i++)
        if (i != at && lacks(s, i, other))
            return false;
    return at > 0 && at < s->len - 1;
}

/* `traits` are those of the character at `at` that matter in this label. */
static void check_company(const spelling *s, size_t at, uint32_t traits, ew_str top,
                          ew_verdict *verdict)
{
    if (traits & EW_KIND_ACCENT && is_stray_mark(s, at))
        ew_breach(verdict, &dangers[STRAY_MARK], at);
    if (traits & EW_KIND_ACCENT && is_hidden_dot(s, at))
        ew_breach(verdict, &dangers[HIDDEN_DOT], at);
    if (traits & EW_KIND_LOCAL_LETTER && s->len > 1 && is_away_from_its_country(s->chars[at], top))
        ew_breach(verdict, &dangers[LOCAL_LETTER], at);
    if (traits & EW_KIND_MIDDLE_DOT && !is_catalan_dot(s, at, top))
        ew_breach(verdict, &dangers[MIDDLE_DOT], at);
    if (traits & EW_KIND_SLASH && lacks(s, at - 1, KANA_OR_HAN) && lacks(s, at + 1, KANA_OR_HAN))
        ew_breach(verdict, &dangers[SLASH], at);
    if (traits & EW_KIND_STROKE && touches_other_script(s, at))
        ew_breach(verdict, &dangers[STROKE], at);
    if (traits & EW_KIND_KANA_SIGN && is_stray_kana_sign(s, at))
        ew_breach(verdict, &dangers[KANA_SIGN], at);
    if (traits & EW_KIND_KANA_TWIN && is_among_the_other_kana(s, at))
        ew_breach(verdict, &dangers[KANA_TWIN], at);
}

/* The traits that are worth a look in this label. */
static uint32_t suspect_traits(const ew_shown_label *label)
{
    return label->traits &
           (label->traits & EW_KIND_LATIN ? NEEDS_COMPANY | NEEDS_LATIN : NEEDS_COMPANY);
}

EW_NOINLINE static void check_characters(const ew_shown_label *label, ew_str top,
                                         ew_verdict *verdict)
{
    spelling s;
    spell(label, &s);
    if (label->traits & EW_KIND_RESTRICTED) {
        ew_breach(verdict, &dangers[RESTRICTED], first_with(&s, EW_KIND_RESTRICTED));
        return;
    }
    check_hyphens(&s, verdict);
    if (!label->scripts)
        ew_breach(verdict, &dangers[MIXED_SCRIPTS], first_of_another_script(&s));
    if (label->traits & EW_KIND_DIGIT)
        check_digits(&s, verdict);
    if (label->has_two_marks)
        check_repeated_marks(label->text, verdict);
    const uint32_t suspect = suspect_traits(label);
    for (size_t i = 0; suspect && i < s.len; i++)
        if (has(&s, i, suspect))
            check_company(&s, i, s.traits[i] & suspect, top, verdict);
}

static bool is_at_home(uint32_t script, ew_str top)
{
    for (const char *country = ew_home_countries[script]; *country; country += sizeof "ru")
        if (ew_str_equal(top, (ew_str){country, 2}))
            return true;
    for (size_t at = 0; at < top.len;) {
        const ew_char c = ew_valid_char_at(top.data, at);
        if (ew_kind_of(c.code_point)->traits >> EW_KIND_WATCHED_SHIFT == script)
            return true;
        at += c.len;
    }
    return false;
}

/* Common words whose letters all pass for Latin ones, though they spell nothing in Latin. */
static bool is_known_word(ew_str text)
{
    static const char words[][sizeof "покраска"] = {"астро", "как",      "коса",   "курс",
                                                    "парк",  "покраска", "пхукет", "сахарок",
                                                    "секс",  "такий",    "театр",  "укроп"};
    for (size_t i = 0; i < EW_COUNT(words); i++)
        if (ew_str_equal(text, ew_str_of(words[i])))
            return true;
    return false;
}

/* A label that mixes no scripts has at most one watched script, so its number
 * survives gathering. */
static bool looks_latin(const ew_shown_label *label, ew_str top)
{
    const uint32_t script = label->traits >> EW_KIND_WATCHED_SHIFT;
    if (label->traits & EW_KIND_UNLIKE_LATIN && label->traits & EW_KIND_UNLIKE_ASCII)
        return false;
    return script != 0 && label->scripts && !is_at_home(script, top) && !is_known_word(label->text);
}

ew_verdict ew_judge_safety(const ew_shown_label *label, ew_str top)
{
    ew_verdict verdict = {0};
    if (!label->scripts || label->has_two_marks || label->traits & EW_KIND_HYPHEN ||
        suspect_traits(label))
        check_characters(label, top, &verdict);
    if (label->traits & EW_KIND_RESTRICTED)
        return verdict;
    if (!(label->traits & EW_KIND_UNLIKE_DIGIT))
        ew_breach(&verdict, &dangers[LOOKS_LIKE_DIGITS], EW_WHOLE_LABEL);
    if (looks_latin(label, top))
        ew_breach(&verdict, &dangers[LOOKS_LATIN], EW_WHOLE_LABEL);
    return verdict;
}

const char *ew_display_defect_name(uint32_t bit)
{
    const char *const name = ew_find_defect_name(dangers, EW_COUNT(dangers), bit);
    return name ? name : ew_idna_defect_name(bit);
}
