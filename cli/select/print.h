/* Printing what `select` has found in one page. */
#ifndef CLI_SELECT_PRINT_H
#define CLI_SELECT_PRINT_H

#include "cli/select/request.h"

typedef struct cli_match_printer {
    const ew_page *page;
    const char *path; /* as it was given */
    bool shows_path;  /* since there are several */
    uint64_t work;    /* of reading the page's elements so far, counted as bytes */
    ew_buf piece;     /* a value on its way out */
} cli_match_printer;

/* print.c */
void cli_print_match(cli_match_printer *printer, void *element);
void cli_print_count(const cli_match_printer *printer, size_t count);

/* An element's text as the options ask for it. It lasts until the next call. */
ew_str cli_match_text(cli_match_printer *printer, void *element);

/* Appends `text` to the output, with a space for each of the bytes in `separators`. */
void cli_put_flattened(ew_str text, const char *separators);

/* Opens a line of JSON as far as {"output": {"file": ..., and closes one. */
void cli_open_match_json(const cli_match_printer *printer);
void cli_close_match_json(void);

/* rows.c: `cells` has the element of each column, or NULL. */
void cli_print_header(bool shows_path);
void cli_print_row(cli_match_printer *printer, void *const *cells);

#endif
