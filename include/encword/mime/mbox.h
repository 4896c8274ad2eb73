/* Finding the messages in an mbox (RFC 4155), which is fed to a reader in chunks of any size.
 *
 * A separator is a line of "From ", perhaps a sender, and perhaps then a date, that a header field
 * follows. A Content-Length is obeyed if it lands on a separator or the end, or on one empty line
 * before either. Input that does not start with a separator is one message. How the input is cut
 * into chunks never changes the result, and time is linear in its length. */
#ifndef ENCWORD_MIME_MBOX_H
#define ENCWORD_MIME_MBOX_H

#include <encword/mime/words.h>

EW_BEGIN_C

/* The most bytes that are held of one message, unless the options say less. */
#define EW_MBOX_MAX_SIZE ((size_t)1 << 31)

/* How far past a separator a reader without `read_at` looks, to see whether a Content-Length makes
 * that line a part of the body. It holds these bytes beside the message. */
#define EW_MBOX_MAX_LOOKAHEAD ((size_t)16 * 1024 * 1024)

/* ew_mbox_options.flags */
enum {
    /* Takes one ">" from each line of a body that starts with ">From ", ">>From " and so on. A body
     * that holds a separator was written without quoting, and is left as it is. */
    EW_MBOX_UNQUOTE = 1 << 23
};

typedef struct ew_mbox_options {
    uint32_t flags;
    bool headers_only; /* holds and gives only each header, without the empty line after it */
    size_t max_size;   /* the most bytes to hold of a message or header; 0 is EW_MBOX_MAX_SIZE */

    /* With `headers_only`, a header that is not ASCII comes with its empty line and up to this many
     * bytes of its body, where ew_header_decode() may find the charset of its raw text. */
    size_t body_sample;

    /* Optional, for input that can be read out of order, as with pread(). Copies `len` bytes from
     * `offset` in the input and returns their number, which is less only at its end. With it any
     * Content-Length is checked without holding more than the message. */
    size_t (*read_at)(uint64_t offset, char *to, size_t len, void *user);
    uintptr_t reserved[4];
} ew_mbox_options;

/* The strings last until the function that is given them returns. */
typedef struct ew_mbox_message {
    ew_str bytes; /* without the empty line that stands before the next separator or the end */
    /* With its line end, and any ">From " lines after it; empty if there is none. */
    ew_str separator;
    uint64_t offset; /* where the whole message lies in the input, after its separator */
    uint64_t length;
    bool has_next;     /* another message follows it */
    bool is_too_large; /* over `max_size`; both strings are then empty */

    /* Its Content-Length ends past EW_MBOX_MAX_LOOKAHEAD, so it was ignored unchecked. */
    bool has_unchecked_length;
    uintptr_t reserved[4];
} ew_mbox_message;

/* Is given each message in turn. It must not call the reader. */
typedef void ew_mbox_visitor(const ew_mbox_message *message, void *user);

/* A reader, for one thread at a time. */
typedef struct ew_mbox ew_mbox;

/* Makes a reader, which passes `user` to `visit` and `read_at`. `*out` is NULL after a failure,
 * which is EW_ERR_ARGUMENT or EW_ERR_NO_MEMORY. */
EW_API ew_status ew_mbox_new(const ew_mbox_options *options, ew_mbox_visitor *visit, void *user,
                             ew_mbox **out, ew_error *error);

/* Reads the next chunk, and visits each message that is then known to have ended. The chunk is not
 * needed afterwards. Only a message that spans chunks or is unquoted is copied, so a mapped file is
 * best fed whole. After EW_ERR_NO_MEMORY, the rest of this input fails in the same way. */
EW_API ew_status ew_mbox_feed(ew_mbox *mbox, const char *chunk, size_t len, ew_error *error);

/* Ends the input and visits the messages that remain. The reader is then ready for
 * another input. */
EW_API ew_status ew_mbox_finish(ew_mbox *mbox, ew_error *error);

/* `mbox` may be NULL. */
EW_API void ew_mbox_free(ew_mbox *mbox);

EW_END_C

#endif
