/* The message files in a folder. */
#ifndef CLI_MAIL_MAILDIR_H
#define CLI_MAIL_MAILDIR_H

#include <stdbool.h>

/* Calls `visit` on each file in the cur/ and new/ of a maildir, or in any other folder itself, in
 * the order of their names. False, after a message, if a folder cannot be read or holds only other
 * folders. */
bool cli_walk_maildir(const char *folder, void (*visit)(const char *path));

bool cli_is_folder(const char *path);

#endif
