#include "command.h"

const cli_command cli_word_commands[] = {{0}};
