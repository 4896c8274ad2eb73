/* The parts of cli_html. */
#ifndef CLI_SELECT_HTML_H
#define CLI_SELECT_HTML_H

#include "cli/select/page.h"

/* html_parse.c: parses `text` into `root`, in place of any earlier tree. False if the page is
 * refused, as it is once cli_cpu_seconds() has passed `deadline`. */
bool cli_parse_html(cli_page *page, double deadline);
void cli_free_html_tree(cli_page *page);
double cli_cpu_seconds(void);

/* html_write.c: as outerHTML. */
void cli_put_html(ew_buf *out, void *element);
const char *cli_html_attribute_prefix(void *attribute);

#endif
