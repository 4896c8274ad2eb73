/* The order in which text is seen in a left-to-right paragraph (UAX #9), but for mirroring and
 * the pairing of brackets.
 *
 * Text without embeddings, overrides or isolates needs no levels. A run goes from one right-to-left
 * unit to the last that follows with no left-to-right one between, and its units are reversed. With
 * capitals for Hebrew letters:
 *
 *     written    www.AB23.CD.test
 *     seen       www.DC.23BA.test
 */
#include "idna/display/units.h"

/* Rule W2: after an Arabic letter, European digits are Arabic ones. */
EW_INLINE ew_bidi_class class_in_number(const ew_unit_reader *r)
{
    return r->next_class == EW_CLASS_EN && r->last_letter == EW_CLASS_AL ? EW_CLASS_AN
                                                                         : r->next_class;
}

/* The two kinds of digit make one number, unless rule W7 turns the European ones into letters. */
EW_INLINE bool is_digit_of_number(const ew_unit_reader *r, ew_bidi_class first)
{
    if (r->last_letter == EW_CLASS_L)
        return r->next_class == first;
    return r->next_class == EW_CLASS_EN || r->next_class == EW_CLASS_AN;
}

/* Rule W4: one separator between two digits of a kind belongs to their number. */
EW_COLD ew_unit_reader ew_after_number(ew_unit_reader r)
{
    const ew_bidi_class first = r.next_class;
    while (is_digit_of_number(&r, first)) {
        const ew_bidi_class digit = class_in_number(&r);
        ew_units_pass_character(&r);
        if (r.next_class == EW_CLASS_CS || (r.next_class == EW_CLASS_ES && digit == EW_CLASS_EN)) {
            ew_unit_reader beyond = r;
            ew_units_pass_character(&beyond);
            if (class_in_number(&beyond) == digit)
                r = beyond;
        }
    }
    return r;
}

/* `seen` starts as a copy of the text. `mirror` gets each unit at the opposite place, so that any
 * run is found there reversed, and can be copied back. False if the text needs levels. */
static bool reverse_runs(ew_str text, char *seen, char *mirror)
{
    ew_unit_reader r = {.text = text};
    ew_units_advance(&r);
    size_t run_start = 0;
    size_t run_end = 0;
    while (r.at < text.len) {
        if (EW_UNLIKELY(r.next_class == EW_CLASS_NEUTRAL && ew_is_bidi_override(r.next.code_point)))
            return false;
        const size_t start = r.at;
        const ew_way way = ew_read_unit(&r);
        const bool is_in_run = run_end > run_start;
        if (way == EW_WAY_RTL) {
            run_start = is_in_run ? run_start : start;
            run_end = r.at;
        }
        if (way == EW_WAY_RTL || is_in_run)
            for (size_t i = start; i < r.at; i++)
                mirror[text.len - r.at + (i - start)] = text.data[i];
        if (run_end > run_start && (way == EW_WAY_LTR || r.at == text.len)) {
            memcpy(seen + run_start, mirror + text.len - run_end, run_end - run_start);
            run_start = run_end;
        }
    }
    return true;
}

void ew_put_in_visual_order(ew_buf *out, ew_str text)
{
    char *const room = ew_room(out, 2 * text.len);
    if (!room || text.len == 0)
        return;
    memcpy(room, text.data, text.len);
    if (reverse_runs(text, room, room + text.len))
        out->len += text.len;
    else
        ew_put_by_levels(out, text);
}
