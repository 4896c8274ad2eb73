/* Answering the request for one page that has been parsed. */
#ifndef CLI_SELECT_SEARCH_H
#define CLI_SELECT_SEARCH_H

#include "cli/select/print.h"

/* Finds, removes and prints. `len` is the page's size, which sets the limits. It gives CLI_OK if
 * anything matched, CLI_FAILED if nothing did, and CLI_TROUBLE with `error` set. */
cli_exit cli_search_page(ew_page *page, size_t len, cli_match_printer *printer, ew_error *error);

#endif
