/* The order in which text is seen in a left-to-right paragraph (UAX #9).
 *
 * Text is read in units that keep their own order: a character with its marks, or a number. A run
 * goes from one right-to-left unit to the last that follows with no left-to-right one between, and
 * its units are reversed. With capitals for Hebrew letters:
 *
 *     written    www.AB23.CD.test
 *     seen       www.DC.23BA.test
 *
 * Overrides are obeyed, without nesting. Embeddings, isolates, mirroring and brackets are not. */
#include "idna/display/key.h"

enum { POP = 0x202C, LEFT_TO_RIGHT_OVERRIDE = 0x202D, RIGHT_TO_LEFT_OVERRIDE = 0x202E };

typedef enum direction { NEUTRAL, LEFT_TO_RIGHT, RIGHT_TO_LEFT } direction;

typedef struct reader {
    ew_str text;
    size_t at;
    ew_char next;              /* the character at `at`, */
    ew_bidi_class next_class;  /* and its class */
    ew_bidi_class last_letter; /* L, R or AL */
    direction override;
} reader;

/* The end of the text counts as a neutral character of no length. */
EW_INLINE void advance(reader *r)
{
    r->at += r->next.len;
    r->next = r->at < r->text.len ? ew_valid_char_at(r->text.data, r->at) : (ew_char){' ', 0};
    r->next_class = (ew_bidi_class)ew_behaviour_of(ew_shape_of(r->next.code_point))->bidi_class;
}

EW_INLINE void pass_character(reader *r)
{
    do
        advance(r);
    while (r->next_class == EW_CLASS_ATTACHED);
}

/* Rule W2: after an Arabic letter, European digits are Arabic ones. */
EW_INLINE ew_bidi_class class_in_number(const reader *r)
{
    return r->next_class == EW_CLASS_EN && r->last_letter == EW_CLASS_AL ? EW_CLASS_AN
                                                                         : r->next_class;
}

/* The two kinds of digit make one number, unless rule W7 turns the European ones into letters. */
EW_INLINE bool is_digit_of_number(const reader *r, ew_bidi_class first)
{
    if (r->last_letter == EW_CLASS_L)
        return r->next_class == first;
    return r->next_class == EW_CLASS_EN || r->next_class == EW_CLASS_AN;
}

/* Rule W4: one separator between two digits of a kind belongs to their number. */
static reader after_number(reader r)
{
    const ew_bidi_class first = r.next_class;
    while (is_digit_of_number(&r, first)) {
        const ew_bidi_class digit = class_in_number(&r);
        pass_character(&r);
        if (r.next_class == EW_CLASS_CS || (r.next_class == EW_CLASS_ES && digit == EW_CLASS_EN)) {
            reader beyond = r;
            pass_character(&beyond);
            if (class_in_number(&beyond) == digit)
                r = beyond;
        }
    }
    return r;
}

/* Moves past a unit, and returns the direction that it gives to the neutral ones round it. */
EW_INLINE direction read_unit(reader *r)
{
    const ew_bidi_class class = r->next_class;
    const uint32_t c = r->next.code_point;
    if (EW_UNLIKELY(ew_in_range(c, POP, RIGHT_TO_LEFT_OVERRIDE))) {
        static const direction overrides[] = {NEUTRAL, LEFT_TO_RIGHT, RIGHT_TO_LEFT};
        r->override = overrides[c - POP];
        pass_character(r);
        return NEUTRAL;
    }
    if (EW_UNLIKELY(r->override != NEUTRAL)) {
        pass_character(r);
        return r->override;
    }
    if (EW_UNLIKELY(class == EW_CLASS_EN || class == EW_CLASS_AN)) {
        *r = after_number(*r);
        /* Rule W7: European digits go with the letters before them. */
        return class == EW_CLASS_EN && r->last_letter == EW_CLASS_L ? LEFT_TO_RIGHT : RIGHT_TO_LEFT;
    }
    pass_character(r);
    if (class != EW_CLASS_L && class != EW_CLASS_R && class != EW_CLASS_AL)
        return NEUTRAL;
    r->last_letter = class;
    return class == EW_CLASS_L ? LEFT_TO_RIGHT : RIGHT_TO_LEFT;
}

/* `seen` starts as a copy of the text. `mirror` gets each unit at the opposite place, so that any
 * run is found there reversed, and can be copied back. */
static void reverse_runs(ew_str text, char *seen, char *mirror)
{
    reader r = {.text = text};
    advance(&r);
    size_t run_start = 0;
    size_t run_end = 0;
    while (r.at < text.len) {
        const size_t start = r.at;
        const direction way = read_unit(&r);
        const bool is_in_run = run_end > run_start;
        if (way == RIGHT_TO_LEFT) {
            run_start = is_in_run ? run_start : start;
            run_end = r.at;
        }
        if (way == RIGHT_TO_LEFT || is_in_run)
            for (size_t i = start; i < r.at; i++)
                mirror[text.len - r.at + (i - start)] = text.data[i];
        if (run_end > run_start && (way == LEFT_TO_RIGHT || r.at == text.len)) {
            memcpy(seen + run_start, mirror + text.len - run_end, run_end - run_start);
            run_start = run_end;
        }
    }
}

void ew_put_in_visual_order(ew_buf *out, ew_str text)
{
    char *const room = ew_room(out, 2 * text.len);
    if (!room || text.len == 0)
        return;
    memcpy(room, text.data, text.len);
    reverse_runs(text, room, room + text.len);
    out->len += text.len;
}
