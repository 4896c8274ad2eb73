/* What the command line asks of `select`. */
#ifndef CLI_SELECT_REQUEST_H
#define CLI_SELECT_REQUEST_H

#include "cli/command.h"

#include <encword/page.h>

/* cli_request.flags */
enum {
    CLI_SELECT_TEXT = 1,
    CLI_SELECT_RAW_TEXT = 2,
    CLI_SELECT_COUNT = 4,
    CLI_SELECT_CSV = 8,
    CLI_SELECT_FIRST = 16,
    CLI_SELECT_XML = 32
};

/* A selector, with the text that it was parsed from. */
typedef struct cli_query {
    ew_str text;
    ew_selector *selector;
} cli_query;

/* One --field NAME=SELECTOR@ATTRIBUTE. */
typedef struct cli_column {
    char *name;
    cli_query query;       /* with no selector, the column is read from the row itself */
    const char *attribute; /* NULL for the text */
} cli_column;

typedef struct cli_request {
    uint32_t flags;
    const char *attribute;
    const char *charset;
    cli_query query;
    cli_query *removals;
    size_t removal_count;
    cli_column *columns;
    size_t column_count;
} cli_request;

extern cli_request cli_select_request;
extern const cli_option cli_select_options[];

/* Each gives false after a message. The first checks that the options go together, and the second
 * parses `selector` and those in the options. */
bool cli_check_request(void);
bool cli_parse_queries(const char *selector);

void cli_release_request(void);

/* hints.c: advice on an error in a selector, or NULL. */
const char *cli_selector_hint(ew_str selector, const ew_error *error);

/* True if the selector names a file, and the last path names none or the page would be typed. */
bool cli_operands_seem_swapped(char *const *operands, size_t count);

#endif
