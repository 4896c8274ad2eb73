/* Few bytes can change the structure of a sheet, so the text between them is skipped without being
 * cut into tokens. The tokenizer is asked only where a byte's meaning depends on the token that it
 * lies in: at a backslash, and at a parenthesis that may open a URL. */
#include "selector/sheet/components.h"

typedef struct passing {
    ew_str text;
    size_t boundary; /* a token starts here, and only inert bytes, "/" and "!" have followed */
    size_t end;      /* ew_components.end, for the text before `boundary` */
    size_t depth;
    char closers[EW_CSS_MAX_DEPTH + 1];
} passing;

/* The end of the last token before `at` that is not white space or a comment. */
EW_INLINE size_t trimmed_end(const passing *p, size_t at)
{
    const size_t end = ew_trim_spaces_before(p->text, p->boundary, at);
    return end > p->boundary ? end : p->end;
}

EW_INLINE size_t end_token(passing *p, size_t end)
{
    p->boundary = end;
    p->end = end;
    return end;
}

/* Passes the token that holds the byte at `at`. Of a function it passes only the name, and of a
 * lone parenthesis nothing, so that the caller sees every bracket. */
EW_NOINLINE static size_t pass_token_around(passing *p, size_t at)
{
    ew_css_token token = ew_token_at(p->text, p->boundary);
    while (ew_token_end(&token) <= at)
        token = ew_token_at(p->text, ew_token_end(&token));
    const bool opens = token.type == EW_CSS_FUNCTION || token.type == EW_CSS_OPEN_PAREN;
    return end_token(p, opens ? ew_token_end(&token) - 1 : ew_token_end(&token));
}

static bool follows_url(const passing *p, size_t at)
{
    return at > p->boundary && ew_follows_url(p->text, at);
}

static size_t pass_string(passing *p, size_t at)
{
    const size_t end = ew_skip_string_body(p->text, at);
    if (ew_is_newline(ew_peek(p->text, end)))
        return end_token(p, end);
    return end_token(p, ew_peek(p->text, end) == ew_peek(p->text, at) ? end + 1 : p->text.len);
}

static size_t pass_slash(passing *p, size_t at)
{
    if (ew_peek(p->text, at + 1) != '*')
        return at + 1;
    p->end = trimmed_end(p, at);
    p->boundary = ew_skip_comments(p->text, at);
    return p->boundary;
}

EW_INLINE size_t open_block(passing *p, size_t at, char closer)
{
    p->closers[p->depth++] = closer;
    return end_token(p, at + 1);
}

/* Only its own closer ends a block. Any other is a token like the rest. */
EW_INLINE size_t close_block(passing *p, size_t at)
{
    if (p->depth > 0 && p->closers[p->depth - 1] == p->text.data[at])
        p->depth--;
    return end_token(p, at + 1);
}

EW_INLINE size_t pass_byte(passing *p, size_t at, ew_components *found)
{
    switch (p->text.data[at]) {
    case '(': return follows_url(p, at) ? pass_token_around(p, at) : open_block(p, at, ')');
    case '[': return open_block(p, at, ']');
    case '{': return open_block(p, at, '}');
    case ')':
    case ']':
    case '}': return close_block(p, at);
    case '"':
    case '\'': return pass_string(p, at);
    case '/': return pass_slash(p, at);
    case '\\': return pass_token_around(p, at);
    case '!':
        if (p->depth == 0) {
            found->bang = at;
            found->before_bang = trimmed_end(p, at);
        }
        return at + 1;
    default: return at + 1;
    }
}

void ew_pass_any_components(ew_str text, size_t start, unsigned stops, ew_components *found)
{
    passing p; /* its stack of closers is too large to clear for each call */
    p.text = text;
    p.boundary = start;
    p.end = start;
    p.depth = 0;
    found->bang = 0;
    size_t at = ew_skip_inert_bytes(text, start);
    while (at < text.len && (p.depth > 0 || !ew_is_stop(ew_peek(text, at), stops))) {
        at = pass_byte(&p, at, found);
        if (p.depth > EW_CSS_MAX_DEPTH || (p.depth == 0 && stops & EW_STOP_AFTER_BLOCK))
            break;
        at = ew_skip_inert_bytes(text, at);
    }
    found->is_too_deep = p.depth > EW_CSS_MAX_DEPTH;
    found->stop = found->is_too_deep ? at - 1 : at;
    found->end = trimmed_end(&p, at);
}
