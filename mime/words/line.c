#include "mime/words/line.h"

/* The start of the last gap that begins within `room` characters, or 0. */
static size_t last_gap(const char *text, size_t len, size_t room)
{
    size_t at = room < len ? room : len - 1;
    while (at > 0 &&
           (!ew_char_is(text[at], EW_CHAR_BLANK) || ew_char_is(text[at - 1], EW_CHAR_BLANK)))
        at--;
    return at;
}

static size_t token_end(const char *text, size_t len, size_t at)
{
    return ew_find_class(text, ew_find_class(text, at, len, EW_CHAR_VISIBLE | EW_CHAR_NON_ASCII),
                         len, EW_CHAR_BLANK);
}

/* A fold goes before a whole gap, since relays strip blanks from the ends of lines, unless the
 * next line can keep to its limit only by leaving some behind. */
static size_t fold_place(const char *text, size_t len, size_t gap, size_t room)
{
    if (!ew_char_is(text[gap + 1], EW_CHAR_BLANK))
        return gap;
    const size_t end = token_end(text, len, gap);
    const size_t place = end - gap > EW_WANTED_LINE ? end - EW_WANTED_LINE : gap;
    return place <= room && ew_char_is(text[place], EW_CHAR_BLANK) ? place : gap;
}

void ew_line_put(ew_line *line, const char *text, size_t len, size_t room_after)
{
    for (;;) {
        const size_t limit = ew_line_limit(line);
        const size_t used = ew_line_used(line);
        const size_t room = used < limit ? limit - used : 0;
        if (len + room_after <= room || len == 0)
            break;
        size_t gap = last_gap(text, len, room);
        if (gap == 0 && line->separator && line->column > 0) {
            ew_line_fold(line);
            continue;
        }
        if (gap == 0) /* the first token does not fit, so it overruns the line */
            gap = token_end(text, len, 0);
        if (gap == len)
            break;
        const size_t place = fold_place(text, len, gap, room);
        ew_line_append(line, text, place);
        line->separator = text[place];
        ew_line_fold(line);
        text += place + 1;
        len -= place + 1;
    }
    if (len > 0)
        ew_line_append(line, text, len);
}
