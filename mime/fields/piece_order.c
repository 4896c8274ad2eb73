/* Sorting parameters. qsort() may allocate or be quadratic, and a stranger picks the order. */
#include "mime/fields/piece.h"

static int compare_names(const ew_piece *a, const ew_piece *b)
{
    if (a->name_len != b->name_len)
        return a->name_len < b->name_len ? -1 : 1;
    if (memcmp(a->name, b->name, a->name_len) == 0) /* as sections mostly are */
        return 0;
    for (size_t i = 0; i < a->name_len; i++) {
        const int difference =
            ew_lower((unsigned char)a->name[i]) - ew_lower((unsigned char)b->name[i]);
        if (difference != 0)
            return difference;
    }
    return 0;
}

static bool precedes_within_name(const ew_piece *a, const ew_piece *b)
{
    if (a->form != b->form)
        return a->form < b->form;
    return a->section != b->section ? a->section < b->section : a->start < b->start;
}

/* Ranks are all 0 until names have been compared. */
static bool precedes(const ew_piece *a, const ew_piece *b)
{
    if (a->rank != b->rank)
        return a->rank < b->rank;
    const int names = a->rank == 0 ? compare_names(a, b) : 0;
    return names != 0 ? names < 0 : precedes_within_name(a, b);
}

/* Puts `moved` in the heap of `count` pieces, in the hole at `at` or below it. */
static void sift_down(ew_piece *heap, size_t count, size_t at, ew_piece moved)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && precedes(&heap[child], &heap[child + 1]);
        if (!precedes(&moved, &heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
}

static void sort(ew_piece *pieces, size_t count)
{
    size_t sorted = 1;
    while (sorted < count && precedes(&pieces[sorted - 1], &pieces[sorted]))
        sorted++;
    if (sorted >= count)
        return;
    for (size_t at = count / 2; at-- > 0;)
        sift_down(pieces, count, at, pieces[at]);
    while (--count > 0) {
        const ew_piece last = pieces[count];
        pieces[count] = pieces[0];
        sift_down(pieces, count, 0, last);
    }
}

/* The commonest case: a few pieces, with each name's together and in order. They need no moving. */
static bool rank_in_place(ew_piece *pieces, size_t count)
{
    enum { FEW = 8 };
    if (count > FEW)
        return false;
    uint32_t ranks[FEW];
    for (size_t i = 0; i < count; i++) {
        const bool goes_on = i > 0 && compare_names(&pieces[i - 1], &pieces[i]) == 0;
        if (goes_on && !precedes_within_name(&pieces[i - 1], &pieces[i]))
            return false;
        for (size_t j = 0; !goes_on && j + 1 < i; j++)
            if (compare_names(&pieces[j], &pieces[i]) == 0)
                return false;
        ranks[i] = goes_on ? ranks[i - 1] : (uint32_t)i + 1;
    }
    for (size_t i = 0; i < count; i++)
        pieces[i].rank = ranks[i];
    return true;
}

void ew_order_pieces(ew_piece *pieces, size_t count)
{
    if (rank_in_place(pieces, count))
        return;
    sort(pieces, count);
    for (size_t first = 0, end; first < count; first = end) {
        uint32_t earliest = pieces[first].start;
        for (end = first + 1; end < count && compare_names(&pieces[first], &pieces[end]) == 0;
             end++)
            earliest = pieces[end].start < earliest ? pieces[end].start : earliest;
        for (size_t i = first; i < end; i++)
            pieces[i].rank = earliest + 1;
    }
    sort(pieces, count);
}
