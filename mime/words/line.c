#include "mime/words/line.h"

#include "mime/scan.h"

static bool is_blank(char c)
{
    return ew_is_blank((unsigned char)c);
}

static void put(ew_line *line, const char *text, size_t len)
{
    char *const room = ew_line_room(line, len);
    if (room) {
        memcpy(room, text, len);
        ew_line_commit(line, len);
    }
}

/* The start of the last gap that begins within `room` characters, or 0. */
static size_t last_gap(const char *text, size_t len, size_t room)
{
    size_t at = room < len ? room : len - 1;
    while (at > 0 && !(is_blank(text[at]) && !is_blank(text[at - 1])))
        at--;
    return at;
}

static size_t token_end(const char *text, size_t len, size_t at)
{
    return ew_find(text, len, ew_find(text, len, at, EW_VISIBLE | EW_HIGH), EW_BLANK);
}

/* A fold goes before a whole gap, since relays strip blanks from the ends of lines, unless the
 * next line can keep to its limit only by leaving some behind. */
static size_t fold_place(const char *text, size_t len, size_t gap, size_t room)
{
    if (!is_blank(text[gap + 1]))
        return gap;
    const size_t end = token_end(text, len, gap);
    const size_t place = end - gap > EW_WANTED_LINE ? end - EW_WANTED_LINE : gap;
    return place <= room && is_blank(text[place]) ? place : gap;
}

void ew_line_put(ew_line *line, const char *text, size_t len, size_t tail)
{
    for (;;) {
        const size_t limit = line->has_word ? EW_MAX_WORD_LINE : EW_WANTED_LINE;
        const size_t used = ew_line_used(line);
        const size_t room = used < limit ? limit - used : 0;
        if (len + tail <= room || len == 0)
            break;
        size_t gap = last_gap(text, len, room);
        if (gap == 0 && line->separator && line->column > 0) {
            ew_line_fold(line);
            continue;
        }
        if (gap == 0 && (gap = token_end(text, len, 0)) == len)
            break;
        const size_t place = fold_place(text, len, gap, room);
        put(line, text, place);
        line->separator = text[place];
        ew_line_fold(line);
        text += place + 1;
        len -= place + 1;
    }
    if (len > 0)
        put(line, text, len);
}
