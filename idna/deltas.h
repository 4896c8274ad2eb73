/* The numbers of Punycode (RFC 3492 sections 3 and 6).
 *
 * Punycode spells out the basic (ASCII) characters, then says how to insert the others among them,
 * in order of code point. Here those insertions become digits and back; order.h relates them to
 * text.
 */
#ifndef EW_IDNA_DELTAS_H
#define EW_IDNA_DELTAS_H

#include <encword/core.h>

enum {
    EW_FIRST_NON_BASIC = 0x80,
    EW_MAX_DELTA_DIGITS = 11 /* each but the last divides a 32-bit number by ten or more */
};

typedef struct ew_insertion {
    uint32_t code_point;
    uint32_t index; /* in the text as it stands by then */
} ew_insertion;

typedef enum ew_punycode_fault {
    EW_PUNYCODE_OK,
    EW_PUNYCODE_BAD_CHARACTER,
    EW_PUNYCODE_UNFINISHED,
    EW_PUNYCODE_NOT_SCALAR,
    EW_PUNYCODE_OVERFLOW
} ew_punycode_fault;

typedef struct ew_deltas_read {
    ew_punycode_fault fault;
    uint32_t count; /* the insertions; after a fault, the offset of its character or number */
} ew_deltas_read;

/* Writes the digits, and the delimiter before them if there are `basics`, and returns their end.
 * NULL if a number overflows. */
char *ew_write_deltas(char *to, const ew_insertion *insertions, size_t count, size_t basics);

/* The count of basic characters that start the Punycode `text`. */
static inline size_t ew_count_basics(const char *text, size_t len)
{
    while (len > 0 && text[--len] != '-')
        continue;
    return len;
}

/* Reads what follows the `basics` in `text`. There are no more insertions than digits. */
ew_deltas_read ew_read_deltas(ew_str text, size_t basics, ew_insertion *insertions);

#endif
