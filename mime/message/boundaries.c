/* Any open boundary ends the parts inside it, so each line that starts with "--" is looked up among
 * them all. They are kept sorted. A line then costs a few comparisons, however deep the nesting and
 * however much the boundaries have in common. Equal ones go from the outermost to the innermost. */
#include "mime/message/boundaries.h"

#include "core/scan.h"
#include "mime/fields/lines.h"

enum { HYPHENS = 2 };

static int compare(const ew_boundaries *set, const ew_boundary *open, ew_str boundary)
{
    if (open->len != boundary.len)
        return open->len < boundary.len ? -1 : 1;
    return memcmp(set->text->data + open->start, boundary.data, boundary.len);
}

/* The innermost open boundary that equals `boundary`, or NULL. `place` is where a new one goes. */
static const ew_boundary *look_up(const ew_boundaries *set, ew_str boundary, size_t *place)
{
    const ew_boundary *found = NULL;
    size_t low = 0;
    for (size_t high = set->count; low < high;) {
        const size_t middle = (low + high) / 2;
        const int order = compare(set, &set->open[middle], boundary);
        if (order == 0)
            found = &set->open[middle];
        if (order <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return found && found->depth >= set->min_depth ? found : NULL;
}

bool ew_boundaries_open(ew_boundaries *set, ew_str boundary, size_t depth)
{
    const size_t start = set->text->len;
    ew_put_str(set->text, boundary);
    if (set->text->failed)
        return true;
    size_t place;
    const bool is_new = !look_up(set, boundary, &place);
    memmove(&set->open[place + 1], &set->open[place], (set->count - place) * sizeof *set->open);
    set->open[place] = (ew_boundary){start, (uint32_t)boundary.len, (uint32_t)depth};
    set->count++;
    return is_new;
}

void ew_boundaries_close(ew_boundaries *set, size_t depth)
{
    for (size_t i = 0; i < set->count; i++) {
        if (set->open[i].depth == depth) {
            set->count--;
            memmove(&set->open[i], &set->open[i + 1], (set->count - i) * sizeof *set->open);
            return;
        }
    }
}

/* The line break before a line that has one. */
static size_t break_before(ew_str text, size_t line)
{
    return line >= 2 && text.data[line - 2] == '\r' ? line - 2 : line - 1;
}

bool ew_read_delimiter(const ew_boundaries *set, ew_str text, size_t line, ew_delimiter *found)
{
    if (set->count == 0 || !ew_str_has_at(text, line, "--"))
        return false;
    const size_t start = line + HYPHENS;
    const size_t end = ew_next_line(text, start);
    const ew_str rest = ew_slice(text, start, ew_trim_end(text.data, start, end));
    size_t place;
    const ew_boundary *const opening = look_up(set, rest, &place);
    const ew_boundary *closing = NULL;
    if (rest.len > HYPHENS && ew_str_has_at(rest, rest.len - HYPHENS, "--"))
        closing = look_up(set, ew_slice(rest, 0, rest.len - HYPHENS), &place);
    if (!opening && !closing)
        return false;
    /* "--b--" can close "b" and also open a part of "b--". The innermost counts. */
    const bool is_closing = closing && (!opening || closing->depth > opening->depth);
    *found = (ew_delimiter){.start = break_before(text, line),
                            .line = line,
                            .end = end,
                            .depth = is_closing ? closing->depth : opening->depth,
                            .is_closing = is_closing};
    return true;
}

bool ew_find_delimiter(const ew_boundaries *set, ew_str text, size_t line, ew_delimiter *found)
{
    if (set->count == 0)
        return false;
    while (!ew_read_delimiter(set, text, line, found)) {
        const size_t feed = ew_find_line(text, line, EW_STR("--"));
        if (feed == text.len)
            return false;
        line = feed + 1;
    }
    return true;
}
