#include "command.h"

const cli_command cli_selector_commands[] = {{0}};
