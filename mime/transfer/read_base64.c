/* Reading a body in base64 (RFC 2045 section 6.8). */
#include "mime/transfer/kernels.h"
#include "mime/transfer/reader.h"

#include <encword/mime/defects.h>

static const ew_rule stray =
    EW_RULE(EW_ERR_DEFECT, "base64-stray", "base64 holds the stray character",
            .defect = EW_MIME_DEFECT_BASE64);
static const ew_rule after_padding =
    EW_RULE(EW_ERR_DEFECT, "base64-after-padding", "base64 goes on after its padding",
            .joiner = ", with", .defect = EW_MIME_DEFECT_BASE64);
static const ew_rule bad_end =
    EW_RULE(EW_ERR_DEFECT, "base64-end", "base64 is cut short or wrongly padded",
            .defect = EW_MIME_DEFECT_BASE64);

/* Mailing lists append plain text to a body without a look at its encoding. A line counts as such a
 * footer if its first 76 characters are more than digits and padding, with blanks after them. */
static bool is_footer(ew_str line)
{
    line.len = EW_MIN(line.len, (size_t)EW_BODY_LINE);
    size_t at = 0;
    while (at < line.len && (ew_base64_value(line.data[at]) >= 0 || line.data[at] == '='))
        at++;
    while (ew_is_blank(ew_peek(line, at)))
        at++;
    return at < line.len && line.data[at] != '\r' && line.data[at] != '\n';
}

static char *read_character(ew_transfer_reader *reader, char c, size_t offset, char *to)
{
    ew_base64_group *const group = &reader->base64.group;
    const int value = ew_base64_value(c);
    if (value >= 0) {
        if (group->pads > 0) { /* some mailers pad each piece of a file */
            ew_transfer_note(reader, &after_padding, offset, 1);
            *group = (ew_base64_group){0};
        }
        return ew_base64_take(group, value, to);
    }
    if (c == '=')
        group->pads++;
    else if (c == '\n')
        reader->base64.may_meet_footer = group->pads > 0;
    else if (!ew_is_space((unsigned char)c))
        ew_transfer_note(reader, &stray, offset, 1);
    return to;
}

static size_t read_text(void *state, ew_str text, bool is_last, char **to)
{
    ew_transfer_reader *const reader = state;
    ew_base64_reader *const base64 = &reader->base64;
    const size_t offset = base64->carry.offset;
    for (size_t at = 0; at < text.len && !base64->is_in_footer; at++) {
        if (base64->group.count == 0 && base64->group.pads == 0 &&
            text.len - at >= EW_LONG_TEXT / 2)
            at += EW_RUN_KERNEL(ew_base64_read_lines, ew_slice_from(text, at), to);
        if (at == text.len)
            break;
        if (base64->may_meet_footer && !ew_is_space((unsigned char)text.data[at])) {
            if (!is_last && text.len - at < EW_BODY_LINE)
                return at;
            base64->may_meet_footer = false;
            base64->is_in_footer = is_footer(ew_slice_from(text, at));
        }
        if (base64->is_in_footer)
            ew_transfer_note(reader, &after_padding, offset + at, 1);
        else
            *to = read_character(reader, text.data[at], offset + at, *to);
    }
    if (is_last && !ew_base64_is_complete(&base64->group))
        ew_transfer_note(reader, &bad_end, offset + text.len, 0);
    return text.len;
}

void ew_base64_read_chunk(ew_transfer_reader *reader, ew_str chunk, bool is_last, ew_buf *out)
{
    ew_carry_feed(&reader->base64.carry, chunk, is_last, 1, read_text, reader, out);
}
