#include "idna/marks.h"

#include "core/str.h"

/* A counting sort, which is stable and stays linear on a run of any length. */
static void sort_marks(ew_cell *marks, size_t count, ew_cell *spare)
{
    uint32_t starts[UINT8_MAX + 2] = {0};
    for (size_t i = 0; i < count; i++)
        starts[marks[i].combining_class + 1]++;
    for (size_t i = 1; i < EW_COUNT(starts); i++)
        starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++)
        spare[starts[marks[i].combining_class]++] = marks[i];
    memcpy(marks, spare, count * sizeof *marks);
}

void ew_order_marks(ew_cell *cells, size_t count, ew_cell *spare)
{
    for (size_t first = 0, end; first < count; first = end + 1) {
        bool in_order = true;
        for (end = first; end < count && cells[end].combining_class; end++)
            if (end > first && cells[end - 1].combining_class > cells[end].combining_class)
                in_order = false;
        if (!in_order)
            sort_marks(cells + first, end - first, spare);
    }
}
