/* Passing over component values (CSS Syntax section 5.5.8) to the end of a prelude or a value. */
#ifndef EW_SELECTOR_SHEET_COMPONENTS_H
#define EW_SELECTOR_SHEET_COMPONENTS_H

#include "selector/tokenizer.h"

#include <encword/selector/sheet.h>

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

#if EW_VECTOR

/* Marks the bytes that have no part in the structure. Setting bit 5 folds "[\]" onto "{|}".
 *
 *     text      1 p x   r g b ( 0 ) ;
 *     marked    1 1 1 1 1 1 1 0 1 0 0
 */
static inline ew_vec ew_mark_inert_bytes(ew_vec v)
{
    return ~(ew_vec_between(v, '!', '"') | ew_vec_between(v, '\'', ')') | ew_vec_equal(v, '/') |
             ew_vec_equal(v, ';') | ew_vec_between(v | 0x20, '{', '}') | ew_vec_equal(v, '\0'));
}

EW_INLINE size_t ew_skip_inert_bytes(ew_str text, size_t at)
{
    return ew_skip_marked(text, at, ew_mark_inert_bytes);
}

#else

static inline size_t ew_skip_inert_bytes(ew_str text, size_t at)
{
    while (at < text.len && !strchr("!\"'()/;[\\]{}", text.data[at]))
        at++;
    return at;
}

#endif

EW_INLINE bool ew_is_stop(unsigned c, unsigned stops)
{
    return (c == ';' && stops & EW_STOP_AT_SEMICOLON) ||
           (c == '{' && stops & EW_STOP_AT_OPEN_CURLY) ||
           (c == '}' && stops & EW_STOP_AT_CLOSE_CURLY);
}

/* The plain path of ew_pass_components(). */
void ew_pass_any_components(ew_str text, size_t start, unsigned stops, ew_components *found);

/* True if the letters "url" come just before the parenthesis at `at`. */
static inline bool ew_follows_url(ew_str text, size_t at)
{
    return at >= strlen("url") && (text.data[at - 1] | 0x20) == 'l' &&
           ew_equal_fold(text.data + at - strlen("url"), "url", strlen("url"));
}

static inline size_t ew_trim_spaces_before(ew_str text, size_t start, size_t end)
{
    while (end > start && ew_is_space((unsigned char)text.data[end - 1]))
        end--;
    return end;
}

/* True for the escape of a printable character that is not a hex digit, such as "\:". */
static inline bool ew_is_simple_escape(ew_str text, size_t at)
{
    const unsigned c = ew_peek(text, at + 1);
    return ew_in_range(c, '!', '~') && ew_hex_value(c) < 0;
}

/* The fast path, for text that has no comment, URL or brace, only simple escapes, and no
 * parenthesis after one. It gives false for any other text, and for anything that is not closed. */
EW_INLINE bool ew_pass_simple_components(ew_str text, size_t start, unsigned stops,
                                         ew_components *found)
{
    enum { NONE_OPEN = 1, TOO_MANY = 1 << 16 };
    unsigned open = NONE_OPEN; /* after the leading 1, a 0 for each "(" and a 1 for each "[" */
    bool has_escape = false;
    found->bang = 0;
    for (size_t at = start; open < TOO_MANY; at++) {
        at = ew_skip_inert_bytes(text, at);
        const unsigned c = ew_peek(text, at);
        if (ew_is_stop(c, stops) && open == NONE_OPEN) {
            found->stop = at;
            found->end = ew_trim_spaces_before(text, start, at);
            found->is_too_deep = false;
            return true;
        }
        if (c == '(' && !has_escape && !ew_follows_url(text, at)) {
            open = open << 1;
        } else if (c == '[') {
            open = open << 1 | 1;
        } else if (open != NONE_OPEN && c == (open & 1 ? ']' : ')')) {
            open >>= 1;
        } else if (c == '!' && open == NONE_OPEN) {
            found->bang = at;
            found->before_bang = ew_trim_spaces_before(text, start, at);
        } else if (c == '\\' && ew_is_simple_escape(text, at)) {
            has_escape = true;
            at++;
        } else if (c == '"' || c == '\'') {
            at = ew_skip_string_body(text, at);
            if (ew_peek(text, at) != c)
                return false;
        } else if (c != '/' || ew_peek(text, at + 1) == '*') {
            return false;
        }
    }
    return false;
}

/* Passes from the token at `start` to the first of `stops`. */
EW_INLINE void ew_pass_components(ew_str text, size_t start, unsigned stops, ew_components *found)
{
    if (stops & EW_STOP_AFTER_BLOCK || !ew_pass_simple_components(text, start, stops, found))
        ew_pass_any_components(text, start, stops, found);
}

#endif
