/* Writing identifiers and strings: CSSOM section 2.1. */
#ifndef EW_SELECTOR_WRITE_ESCAPE_H
#define EW_SELECTOR_WRITE_ESCAPE_H

#include <encword/core.h>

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

#endif
