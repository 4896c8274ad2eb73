/* File names that are safe to create in a folder (RFC 2183 sections 2.3 and 5). */
#include "core/utf8.h"
#include "mime/message/part.h"

/* What follows the last dot is kept whole when a name is cut, unless it is longer than this. */
enum { MAX_EXTENSION = 200 };

/* Unicode's Bidi_Control property. With one of these, "scan<RLO>fdp.exe" shows as "scanexe.pdf". */
static bool is_bidi_control(uint32_t c)
{
    return ew_is_bidi_override(c) || c == 0x061C || c == 0x200E || c == 0x200F;
}

/* A colon names a drive or a hidden stream on Windows. */
static bool is_forbidden(uint32_t c)
{
    return c == '/' || c == '\\' || c == ':' || ew_is_control(c);
}

/* Where the extension starts, with its dot; the end of the name if it has none. */
static size_t extension_start(ew_str name)
{
    for (size_t at = name.len - 1; at > 0 && name.len - at <= MAX_EXTENSION; at--)
        if (name.data[at] == '.')
            return at;
    return name.len;
}

/* Puts `suffix` before the extension of the name that starts at `mark`, and cuts what precedes them
 * until the whole fits. */
static void fit_name(ew_buf *out, size_t mark, ew_str suffix)
{
    if (!ew_room(out, suffix.len))
        return;
    char *const name = out->data + mark;
    const size_t len = out->len - mark;
    const size_t dot = extension_start((ew_str){name, len});
    const size_t room = EW_MAX_FILE_NAME - suffix.len - (len - dot);
    const size_t kept = dot > room ? ew_utf8_start(name, room) : dot;
    memmove(name + kept + suffix.len, name + dot, len - dot);
    memcpy(name + kept, suffix.data, suffix.len);
    out->len = mark + kept + suffix.len + (len - dot);
}

/* A separator becomes "_" and not the start of the name, so that "Report 1/2.pdf" keeps
 * its words. */
void ew_put_safe_file_name(ew_buf *out, ew_str name)
{
    const size_t mark = out->len;
    for (size_t at = 0; at < name.len;) {
        const ew_char read = ew_utf8_read(name.data + at, name.len - at);
        const uint32_t c = read.code_point;
        at += read.len;
        if (is_bidi_control(c) || (out->len == mark && (c == '.' || c == ' ' || is_forbidden(c))))
            continue;
        ew_put_code_point(out, is_forbidden(c) ? '_' : c);
    }
    if (out->len - mark > EW_MAX_FILE_NAME)
        fit_name(out, mark, EW_STR(""));
}

/* The extensions of the types that often come without a name. */
static const char *extension_of(const ew_part *part)
{
    static const struct {
        char type[16];
        char extension[6];
    } known[] = {{"text/html", ".html"},     {"text/calendar", ".ics"},  {"text/", ".txt"},
                 {"message/rfc822", ".eml"}, {"message/global", ".eml"}, {"message/", ".txt"},
                 {"image/jpeg", ".jpg"},     {"image/png", ".png"},      {"image/gif", ".gif"},
                 {"application/pdf", ".pdf"}};
    for (size_t i = 0; i < EW_COUNT(known); i++)
        if (ew_part_is(part, known[i].type))
            return known[i].extension;
    return ".bin";
}

ew_status ew_part_file_name(const ew_part *part, uint32_t copy, ew_buf *out, ew_error *error)
{
    if (!ew_begin_on_part(part, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    if (part->filename.len > 0) {
        ew_put_str(out, part->filename);
    } else {
        ew_put_string(out, "attachment");
        ew_put_string(out, extension_of(part));
    }
    if (copy > 1 && !out->failed) {
        char suffix[1 + EW_MAX_DIGITS] = "-";
        const char *const end = ew_write_number(suffix + 1, copy, 10, 1);
        fit_name(out, mark, (ew_str){suffix, (size_t)(end - suffix)});
    }
    return ew_end(out, mark, EW_OK, error);
}
