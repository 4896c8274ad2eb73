/* Writing selectors as text: escaped, serialized, or as they were written. */
#ifndef EW_SELECTOR_WRITE_WRITE_H
#define EW_SELECTOR_WRITE_WRITE_H

#include "selector/tree.h"

#include <encword/selector/write.h>

/* Writing identifiers and strings: CSSOM section 2.1. */

/* Whether backslashes in some text are themselves, or start escapes as in a token. */
typedef enum ew_spelling { EW_PLAIN, EW_WITH_ESCAPES } ew_spelling;

/* Append plain text as an identifier, and a string in double quotes. Both are safe in markup. */
void ew_put_ident(ew_buf *out, ew_str name);
void ew_put_quoted(ew_buf *out, ew_str value, ew_spelling spelling);

/* Appends an identifier that may have escapes, with "&" as "\&", as CSSOM demands. */
void ew_put_serialized_ident(ew_buf *out, ew_str name);

/* "Escape a character as code point". */
void ew_put_hex_escape(ew_buf *out, uint32_t c);

/* CSSOM section 5.2, "Serializing Selectors". */

void ew_put_serialized(ew_buf *out, const ew_selector *selector, const ew_node *node);

/* Appends a whole list, safe in markup but for the delimiter "&". */
void ew_put_safely_serialized(ew_buf *out, const ew_selector *selector);

/* A combinator as it stands between two compounds, such as " > "; NULL if `op` is not one. */
const char *ew_combinator_text(char op);

ew_specificity ew_specificity_of(const ew_node *node);

/* Keeping CSS apart from the markup around it: markup.c says how. */

static inline bool ew_upsets_markup(uint32_t c)
{
    return c == '<' || c == '&' || (c < ' ' && c != '\t' && c != '\n' && c != '\r') ||
           ew_in_range(c, 0xFFFE, 0xFFFF);
}

static inline bool ew_buf_ends_with(const ew_buf *out, const char *end)
{
    return out->data && out->len >= strlen(end) &&
           ew_str_has_at(ew_buf_text(out), out->len - strlen(end), end);
}

/* True if appending `c` would make "]]>". */
static inline bool ew_ends_cdata(const ew_buf *out, uint32_t c)
{
    return c == '>' && ew_buf_ends_with(out, "]]");
}

/* True if `text` can be copied as it is: it is UTF-8 and safe in markup, and has no comment. */
bool ew_is_harmless(ew_str text);

/* Append a token of `text`, or all of them, as written but safely. What was valid in a selector
 * means the same, and what was invalid stays so. Only the delimiter "&" is left to the caller. */
void ew_put_css_token(ew_buf *out, ew_str text, const ew_css_token *token);
void ew_put_verbatim(ew_buf *out, ew_str text);

/* Does the same to the tokens that have been appended since `mark`. */
void ew_make_safe_from(ew_buf *out, size_t mark);

/* Closes the token `last`, which ends `text` and has just been appended, if it is open. */
void ew_close_token(ew_buf *out, ew_str text, const ew_css_token *last);

/* Closes whatever `text` leaves open, as the end of the input would. The text has been parsed, and
 * has just been appended to `out`. */
void ew_put_closers(ew_buf *out, ew_str text);

#endif
