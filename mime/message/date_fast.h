/* The fast path for dates. Nearly all have one form, in which each piece has its fixed place:
 * "Fri, 15 Jan 2027 09:05:07 +0100 (CET)". It takes only those that have no defect. */
#ifndef EW_MIME_MESSAGE_DATE_FAST_H
#define EW_MIME_MESSAGE_DATE_FAST_H

#include "mime/chars.h"
#include "mime/message/calendar.h"

/* True if eight bytes have the `shape`, in which each "0" is any digit. `room` is 0x7F less the
 * most that each byte may differ by, so a byte that differs more carries into its top bit.
 *
 *     text          0  9  :  0  x
 *     shape         0  0  :  0  0
 *     difference    00 09 00 00 48
 *     room          76 76 7F 76 76
 *     sum           76 7F 7F 76 BE
 */
EW_INLINE bool ew_has_digit_shape(const char *text, const char shape[8])
{
    unsigned char room[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof room; i++)
        room[i] = shape[i] == '0' ? 0x7F - 9 : 0x7F;
    const uint64_t difference = ew_load64(text) ^ ew_load64(shape);
    return (((difference + ew_load64(room)) | difference) & 0x8080808080808080U) == 0;
}

/* True for nothing, and for a space and one comment with no "\" or other comment in it. */
EW_INLINE bool ew_is_plain_comment(ew_str text)
{
    if (text.len == 0)
        return true;
    if (!ew_str_has_at(text, 0, " ("))
        return false;
    const size_t end = ew_skip_class(text.data, 2, text.len, EW_CHAR_ATEXT | EW_CHAR_SPACE);
    return end == text.len - 1 && text.data[end] == ')';
}

/* Reads what follows the seconds. The seconds are read again, to fill eight bytes. */
EW_INLINE bool ew_read_usual_zone(ew_str text, ew_clock *clock)
{
    if (ew_str_equal(text, EW_STR(" GMT")))
        return true;
    const size_t len = strlen(" +0000");
    if (text.len < len || !ew_is_plain_comment(ew_slice_from(text, len)))
        return false;
    clock->is_west = text.data[1] == '-';
    clock->offset_hours = ew_two_digits(text.data + 2);
    clock->offset_minutes = ew_two_digits(text.data + 4);
    return ew_has_digit_shape(text.data - 2, "00 +0000") ||
           ew_has_digit_shape(text.data - 2, "00 -0000");
}

/* Reads " Jan 2027 09:05:07" and the zone. */
EW_INLINE bool ew_read_usual_clock(ew_str text, ew_clock *clock)
{
    const size_t len = strlen(" Jan 2027 09:05:07");
    const char *const p = text.data;
    if (text.len < len || p[0] != ' ' || !ew_has_digit_shape(p + 4, " 0000 00") ||
        !ew_has_digit_shape(p + 10, "00:00:00"))
        return false;
    clock->month = ew_find_calendar_name(ew_month_names, EW_MONTHS, p + 1);
    clock->year = ew_two_digits(p + 5) * 100 + ew_two_digits(p + 7);
    clock->hour = ew_two_digits(p + 10);
    clock->minute = ew_two_digits(p + 13);
    clock->second = ew_two_digits(p + 16);
    return ew_read_usual_zone(ew_slice_from(text, len), clock);
}

/* False leaves the text to the plain path, and may have spoilt `date`. */
EW_INLINE bool ew_read_usual_date(ew_str text, ew_date *date)
{
    enum { SHORTEST = sizeof "1 Jan 2027 09:05:07 GMT" - 1 };
    if (text.len < SHORTEST)
        return false;
    const bool has_weekday = ew_str_has_at(text, EW_SHORT_NAME_LEN, ", ");
    const size_t start = ew_skip_byte(text, has_weekday ? strlen("Fri, ") : 0, ' ');
    const char *const day = text.data + start;
    if (!ew_is_digit((unsigned char)day[0]))
        return false;
    const size_t digits = ew_is_digit((unsigned char)day[1]) ? 2 : 1;
    ew_clock clock = {.day = digits == 2 ? ew_two_digits(day) : (unsigned)(day[0] - '0')};
    if (!ew_read_usual_clock(ew_slice_from(text, start + digits), &clock) ||
        ew_date_of_clock(&clock, date))
        return false;
    return !has_weekday ||
           memcmp(text.data, ew_weekday_names[ew_weekday_of(date)], EW_SHORT_NAME_LEN) == 0;
}

#endif
