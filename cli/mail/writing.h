/* The commands that write whole messages: headers_edit.c and compose.c. */
#ifndef CLI_MAIL_WRITING_H
#define CLI_MAIL_WRITING_H

#include "cli/mail/mail.h"

extern const cli_option cli_edit_options[];
cli_exit cli_edit_header(char *const *paths, size_t count);
void cli_release_edit(void);

extern const cli_option cli_compose_options[];
cli_exit cli_compose(char *const *paths, size_t count);
void cli_release_compose(void);

/* The type that the system's mime.types gives a file of this name, or an empty one. It lasts until
 * cli_release_file_types(). */
ew_str cli_file_type(const char *path);
void cli_release_file_types(void);

#endif
