/* What the commands on domain names share. */
#ifndef CLI_IDNA_NAMES_H
#define CLI_IDNA_NAMES_H

#include "cli/command.h"

/* For a record that is no name: what it looks like and what to pass instead, or NULL. */
const char *cli_name_hint(ew_str record, const ew_error *error);

/* The parts of `idna lookalike`. */
extern const cli_option cli_lookalike_options[];
bool cli_lookalike_prepare(void);
void cli_lookalike_release(void);
cli_printer cli_lookalike_print_text;
cli_printer cli_lookalike_print_json;

#endif
