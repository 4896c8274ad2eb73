/* Writing a new file that is either whole or absent. One that cannot be finished is removed, also
 * when a signal ends the program. Only one is open at a time. */
#ifndef CLI_MAIL_NEW_FILE_H
#define CLI_MAIL_NEW_FILE_H

#include <encword/core.h>

/* Catches the signals that would end the program, unless they are ignored. Call it first. */
void cli_guard_new_files(void);

/* Creates `name` in the open `folder`, never over another file or through a link. Returns 0, or an
 * errno value, which is EEXIST if the name is taken. `name` must last until the file is closed. */
int cli_create_new_file(int folder, const char *name);

/* Returns false if this or an earlier write has failed. */
bool cli_write_new_file(ew_str bytes);

/* Closes the file, and keeps it only if every write has worked and the caller's own `failure` is 0.
 * Returns 0, or an errno value. */
int cli_close_new_file(int failure);

#endif
