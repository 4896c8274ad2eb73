/* How HTML finds an inline file (RFC 2392). A plain name is its own id, so the HTML stays as it is.
 * A name that an id or a URL cannot hold gets a made-up id, and the HTML is changed to match. */
#include "mime/write/write.h"

static bool is_own_id(ew_str name)
{
    for (size_t i = 0; i < name.len; i++) {
        const unsigned char c = (unsigned char)name.data[i];
        if (!ew_is_letter(c) && !ew_is_digit(c) && (c == '\0' || !strchr("-_.+@", c)))
            return false;
    }
    return name.len > 0 && name.len <= EW_MIME_MAX_TOKEN;
}

/* A made-up id holds "~", which no name that is its own id does. */
void ew_put_content_id(const ew_composer *c, size_t index, ew_buf *out)
{
    const ew_str name = ew_base_name(&c->files[index]);
    if (is_own_id(name)) {
        ew_put_str(out, name);
    } else {
        ew_put_string(out, "file~");
        ew_put_number(out, index + 1, 10, 1);
    }
}

/* The end of `name` at `at` in the HTML, where any byte may be escaped; or 0 if it is not there. */
static size_t name_end(ew_str html, size_t at, ew_str name)
{
    for (size_t i = 0; i < name.len; i++) {
        const unsigned char wanted = (unsigned char)name.data[i];
        if (ew_peek(html, at) == '%' &&
            ew_hex_pair(html.data + at + 1, html.len - at - 1) == wanted)
            at += strlen("%XX");
        else if (wanted == '&' && ew_str_has_at(html, at, "&amp;"))
            at += strlen("&amp;");
        else if (ew_peek(html, at) == wanted)
            at++;
        else
            return 0;
    }
    return at;
}

/* The end of the longest name of an inline file at `at`, whose `index` it sets; or 0. */
static size_t find_file(const ew_composer *c, ew_str html, size_t at, size_t *index)
{
    size_t longest = 0;
    for (size_t i = 0; i < c->count; i++) {
        const size_t end =
            c->files[i].role == EW_FILE_INLINE ? name_end(html, at, ew_base_name(&c->files[i])) : 0;
        if (end > at && end > longest) {
            longest = end;
            *index = i;
        }
    }
    return longest;
}

static bool has_made_up_ids(const ew_composer *c)
{
    for (size_t i = 0; i < c->count; i++)
        if (c->files[i].role == EW_FILE_INLINE && !is_own_id(ew_base_name(&c->files[i])))
            return true;
    return false;
}

ew_str ew_link_inline_files(const ew_composer *c, ew_str html, ew_buf *storage)
{
    if (html.len == 0 || !has_made_up_ids(c))
        return html;
    const ew_str scheme = EW_STR("cid:");
    size_t copied = 0;
    for (size_t at = 0; at < html.len; at++) {
        size_t index = 0;
        const bool is_link = ew_str_starts_with(ew_slice_from(html, at), scheme, true);
        const size_t end = is_link ? find_file(c, html, at + scheme.len, &index) : 0;
        if (end > 0) {
            ew_put_str(storage, ew_slice(html, copied, at + scheme.len));
            ew_put_content_id(c, index, storage);
            copied = end;
            at = end - 1;
        }
    }
    ew_put_str(storage, ew_slice_from(html, copied));
    return storage->failed ? html : ew_buf_text(storage);
}
