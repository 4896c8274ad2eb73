#include "command.h"

const cli_command cli_select_commands[] = {{0}};
