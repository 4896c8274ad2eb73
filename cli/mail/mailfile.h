/* The messages in one file, which is a single message, an mbox or an .emlx. */
#ifndef CLI_MAIL_MAILFILE_H
#define CLI_MAIL_MAILFILE_H

#include "cli/io/input.h"
#include "cli/mail/mailboxes.h"

#include <encword/mime/mbox.h>

#include <sys/types.h>

/* One run of cli_each_message(). Set `extent` and `visit`, and zero the rest. */
typedef struct cli_mail_reader {
    cli_extent extent;
    cli_message_visitor *visit;
    cli_exit outcome; /* the worst so far */
    size_t total;     /* messages in all files */

    cli_input input;
    const char *path;
    size_t number; /* of the last message in this file */
    off_t mbox_start;
} cli_mail_reader;

/* Where a file was found, which decides what it may hold. */
typedef enum cli_file_origin {
    CLI_NAMED_FILE,  /* it is an argument, or standard input */
    CLI_FOLDER_FILE, /* it lies in some folder */
    CLI_MAILDIR_FILE /* it lies in a maildir's cur or new, so it is one message */
} cli_file_origin;

static inline void cli_worsen(cli_mail_reader *reader, cli_exit status)
{
    if (status > reader->outcome)
        reader->outcome = status;
}

/* Visits the messages in the open file `fd`, and closes it. */
void cli_read_mailfile(cli_mail_reader *reader, const char *path, int fd, cli_file_origin origin);

/* The header of a file that starts with these bytes, if they hold all of it, it is ASCII, and the
 * file is plainly one message; otherwise `data` is NULL. It may be called on any thread. */
ew_str cli_plain_header(ew_str start, cli_file_origin origin);

/* Visits the one message of a file, given what cli_plain_header() found. */
void cli_read_plain_header(cli_mail_reader *reader, const char *path, ew_str header);

#endif
