/* Writes mime/charset/tables.c from the .tsv files in a folder: generate FOLDER OUTPUT */
#include "mime/charset/charset.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROWS = 128, MAX_COLUMNS = 1 + 128, MAX_FILE = 64 * 1024 };
enum { NAME, SCHEME, SOURCE, REPERTOIRE, FIRST_LABEL };

typedef struct row {
    const char *columns[MAX_COLUMNS];
    size_t count;
} row;

typedef struct sheet {
    char text[MAX_FILE];
    row rows[MAX_ROWS];
    size_t count;
} sheet;

static sheet web;
static sheet single_byte;
static sheet charsets;
static sheet corrections;
static ew_charset_label labels[EW_LABEL_SLOTS];

static void require(bool condition, const char *what, const char *name)
{
    if (!condition) {
        fprintf(stderr, "%s: %s\n", name, what);
        exit(EXIT_FAILURE);
    }
}

static row *add_row(sheet *s, const char *name)
{
    require(s->count < MAX_ROWS, "too many rows", name);
    return &s->rows[s->count++];
}

static void split_row(char *line, row *r)
{
    char *rest = NULL;
    for (char *at = strtok_r(line, "\t ", &rest); at; at = strtok_r(NULL, "\t ", &rest)) {
        require(r->count < MAX_COLUMNS, "too many columns", line);
        r->columns[r->count++] = at;
    }
}

static void read_sheet(sheet *s, const char *folder, const char *name)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *const file = fopen(path, "rb");
    require(file && fread(s->text, 1, MAX_FILE, file) < MAX_FILE, "cannot be read", path);
    fclose(file);
    char *rest = NULL;
    for (char *at = strtok_r(s->text, "\r\n", &rest); at; at = strtok_r(NULL, "\r\n", &rest))
        if (*at != '#')
            split_row(at, add_row(s, path));
}

/* The place of the row called `name`, or the count of rows. */
static size_t place_of(const sheet *s, const char *name)
{
    size_t i = 0;
    while (i < s->count && strcmp(s->rows[i].columns[NAME], name) != 0)
        i++;
    return i;
}

static size_t known_place_of(const sheet *s, const char *name)
{
    require(place_of(s, name) < s->count, "has no row", name);
    return place_of(s, name);
}

static ew_charset_label *slot_for(const char *label)
{
    const size_t len = strlen(label);
    require(len >= EW_MIN_LABEL && len < sizeof labels[0].text, "has a bad length", label);
    size_t slot = ew_label_hash(label, len);
    while (labels[slot].len > 0 && strcmp(labels[slot].text, label) != 0)
        slot = (slot + 1) % EW_LABEL_SLOTS;
    if (labels[slot].len == 0)
        labels[slot] = (ew_charset_label){.len = (uint8_t)len, .web = EW_NO_CHARSET};
    memcpy(labels[slot].text, label, len + 1);
    return &labels[slot];
}

static void gather(void)
{
    for (size_t i = 0; i < single_byte.count; i++) {
        const char *const name = single_byte.rows[i].columns[NAME];
        if (place_of(&charsets, name) == charsets.count)
            *add_row(&charsets, name) = (row){{name, "SINGLE_BYTE", name, "ALL"}, FIRST_LABEL};
    }
    for (const row *r = web.rows; r < web.rows + web.count; r++)
        for (size_t i = 0; i < r->count; i++) {
            ew_charset_label *const label = slot_for(r->columns[i]);
            label->mail = label->web = (uint8_t)known_place_of(&charsets, r->columns[NAME]);
        }
    for (const row *r = charsets.rows; r < charsets.rows + charsets.count; r++)
        for (size_t i = NAME; i < r->count; i = i == NAME ? FIRST_LABEL : i + 1)
            slot_for(r->columns[i])->mail = (uint8_t)(r - charsets.rows);
}

static void write_charsets(FILE *out)
{
    size_t dos_pages = 0;
    fputs("const ew_charset ew_charsets[] = {\n", out);
    for (const row *r = charsets.rows; r < charsets.rows + charsets.count; r++) {
        require(r->count >= FIRST_LABEL, "has too few columns", r->columns[NAME]);
        const bool has_table = strcmp(r->columns[SCHEME], "SINGLE_BYTE") == 0;
        const bool is_dos = strcmp(r->columns[SCHEME], "DOS") == 0;
        const char *const source = r->columns[SOURCE];
        const size_t table = has_table ? known_place_of(&single_byte, source)
                             : is_dos  ? dos_pages++
                                       : 0;
        fprintf(out, "    {\"%s\", \"%s\", %zu, %zu, EW_SCHEME_%s, EW_REPERTOIRE_%s},\n",
                r->columns[NAME], has_table || *source == '-' ? "" : source,
                strlen(r->columns[NAME]), table, r->columns[SCHEME], r->columns[REPERTOIRE]);
    }
    fprintf(out, "};\n_Static_assert(EW_DOS_PAGES == %zu, \"EW_DOS_PAGES is stale\");\n\n",
            dos_pages);
}

static void write_labels(FILE *out)
{
    fputs("const ew_charset_label ew_labels[EW_LABEL_SLOTS] = {\n", out);
    for (size_t i = 0; i < EW_LABEL_SLOTS; i++)
        if (labels[i].len > 0)
            fprintf(out, "    [%zu] = {\"%s\", %d, %d, %d},\n", i, labels[i].text, labels[i].len,
                    labels[i].mail, labels[i].web);
    fputs("};\n\n", out);
}

static void write_corrections(FILE *out)
{
    fputs("const ew_correction ew_corrections[] = {\n", out);
    for (const row *r = corrections.rows; r < corrections.rows + corrections.count; r++)
        for (size_t i = 1; i < r->count; i++) {
            require(strlen(r->columns[i]) == sizeof "XXXX=XXXX" - 1, "is malformed", r->columns[i]);
            fprintf(out, "    {EW_INDEX_%s, 0x%.4s, 0x%s},\n", r->columns[NAME], r->columns[i],
                    r->columns[i] + 5);
        }
    fputs("    {EW_INDEX_COUNT, 0, 0}};\n\n", out);
}

static void write_single_byte(FILE *out)
{
    fputs("const uint16_t ew_single_byte[][128] = {\n", out);
    for (const row *r = single_byte.rows; r < single_byte.rows + single_byte.count; r++) {
        require(r->count == MAX_COLUMNS, "has too few columns", r->columns[NAME]);
        fprintf(out, "    { /* %s */", r->columns[NAME]);
        for (size_t i = 1; i < r->count; i++)
            fprintf(out, "%s0x%s,", i % 12 == 1 ? "\n        " : " ", r->columns[i]);
        fputs("\n    },\n", out);
    }
    fputs("};\n", out);
}

int main(int argc, char **argv)
{
    require(argc == 3, "takes a folder and an output file", argv[0]);
    read_sheet(&web, argv[1], "labels.tsv");
    read_sheet(&single_byte, argv[1], "single-byte.tsv");
    read_sheet(&charsets, argv[1], "mail.tsv");
    read_sheet(&corrections, argv[1], "corrections.tsv");
    gather();
    FILE *const out = fopen(argv[2], "wb");
    require(out != NULL, "cannot be written", argv[2]);
    fputs("/* This file is generated by data/charsets/generate.c from the WHATWG Encoding "
          "Standard's\n"
          " * tables (CC BY 4.0) and our own in that folder; do not edit. */\n"
          "#include \"mime/charset/index.h\"\n\n/* clang-format off */\n",
          out);
    write_charsets(out);
    write_labels(out);
    write_corrections(out);
    write_single_byte(out);
    require(!ferror(out) && fclose(out) == 0, "cannot be written", argv[2]);
    return EXIT_SUCCESS;
}
