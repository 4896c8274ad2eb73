/* The Bidi rule (RFC 5893 section 2). */
#include "idna/validate.h"

typedef struct direction {
    uint32_t refused;
    uint32_t may_end;
    uint32_t exclusive; /* one of these may occur, but not both */
    ew_name_rule stray;
    ew_name_rule bad_end;
} direction;

static const ew_name_rule bad_start =
    EW_NAME_RULE(BIDI, "B1", "a label of a right-to-left name must start with a letter");
static const ew_name_rule mixed_digits =
    EW_NAME_RULE(BIDI, "B4", "European and Arabic digits in one right-to-left label");

static const direction right_to_left = {
    EW_BIDI_L | EW_BIDI_OTHER, EW_BIDI_R | EW_BIDI_EN | EW_BIDI_AN, EW_BIDI_EN | EW_BIDI_AN,
    EW_NAME_RULE(BIDI, "B2", "a character that cannot stand in a right-to-left label"),
    EW_NAME_RULE(BIDI, "B3", "a right-to-left label must end in a letter or digit")};

static const direction left_to_right = {
    EW_RIGHT_TO_LEFT | EW_BIDI_OTHER, EW_BIDI_L | EW_BIDI_EN, UINT32_MAX,
    EW_NAME_RULE(BIDI, "B5", "a character that cannot stand in a left-to-right label"),
    EW_NAME_RULE(BIDI, "B6", "a label of a right-to-left name must end in a letter or digit")};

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
