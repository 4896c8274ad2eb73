/* Passing over component values (CSS Syntax section 5.5.8) to the end of a prelude or a value. */
#ifndef EW_SELECTOR_SHEET_COMPONENTS_H
#define EW_SELECTOR_SHEET_COMPONENTS_H

#include "selector/tokenizer.h"

/* What ends the components, if it is outside all brackets. The end of the text always does. */
enum {
    EW_STOP_AT_SEMICOLON = 1 << 0,
    EW_STOP_AT_OPEN_CURLY = 1 << 1,
    EW_STOP_AT_CLOSE_CURLY = 1 << 2,
    EW_STOP_AFTER_BLOCK = 1 << 3 /* the place after the first bracket that closes a block */
};

typedef struct ew_components {
    size_t stop;        /* where they were ended */
    size_t end;         /* the end of their last token that is not white space or a comment */
    size_t bang;        /* their last "!" outside all brackets, or 0 */
    size_t before_bang; /* what `end` was there */
    bool is_too_deep;   /* then `stop` is the bracket that is past EW_CSS_MAX_DEPTH */
} ew_components;

/* Passes from the token at `start` to the first of `stops`. */
void ew_pass_components(ew_str text, size_t start, unsigned stops, ew_components *found);

#endif
