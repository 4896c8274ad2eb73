/* How HTML finds an inline file (RFC 2392). A plain name is its own id, so the HTML stays as it is.
 * A name that an id or a URL cannot hold gets a made-up id, and the HTML is changed to match. */
#include "mime/write/write.h"

#include <stdlib.h>

static const ew_rule same_name =
    EW_RULE(EW_ERR_SYNTAX, "same-inline-name",
            "two inline files have one name, so the HTML cannot tell them apart");

typedef struct inline_name {
    ew_str name;
    size_t index; /* among the files */
} inline_name;

static bool is_own_id(ew_str name)
{
    static const char marks[] = {'-', '_', '.', '+', '@'};
    for (size_t i = 0; i < name.len; i++) {
        const unsigned char c = (unsigned char)name.data[i];
        if (!ew_is_letter(c) && !ew_is_digit(c) && !memchr(marks, c, sizeof marks))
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

static int compare_names(const void *first, const void *second)
{
    const inline_name *const a = first;
    const inline_name *const b = second;
    const int order = memcmp(a->name.data, b->name.data, EW_MIN(a->name.len, b->name.len));
    if (order != 0)
        return order;
    if (a->name.len != b->name.len)
        return a->name.len < b->name.len ? -1 : 1;
    return 0;
}

void ew_sort_inline_names(ew_composer *c)
{
    for (size_t i = 0; i < c->count; i++) {
        const inline_name item = {ew_base_name(&c->files[i]), i};
        if (c->files[i].role == EW_FILE_INLINE && item.name.len > 0)
            ew_put(&c->inline_names, &item, sizeof item);
    }
    c->out->failed |= c->inline_names.failed;
    inline_name *const names = EW_ITEMS(&c->inline_names, inline_name);
    const size_t count = EW_ITEM_COUNT(&c->inline_names, inline_name);
    if (count > 1)
        qsort(names, count, sizeof *names, compare_names);
    for (size_t i = 1; i < count && c->status == EW_OK; i++) {
        if (ew_str_equal(names[i - 1].name, names[i].name)) {
            ew_composer_refuse(c, &same_name);
            ew_blame_index(c->error, EW_MAX(names[i - 1].index, names[i].index));
        }
    }
}

/* Reads the byte at `*at`, or with `unescapes` what an escape there stands for. */
static unsigned take_byte(ew_str html, size_t *at, bool unescapes)
{
    const ew_str rest = ew_slice_from(html, *at);
    const int escaped = rest.data[0] == '%' ? ew_hex_pair(rest.data + 1, rest.len - 1) : -1;
    if (unescapes && escaped >= 0) {
        *at += strlen("%XX");
        return (unsigned)escaped;
    }
    *at += unescapes && ew_str_has_at(rest, 0, "&amp;") ? strlen("&amp;") : 1;
    return ew_peek(rest, 0);
}

/* Among sorted names that share `depth` bytes, the first that goes on with `byte` or a larger one.
 */
static size_t first_from(const inline_name *names, size_t low, size_t high, size_t depth,
                         unsigned byte)
{
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (names[middle].name.len == depth || ew_peek(names[middle].name, depth) < byte)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The end of the longest name at `at`, whose file's `index` it sets; or 0. Each byte narrows the
 * range of the names that could still match. */
static size_t find_name(const ew_buf *sorted, ew_str html, size_t at, bool unescapes, size_t *index)
{
    const inline_name *const names = EW_ITEMS(sorted, inline_name);
    size_t low = 0;
    size_t high = EW_ITEM_COUNT(sorted, inline_name);
    size_t longest = 0;
    for (size_t depth = 0; low < high && at < html.len; depth++) {
        const unsigned byte = take_byte(html, &at, unescapes);
        low = first_from(names, low, high, depth, byte);
        high = first_from(names, low, high, depth, byte + 1);
        if (low < high && names[low].name.len == depth + 1) {
            longest = at;
            *index = names[low].index;
        }
    }
    return longest;
}

/* A name should be escaped as in a URL, but people also paste one such as "100%41.png" as it is. */
static size_t find_file(const ew_buf *sorted, ew_str html, size_t at, size_t *index)
{
    size_t pasted_index = 0;
    const size_t pasted_end = find_name(sorted, html, at, false, &pasted_index);
    const size_t escaped_end = find_name(sorted, html, at, true, index);
    if (pasted_end > escaped_end)
        *index = pasted_index;
    return EW_MAX(pasted_end, escaped_end);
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
        const size_t end = is_link ? find_file(&c->inline_names, html, at + scheme.len, &index) : 0;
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
