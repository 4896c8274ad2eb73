#include "selector/match/program.h"

static inline bool fits(const ew_needle *needle, uint32_t place, char c)
{
    const char own = needle->text.data[place];
    return own == c ||
           (needle->folds && ew_lower((unsigned char)own) == ew_lower((unsigned char)c));
}

/* How much of the needle is matched once `c` follows. */
static inline uint32_t extend(const ew_needle *needle, uint32_t matched, char c)
{
    while (!fits(needle, matched, c)) {
        if (matched == 0)
            return 0;
        matched = needle->borders[matched - 1];
    }
    return matched + 1;
}

const ew_needle *ew_needle_new(ew_query *q, ew_str text, bool folds)
{
    ew_needle *const needle = ew_allocate(q, 1, sizeof *needle + text.len * sizeof(uint32_t));
    if (!needle)
        return NULL;
    needle->text = text;
    needle->folds = folds;
    needle->borders[0] = 0;
    for (size_t i = 1; i < text.len; i++)
        needle->borders[i] = extend(needle, needle->borders[i - 1], text.data[i]);
    return needle;
}

bool ew_needle_find(const ew_needle *needle, ew_str *rest, uint32_t *matched)
{
    const char *const end = rest->data + rest->len;
    const char *at = rest->data;
    uint32_t count = *matched;
    while (at < end && count < needle->text.len) {
        if (count == 0 && !needle->folds &&
            !(at = memchr(at, needle->text.data[0], (size_t)(end - at))))
            at = end;
        else
            count = extend(needle, count, *at++);
    }
    const bool is_found = count == needle->text.len;
    *matched = is_found ? needle->borders[count - 1] : count;
    *rest = (ew_str){at, (size_t)(end - at)};
    return is_found;
}
