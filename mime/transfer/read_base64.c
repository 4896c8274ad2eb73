/* Reading a body in base64 (RFC 2045 section 6.8).
 *
 * Mailing lists append plain text to a body without a look at its encoding, and the letters of that
 * footer would decode to junk. So the start of a line is judged wherever a footer could begin. The
 * footer is skipped up to the end, or up to a line that is plainly base64 again.
 */
#include "mime/chars.h"
#include "mime/transfer/kernels.h"
#include "mime/transfer/reader.h"

#include <encword/mime/defects.h>

static const ew_rule stray =
    EW_RULE(EW_ERR_DEFECT, "base64-stray", "base64 holds the stray character",
            .defect = EW_MIME_DEFECT_BASE64);
static const ew_rule after_padding =
    EW_RULE(EW_ERR_DEFECT, "base64-after-padding", "base64 goes on after its padding",
            .joiner = ", with", .defect = EW_MIME_DEFECT_BASE64);
static const ew_rule footer =
    EW_RULE(EW_ERR_DEFECT, "base64-footer", "plain text follows the base64, and is left out",
            .joiner = ", from", .defect = EW_MIME_DEFECT_BASE64);
static const ew_rule bad_end =
    EW_RULE(EW_ERR_DEFECT, "base64-end", "base64 is cut short or wrongly padded",
            .defect = EW_MIME_DEFECT_BASE64);

enum {
    NARROWEST_LINE = 60, /* that encoders write, but for the last of a body */
    SHORTEST_FOR_KERNEL = EW_LONG_TEXT / 2
};

static size_t skip_digits(ew_str line, size_t at)
{
    while (at < line.len && ew_base64_value(line.data[at]) >= 0)
        at++;
    return at;
}

/* As much of the first line as is judged, without the white space at its end. */
static ew_str line_start(ew_str text)
{
    const size_t len = EW_MIN(text.len, (size_t)EW_BODY_LINE);
    return ew_trim(text.data, ew_find_class(text.data, 0, len, EW_CHAR_LINE_BREAK));
}

static bool has_only_digits_and_padding(ew_str line)
{
    size_t at = skip_digits(line, 0);
    while (ew_peek(line, at) == '=')
        at = skip_digits(line, at + 1);
    return at == line.len;
}

/* True for the "-- " above a signature, a ruled line such as "______", and the delimiter of a
 * multipart that the message does not have. */
static bool is_divider(ew_str line)
{
    static const char marks[] = {'_', '*', '~', '#'};
    if (ew_str_has_at(line, 0, "--"))
        return skip_digits(line, 2) < NARROWEST_LINE;
    return line.len >= 2 && memchr(marks, line.data[0], sizeof marks) &&
           line.data[1] == line.data[0] && skip_digits(line, 2) == 2;
}

/* True for three words or more, unless they are all whole groups of digits. */
static bool is_prose(ew_str line)
{
    size_t words = 0;
    bool has_only_groups = true;
    for (size_t at = 0; at < line.len; words++) {
        const size_t end = ew_find_class(line.data, at, line.len, EW_CHAR_BLANK);
        const ew_str word = ew_slice(line, at, end);
        /* The last word may have been cut short. */
        if (!has_only_digits_and_padding(word) || (word.len % 4 != 0 && end < EW_BODY_LINE))
            has_only_groups = false;
        at = ew_skip_spaces(line, end);
    }
    return words >= 3 && !has_only_groups;
}

/* Padding shows that the base64 has ended, but a third of all bodies need none. There the line must
 * look like a footer, so that a stray character never costs the rest of a file. */
static bool is_footer_line(const ew_base64_reader *base64, ew_str line)
{
    if (base64->is_in_footer)
        return skip_digits(line, 0) < NARROWEST_LINE;
    if (base64->group.pads > 0)
        return !has_only_digits_and_padding(line);
    return is_divider(line) || (base64->line_ends > 1 && is_prose(line));
}

/* True if `c` is the first character of a line that must be judged. */
static bool starts_doubtful_line(const ew_base64_reader *base64, char c)
{
    if (base64->line_ends == 0 || !base64->has_begun || ew_is_space((unsigned char)c))
        return false;
    return base64->is_in_footer || base64->group.pads > 0 || base64->line_ends > 1 ||
           ew_base64_value(c) < 0;
}

static char *read_character(ew_transfer_reader *reader, char c, size_t offset, char *to)
{
    ew_base64_reader *const base64 = &reader->base64;
    ew_base64_group *const group = &base64->group;
    if (ew_is_space((unsigned char)c)) {
        if (c == '\n')
            base64->line_ends++;
        return to;
    }
    base64->line_ends = 0;
    const int value = ew_base64_value(c);
    if (base64->is_in_footer) {
        ew_transfer_note(reader, &footer, offset, 1);
    } else if (value >= 0) {
        /* Any other digit has been skimmed. Some mailers pad each piece of a file. */
        ew_transfer_note(reader, &after_padding, offset, 1);
        *group = (ew_base64_group){0};
        base64->has_begun = true;
        return ew_base64_take(group, value, to);
    } else if (c == '=') {
        group->pads++;
    } else {
        ew_transfer_note(reader, &stray, offset, 1);
    }
    return to;
}

/* Takes digits until the kernel could go on, which needs a new group and enough text. */
static size_t read_digits(ew_base64_group *group, ew_str text, char **to)
{
    ew_base64_group own = *group; /* a copy, which the octets that are written cannot alias */
    char *end = *to;
    size_t at = 0;
    while (at < text.len && ew_base64_value(text.data[at]) >= 0) {
        end = ew_base64_take(&own, ew_base64_value(text.data[at++]), end);
        if (own.count == 0 && text.len - at >= SHORTEST_FOR_KERNEL)
            break;
    }
    *group = own;
    *to = end;
    return at;
}

/* Takes the start of the text for as long as it is ordinary base64, and so passes no line that must
 * be judged. */
static size_t skim(ew_base64_reader *base64, ew_str text, char **to)
{
    if (base64->group.pads > 0 || base64->is_in_footer)
        return 0;
    size_t taken = 0;
    if (base64->group.count == 0 && text.len >= SHORTEST_FOR_KERNEL)
        taken = EW_RUN_KERNEL(ew_base64_read_lines, text, to);
    if (taken == 0)
        taken = read_digits(&base64->group, text, to);
    if (taken > 0) {
        base64->has_begun = true;
        base64->line_ends = text.data[taken - 1] == '\n' ? 1 : 0;
    }
    return taken;
}

static size_t read_text(void *state, ew_str text, bool is_last, char **to)
{
    ew_transfer_reader *const reader = state;
    ew_base64_reader *const base64 = &reader->base64;
    const size_t offset = base64->carry.offset;
    for (size_t at = 0; at < text.len;) {
        const ew_str rest = ew_slice_from(text, at);
        if (starts_doubtful_line(base64, text.data[at])) {
            if (!is_last && rest.len < EW_BODY_LINE)
                return at;
            base64->is_in_footer = is_footer_line(base64, line_start(rest));
        }
        const size_t taken = skim(base64, rest, to);
        if (taken == 0)
            *to = read_character(reader, text.data[at], offset + at, *to);
        at += EW_MAX(taken, 1);
    }
    if (is_last && !ew_base64_is_complete(&base64->group))
        ew_transfer_note(reader, &bad_end, offset + text.len, 0);
    return text.len;
}

void ew_base64_read_chunk(ew_transfer_reader *reader, ew_str chunk, bool is_last, ew_buf *out)
{
    ew_carry_feed(&reader->base64.carry, chunk, is_last, 1, read_text, reader, out);
}
