/* --help and --version. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

/* Lists the commands whose names start with `prefix`. */
void cli_put_overview(ew_buf *out, const char *prefix);

void cli_put_help(ew_buf *out, const cli_command *command);
void cli_put_version(ew_buf *out);

#endif
