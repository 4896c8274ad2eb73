/* What the commands share that read one whole file, and print all of a message or nothing. */
#ifndef CLI_MAIL_WHOLE_H
#define CLI_MAIL_WHOLE_H

#include "cli/io/input.h"
#include "cli/mail/mailboxes.h"

/* Reads all of an open file, with any byte order mark. If it cannot be read or is UTF-16, the input
 * has `failed` and a message has been printed. */
ew_str cli_read_whole(cli_input *input);

/* Calls `visit` on the one file that is named, or on standard input. */
cli_exit cli_visit_whole(char *const *paths, size_t count, cli_message_visitor *visit);

/* Prints the bytes a piece at a time, so that a large body is not copied once more. */
void cli_print_bytes(ew_str bytes);

#endif
