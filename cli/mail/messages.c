/* The commands that read whole messages. */
#include "cli/command.h"

const cli_command cli_message_commands[] = {{0}};
