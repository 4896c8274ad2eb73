/* Telling the "From " line that starts a message in an mbox from one that is only text. */
#ifndef EW_MIME_MBOX_SEPARATOR_H
#define EW_MIME_MBOX_SEPARATOR_H

#include "core/str.h"

#define EW_MBOX_FROM "From "

enum {
    EW_MBOX_FROM_LEN = sizeof EW_MBOX_FROM - 1,

    /* A separator and the name of the field after it must lie within this many bytes. */
    EW_MBOX_SEPARATOR_ROOM = 4096
};

/* The length of the separator that `text` starts with, or 0. It counts a byte order mark before the
 * line, and the ">From " lines after it. More text can change only a result of 0. */
size_t ew_mbox_separator_len(ew_str text);

#endif
