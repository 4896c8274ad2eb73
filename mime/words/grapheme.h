/* Grapheme boundaries (UAX #29), from utf8proc. */
#ifndef EW_MIME_WORDS_GRAPHEME_H
#define EW_MIME_WORDS_GRAPHEME_H

#include <stddef.h>

/* The last boundary at or before the character at `at` < `len`, in UTF-8 that starts at one.
 * It reads back only as far as it must, since segmenting all the text would cost most of the time.
 */
size_t ew_grapheme_start(const char *text, size_t len, size_t at);

#endif
