/* Undoing the percent escapes of RFC 2231 section 7. */
#ifndef EW_MIME_FIELDS_PERCENT_H
#define EW_MIME_FIELDS_PERCENT_H

#include "core/vector.h"

#include <stddef.h>

enum { EW_PERCENT_SLACK = 2 * EW_VEC_SIZE };

/* Writes the octets and returns their end. A "%" without two hex digits stands for itself, and
 * clears `is_sound`. No hex digit may follow the text. EW_PERCENT_SLACK bytes after it may be read,
 * and as many after the octets spoilt. */
char *ew_percent_decode(char *to, const char *text, size_t len, bool *is_sound);
char *ew_percent_decode_plain(char *to, const char *text, size_t len, bool *is_sound);

#endif
