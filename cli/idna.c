#include "command.h"

const cli_command cli_idna_commands[] = {{0}};
