/* What reading and writing a header share. */
#ifndef EW_MIME_FIELDS_HEADER_H
#define EW_MIME_FIELDS_HEADER_H

#include <encword/mime/header.h>

#include <string.h>

/* The length of the UTF-8 byte order mark that an editor may have put first, or 0. */
static inline size_t ew_bom_len(const char *message, size_t len)
{
    return len >= 3 && memcmp(message, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

#endif
