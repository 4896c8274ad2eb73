/* Reading pieces of a field body. Failures are left in `reading` and `out`. */
#ifndef EW_MIME_WORDS_DECODE_H
#define EW_MIME_WORDS_DECODE_H

#include "mime/reading.h"

/* Appends text in which no word is decoded: unfolded, in UTF-8, and clean. */
void ew_decode_raw(ew_reading *reading, const char *text, size_t len, ew_buf *out);

/* The same, with its encoded-words decoded. White space at the ends is kept. */
void ew_decode_words(ew_reading *reading, const char *text, size_t len, ew_buf *out);
void ew_decode_words_plain(ew_reading *reading, const char *text, size_t len, ew_buf *out);

#endif
