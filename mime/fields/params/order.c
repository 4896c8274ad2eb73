/* Sorting parameters. qsort() may allocate or be quadratic, and a stranger picks the order. */
#include "mime/fields/params/params.h"

static int compare_names(const ew_raw_param *a, const ew_raw_param *b)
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

static bool precedes_within_name(const ew_raw_param *a, const ew_raw_param *b)
{
    if (a->form != b->form)
        return a->form < b->form;
    return a->section != b->section ? a->section < b->section : a->start < b->start;
}

/* Ranks are all 0 until names have been compared. */
static bool precedes(const ew_raw_param *a, const ew_raw_param *b)
{
    if (a->rank != b->rank)
        return a->rank < b->rank;
    const int names = a->rank == 0 ? compare_names(a, b) : 0;
    return names != 0 ? names < 0 : precedes_within_name(a, b);
}

/* Puts `moved` in the heap of `count` raw parameters, in the hole at `at` or below it. */
static void sift_down(ew_raw_param *heap, size_t count, size_t at, ew_raw_param moved)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && precedes(&heap[child], &heap[child + 1]))
            child++;
        if (!precedes(&moved, &heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
}

static void sort(ew_raw_param *raws, size_t count)
{
    size_t sorted = 1;
    while (sorted < count && precedes(&raws[sorted - 1], &raws[sorted]))
        sorted++;
    if (sorted >= count)
        return;
    for (size_t at = count / 2; at-- > 0;)
        sift_down(raws, count, at, raws[at]);
    while (--count > 0) {
        const ew_raw_param last = raws[count];
        raws[count] = raws[0];
        sift_down(raws, count, 0, last);
    }
}

/* The commonest case: a few raw parameters, with each name's together and in order. They need no
 * moving. */
static bool rank_in_place(ew_raw_param *raws, size_t count)
{
    enum { FEW = 8 };
    if (count > FEW)
        return false;
    uint32_t ranks[FEW];
    for (size_t i = 0; i < count; i++) {
        const bool goes_on = i > 0 && compare_names(&raws[i - 1], &raws[i]) == 0;
        if (goes_on && !precedes_within_name(&raws[i - 1], &raws[i]))
            return false;
        for (size_t j = 0; !goes_on && j + 1 < i; j++)
            if (compare_names(&raws[j], &raws[i]) == 0)
                return false;
        ranks[i] = goes_on ? ranks[i - 1] : (uint32_t)i + 1;
    }
    for (size_t i = 0; i < count; i++)
        raws[i].rank = ranks[i];
    return true;
}

void ew_order_raw_params(ew_raw_param *raws, size_t count)
{
    if (rank_in_place(raws, count))
        return;
    sort(raws, count);
    for (size_t first = 0, end; first < count; first = end) {
        uint32_t earliest = raws[first].start;
        for (end = first + 1; end < count && compare_names(&raws[first], &raws[end]) == 0; end++)
            earliest = EW_MIN(earliest, raws[end].start);
        for (size_t i = first; i < end; i++)
            raws[i].rank = earliest + 1;
    }
    sort(raws, count);
}
