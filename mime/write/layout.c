/* Finding the header, the body and the line ends of a message that is to be written again. */
#include "mime/write/write.h"

static const ew_rule cr_line_ends =
    EW_RULE(EW_ERR_SYNTAX, "cr-line-ends", "lines end in CR alone; save the file with LF or CRLF");

void ew_put_lines(ew_buf *out, ew_str text, ew_str line_end)
{
    while (text.len > 0) {
        const ew_str line = ew_take_line(&text);
        ew_put_str(out, line);
        if (ew_had_line_end(line, text))
            ew_put_str(out, line_end);
    }
}

ew_status ew_find_layout(ew_str message, ew_layout *layout, ew_error *error)
{
    if (message.len == 0)
        message = EW_STR("");
    ew_str rest = message;
    const ew_str first = ew_take_line(&rest);
    const char *const cr = memchr(first.data, '\r', first.len);
    if (cr && rest.len == 0)
        return ew_fail(error, &cr_line_ends, (size_t)(cr - first.data), 0);
    const bool has_crlf = ew_str_has_at(message, first.len, "\r\n");
    layout->line_end = has_crlf ? EW_STR("\r\n") : EW_STR("\n");
    layout->folding = has_crlf ? EW_MIME_FOLD_CRLF : EW_MIME_FOLD_LF;

    const size_t end = ew_header_end(message);
    layout->header = ew_slice(message, 0, end);
    layout->body = ew_slice_from(message, end);
    ew_take_line(&layout->body);
    layout->empty_line = ew_slice(message, end, message.len - layout->body.len);
    return EW_OK;
}
