/* Parameters, for the calls that read them on the way to something else. */
#ifndef EW_MIME_FIELDS_PARAMS_H
#define EW_MIME_FIELDS_PARAMS_H

#include "mime/fields/piece.h"

#include <encword/mime/params.h>

/* Parameters that start on the stack. It points into itself, so it is never copied. */
typedef struct ew_local_params {
    ew_params params;
    ew_param items[8];
    char strings[EW_LEXER_STACK];
} ew_local_params;

/* An empty list, which ew_params_free() releases. */
static inline ew_params *ew_params_on(ew_local_params *local)
{
    local->params =
        (ew_params){.storage = {EW_BUF_ON_ITEMS(local->items), EW_BUF_ON(local->strings)}};
    return &local->params;
}

/* Fills `params`, whose storage is empty, and leaves any failure in the lexer. Returns false if the
 * body has text that is in no parameter. */
bool ew_read_params(ew_lexer *lexer, ew_params *params);

/* Appends the decoded body of a field with parameters (param_show.c). */
void ew_show_params(ew_lexer *lexer, ew_buf *out);

#endif
