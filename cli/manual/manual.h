#ifndef CLI_MANUAL_MANUAL_H
#define CLI_MANUAL_MANUAL_H

#include "cli/command.h"

#include <stdio.h>

void manual_write_page(FILE *out);
void manual_write_bash(FILE *out);
void manual_write_zsh(FILE *out);

#endif
