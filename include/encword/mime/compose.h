/* Writing a whole message from a draft, an HTML alternative and files (RFC 2045 and 2046). */
#ifndef ENCWORD_MIME_COMPOSE_H
#define ENCWORD_MIME_COMPOSE_H

#include <encword/mime/date.h>

EW_BEGIN_C

enum {
    EW_COMPOSE_MAX_FILES = 10000, /* more is EW_ERR_LIMIT */
    EW_COMPOSE_RANDOM_SIZE = 32
};

typedef enum ew_file_role {
    EW_FILE_ATTACHMENT,
    EW_FILE_INLINE, /* the HTML shows it as "cid:" and its name */
    EW_FILE_HTML    /* the draft's text as HTML in UTF-8; its name and type are not used */
} ew_file_role;

/* What a file's `read` returns if it fails. */
#define EW_FILE_FAILED SIZE_MAX

typedef struct ew_file {
    ew_file_role role;
    ew_str name;  /* UTF-8, of which only what follows the last "/" is sent; it may be empty */
    ew_str type;  /* "image/png", perhaps with parameters; empty is application/octet-stream */
    ew_str bytes; /* the content, unless `read` is set */
    /* Copies the content from `offset` on to `to`, and returns how much: `room` bytes, or fewer
     * only at the end. A file of the type text or message is read twice, and any other once, in
     * order. */
    size_t (*read)(uint64_t offset, char *to, size_t room, void *user);
    void *user;
    uintptr_t reserved[4];
} ew_file;

typedef struct ew_compose_options {
    uint32_t flags;      /* none yet */
    const char *charset; /* for the text and its header; NULL is the draft's own, or else UTF-8 */
    const ew_date *date; /* NULL is the present, in UTC */
    /* EW_COMPOSE_RANDOM_SIZE bytes for the id and the boundaries; NULL takes them from the system.
     * With these and the date, the same input gives the same message. */
    const unsigned char *random;
    /* If set, the message is handed over in pieces and `out` only holds each for a while, so that
     * files that have a `read` take constant memory. It returns false if it fails. */
    bool (*write)(const char *bytes, size_t len, void *user);
    void *user;
    uintptr_t reserved[4];
} ew_compose_options;

/* Appends a message in ASCII, with the draft's line ends. The draft is UTF-8: a header as for
 * ew_header_encode(), an empty line, and the text. Its Content-Type, if it has one, is that of the
 * text. Date, Message-ID and MIME-Version are added if they are absent. If one of the text and the
 * HTML is blank, only the other is sent. The time is linear, but for sorting the inline files.
 *
 * Files are sent in base64, except that an attached message is copied with the draft's line ends,
 * and is EW_ERR_SYNTAX unless it is 7-bit. A fault in the draft has its `offset` there, and a fault
 * in a file has its index as the error's `item`. Everything is checked before `write` is first
 * called; after that only a callback, which is EW_ERR_SYSTEM, or memory can fail. */
EW_API ew_status ew_compose(const char *draft, size_t len, const ew_file *files, size_t count,
                            const ew_compose_options *options, ew_buf *out, ew_error *error);

EW_END_C

#endif
