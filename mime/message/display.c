/* Text as a reader shows it: with LF for line ends, and with flowed lines joined (RFC 3676).
 *
 * Both changes only take bytes away, so they are made in place.
 */
#include "mime/fields/lines.h"
#include "mime/message/part.h"

static char *move_text(char *to, ew_str text)
{
    memmove(to, text.data, text.len);
    return to + text.len;
}

static char *convert_line_ends(ew_str text, char *to)
{
    while (text.len > 0) {
        const ew_str line = ew_take_line(&text);
        to = move_text(to, line);
        if (ew_had_line_end(line, text))
            *to++ = '\n';
    }
    return to;
}

typedef struct text_line {
    ew_str content; /* without its quote marks, its stuffed space or its line end */
    size_t quote_depth;
} text_line;

static text_line take_flowed_line(ew_str *text)
{
    text_line line = {.content = ew_take_line(text)};
    while (ew_peek(line.content, line.quote_depth) == '>')
        line.quote_depth++;
    line.content = ew_slice_from(line.content, ew_skip_byte(line.content, line.quote_depth, ' '));
    return line;
}

static bool is_signature_separator(const text_line *line)
{
    return ew_str_equal(line->content, EW_STR("-- "));
}

static bool is_flowed(const text_line *line)
{
    const ew_str content = line->content;
    return content.len > 0 && content.data[content.len - 1] == ' ' && !is_signature_separator(line);
}

/* Section 4.5: a flowed line is fixed after all if the next is quoted to another depth. */
static bool is_continued(const text_line *line, ew_str rest)
{
    if (!is_flowed(line) || rest.len == 0)
        return false;
    const text_line next = take_flowed_line(&rest);
    return next.quote_depth == line->quote_depth && !is_signature_separator(&next);
}

/* A paragraph keeps the quote marks of its first line as they were sent, with any space
 * after them. */
static char *join_flowed_lines(ew_str text, bool deletes_space, char *to)
{
    bool is_joined = false;
    while (text.len > 0) {
        const char *const marks = text.data;
        const text_line line = take_flowed_line(&text);
        const char *const start = line.quote_depth > 0 && !is_joined ? marks : line.content.data;
        const char *stop = line.content.data + line.content.len;
        is_joined = is_continued(&line, text);
        if (is_joined && deletes_space)
            stop--;
        to = move_text(to, (ew_str){start, (size_t)(stop - start)});
        if (ew_had_line_end(line.content, text) && !is_joined)
            *to++ = '\n';
    }
    return to;
}

ew_status ew_part_display_text(const ew_part *part, const ew_mime_decode_options *options,
                               ew_buf *out, ew_error *error)
{
    if (!ew_begin_on_part(part, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    const ew_status status = ew_part_text(part, options, out, error);
    if (status != EW_OK)
        return status;
    const ew_str text = ew_slice_from(ew_buf_text(out), mark);
    if (part->is_flowed)
        ew_commit(out, join_flowed_lines(text, part->deletes_space, out->data + mark));
    else if (memchr(text.data, '\r', text.len))
        ew_commit(out, convert_line_ends(text, out->data + mark));
    return ew_end(out, mark, EW_OK, error);
}

ew_status ew_message_body(const ew_message *message, ew_body_kind kind,
                          const ew_mime_decode_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(message && out, error))
        return EW_ERR_ARGUMENT;
    if (kind != EW_BODY_TEXT && kind != EW_BODY_HTML)
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    const size_t mark = out->len;
    ew_status status = ew_mime_check_decode_options(options, error);
    for (size_t i = 0; i < message->count && status == EW_OK && !out->failed; i++) {
        const ew_part *const part = &message->parts[i];
        if (kind == EW_BODY_TEXT ? !part->is_text_body : !part->is_html_body)
            continue;
        ew_error own;
        status = ew_part_display_text(part, options, out, &own);
        ew_add_error(error, &own);
        if (out->len > mark && out->data[out->len - 1] != '\n')
            ew_put_byte(out, '\n');
    }
    return ew_end(out, mark, status, error);
}
