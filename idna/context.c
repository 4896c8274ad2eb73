#include "idna/context.h"

enum {
    VIRAMA_CLASS = 9,
    NON_JOINER = 0x200C,
    JOINER = 0x200D,
    MIDDLE_DOT = 0xB7,
    KERAIA = 0x375,
    GERESH = 0x5F3,
    GERSHAYIM = 0x5F4,
    KATAKANA_MIDDLE_DOT = 0x30FB,
    ARABIC_ZERO = 0x660,
    EXTENDED_ARABIC_ZERO = 0x6F0
};

static const ew_name_rule stray_non_joiner =
    EW_NAME_RULE(CONTEXT, "C1", "a non-joiner neither after a virama nor between joining letters");
static const ew_name_rule stray_joiner =
    EW_NAME_RULE(CONTEXT, "C2", "a joiner that does not follow a virama");
static const ew_name_rule out_of_context =
    EW_NAME_RULE(CONTEXT, "context-o", "a character that is not allowed beside its neighbours");

/* NUL beyond either end: a place before the first wraps around to one past the last. */
static uint32_t char_at(ew_label label, size_t at)
{
    return at < label.len ? label.chars[at] : 0;
}

static uint32_t traits_at(ew_label label, size_t at)
{
    return ew_traits_of(char_at(label, at));
}

/* A non-joiner is not transparent, so no search passes the next one. */
static bool parts_joining_letters(ew_label label, size_t at)
{
    size_t before = at - 1;
    size_t after = at + 1;
    while (traits_at(label, before) & EW_TRANSPARENT)
        before--;
    while (traits_at(label, after) & EW_TRANSPARENT)
        after++;
    return traits_at(label, before) & EW_JOINS_NEXT && traits_at(label, after) & EW_JOINS_PREVIOUS;
}

void ew_check_context_j(ew_label label, ew_verdict *verdict)
{
    for (size_t i = 0; i < label.len; i++) {
        const uint32_t c = label.chars[i];
        if ((c != JOINER && c != NON_JOINER) ||
            ew_record_of(char_at(label, i - 1))->combining_class == VIRAMA_CLASS)
            continue;
        if (c == JOINER)
            ew_breach(verdict, &stray_joiner, i);
        else if (!parts_joining_letters(label, i))
            ew_breach(verdict, &stray_non_joiner, i);
    }
}

static bool suits_neighbours(ew_label label, size_t at)
{
    switch (label.chars[at]) {
    case MIDDLE_DOT:
        return char_at(label, at - 1) == 'l' && char_at(label, at + 1) == 'l';
    case KERAIA:
        return traits_at(label, at + 1) & EW_GREEK;
    case GERESH:
    case GERSHAYIM:
        return traits_at(label, at - 1) & EW_HEBREW;
    case KATAKANA_MIDDLE_DOT:
        return label.traits & EW_JAPANESE;
    default:
        return true;
    }
}

void ew_check_context_o(ew_label label, ew_verdict *verdict)
{
    bool has_arabic_digit = false;
    bool has_extended_digit = false;
    for (size_t i = 0; i < label.len; i++) {
        has_arabic_digit |= label.chars[i] - ARABIC_ZERO < 10;
        has_extended_digit |= label.chars[i] - EXTENDED_ARABIC_ZERO < 10;
        if (!suits_neighbours(label, i) || (has_arabic_digit && has_extended_digit))
            ew_breach(verdict, &out_of_context, i);
    }
}
