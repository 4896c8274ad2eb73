#include "idna/process.h"

#include "core/utf8.h"
#include "idna/rules.h"

_Static_assert(EW_IDNA_MAX_INPUT - 1 <= UINT16_MAX, "every offset fits in ew_cell.origin");

static void put_cell(ew_buf *cells, uint32_t code_point, size_t origin)
{
    ew_cell *const cell = (void *)ew_room(cells, sizeof *cell);
    if (cell) {
        *cell = (ew_cell){.code_point = code_point, .origin = (uint16_t)origin};
        cells->len += sizeof *cell;
    }
}

/* Returns the traits of what it writes. */
static uint32_t put_expansion(ew_buf *cells, uint32_t expansion, size_t origin)
{
    const uint32_t *const counted = &ew_idna_expansions[expansion];
    uint32_t traits = 0;
    for (uint32_t i = 1; i <= counted[0]; i++) {
        put_cell(cells, counted[i], origin);
        traits |= ew_traits_of(counted[i]);
    }
    return traits;
}

static uint32_t transitional_expansion(uint32_t deviation)
{
    const ew_deviation *entry = ew_idna_deviations;
    while (entry->code_point != deviation)
        entry++;
    return entry->expansion;
}

/* Returns the traits of what it writes. Transitionally, U+1E9E goes by way of U+00DF to "ss". */
static uint32_t put_mapped(ew_buf *cells, uint32_t c, size_t origin, uint32_t rules)
{
    const ew_record *const record = ew_record_of(c);
    if (record->traits & EW_EXPANDS)
        return put_expansion(cells, (uint32_t)record->mapping, origin);
    const uint32_t target = ew_target_of(c, record);
    if (record->traits & EW_DEVIATION && rules & EW_IDNA_TRANSITIONAL)
        return put_expansion(cells, transitional_expansion(target), origin);
    put_cell(cells, target, origin);
    return record->traits & ~(uint32_t)EW_MAPPED;
}

void ew_map(ew_str name, uint32_t rules, ew_buf *cells)
{
    uint32_t traits = 0;
    for (size_t at = 0; at < name.len;) {
        const ew_char c = ew_utf8_read(name.data + at, name.len - at);
        if (rules & EW_IDNA_REGISTRATION)
            put_cell(cells, c.code_point, at);
        else
            traits |= put_mapped(cells, c.code_point, at, rules);
        at += c.len;
    }
    if (traits & EW_MAY_NOT_BE_NFC)
        ew_nfc(cells);
}
