#include "idna/process.h"

/* Hangul syllables compose by arithmetic (Unicode section 3.12). */
enum {
    SYLLABLE = 0xAC00,
    LEADING = 0x1100,
    VOWEL = 0x1161,
    TRAILING = 0x11A7, /* stands for none, and is not itself a trailing jamo */
    LEADINGS = 19,
    VOWELS = 21,
    TRAILINGS = 28,
    SYLLABLES = LEADINGS * VOWELS * TRAILINGS
};

/* The primary composite of two code points, or 0. */
static uint32_t composite_of(uint32_t first, uint32_t second)
{
    if (second - VOWEL < VOWELS && first - LEADING < LEADINGS)
        return SYLLABLE + ((first - LEADING) * VOWELS + second - VOWEL) * TRAILINGS;
    if (second - (TRAILING + 1) < TRAILINGS - 1 && first - SYLLABLE < SYLLABLES)
        return (first - SYLLABLE) % TRAILINGS == 0 ? first + second - TRAILING : 0;
    const uint64_t pair = ew_pair(first, second);
    for (const uint16_t *slot = &ew_idna_compositions[ew_composition_slot(pair)]; *slot; slot++) {
        const uint64_t entry = ew_idna_decompositions[*slot];
        if (entry % (UINT64_C(1) << 2 * EW_PART_BITS) == pair)
            return (uint32_t)(entry >> 2 * EW_PART_BITS);
    }
    return 0;
}

/* The entry of a code point that is EW_DECOMPOSES. */
static uint64_t decomposition_of(uint32_t c)
{
    const uint64_t *first = ew_idna_decompositions;
    for (size_t count = ew_idna_decomposition_count; count > 1; count -= count / 2)
        if (first[count / 2] >> 2 * EW_PART_BITS <= c)
            first += count / 2;
    return *first;
}

/* Hangul syllables stay whole: they would only be put together again. */
/* NOLINTNEXTLINE(misc-no-recursion): decompositions nest three deep */
static void put_decomposed(ew_buf *cells, uint32_t c, uint16_t origin)
{
    const ew_record *const record = ew_record_of(c);
    if (record->traits & EW_DECOMPOSES) {
        const uint64_t entry = decomposition_of(c);
        const uint32_t part = (1U << EW_PART_BITS) - 1;
        put_decomposed(cells, (uint32_t)(entry >> EW_PART_BITS) & part, origin);
        if (entry & part)
            put_decomposed(cells, (uint32_t)entry & part, origin);
    } else {
        ew_put(cells, &(ew_cell){c, origin, (uint8_t)record->combining_class}, sizeof(ew_cell));
    }
}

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

static void reorder(ew_cell *cells, size_t count, ew_cell *spare)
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

/* The Canonical Composition Algorithm (Unicode section 3.11). Returns the count of cells. */
static size_t compose(const ew_cell *from, size_t count, ew_cell *to)
{
    size_t len = 0;
    ew_cell *starter = NULL;
    for (const ew_cell *cell = from; cell < from + count; cell++) {
        const bool reaches = starter && (starter == &to[len - 1] ||
                                         to[len - 1].combining_class < cell->combining_class);
        const uint32_t composite =
            reaches ? composite_of(starter->code_point, cell->code_point) : 0;
        if (composite) {
            starter->code_point = composite;
        } else {
            if (cell->combining_class == 0)
                starter = &to[len];
            to[len++] = *cell;
        }
    }
    return len;
}

void ew_nfc(ew_buf *cells)
{
    EW_SCRATCH(parts, ew_cell, EW_CELLS_ON_STACK);
    const ew_cell *const input = EW_ITEMS(cells, ew_cell);
    for (size_t i = 0; i < EW_ITEM_COUNT(cells, ew_cell); i++)
        put_decomposed(&parts, input[i].code_point, input[i].origin);
    const size_t count = EW_ITEM_COUNT(&parts, ew_cell);
    ew_cell *const output = ew_scratch_room(cells, count, sizeof *output);
    if (output) {
        reorder(EW_ITEMS(&parts, ew_cell), count, output);
        cells->len = compose(EW_ITEMS(&parts, ew_cell), count, output) * sizeof *output;
    }
    ew_scratch_free(&parts, cells);
}

uint32_t ew_nfc_step(uint32_t last, uint32_t next)
{
    const ew_record *const before = ew_record_of(last);
    const ew_record *const after = ew_record_of(next);
    const bool is_mark = after->combining_class != 0;
    if (!(after->traits & EW_COMPOSES))
        return is_mark && before->combining_class > after->combining_class ? EW_NFC_UNKNOWN
                                                                           : EW_NFC_APPEND;
    if (after->traits & EW_DECOMPOSES)
        return EW_NFC_UNKNOWN;
    const uint32_t composite = composite_of(last, next);
    if (composite) /* since Unicode 16, it may in turn compose with what stands before it */
        return ew_traits_of(composite) & EW_COMPOSES ? EW_NFC_UNKNOWN : composite;
    /* A mark may reach a starter past other marks, even past those inside `last`. */
    return is_mark && before->traits & (EW_NON_STARTER | EW_DECOMPOSES) ? EW_NFC_UNKNOWN
                                                                        : EW_NFC_APPEND;
}
