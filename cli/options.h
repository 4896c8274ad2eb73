/* Reading a command's options. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "cli/command.h"

/* Stores the options in argv[1...] and moves the operands to the end. Returns the place of the
 * first operand, or -1 after a message. */
int cli_parse_options(const cli_command *command, int argc, char **argv);

#endif
