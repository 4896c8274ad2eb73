/* The validity criteria of UTS #46 section 4.1, with the Bidi rule and the contextual rules. */
#include "idna/validate.h"

static const ew_rule inner_hyphens =
    EW_NAME_RULE(EW_IDNA_DEFECT_HYPHEN, "V2", "hyphens in third and fourth place");
static const ew_rule leading_hyphen = EW_NAME_RULE(EW_IDNA_DEFECT_HYPHEN, "V3", "leading hyphen");
static const ew_rule trailing_hyphen = EW_NAME_RULE(EW_IDNA_DEFECT_HYPHEN, "V3", "trailing hyphen");
static const ew_rule second_prefix =
    EW_NAME_RULE(EW_IDNA_DEFECT_PUNYCODE, "V4", "Punycode decodes to another xn-- label");
static const ew_rule leading_mark =
    EW_NAME_RULE(EW_IDNA_DEFECT_LEADING_MARK, "V6", "leading combining mark");
static const ew_rule disallowed =
    EW_NAME_RULE(EW_IDNA_DEFECT_DISALLOWED, "V7", "disallowed character");
static const ew_rule unmapped = EW_NAME_RULE(EW_IDNA_DEFECT_DISALLOWED, "V7",
                                             "a capital or other variant that is not mapped here");
static const ew_rule not_idna2008 = EW_NAME_RULE(EW_IDNA_DEFECT_DISALLOWED, "not-idna2008",
                                                 "a character that IDNA2008 does not allow");
static const ew_rule not_std3 = EW_NAME_RULE(
    EW_IDNA_DEFECT_FORBIDDEN, "U1", "a character that STD 3 does not allow in a host name");
static const ew_rule forbidden =
    EW_NAME_RULE(EW_IDNA_DEFECT_FORBIDDEN, "forbidden-code-point", "forbidden character");

static const ew_rule *rule_against(uint32_t traits)
{
    if (traits & EW_NOT_VALID)
        return traits & EW_DISALLOWED ? &disallowed : &unmapped;
    if (traits & (EW_FORBIDDEN | EW_PUNCTUATION))
        return &forbidden;
    return traits & EW_NOT_STD3 ? &not_std3 : &not_idna2008;
}

void ew_check_characters(ew_label label, uint32_t rules, ew_verdict *verdict)
{
    const uint32_t unwanted = rules & EW_IDNA_FORBID_PUNCTUATION ? EW_PUNCTUATION : EW_FORBIDDEN;
    const uint32_t refused =
        label.traits & (EW_NOT_VALID | (rules & EW_IDNA_USE_STD3_RULES ? EW_NOT_STD3 : 0U) |
                        (rules & EW_IDNA_CHECK_FORBIDDEN ? unwanted : 0U) |
                        (rules & EW_IDNA_REGISTRATION ? EW_NOT_IDNA2008 : 0U));
    for (size_t i = 0; refused && i < label.len; i++) {
        const uint32_t traits = ew_traits_of(label.chars[i]) & refused;
        if (traits)
            ew_breach(verdict, rule_against(traits), i);
    }
}

static void check_hyphens(ew_label label, ew_verdict *verdict)
{
    if (label.chars[0] == '-')
        ew_breach(verdict, &leading_hyphen, 0);
    if (label.len >= 4 && label.chars[2] == '-' && label.chars[3] == '-')
        ew_breach(verdict, &inner_hyphens, 2);
    if (label.chars[label.len - 1] == '-')
        ew_breach(verdict, &trailing_hyphen, label.len - 1);
}

void ew_validate(ew_label label, uint32_t rules, ew_verdict *verdict)
{
    ew_check_characters(label, rules, verdict);
    if (rules & EW_IDNA_CHECK_HYPHENS)
        check_hyphens(label, verdict);
    else if (ew_has_ace_prefix(label))
        ew_breach(verdict, &second_prefix, EW_WHOLE_LABEL);
    if (ew_traits_of(label.chars[0]) & EW_MARK)
        ew_breach(verdict, &leading_mark, 0);
    if (label.traits & EW_CONTEXT_J && rules & EW_IDNA_CHECK_JOINERS)
        ew_check_context_j(label, verdict);
    if (label.traits & EW_CONTEXT_O && rules & EW_IDNA_REGISTRATION)
        ew_check_context_o(label, verdict);
}

/* The Bidi rule (RFC 5893 section 2). */

typedef struct direction {
    uint32_t refused;
    uint32_t may_end;
    uint32_t exclusive; /* one of these may occur, but not both */
    ew_rule stray;
    ew_rule bad_end;
} direction;

static const ew_rule bad_start = EW_NAME_RULE(
    EW_IDNA_DEFECT_BIDI, "B1", "a label of a right-to-left name must start with a letter");
static const ew_rule mixed_digits = EW_NAME_RULE(
    EW_IDNA_DEFECT_BIDI, "B4", "European and Arabic digits in one right-to-left label");

static const direction right_to_left = {
    EW_BIDI_L | EW_BIDI_OTHER, EW_BIDI_R | EW_BIDI_EN | EW_BIDI_AN, EW_BIDI_EN | EW_BIDI_AN,
    EW_NAME_RULE(EW_IDNA_DEFECT_BIDI, "B2",
                 "a character that cannot stand in a right-to-left label"),
    EW_NAME_RULE(EW_IDNA_DEFECT_BIDI, "B3", "a right-to-left label must end in a letter or digit")};

static const direction left_to_right = {
    EW_RIGHT_TO_LEFT | EW_BIDI_OTHER, EW_BIDI_L | EW_BIDI_EN, UINT32_MAX,
    EW_NAME_RULE(EW_IDNA_DEFECT_BIDI, "B5",
                 "a character that cannot stand in a left-to-right label"),
    EW_NAME_RULE(EW_IDNA_DEFECT_BIDI, "B6",
                 "a label of a right-to-left name must end in a letter or digit")};

/* A wildcard or a service label is no part of a host name. */
static bool is_service(ew_label label)
{
    return label.chars[0] == '_' ? ew_is_ascii_label(label)
                                 : label.chars[0] == '*' && label.len == 1;
}

void ew_check_bidi(ew_label label, uint32_t rules, ew_verdict *verdict)
{
    const uint32_t first = ew_traits_of(label.chars[0]);
    if (!(first & (EW_BIDI_L | EW_BIDI_R))) {
        if (!(rules & EW_IDNA_EXEMPT_SERVICES && is_service(label)))
            ew_breach(verdict, &bad_start, 0);
        return;
    }
    const direction *const way = first & EW_BIDI_R ? &right_to_left : &left_to_right;
    uint32_t seen = 0;
    for (size_t i = 1; i < label.len; i++) {
        seen |= ew_traits_of(label.chars[i]);
        if (seen & way->refused || (seen & way->exclusive) == way->exclusive) {
            ew_breach(verdict, seen & way->refused ? &way->stray : &mixed_digits, i);
            return;
        }
    }
    size_t last = label.len - 1;
    while (ew_traits_of(label.chars[last]) & EW_BIDI_NSM)
        last--;
    if (!(ew_traits_of(label.chars[last]) & way->may_end))
        ew_breach(verdict, &way->bad_end, last);
}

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

/* RFC 5892 appendix A: characters that are valid only in the right company. */
static const ew_rule stray_non_joiner =
    EW_NAME_RULE(EW_IDNA_DEFECT_CONTEXT, "C1",
                 "a non-joiner neither after a virama nor between joining letters");
static const ew_rule stray_joiner =
    EW_NAME_RULE(EW_IDNA_DEFECT_CONTEXT, "C2", "a joiner that does not follow a virama");
static const ew_rule out_of_context = EW_NAME_RULE(
    EW_IDNA_DEFECT_CONTEXT, "context-o", "a character that is not allowed beside its neighbours");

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
    case MIDDLE_DOT: return char_at(label, at - 1) == 'l' && char_at(label, at + 1) == 'l';
    case KERAIA: return traits_at(label, at + 1) & EW_GREEK;
    case GERESH:
    case GERSHAYIM: return traits_at(label, at - 1) & EW_HEBREW;
    case KATAKANA_MIDDLE_DOT: return label.traits & EW_JAPANESE;
    default: return true;
    }
}

void ew_check_context_o(ew_label label, ew_verdict *verdict)
{
    bool has_arabic_digit = false;
    bool has_extended_digit = false;
    for (size_t i = 0; i < label.len; i++) {
        has_arabic_digit |= ew_in_range(label.chars[i], ARABIC_ZERO, ARABIC_ZERO + 9);
        has_extended_digit |=
            ew_in_range(label.chars[i], EXTENDED_ARABIC_ZERO, EXTENDED_ARABIC_ZERO + 9);
        if (!suits_neighbours(label, i) || (has_arabic_digit && has_extended_digit))
            ew_breach(verdict, &out_of_context, i);
    }
}
