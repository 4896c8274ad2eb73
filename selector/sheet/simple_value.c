/* The fast path for a value of numbers, colours, keywords, strings, ordinary functions and
 * variables, such as "0 1px rgba(var(--ink), .5)". It is copied without being cut into tokens, and
 * only the names with two hyphens change. */
#include "selector/sheet/confiner.h"

#include "selector/write/write.h"

#if EW_VECTOR

/* Marks the bytes of numbers, colours and keywords, but for the hyphen.
 *
 *     text      1 p x   # f 0 0 , v a r ( -
 *     marked    1 1 1 1 1 1 1 1 1 1 1 1 0 0
 */
static inline ew_vec mark_plain_bytes(ew_vec v)
{
    return ew_vec_between(v | 0x20, 'a', 'z') | ew_vec_between(v, '0', ':') | ew_vec_equal(v, ' ') |
           ew_vec_between(v, '#', '%') | ew_vec_between(v, '*', ',') | ew_vec_equal(v, '.');
}

EW_INLINE size_t skip_plain_bytes(ew_str text, size_t at)
{
    return ew_skip_marked(text, at, mark_plain_bytes);
}

#else

static size_t skip_plain_bytes(ew_str text, size_t at)
{
    while (at < text.len && text.data[at] != '\0' &&
           (ew_is_letter(ew_peek(text, at)) || strchr("0123456789: #$%*+,.", text.data[at])))
        at++;
    return at;
}

#endif

/* True if the parenthesis at `at` opens a function that needs no care, or no function. The name is
 * looked for no further back than `start`. */
EW_INLINE bool opens_plain_block(ew_str text, size_t start, size_t at)
{
    size_t name = at;
    while (name > start && ew_is_plain_name_byte(ew_peek(text, name - 1)))
        name--;
    return name == at || ew_function_named(ew_slice(text, name, at)) == EW_FUNCTION_PLAIN;
}

/* True if the two hyphens at `at` surely start an identifier. */
EW_INLINE bool starts_dashed_name(ew_str text, size_t start, size_t at)
{
    const unsigned before = at > start ? ew_peek(text, at - 1) : ' ';
    return before == '(' || before == ' ' || before == ',';
}

EW_INLINE bool opens_var(ew_str text, size_t start, size_t at)
{
    return at - start >= strlen("var") && ew_str_has_at(text, at - strlen("var"), "var(--");
}

/* The end of the string at `at` if it is closed and can be copied, and otherwise 0. */
static size_t skip_harmless_string(ew_str text, size_t at)
{
    const size_t end = ew_skip_string_body(text, at);
    const bool is_closed = ew_peek(text, end) == ew_peek(text, at);
    return is_closed && ew_is_harmless(ew_slice(text, at, end)) ? end + 1 : 0;
}

typedef struct copying {
    ew_confiner *c;
    ew_str text;
    size_t copied; /* the text before this has been written */
} copying;

/* Puts the tag into the name whose two hyphens are at `at`, and gives the end of that name. */
EW_INLINE size_t tag_name(copying *copy, size_t at)
{
    const size_t after_hyphens = at + strlen("--");
    ew_put_str(copy->c->out, ew_slice(copy->text, copy->copied, after_hyphens));
    ew_put(copy->c->out, copy->c->names.tag, EW_TAG_LEN);
    copy->copied = after_hyphens;
    return ew_skip_ascii_name(copy->text, after_hyphens);
}

/* Passes the byte at `at`, which is not plain. Gives 0 if the value is not simple. */
EW_INLINE size_t pass_byte(copying *copy, size_t start, size_t at, size_t *depth)
{
    const ew_str text = copy->text;
    switch (text.data[at]) {
    case '(':
        if (++*depth > EW_CSS_MAX_DEPTH)
            return 0;
        if (opens_var(text, start, at))
            return tag_name(copy, at + 1);
        return opens_plain_block(text, start, at) ? at + 1 : 0;
    case ')': return (*depth)-- > 0 ? at + 1 : 0;
    case '"':
    case '\'': return skip_harmless_string(text, at);
    case '/': return ew_peek(text, at + 1) != '*' ? at + 1 : 0;
    case '-':
        if (ew_peek(text, at + 1) != '-')
            return at + 1;
        return starts_dashed_name(text, start, at) ? tag_name(copy, at) : 0;
    default: return 0;
    }
}

bool ew_put_simple_value(ew_confiner *c, const ew_value *value)
{
    const size_t mark = c->out->len;
    const size_t start = value->start;
    const size_t end = value->end;
    copying copy = {c, value->text, start};
    size_t depth = 0;
    size_t at = skip_plain_bytes(copy.text, start);
    while (at < end) {
        at = pass_byte(&copy, start, at, &depth);
        if (at == 0)
            break;
        at = at < end ? skip_plain_bytes(copy.text, at) : at;
    }
    if (at < end || depth != 0) {
        c->out->len = mark;
        return false;
    }
    ew_put_str(c->out, ew_slice(copy.text, copy.copied, end));
    return true;
}
