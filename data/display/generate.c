/* Packs each character's kind and shape into the arrays that idna/display/tables.h declares.
 *
 * Usage: generate-display-tables UNICODE-FOLDER OUTPUT-FILE
 */
#include "facts.h"

#include "core/utf8.h"
#include "data/idna/pack.h"

#include <stdio.h>

enum { KIND_FIELDS = 2, SHAPE_FIELDS = EW_FORMS + 1, BEHAVIOUR_FIELDS = 4, ASCII_KEY_FIELDS = 3 };

/* A trie that is filled one code point after another. */
typedef struct trie {
    array pages, blocks, leaves, records;
    uint64_t page[EW_PAGE_BLOCKS];
    uint64_t block[EW_BLOCK_LEAVES];
    size_t last_record; /* its place, since most code points are like the one before */
} trie;

static trie kinds, shapes;
static array behaviours, form_texts, ascii_keys;

static void add_record(trie *t, uint32_t c, const uint64_t *record, size_t fields)
{
    if (c == 0 || memcmp(t->records.items + t->last_record, record, fields * sizeof *record) != 0)
        t->last_record = share(&t->records, record, fields, fields);
    t->block[c % EW_BLOCK_LEAVES] = t->last_record / fields;
    if ((c + 1) % EW_BLOCK_LEAVES != 0)
        return;
    t->page[c % EW_PAGE_LEAVES / EW_BLOCK_LEAVES] =
        c < 0x80 ? append(&t->leaves, t->block, EW_BLOCK_LEAVES)
                 : share(&t->leaves, t->block, EW_BLOCK_LEAVES, 1);
    if ((c + 1) % EW_PAGE_LEAVES == 0)
        append(&t->pages, &(uint64_t){share(&t->blocks, t->page, EW_PAGE_BLOCKS, 1)}, 1);
}

/* The place of a form of `c` in form_texts, or 0 if it is `c` itself. */
static uint64_t place_of_form(uint32_t c, const sequence *form)
{
    if (form->len == 1 && form->chars[0] == c)
        return 0;
    char text[MAX_SEQUENCE * EW_UTF8_MAX];
    const size_t len = write_utf8(text, form);
    uint64_t counted[1 + sizeof text] = {len};
    for (size_t i = 0; i < len; i++)
        counted[1 + i] = (unsigned char)text[i];
    return share(&form_texts, counted, 1 + len, 1);
}

static void add_ascii_key(const sequence forms[EW_FORMS], ew_behaviour b)
{
    const sequence *const key = &forms[EW_FORM_KEY];
    const sequence *const skeleton = &forms[EW_FORM_SKELETON];
    const bool is_simple = key->len <= 2 && is_ascii(key) && b.start == 0 &&
                           skeleton->len == key->len &&
                           memcmp(skeleton->chars, key->chars, key->len * sizeof *key->chars) == 0;
    const uint64_t record[ASCII_KEY_FIELDS] = {key->chars[0], key->chars[1], key->len};
    append(&ascii_keys, is_simple ? record : (uint64_t[ASCII_KEY_FIELDS]){0}, ASCII_KEY_FIELDS);
}

static void add_character(uint32_t c)
{
    const sequence forms[EW_FORMS] = {form_of(c, EW_FORM_KEY), form_of(c, EW_FORM_SKELETON),
                                      form_of(c, EW_FORM_NFD)};
    const ew_kind kind = kind_of(c, forms);
    add_record(&kinds, c, (uint64_t[]){kind.traits, kind.scripts}, KIND_FIELDS);

    const ew_behaviour b = behaviour_of(c, forms);
    const uint64_t fields[BEHAVIOUR_FIELDS] = {b.start, b.end, b.combining_class, b.bidi_class};
    uint64_t record[SHAPE_FIELDS] = {
        [EW_FORMS] =
            share(&behaviours, fields, BEHAVIOUR_FIELDS, BEHAVIOUR_FIELDS) / BEHAVIOUR_FIELDS};
    for (size_t i = 0; i < EW_FORMS; i++)
        record[i] = place_of_form(c, &forms[i]);
    add_record(&shapes, c, record, SHAPE_FIELDS);
    if (c < 0x80)
        add_ascii_key(forms, b);
}

static void print_tables(void)
{
    print_home_countries();
    print_array("uint16_t ew_kind_pages", &kinds.pages, 1);
    print_array("uint16_t ew_kind_blocks", &kinds.blocks, 1);
    print_array("uint8_t ew_kind_leaves", &kinds.leaves, 1);
    print_array("ew_kind ew_kinds", &kinds.records, KIND_FIELDS);
    print_array("uint16_t ew_shape_pages", &shapes.pages, 1);
    print_array("uint16_t ew_shape_blocks", &shapes.blocks, 1);
    print_array("uint16_t ew_shape_leaves", &shapes.leaves, 1);
    puts("\n#pragma GCC diagnostic ignored \"-Wmissing-braces\"");
    print_array("ew_shape ew_shapes", &shapes.records, SHAPE_FIELDS);
    print_array("ew_behaviour ew_behaviours", &behaviours, BEHAVIOUR_FIELDS);
    print_array("ew_ascii_key ew_ascii_keys", &ascii_keys, ASCII_KEY_FIELDS);
    print_array("unsigned char ew_form_texts", &form_texts, 1);
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: generate-display-tables UNICODE-FOLDER OUTPUT-FILE");
    read_facts(argv[1]);
    append(&form_texts, &(uint64_t){UINT8_MAX}, 1); /* no form has this length, so none is at 0 */
    for (uint32_t c = 0; c < CODE_POINTS; c++)
        add_character(c);
    append(&form_texts, (uint64_t[EW_SHORT_FORM]){0}, EW_SHORT_FORM);
    require(kinds.records.len / KIND_FIELDS <= UINT8_MAX + 1, "too many kinds for a leaf");
    begin_source(argv[2], "data/display/generate.c", "idna/display/tables.h");
    print_tables();
    end_source();
    return 0;
}
