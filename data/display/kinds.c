/* Which characters are safe to show, and in what company. The lists are Chromium's, less what
 * UTS #39 restricts anyway. idna/display/safety.c has the rules that use them. */
#include "facts.h"

#include <stdio.h>

/* These are Allowed, but pass for ASCII punctuation or are rare variants of Latin letters. */
static const char also_restricted[] = "02BB 02BC 058A 2010 2019 2027 30A0 01CD..01DC 1E00..1E9B";

static const char digit_like[] = "0030..0039 03B8 0437 0499 04E1 0573 0577 0909 0968 0993 09E8 "
                                 "09EA 0A24 0A5C 0AE8 0AE9 0AED 0CE9 0CED 1012 10D5 10D9 10DE";

static const struct {
    uint32_t trait;
    const char *chars;
} lists[] = {
    {EW_KIND_HYPHEN, "002D"},
    {EW_KIND_ACCENT, "0300..0339"},
    {EW_KIND_LOCAL_LETTER, "00F0 00FE 0259"},
    {EW_KIND_MIDDLE_DOT, "00B7"},
    {EW_KIND_SLASH, "30BD 30BE 30CE 30F3 4E36 4E3F 4E40 4E41"},
    {EW_KIND_STROKE, "3007 4E00 4E01 4E03 4E05 4E28 4E36 4E5B 4E85 4E8C 4EA0 5196 5341 5B80 5DDB "
                     "5DE5 8BA0"},
    {EW_KIND_KANA_SIGN, "30FB..30FE"},
    {EW_KIND_KANA_TWIN, "3078..307A 30D8..30DA"},
};

/* The scripts in which a whole label can look Latin. A script's number is its place here. */
static const struct {
    const char *script;
    const char *latin_like;
    const char *countries;
} watched[] = {
    {"", "", ""},
    {"Cyrl",
     "0430 0433 0435 043A 043C 043E 043F 0440 0441 0442 0443 0445 044A 044B 044C 044E 0455 0456 "
     "0458 04BB 04BD 04CF",
     "ru su by ua bg kz kg mk mn rs tj uz "},
    {"Grek", "03B1 03B7 03B9 03BA 03BD 03BF 03C1 03C4 03C5 03C9", "gr cy "},
    {"Armn", "0561 0563 0566 0567 056C 0570 0575 0578 057D 0582 0585", "am "},
    {"Geor", "10D8 10DD 10E7 10EB 10EE", "ge "},
    {"Hebr", "05D3 05D5 05D7 05D9 05DF 05E1 05F3", "il "},
    {"Ethi", "1200 1220 1230 1235 1260 1270 1290 12A8 12D0 12D5 12D8 1320 1350", "er et "},
    {"Thai", "0E14 0E17 0E19 0E1A 0E1B 0E1E 0E1F 0E21 0E23 0E25 0E2B 0E40 0E41 0E50", "th "},
    {"Mymr", "1001 1002 1004 1011 1015 101D 1040 1042 105C", "mm "},
    {"Deva", "0966", ""},
    {"Beng", "09E6 09ED", ""},
    {"Guru", "", ""},
    {"Gujr", "0A9F 0AA1 0AE6 0AE7", ""},
    {"Orya", "0B20", ""},
    {"Taml", "0B9F 0BAA", ""},
    {"Telu", "", ""},
    {"Knda", "0CE6 0CE7", ""},
    {"Mlym", "0D1F 0D20 0D27 0D28 0D31", ""},
    {"Laoo", "", "la "},
    {"Khmr", "", "kh "},
};

/* The ways of writing that a label may keep to. The first three are the mixtures of UTS #39
 * section 5.1: Chinese, Japanese and Korean. The others are single scripts. */
static const char *const writing_systems[] = {
    "Hani Bopo", "Hani Hira Kana", "Hani Hang", "Latn", "Arab", "Armn", "Beng",
    "Cyrl",      "Deva",           "Ethi",      "Geor", "Gran", "Grek", "Gujr",
    "Guru",      "Hebr",           "Khmr",      "Knda", "Laoo", "Mlym", "Mymr",
    "Orya",      "Sinh",           "Taml",      "Telu", "Thaa", "Thai", "Tibt"};

enum { EAST_ASIAN = 1 << 0 | 1 << 1 | 1 << 2 };

static bool extends_to(const facts *f, const char *script)
{
    return ucd_is(script, f->script_extensions);
}

/* UTS #39 section 5.2 lets Latin join an East Asian mixture. Here its letters outside ASCII may
 * not, so a label is safe exactly if its characters have a bit in common. */
static uint32_t scripts_of(uint32_t c, const facts *f)
{
    if (ucd_is(f->script_extensions, "Zyyy Zinh"))
        return UINT32_MAX;
    uint32_t scripts = 0;
    for (size_t i = 0; i < EW_COUNT(writing_systems); i++) {
        char script[sizeof "Latn"];
        int len;
        for (const char *rest = writing_systems[i]; sscanf(rest, "%4s%n", script, &len) == 1;
             rest += len)
            if (extends_to(f, script))
                scripts |= 1U << i;
    }
    require(scripts != 0, "an Allowed character is of a script that writing_systems lacks");
    const bool is_rarer_latin = c >= 0x80 && ucd_is(f->script, "Latn");
    return extends_to(f, "Latn") && !is_rarer_latin ? scripts | EAST_ASIAN : scripts;
}

static uint32_t watched_number(const facts *f)
{
    for (uint32_t i = 1; i < EW_COUNT(watched); i++)
        if (strcmp(f->script, watched[i].script) == 0)
            return i;
    return 0;
}

static uint32_t trait_if(bool condition, uint32_t trait)
{
    return condition ? trait : 0;
}

static uint32_t script_traits(const facts *f)
{
    return trait_if(ucd_is(f->script, "Latn"), EW_KIND_LATIN) |
           trait_if(extends_to(f, "Hira"), EW_KIND_HIRAGANA) |
           trait_if(extends_to(f, "Kana"), EW_KIND_KATAKANA) |
           trait_if(extends_to(f, "Hani"), EW_KIND_HAN) |
           trait_if(extends_to(f, "Latn") || extends_to(f, "Grek") || extends_to(f, "Cyrl"),
                    EW_KIND_TAKES_ACCENTS);
}

static uint32_t form_traits(const facts *f, const sequence forms[EW_FORMS])
{
    const sequence *const nfd = &forms[EW_FORM_NFD];
    const sequence *const key = &forms[EW_FORM_KEY];
    const bool hides_dot =
        f->category[0] == 'L' && key->len == 1 && is_listed(key->chars[0], "0069 006A 006C");
    return trait_if(is_mark(nfd->chars[0]), EW_KIND_MARK_FIRST) |
           trait_if(is_mark(nfd->chars[nfd->len - 1]), EW_KIND_MARK_LAST) |
           trait_if(hides_dot, EW_KIND_HIDES_DOT) |
           trait_if(!is_ascii(&forms[EW_FORM_SKELETON]), EW_KIND_UNLIKE_ASCII);
}

ew_kind kind_of(uint32_t c, const sequence forms[EW_FORMS])
{
    const facts *const f = facts_of(c);
    const uint32_t number = watched_number(f);
    uint32_t traits = number << EW_KIND_WATCHED_SHIFT;
    if (!f->is_allowed || is_listed(c, also_restricted))
        return (ew_kind){traits | EW_KIND_RESTRICTED, 0};
    for (size_t i = 0; i < EW_COUNT(lists); i++)
        traits |= trait_if(is_listed(c, lists[i].chars), lists[i].trait);
    traits |= script_traits(f) | form_traits(f, forms) |
              trait_if(c >= 0x80 && ucd_is(f->category, "Nd"), EW_KIND_DIGIT) |
              trait_if(!is_listed(c, digit_like), EW_KIND_UNLIKE_DIGIT) |
              trait_if(number && !is_listed(c, watched[number].latin_like), EW_KIND_UNLIKE_LATIN);
    return (ew_kind){traits, scripts_of(c, f)};
}

void print_home_countries(void)
{
    puts("const char ew_home_countries[][EW_COUNTRIES_SIZE] = {");
    for (size_t i = 0; i < EW_COUNT(watched); i++) {
        require(strlen(watched[i].countries) < EW_COUNTRIES_SIZE, "a script has too many homes");
        printf("\"%s\",\n", watched[i].countries);
    }
    puts("};");
}
