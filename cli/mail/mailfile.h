/* The headers of the messages in one file, which is a single message or an mbox. */
#ifndef CLI_MAIL_MAILFILE_H
#define CLI_MAIL_MAILFILE_H

#include "cli/io/input.h"

#include <encword/core.h>

/* The most bytes that are held of one header. */
#define CLI_MAX_HEADER ((size_t)64 * 1024 * 1024)

/* Start with an open input and `may_be_mbox`, and the rest zeroed. */
typedef struct cli_mailfile {
    cli_input *input;
    bool may_be_mbox; /* it is one if it starts with a "From " line */
    size_t number;    /* of the last message found, from 1 */
    size_t taken;     /* the bytes of its header, which are still in the window */
} cli_mailfile;

/* Finds the next message. Its header, with any "From " line, lasts until the next call; one over
 * CLI_MAX_HEADER is cut short somewhere past that length. False at the end, or if a read fails. */
bool cli_next_header(cli_mailfile *file, ew_str *header);

enum { CLI_PEEK_SIZE = 16 * 1024 };

/* The header of a file that is one message, if it starts plainly and ends within `start`; else a
 * NULL. It consumes nothing, and copies far less of a large attachment than the window would. */
ew_str cli_peek_header(const cli_input *input, char start[CLI_PEEK_SIZE]);

#endif
