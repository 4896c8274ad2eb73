/* The parts of normalisation that need no table, which NFC and skeletons share. */
#ifndef EW_IDNA_MARKS_H
#define EW_IDNA_MARKS_H

#include <stddef.h>
#include <stdint.h>

/* Hangul syllables compose by arithmetic (Unicode section 3.12). */
enum {
    EW_SYLLABLE = 0xAC00,
    EW_LEADING_JAMO = 0x1100,
    EW_VOWEL_JAMO = 0x1161,
    EW_TRAILING_JAMO = 0x11A7, /* stands for none, and is not itself a trailing jamo */
    EW_LEADING_JAMOS = 19,
    EW_VOWEL_JAMOS = 21,
    EW_TRAILING_JAMOS = 28,
    EW_SYLLABLES = EW_LEADING_JAMOS * EW_VOWEL_JAMOS * EW_TRAILING_JAMOS
};

/* A code point that remembers where in the input it came from. */
typedef struct ew_cell {
    uint32_t code_point;
    uint16_t origin;
    uint8_t combining_class; /* meaningful only during normalisation */
} ew_cell;

/* The Canonical Ordering Algorithm (Unicode section 3.11), in linear time. `spare` has room for
 * `count` cells. */
void ew_order_marks(ew_cell *cells, size_t count, ew_cell *spare);

#endif
