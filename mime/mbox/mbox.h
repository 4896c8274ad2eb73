/* The inside of an mbox reader. mbox.c keeps a window on the input, scan.c finds where the messages
 * in it start and end, and message.c gives each to the caller. Places of type uint64_t count from
 * the start of the input, so they stay true when the window moves. */
#ifndef EW_MIME_MBOX_MBOX_H
#define EW_MIME_MBOX_MBOX_H

#include "core/buf.h"

#include <encword/mime/mbox.h>

/* The scanner looks back this far from "From ": at a byte order mark, an empty line and an LF. */
enum { EW_MBOX_HISTORY = sizeof "\n\r\n\xEF\xBB\xBF" - 1 };

/* The bytes that are at hand: the caller's chunk, or those that the reader has kept. */
typedef struct ew_mbox_window {
    ew_str text;
    uint64_t start;
    bool is_last; /* the input ends where the text does */
} ew_mbox_window;

/* What is known so far of the message that is being read. */
typedef struct ew_mbox_found {
    uint64_t separator;
    uint64_t header;
    uint64_t header_end;
    uint64_t body;
    uint64_t wanted_end; /* with `headers_only`, the end of what the caller is to be given */
    bool is_set_aside;   /* that much has been copied */
    uint64_t content_length;
    bool has_content_length; /* and it is not known to be wrong */
    bool has_unchecked_length;
    bool holds_separator; /* its Content-Length has been obeyed past one */
    bool may_be_quoted;
    bool has_next;
} ew_mbox_found;

typedef enum ew_mbox_phase { EW_MBOX_AT_START, EW_MBOX_IN_HEADER, EW_MBOX_IN_BODY } ew_mbox_phase;

struct ew_mbox {
    ew_mbox_options options;
    ew_mbox_visitor *visit;
    void *user;

    uint64_t fed; /* how much of the input has come */
    ew_buf held;  /* the last bytes of that, for as long as they are needed */
    ew_buf copy;  /* a header whose body is not held, or a message that has been unquoted */
    ew_mbox_window window;

    ew_mbox_phase phase;
    uint64_t at;         /* where the scan goes on */
    bool has_separators; /* the input started with one */
    ew_mbox_found found;
};

static inline uint64_t ew_mbox_window_end(const ew_mbox_window *window)
{
    return window->start + window->text.len;
}

/* The window's bytes from `place` on, which it must hold. */
static inline ew_str ew_mbox_text_from(const ew_mbox_window *window, uint64_t place)
{
    return ew_slice_from(window->text, (size_t)(place - window->start));
}

/* Scans the window as far as it can, and gives each message that ends in it. */
void ew_mbox_scan(ew_mbox *mbox);

/* The first place that the next scan will need to have in its window. */
uint64_t ew_mbox_first_needed(const ew_mbox *mbox);

/* Notes that the header ends at `end`, and the body starts at `body`. */
void ew_mbox_end_header(ew_mbox *mbox, uint64_t end, uint64_t body);

/* Copies a header that is wanted alone, once the scan has left it behind. */
void ew_mbox_set_header_aside(ew_mbox *mbox);

/* Gives the caller the message that ends at `end`. */
void ew_mbox_end_message(ew_mbox *mbox, uint64_t end);

#endif
