/* The Gregorian calendar: from what a clock shows to an ew_date, and back. */
#ifndef EW_MIME_MESSAGE_CALENDAR_H
#define EW_MIME_MESSAGE_CALENDAR_H

#include "core/call.h"
#include "core/vector.h"

#include <encword/mime/date.h>

enum { EW_MONTHS = 12, EW_WEEKDAYS = 7, EW_SHORT_NAME_LEN = 3, EW_CALENDAR_NAME_SIZE = 10 };

/* In English and in full. Mail writes the first EW_SHORT_NAME_LEN letters. */
EW_HIDDEN extern const char ew_month_names[EW_MONTHS][EW_CALENDAR_NAME_SIZE];
EW_HIDDEN extern const char ew_weekday_names[EW_WEEKDAYS][EW_CALENDAR_NAME_SIZE];

/* The first three of four bytes as one number. Only a capital differs from its small letter in the
 * bit that a space has, so setting that bit ignores letter case. */
EW_INLINE uint32_t ew_short_name(const char *name)
{
    return (ew_load32(name) | ew_load32("    ")) & ew_load32("\xFF\xFF\xFF");
}

/* The place from 1 of the name that starts as `text` does, or 0. It tries them all, which is faster
 * than a branch that cannot be predicted. */
EW_INLINE unsigned ew_find_calendar_name(const char (*names)[EW_CALENDAR_NAME_SIZE], unsigned count,
                                         const char *text)
{
    unsigned found = 0;
    for (unsigned i = 0; i < count; i++)
        found = ew_short_name(names[i]) == ew_short_name(text) ? i + 1 : found;
    return found;
}

EW_INLINE unsigned ew_two_digits(const char *digits)
{
    return (unsigned)((digits[0] - '0') * 10 + digits[1] - '0');
}

/* A date as it is written. */
typedef struct ew_clock {
    unsigned year;
    unsigned month; /* from 1 */
    unsigned day;   /* from 1 */
    unsigned hour;
    unsigned minute;
    unsigned second;
    unsigned offset_hours;
    unsigned offset_minutes;
    bool is_west; /* the offset has a minus sign; with a zero offset that means "unknown" */
} ew_clock;

/* Sets `date` and returns NULL, or returns the rule that the clock's reading breaks. */
const ew_rule *ew_date_of_clock(const ew_clock *clock, ew_date *date);

/* The place in ew_weekday_names of a valid date's day, on its own clock. */
unsigned ew_weekday_of(const ew_date *date);

#endif
