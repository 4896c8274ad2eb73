/* The commands on whole style sheets. */
#include "cli/command.h"

const cli_command cli_css_commands[] = {{0}};
