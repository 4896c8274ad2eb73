/* Reading the dates that programs write (RFC 3339 section 5.6). Nothing is repaired here. */
#include "mime/decode_call.h"
#include "mime/message/calendar.h"

/* True if `shape` stands at `at`. Each "0" in it is any digit, and "T" may also be "t" or
 * a space. */
static bool has_shape(ew_str text, size_t at, const char *shape)
{
    for (; *shape; shape++, at++) {
        const unsigned c = ew_peek(text, at);
        const bool is_variant =
            (*shape == '0' && ew_is_digit(c)) || (*shape == 'T' && (c == 't' || c == ' '));
        if (c != (unsigned char)*shape && !is_variant)
            return false;
    }
    return true;
}

static bool read_offset(ew_str text, ew_clock *clock)
{
    if (ew_str_is(text, "Z"))
        return true;
    if (text.len != strlen("+00:00") || ew_skip_sign(text, 0) == 0 || !has_shape(text, 1, "00:00"))
        return false;
    clock->is_west = text.data[0] == '-';
    clock->offset_hours = ew_two_digits(text.data + 1);
    clock->offset_minutes = ew_two_digits(text.data + 4);
    return true;
}

static bool read_clock(ew_str text, ew_clock *clock)
{
    static const char shape[] = "0000-00-00T00:00:00";
    if (!has_shape(text, 0, shape))
        return false;
    *clock = (ew_clock){.year = ew_two_digits(text.data) * 100 + ew_two_digits(text.data + 2),
                        .month = ew_two_digits(text.data + 5),
                        .day = ew_two_digits(text.data + 8),
                        .hour = ew_two_digits(text.data + 11),
                        .minute = ew_two_digits(text.data + 14),
                        .second = ew_two_digits(text.data + 17)};
    const size_t end = strlen(shape);
    const size_t offset = has_shape(text, end, ".0") ? ew_skip_digits(text, end + 1) : end;
    return read_offset(ew_slice_from(text, offset), clock);
}

ew_status ew_date_parse_rfc3339(const char *text, size_t len, ew_date *out, ew_error *error)
{
    static const ew_rule unreadable =
        EW_RULE(EW_ERR_SYNTAX, "bad-timestamp",
                "expected a time with its offset, such as \"2027-01-15T09:05:07+01:00\"",
                .joiner = ", not");
    if (!ew_begin_call((text || len == 0) && out, error))
        return EW_ERR_ARGUMENT;
    if (len > EW_MIME_MAX_BODY)
        return ew_fail(error, &ew_rule_body_too_long, 0, 0);
    ew_clock clock;
    const bool is_read = read_clock(ew_trim(text, len), &clock);
    const ew_rule *const broken = is_read ? ew_date_of_clock(&clock, out) : &unreadable;
    return broken ? ew_fail(error, broken, 0, len) : EW_OK;
}
