/* UTF-16 has a NUL beside each ASCII character, line ends included, and always on the same side. A
 * stray NUL in other text has no such pattern round it. */
#include "cli/io/utf16.h"

#include "cli/io/output.h"

#include <string.h>

enum { SAMPLE = 512 };

/* True for UTF-8 without controls. */
static bool is_printable(const char *text, size_t len)
{
    char stack[SAMPLE];
    ew_buf shown = EW_BUF_ON(stack);
    cli_must(ew_printable(text, len, &shown));
    const bool is_unchanged = shown.len == len;
    ew_buf_free(&shown);
    return is_unchanged;
}

/* The length of the first line, without its line end or a NUL before that. */
static size_t first_line_len(ew_str text)
{
    const char *const feed = memchr(text.data, '\n', text.len);
    size_t len = feed ? (size_t)(feed - text.data) : text.len;
    while (len > 0 && (text.data[len - 1] == '\0' || text.data[len - 1] == '\r'))
        len--;
    return len;
}

/* `high` is the place of the high byte in each pair: 0 or 1. */
static bool has_pairs(ew_str text, size_t high)
{
    size_t ascii = 0;
    size_t feeds = 0;
    size_t lone_feeds = 0; /* bytes that would end a line if this were not UTF-16 */
    for (size_t at = 0; at + 1 < text.len; at += 2) {
        const unsigned char upper = (unsigned char)text.data[at + high];
        const unsigned char lower = (unsigned char)text.data[at + 1 - high];
        if (upper == 0 && lower > 0 && lower < 0x80)
            ascii++;
        if (upper == 0 && lower == '\n')
            feeds++;
        else if (upper == '\n' || lower == '\n')
            lone_feeds++;
    }
    if (ascii >= 2 && ascii > text.len / 4)
        return true;
    /* In other scripts only the spaces and line ends have a NUL. */
    return feeds > lone_feeds && (ascii >= 2 || !is_printable(text.data, first_line_len(text)));
}

bool cli_looks_like_utf16(ew_str start)
{
    const ew_str text = {start.data, start.len < SAMPLE ? start.len : SAMPLE};
    const char *const nul = memchr(text.data, '\0', text.len);
    if (!nul)
        return false;
    /* What follows a first line of sound text, such as an attachment, says nothing of the file. */
    const size_t line_len = first_line_len(text);
    if (line_len > 2 && nul > text.data + line_len + 1 && is_printable(text.data, line_len))
        return false;
    return has_pairs(text, 0) || has_pairs(text, 1);
}
