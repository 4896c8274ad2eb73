#include "idna/process.h"

/* The primary composite of two code points, or 0. */
static uint32_t composite_of(uint32_t first, uint32_t second)
{
    if (second - EW_VOWEL_JAMO < EW_VOWEL_JAMOS && first - EW_LEADING_JAMO < EW_LEADING_JAMOS)
        return EW_SYLLABLE + ((first - EW_LEADING_JAMO) * EW_VOWEL_JAMOS + second - EW_VOWEL_JAMO) *
                                 EW_TRAILING_JAMOS;
    if (second - (EW_TRAILING_JAMO + 1) < EW_TRAILING_JAMOS - 1 &&
        first - EW_SYLLABLE < EW_SYLLABLES)
        return (first - EW_SYLLABLE) % EW_TRAILING_JAMOS == 0 ? first + second - EW_TRAILING_JAMO
                                                              : 0;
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
        ew_order_marks(EW_ITEMS(&parts, ew_cell), count, output);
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
