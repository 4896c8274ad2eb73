/* The boundaries that are open, and the lines that are their delimiters (RFC 2046
 * section 5.1.1). */
#ifndef EW_MIME_MESSAGE_BOUNDARIES_H
#define EW_MIME_MESSAGE_BOUNDARIES_H

#include "core/buf.h"

#include <encword/mime/message.h>

typedef struct ew_boundary {
    size_t start; /* in the set's text */
    uint32_t len;
    uint32_t depth; /* of its multipart */
} ew_boundary;

/* Start with `text`, and `count` and `min_depth` zeroed. */
typedef struct ew_boundaries {
    ew_buf *text;
    size_t count;
    size_t min_depth; /* those further out do not count, since they lie outside a decoded copy */
    ew_boundary open[EW_MESSAGE_MAX_DEPTH + 1];
} ew_boundaries;

typedef struct ew_delimiter {
    size_t start; /* of the line break before it, which is its own */
    size_t line;  /* of its hyphens */
    size_t end;   /* after its own line end */
    size_t depth; /* of its multipart */
    bool is_closing;
} ew_delimiter;

/* Opens a boundary that is deeper than all others. False if it is the same as one of them. */
bool ew_boundaries_open(ew_boundaries *set, ew_str boundary, size_t depth);

/* Closes the boundary at `depth`, if there is one. */
void ew_boundaries_close(ew_boundaries *set, size_t depth);

/* True if the line that starts at `line` is a delimiter. */
bool ew_read_delimiter(const ew_boundaries *set, ew_str text, size_t line, ew_delimiter *found);

/* Finds the first delimiter from the start of a line on. */
bool ew_find_delimiter(const ew_boundaries *set, ew_str text, size_t line, ew_delimiter *found);

#endif
