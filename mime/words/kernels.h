/* The kernels for text in a script other than Latin, which is long in UTF-8 and is written in B. */
#ifndef EW_MIME_WORDS_KERNELS_H
#define EW_MIME_WORDS_KERNELS_H

#include "core/kernel.h"

#include <encword/mime/words.h>

enum {
    EW_SHORTEST_SINGLE_RUN = 35, /* the widest vector, and three bytes before it */
    EW_B_WORD_OCTETS = 45,       /* what a word of UTF-8 holds on a line of its own */
    EW_B_WORD_READ = 64          /* the bytes that are loaded for any word */
};

/* Takes all of the text or none. It must be UTF-8 that is sure to be clean, and in which no blank
 * is last or has ASCII after it. It is copied to `copy` on the way. */
EW_DECLARE_KERNEL(ew_copy_single_run, ew_str text, char *copy);

/* Where a kernel writes words. */
typedef struct ew_word_place {
    char *to;
    size_t column; /* at `to` */
    size_t most;   /* the octets that a word holds there: a multiple of three, and not 0 */
    ew_mime_folding folding;
    bool may_use_q;
    bool needs_q; /* set after a padded word that does not end the text */
} ew_word_place;

/* Takes UTF-8 as B words, with a fold and a space after each but the last of the text. It stops
 * after one that is padded, and before one whose end needs thought. No word starts at or after
 * `stop`, and EW_B_WORD_READ bytes can be read at any place before that. */
EW_DECLARE_KERNEL(ew_write_b_words, ew_str text, size_t stop, ew_word_place *place);

#endif
