/* The tables have the finished key of each character standing alone. The fast path joins those, and
 * leaves the text to the plain path if two neighbours could affect each other. */
#include "idna/display/key.h"

#include "idna/marks.h"

enum { CELLS_ON_STACK = 512 };

/* Unicode section 3.12. */
EW_INLINE size_t split_syllable(uint32_t c, uint32_t jamo[EW_MAX_PARTS])
{
    const uint32_t index = c - EW_SYLLABLE;
    jamo[0] = EW_LEADING_JAMO + index / (EW_VOWEL_JAMOS * EW_TRAILING_JAMOS);
    jamo[1] = EW_VOWEL_JAMO + index / EW_TRAILING_JAMOS % EW_VOWEL_JAMOS;
    jamo[2] = EW_TRAILING_JAMO + index % EW_TRAILING_JAMOS;
    return jamo[2] == EW_TRAILING_JAMO ? 2 : 3;
}

size_t ew_decompose(uint32_t c, uint32_t parts[EW_MAX_PARTS])
{
    const ew_shape *const shape = ew_shape_of(c);
    if (ew_behaviour_of(shape)->start & EW_EDGE_SYLLABLE)
        return split_syllable(c, parts);
    const ew_str nfd = ew_form_of(shape, EW_FORM_NFD, EW_STR(""));
    size_t count = 0;
    for (size_t at = 0; at < nfd.len; count++) {
        const ew_char part = ew_valid_char_at(nfd.data, at);
        parts[count] = part.code_point;
        at += part.len;
    }
    if (count == 0)
        parts[count++] = c;
    return count;
}

/* The plain path. */

static void put_cell(ew_buf *cells, uint32_t c)
{
    const ew_cell cell = {.code_point = c,
                          .combining_class = ew_behaviour_of(ew_shape_of(c))->combining_class};
    ew_put(cells, &cell, sizeof cell);
}

static void order_marks(ew_buf *cells)
{
    ew_cell *const spare = (void *)ew_room(cells, cells->len);
    if (spare)
        ew_order_marks(EW_ITEMS(cells, ew_cell), EW_ITEM_COUNT(cells, ew_cell), spare);
}

static void put_nfd(ew_buf *cells, ew_str text)
{
    for (size_t at = 0; at < text.len;) {
        const ew_char c = ew_valid_char_at(text.data, at);
        uint32_t parts[EW_MAX_PARTS];
        const size_t count = ew_decompose(c.code_point, parts);
        for (size_t i = 0; i < count; i++)
            put_cell(cells, parts[i]);
        at += c.len;
    }
    order_marks(cells);
}

static void put_prototypes(ew_buf *cells, const ew_buf *nfd, ew_form form)
{
    bool drops_marks = false;
    for (size_t i = 0; i < EW_ITEM_COUNT(nfd, ew_cell); i++) {
        const uint32_t c = EW_ITEMS(nfd, ew_cell)[i].code_point;
        const ew_shape *const shape = ew_shape_of(c);
        const ew_str prototype = ew_form_of(shape, form, EW_STR(""));
        const bool is_its_own = shape->forms[form] == 0;
        const bool is_ignorable = !is_its_own && prototype.len == 0;
        if (is_ignorable || (drops_marks && ew_is_mark(shape)))
            continue;
        drops_marks = form == EW_FORM_KEY && ew_behaviour_of(shape)->end & EW_EDGE_ACCENT;
        if (is_its_own)
            put_cell(cells, c);
        for (size_t at = 0; at < prototype.len;) {
            const ew_char part = ew_valid_char_at(prototype.data, at);
            put_cell(cells, part.code_point);
            at += part.len;
        }
    }
    order_marks(cells);
}

void ew_put_key_plain(ew_buf *out, ew_str seen, ew_form form)
{
    EW_SCRATCH(nfd, ew_cell, CELLS_ON_STACK);
    EW_SCRATCH(cells, ew_cell, CELLS_ON_STACK);
    put_nfd(&nfd, seen);
    put_prototypes(&cells, &nfd, form);
    for (size_t i = 0; i < EW_ITEM_COUNT(&cells, ew_cell); i++)
        ew_put_code_point(out, EW_ITEMS(&cells, ew_cell)[i].code_point);
    ew_scratch_free(&nfd, out);
    ew_scratch_free(&cells, out);
}

/* The fast path. */

/* Copying a constant count spares memcpy()'s branches on the length. */
EW_INLINE char *write_form(char *to, ew_str form)
{
    memcpy(to, form.data, EW_SHORT_FORM);
    return to + form.len;
}

EW_NOINLINE static char *write_syllable(char *to, uint32_t c, ew_form form)
{
    uint32_t jamo[EW_MAX_PARTS];
    const size_t count = split_syllable(c, jamo);
    for (size_t i = 0; i < count; i++) {
        const ew_shape *const shape = ew_shape_of(jamo[i]);
        to = shape->forms[form] ? write_form(to, ew_form_of(shape, form, EW_STR("")))
                                : ew_utf8_write(to, jamo[i]);
    }
    return to;
}

/* Writes the keys of the run of simple ASCII characters at `*at`, and moves past it. */
EW_INLINE char *write_ascii_run(char *to, ew_str text, size_t *at)
{
    for (; *at < text.len; ++*at) {
        const unsigned char c = (unsigned char)text.data[*at];
        if (c >= 0x80 || ew_ascii_keys[c].len == 0)
            break;
        const size_t len = ew_ascii_keys[c].len;
        memcpy(to, ew_ascii_keys[c].text, sizeof ew_ascii_keys[c].text);
        to += len;
    }
    return to;
}

/* As ew_join_forms(), but it stops at a character whose `start` has any of the `unwanted` edges. */
static bool join_forms(ew_buf *out, ew_str text, ew_form form, unsigned unwanted)
{
    enum { PIECE = 64 }; /* bytes for which room is made at once */
    const size_t mark = out->len;
    unsigned end = 0;
    for (size_t at = 0; at < text.len;) {
        const ew_str piece = {text.data, EW_MIN(at + PIECE, text.len)};
        char *to = ew_room(out, (PIECE + EW_UTF8_MAX) * EW_SHORT_FORM);
        if (!to)
            break;
        while (at < piece.len) {
            const ew_char c = ew_valid_char_at(text.data, at);
            if (c.len == 1 && ew_ascii_keys[c.code_point].len > 0) {
                to = write_ascii_run(to, piece, &at);
                end = EW_EDGE_ACCENT;
                continue;
            }
            const ew_shape *const shape = ew_shape_of(c.code_point);
            const unsigned edge =
                ew_behaviour_of(shape)->start & (end | unwanted | EW_EDGE_SYLLABLE);
            if (EW_LIKELY(!edge)) {
                to = write_form(to, ew_form_of(shape, form, (ew_str){text.data + at, c.len}));
            } else if (edge == EW_EDGE_SYLLABLE) {
                to = write_syllable(to, c.code_point, form);
            } else {
                out->len = mark;
                return false;
            }
            end = ew_behaviour_of(shape)->end;
            at += c.len;
        }
        ew_commit(out, to);
    }
    return true;
}

bool ew_join_forms(ew_buf *out, ew_str text, ew_form form)
{
    return join_forms(out, text, form, EW_EDGE_IRREGULAR | EW_EDGE_RIGHT_TO_LEFT);
}

EW_NOINLINE static void put_reordered(ew_buf *out, ew_str text, ew_form form)
{
    EW_SCRATCH(visual, char, EW_NAME_TEXT);
    ew_put_in_visual_order(&visual, text);
    const ew_str seen = ew_padded_text(&visual);
    if (!join_forms(out, seen, form, EW_EDGE_IRREGULAR))
        ew_put_key_plain(out, seen, form);
    ew_scratch_free(&visual, out);
}

void ew_put_key(ew_buf *out, ew_str text, ew_form form)
{
    if (EW_UNLIKELY(!ew_join_forms(out, text, form)))
        put_reordered(out, text, form);
}
