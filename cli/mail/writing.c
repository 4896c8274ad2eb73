/* The commands that write whole messages. */
#include "cli/command.h"

const cli_command cli_writing_commands[] = {{0}};
