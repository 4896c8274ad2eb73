/* Printing what `select` has found in one page. */
#ifndef CLI_SELECT_MATCHES_H
#define CLI_SELECT_MATCHES_H

#include "cli/select/page.h"

typedef enum cli_view {
    CLI_VIEW_MARKUP,
    CLI_VIEW_TEXT,
    CLI_VIEW_ATTRIBUTE,
    CLI_VIEW_COUNT
} cli_view;

typedef struct cli_matches {
    const cli_format *format;
    cli_view view;
    const char *attribute; /* for CLI_VIEW_ATTRIBUTE */
    const char *path;      /* as it was given */
    bool shows_path;
    uint64_t most_work; /* in bytes; the printing stops once `work` is past it */

    uint64_t work;
    size_t count;
    ew_buf scratch;
    ew_buf piece;
} cli_matches;

/* The callback for ew_matcher_find(). */
bool cli_print_match(void *element, void *matches);

void cli_print_count(const cli_matches *matches);
void cli_matches_free(cli_matches *matches);

#endif
