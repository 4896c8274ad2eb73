/* The two searches that pass over nearly all of an mbox. */
#ifndef EW_MIME_MBOX_SEARCH_H
#define EW_MIME_MBOX_SEARCH_H

#include "core/str.h"

/* The first "From " from `at` on, wherever it stands in its line; or the length of the text. */
size_t ew_mbox_find_from(ew_str text, size_t at);
size_t ew_mbox_find_from_plain(ew_str text, size_t at);

/* The start of the first line after `at` that could be empty, a Content-Length or a separator, to
 * judge by its first byte; or the length of the text. */
size_t ew_mbox_find_notable_line(ew_str text, size_t at);
size_t ew_mbox_find_notable_line_plain(ew_str text, size_t at);

#endif
