/* The messages of a maildir that is in use. A mail program moves a file from new to cur, and
 * renames it for each change of its flags, at any time. Only the stem of its name, up to ":",
 * stays. */
#ifndef CLI_MAIL_MAILDIR_H
#define CLI_MAIL_MAILDIR_H

#include "cli/mail/listing.h"

/* Set `path` and `fd`, and zero the rest. */
typedef struct cli_maildir {
    const char *path;
    int fd;
    cli_listing messages; /* those of cur, and then those of new, each message once */
    cli_listing latest;   /* a later listing, made if a file has moved */
} cli_maildir;

/* Fills in `messages`. False after a message if cur or new cannot be read. */
bool cli_list_maildir(cli_maildir *maildir);

/* Opens a message that is no longer where `*entry` says, and points that at where it is now. The
 * result is that of open(). */
int cli_open_moved(cli_maildir *maildir, const cli_entry **entry);

void cli_maildir_free(cli_maildir *maildir);

/* True if the file at `path` lies in a folder cur or new that has the other beside it. */
bool cli_is_in_maildir(const char *path);

bool cli_is_folder(int at, const char *path);

#endif
