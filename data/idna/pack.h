/* Building the arrays of a table, and printing them as C. */
#ifndef DATA_IDNA_PACK_H
#define DATA_IDNA_PACK_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_ITEMS = UINT16_MAX + 1 };

typedef struct array {
    uint64_t items[MAX_ITEMS];
    size_t len;
} array;

/* Appends `count` items, and returns the place of the first. */
size_t append(array *to, const uint64_t *items, size_t count);

/* The place of `items` in an array, as a multiple of `step`. They are appended if they are new;
 * with a step of 1, they may overlap the items before. */
size_t share(array *in, const uint64_t *items, size_t count, size_t step);

/* Sends standard output to the file at `path`, and prints the opening of a generated source. */
void begin_source(const char *path, const char *generator, const char *header);

/* Prints an array whose elements are `fields` items each. */
void print_array(const char *declaration, const array *a, size_t fields);

void end_source(void);

#endif
