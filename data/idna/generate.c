/* Packs Unicode's properties into the arrays that idna/tables.h declares.
 *
 * Usage: generate-idna-tables UNICODE-FOLDER OUTPUT-FILE
 */
#include "pack.h"
#include "properties.h"

#include "idna/tables.h"

#include <stdio.h>
#include <string.h>

enum { BLOCK = 1 << EW_BLOCK_BITS };

/* A record is three items, and a deviation two. */
static array blocks, record_numbers, records, expansions, deviations, decompositions, compositions;

static void make_record(const properties *all, uint32_t code_point, uint64_t record[3])
{
    const character *const c = &all->characters[code_point];
    record[0] = c->traits;
    record[1] = c->combining_class;
    record[2] = c->traits & EW_EXPANDS ? c->mapping : 0;
    if (c->traits & EW_MAPPED) {
        const uint32_t target = all->characters[c->mapping].traits;
        require(!(target & EW_NOT_VALID), "a code point maps to one that is not valid");
        record[0] = (target & ~(uint32_t)EW_DECOMPOSES) | (c->traits & (EW_MAPPED | EW_DECOMPOSES));
        record[2] = (uint64_t)c->mapping - code_point;
    }
}

static void pack_records(const properties *all)
{
    uint64_t previous[3] = {UINT64_MAX};
    uint64_t number = 0;
    for (uint32_t first = 0; first < CODE_POINTS; first += BLOCK) {
        uint64_t numbers[BLOCK];
        for (uint32_t i = 0; i < BLOCK; i++) {
            uint64_t record[3];
            make_record(all, first + i, record);
            if (memcmp(record, previous, sizeof record) != 0)
                number = share(&records, record, 3, 3) / 3;
            memcpy(previous, record, sizeof record);
            numbers[i] = number;
        }
        append(&blocks, &(uint64_t){share(&record_numbers, numbers, BLOCK, 1)}, 1);
    }
}

static void pack_expansions(const properties *all)
{
    for (size_t i = 0; i < all->expansions_len; i++) {
        require(all->expansions[i] != '.', "a full stop is part of a longer mapping");
        append(&expansions, &(uint64_t){all->expansions[i]}, 1);
    }
    for (uint32_t c = 0; c < CODE_POINTS; c++)
        if (all->characters[c].traits & EW_DEVIATION)
            append(&deviations, (uint64_t[]){c, all->characters[c].mapping}, 2);
}

static void add_composition(uint64_t pair, size_t decomposition)
{
    size_t slot = ew_composition_slot(pair);
    while (compositions.items[slot])
        slot++;
    compositions.items[slot] = decomposition;
    if (compositions.len < slot + 2) /* probes do not wrap around, so a 0 must follow */
        compositions.len = slot + 2;
}

static void pack_normalization(const properties *all)
{
    decompositions.len = 1;
    compositions.len = 1 << EW_COMPOSITION_BITS;
    for (uint32_t code_point = 0; code_point < CODE_POINTS; code_point++) {
        const character *const c = &all->characters[code_point];
        if (!(c->traits & EW_DECOMPOSES))
            continue;
        const uint64_t pair = ew_pair(c->parts[0], c->parts[1]);
        const uint64_t entry = (uint64_t)code_point << 2 * EW_PART_BITS | pair;
        const size_t place = append(&decompositions, &entry, 1);
        if (!c->never_composed)
            add_composition(pair, place);
    }
}

static void print_tables(void)
{
    printf("const char ew_idna_version[] = \"%s\";\n"
           "const size_t ew_idna_decomposition_count = %zu;\n",
           ucd_version(), decompositions.len);
    print_array("uint16_t ew_idna_blocks", &blocks, 1);
    print_array("uint16_t ew_idna_record_numbers", &record_numbers, 1);
    print_array("ew_record ew_idna_records", &records, 3);
    print_array("uint32_t ew_idna_expansions", &expansions, 1);
    print_array("ew_deviation ew_idna_deviations", &deviations, 2);
    print_array("uint64_t ew_idna_decompositions", &decompositions, 1);
    print_array("uint16_t ew_idna_compositions", &compositions, 1);
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: generate-idna-tables UNICODE-FOLDER OUTPUT-FILE");
    const properties *const all = read_properties(argv[1]);
    pack_records(all);
    pack_expansions(all);
    pack_normalization(all);
    begin_source(argv[2], "data/idna/generate.c", "idna/tables.h");
    print_tables();
    end_source();
    return 0;
}
