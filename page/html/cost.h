/* What lexbor is about to spend on a page, worked out from outside it. */
#ifndef EW_PAGE_HTML_COST_H
#define EW_PAGE_HTML_COST_H

#include "page/html/pools.h"

/* One run of the parser. Zero it but for the first four members. */
typedef struct ew_html_meter {
    ew_page_reader *reader;
    lxb_html_tree_t *tree;
    ew_html_pool nodes;
    ew_html_pool text;

    uint64_t merged_attributes; /* of all <html> and <body> tags so far */
    size_t names;               /* in lexbor's tables, when they were last measured */
    size_t longest_chain;
} ew_html_meter;

/* Each charges the reader, and returns false if that refuses the page. The first comes before the
 * tree builder sees a token, and the second after the tokenizer has read `len` more bytes. */
bool ew_html_charge_token(ew_html_meter *meter, const lxb_html_token_t *token);
bool ew_html_charge_chunk(ew_html_meter *meter, size_t len);

#endif
