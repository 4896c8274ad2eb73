/* The end of the input closes whatever is open. Text that is to be followed by more must do that
 * itself. */
#include "selector/write/write.h"

void ew_close_token(ew_buf *out, ew_str text, const ew_css_token *last)
{
    const bool in_escape = last->type != EW_CSS_COMMENT && ew_ends_in_backslash(text);
    if (in_escape && last->type != EW_CSS_STRING)
        ew_put_code_point(out, EW_REPLACEMENT_CHARACTER);
    else if (in_escape && !out->failed)
        out->len--;
    if (!(last->flags & EW_CSS_IS_UNCLOSED))
        return;
    if (last->type == EW_CSS_STRING)
        ew_put_byte(out, text.data[last->span.offset]);
    else
        ew_put_string(out, last->type == EW_CSS_COMMENT ? "*/" : ")");
}

void ew_put_closers(ew_buf *out, ew_str text)
{
    ew_blocks blocks = {0};
    ew_css_token token = {0};
    for (size_t at = 0; at < text.len; at = ew_token_end(&token)) {
        token = ew_token_at(text, at);
        ew_track_blocks(&blocks, text, &token);
    }
    ew_close_token(out, text, &token);
    while (blocks.depth > 0)
        ew_put_byte(out, blocks.closers[--blocks.depth]);
}
