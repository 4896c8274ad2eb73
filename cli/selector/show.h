/* Tokens and trees, for a person and as JSON. */
#ifndef CLI_SELECTOR_SHOW_H
#define CLI_SELECTOR_SHOW_H

#include <encword/selector.h>

/* Print one line for each token or node, with no line end after the last. */
void cli_draw_tokens(ew_css_tokenizer *tokenizer, const char *text);
void cli_draw_tree(const ew_selector *selector);

void cli_json_put_tokens(const char *key, ew_css_tokenizer *tokenizer, const char *text);
void cli_json_put_tree(const char *key, const ew_selector *selector);

/* Writes `number` in decimal so that it ends at `end`, and returns its start. */
static inline char *cli_digits_before(char *end, size_t number)
{
    do
        *--end = (char)('0' + number % 10);
    while ((number /= 10) > 0);
    return end;
}

#endif
