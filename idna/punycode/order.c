#include "idna/punycode/punycode.h"

/* A character is inserted after all those on its left that are no greater. */
static void merge(const ew_insertion *from, size_t middle, size_t end, ew_insertion *to)
{
    for (size_t left = 0, right = middle; left < middle || right < end; to++) {
        if (right == end || (left < middle && from[left].code_point <= from[right].code_point)) {
            *to = from[left++];
        } else {
            *to = from[right++];
            to->index += (uint32_t)left;
        }
    }
}

const ew_insertion *ew_sort_insertions(ew_insertion *items, size_t count, ew_insertion *spare)
{
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t at = 0; at < count; at += 2 * run) {
            const size_t rest = count - at;
            merge(items + at, EW_MIN(rest, run), EW_MIN(rest, 2 * run), spare + at);
        }
        ew_insertion *const merged = spare;
        spare = items;
        items = merged;
    }
    return items;
}

/* Takes the free place that has `index` free ones before it. `tree` is a Fenwick tree: item i
 * counts those that are free among the last places up to i, as many as the lowest bit of i + 1. */
static size_t take_place(uint32_t *tree, size_t len, uint32_t index)
{
    size_t place = 0;
    for (size_t step = (size_t)1 << ew_last_bit(len); step > 0; step /= 2) {
        if (place + step > len)
            continue;
        uint32_t *const vacant = &tree[place + step - 1];
        if (index < *vacant) {
            --*vacant;
        } else {
            index -= *vacant;
            place += step;
        }
    }
    return place;
}

/* The last insertion's index is its final place; each earlier one counts the places still free. */
void ew_apply_insertions(ew_str basics, const ew_insertion *insertions, size_t count,
                         uint32_t *text, uint32_t *spare)
{
    const size_t len = basics.len + count;
    for (uint32_t i = 0; i < len; i++) {
        spare[i] = (i + 1) & ~i; /* the lowest bit of i + 1, since every place is free */
        text[i] = 0;
    }
    for (size_t i = count; i-- > 0;)
        text[take_place(spare, len, insertions[i].index)] = insertions[i].code_point;
    for (size_t i = 0, next = 0; i < len; i++)
        if (text[i] == 0)
            text[i] = (unsigned char)basics.data[next++];
}
