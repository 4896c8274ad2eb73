/* Writing text into a field body: which parts stay plain, and which become words. */
#ifndef EW_MIME_WORDS_ENCODE_H
#define EW_MIME_WORDS_ENCODE_H

#include "mime/words/writer.h"

/* Sets up a writer from options, which may be NULL, after checking them. */
ew_status ew_writer_begin(ew_writer *writer, const ew_mime_encode_options *options, ew_buf *out,
                          ew_error *error);

/* Checks that `text` is UTF-8 that the charset has, with no control but TAB. With
 * EW_MIME_REPLACE_CONTROLS in `flags`, it may instead point `text` at a copy in `scratch`. */
ew_status ew_check_text(const ew_charset *charset, uint32_t flags, ew_str *text, ew_buf *scratch,
                        ew_error *error);

/* Writes checked text in the writer's context, with `tail` columns after it. Of `flags` it heeds
 * EW_MIME_KEEP_WORDS. Failures are left in the writer's status and its buffer. */
void ew_write_text(ew_writer *writer, uint32_t flags, const char *text, size_t len, size_t tail);
void ew_write_text_plain(ew_writer *writer, uint32_t flags, const char *text, size_t len,
                         size_t tail);

#endif
