/* Writing selectors as text: escaped, serialized, or as they were written. */
#ifndef EW_SELECTOR_WRITE_WRITE_H
#define EW_SELECTOR_WRITE_WRITE_H

#include "selector/tree.h"

/* Writing identifiers and strings: CSSOM section 2.1. */

/* Whether backslashes in some text are themselves, or start escapes as in a token. */
typedef enum ew_spelling { EW_PLAIN, EW_WITH_ESCAPES } ew_spelling;

/* The most bytes that one byte takes when it is escaped. */
enum { EW_MOST_ESCAPED = sizeof "\\7f " - 1 };

/* Appends the one identifier that is `prefix`, which is plain, and then `name`. */
void ew_put_prefixed_ident(ew_buf *out, ew_str prefix, ew_str name, ew_spelling spelling);

static inline void ew_put_ident(ew_buf *out, ew_str name, ew_spelling spelling)
{
    ew_put_prefixed_ident(out, (ew_str){0}, name, spelling);
}

/* Appends a string in double quotes. */
void ew_put_quoted(ew_buf *out, ew_str value, ew_spelling spelling);

/* "</" would end a <style> element, and "<!" start a comment. Their "<" is written thus. */
#define EW_ESCAPED_LESS_THAN "\\3c "

static inline bool ew_starts_markup(uint32_t after_less_than)
{
    return after_less_than == '/' || after_less_than == '!';
}

/* CSSOM section 5.2, "Serializing Selectors". */

void ew_put_serialized(ew_buf *out, const ew_selector *selector, const ew_node *node);

/* A combinator as it stands between two compounds, such as " > "; NULL if `op` is not one. */
const char *ew_combinator_text(char op);

/* Copying tokens as they were written, though safely. `text` must start and end between tokens. */

/* Appends `text` without "</", "<!" or NUL. What was valid means the same, and what was invalid
 * stays so. */
void ew_put_verbatim(ew_buf *out, ew_str text);

/* Closes whatever `text` leaves open, as the end of the input would. The text has been parsed, and
 * has just been appended to `out`. */
void ew_put_closers(ew_buf *out, ew_str text);

#endif
