#include "command.h"

const cli_command cli_field_commands[] = {{0}};
