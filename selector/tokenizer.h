/* Whole tokens, for the parts of the grammar that are rare or are defined over them. */
#ifndef EW_SELECTOR_TOKENIZER_H
#define EW_SELECTOR_TOKENIZER_H

#include "selector/scan.h"

#include <encword/selector/tokens.h>
#include <encword/selector/tree.h>

/* The token that starts at `at`. */
ew_css_token ew_token_at(ew_str text, size_t at);

static inline size_t ew_token_end(const ew_css_token *token)
{
    return token->span.offset + token->span.length;
}

static inline bool ew_is_trivia(const ew_css_token *token)
{
    return token->type == EW_CSS_WHITESPACE || token->type == EW_CSS_COMMENT;
}

static inline bool ew_is_delim(const ew_css_token *token, char delim)
{
    return token->type == EW_CSS_DELIM && token->value.data[0] == delim;
}

/* The brackets that are open, as the characters that will close them. The last place is for an
 * attribute selector at the greatest depth. */
typedef struct ew_blocks {
    size_t depth;
    char closers[EW_SELECTOR_MAX_DEPTH + 1];
} ew_blocks;

/* Opens or closes a block if `token` does (section 5.4.8). False if that would go too deep. */
bool ew_track_blocks(ew_blocks *blocks, ew_str text, const ew_css_token *token);

/* The An+B microsyntax: CSS Syntax section 6. */

/* Each part is clamped to its type. */
typedef struct ew_nth {
    int32_t a;
    int32_t b;
} ew_nth;

/* Reads An+B and moves `*at` past it. If there is none, stops at the token that is wrong. */
bool ew_read_nth(ew_str text, size_t *at, ew_nth *nth);

#endif
