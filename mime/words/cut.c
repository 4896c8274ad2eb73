/* Words that were cut apart inside their encoding. Some mailers encode a whole subject, and only
 * then split it into words wherever the line ends:
 *
 *     =?utf-8?B?w6k?= =?utf-8?B?gb2s=?=          =?utf-8?Q?Caf=C3=A?= =?utf-8?Q?9?=
 *
 * RFC 2047 section 5 forbids that, but the text of such words can be joined before it is decoded.
 */
#include "mime/words/decode.h"

/* Moves `word` on to the one after it, if that has the same charset and encoding. */
static bool step_to_next(ew_str body, ew_word *word)
{
    ew_word next;
    const size_t at = ew_skip_folding_space(body.data, body.len, word->end);
    if (!ew_word_read(body.data, body.len, at, &next) || !next.end ||
        next.charset != word->charset || next.encoding != word->encoding)
        return false;
    *word = next;
    return true;
}

/* True for base64 that has no spare bits set, and either the right padding or none. */
static bool is_whole_base64(ew_str text)
{
    size_t digits = 0;
    while (digits < text.len && ew_base64_value(text.data[digits]) >= 0)
        digits++;
    const ew_str padding = ew_slice_from(text, digits);
    switch (digits % 4) {
    case 0: return padding.len == 0;
    case 2:
        return strchr("AQgw", text.data[digits - 1]) &&
               (padding.len == 0 || ew_str_is(padding, "=="));
    case 3:
        return strchr("AEIMQUYcgkosw048", text.data[digits - 1]) &&
               (padding.len == 0 || ew_str_is(padding, "="));
    default: return false;
    }
}

static bool ends_with_padding(const ew_buf *text)
{
    return text->len % 4 == 0 && text->data[text->len - 1] == '=';
}

/* Whole words that only lack their padding would be garbled by joining. So words are joined only if
 * the result is well formed, and one of them alone is not. */
static bool join_base64(ew_str body, ew_word *last, ew_buf *joined)
{
    const size_t first_end = last->end;
    bool has_broken_word = !is_whole_base64(last->text);
    while (!joined->failed && !ends_with_padding(joined) && step_to_next(body, last)) {
        has_broken_word |= !is_whole_base64(last->text);
        ew_put_str(joined, last->text);
    }
    return last->end > first_end && has_broken_word && is_whole_base64(ew_buf_text(joined));
}

/* The length of the "=" or "=X" that ends Q text, or 0. */
static size_t open_escape_len(ew_str text)
{
    if (!text.data || text.len == 0)
        return 0;
    if (text.data[text.len - 1] == '=')
        return 1;
    return text.len >= 2 && text.data[text.len - 2] == '=' ? 2 : 0;
}

/* Appends the words after `last` that finish the escape at the end of `joined`, if there
 * are any. */
static bool finish_escape(ew_str body, ew_word *last, ew_buf *joined)
{
    const size_t mark = joined->len;
    const size_t open = open_escape_len(ew_buf_text(joined));
    if (open == 0)
        return false;
    const size_t digits = mark - open + 1;
    ew_word next = *last;
    while (joined->len < digits + 2 && step_to_next(body, &next) && next.text.len > 0)
        ew_put_str(joined, next.text);
    if (ew_hex_pair(joined->data + digits, joined->len - digits) < 0) {
        joined->len = mark;
        return false;
    }
    *last = next;
    return true;
}

static bool join_escapes(ew_str body, ew_word *last, ew_buf *joined)
{
    const size_t first_end = last->end;
    while (finish_escape(body, last, joined))
        continue;
    return last->end > first_end;
}

bool ew_word_may_be_cut(const ew_word *word)
{
    return word->encoding == 'b' ? word->text.len % 4 != 0 : open_escape_len(word->text) > 0;
}

bool ew_word_join(ew_str body, ew_word *word, ew_buf *joined, size_t *looked_to)
{
    ew_word last = *word;
    joined->len = 0;
    ew_put_str(joined, word->text);
    const bool is_cut = word->encoding == 'b' ? join_base64(body, &last, joined)
                                              : join_escapes(body, &last, joined);
    *looked_to = last.end;
    if (is_cut) {
        word->text = ew_buf_text(joined);
        word->end = last.end;
    }
    return is_cut;
}
