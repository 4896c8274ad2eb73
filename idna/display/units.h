/* Reading text in the units that keep their own order when it is shown (UAX #9): a character with
 * its marks, or a number. */
#ifndef EW_IDNA_DISPLAY_UNITS_H
#define EW_IDNA_DISPLAY_UNITS_H

#include "idna/display/key.h"

typedef enum ew_way { EW_WAY_NEUTRAL, EW_WAY_LTR, EW_WAY_RTL } ew_way;

/* Zero it but for `text`, and advance once. */
typedef struct ew_unit_reader {
    ew_str text;
    size_t at;
    ew_char next;              /* the character at `at`, */
    ew_bidi_class next_class;  /* and its class */
    ew_bidi_class last_letter; /* L, R or AL */
} ew_unit_reader;

/* The end of the text counts as a neutral character of no length. */
EW_INLINE void ew_units_advance(ew_unit_reader *r)
{
    r->at += r->next.len;
    r->next = r->at < r->text.len ? ew_valid_char_at(r->text.data, r->at) : (ew_char){' ', 0};
    r->next_class = (ew_bidi_class)ew_behaviour_of(ew_shape_of(r->next.code_point))->bidi_class;
}

EW_INLINE void ew_units_pass_character(ew_unit_reader *r)
{
    do
        ew_units_advance(r);
    while (r->next_class == EW_CLASS_ATTACHED);
}

/* visual.c: moves past the number that is next. */
ew_unit_reader ew_after_number(ew_unit_reader r);

/* Moves past a unit, and returns the way that it gives to the neutral ones round it. */
EW_INLINE ew_way ew_read_unit(ew_unit_reader *r)
{
    const ew_bidi_class class = r->next_class;
    if (EW_UNLIKELY(class == EW_CLASS_EN || class == EW_CLASS_AN)) {
        *r = ew_after_number(*r);
        /* Rule W7: European digits go with the letters before them. */
        return class == EW_CLASS_EN && r->last_letter == EW_CLASS_L ? EW_WAY_LTR : EW_WAY_RTL;
    }
    ew_units_pass_character(r);
    if (class != EW_CLASS_L && class != EW_CLASS_R && class != EW_CLASS_AL)
        return EW_WAY_NEUTRAL;
    r->last_letter = class;
    return class == EW_CLASS_L ? EW_WAY_LTR : EW_WAY_RTL;
}

/* levels.c: as ew_put_in_visual_order(), for any text. It leaves out the embeddings, overrides and
 * isolates themselves. This is the plain path. */
void ew_put_by_levels(ew_buf *out, ew_str text);

#endif
