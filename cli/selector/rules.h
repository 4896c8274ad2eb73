/* A sheet's rules, for a person and as JSON. */
#ifndef CLI_SELECTOR_RULES_H
#define CLI_SELECTOR_RULES_H

#include <encword/selector.h>

/* Prints one line for each rule and declaration, indented by its depth. */
void cli_print_rules(ew_css_reader *reader);

/* Prints one line for each top-level rule. `sheet` is what the reader was given. */
void cli_print_rules_json(ew_css_reader *reader, const char *sheet);

#endif
