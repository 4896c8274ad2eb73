/* Counting days, and writing dates.
 *
 * Days are counted from 1 March of the year 0. In a year that starts in March the leap day comes
 * last, and every five months have 153 days, so no table is needed.
 */
#include "mime/message/calendar.h"

const char ew_month_names[EW_MONTHS][EW_CALENDAR_NAME_SIZE] = {
    "January", "February", "March",     "April",   "May",      "June",
    "July",    "August",   "September", "October", "November", "December"};
const char ew_weekday_names[EW_WEEKDAYS][EW_CALENDAR_NAME_SIZE] = {
    "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

enum {
    FIRST_YEAR = 1900,
    LAST_YEAR = 9999,
    MINUTES_IN_DAY = 24 * 60,
    SECONDS_IN_DAY = MINUTES_IN_DAY * 60,
    DAYS_BEFORE_1970 = 719468,
    FIRST_WEEKDAY = 3 /* the count of days starts on a Wednesday */
};

/* The number of a month's first day. Months 13 and 14 are those of the next year. */
static uint32_t first_day_of(unsigned year, unsigned month)
{
    const unsigned years = month > 2 ? year : year - 1;
    const unsigned months = month > 2 ? month - 3 : month + 9;
    return years * 365 + years / 4 - years / 100 + years / 400 + (months * 153 + 2) / 5;
}

static int64_t midnight_of(uint32_t day)
{
    return ((int64_t)day - DAYS_BEFORE_1970) * SECONDS_IN_DAY;
}

static bool is_day(const ew_clock *clock)
{
    enum { SHORTEST_MONTH = 28 };
    if (!ew_in_range(clock->month, 1, EW_MONTHS) || clock->day == 0)
        return false;
    return clock->day <= SHORTEST_MONTH ||
           clock->day <= first_day_of(clock->year, clock->month + 1) -
                             first_day_of(clock->year, clock->month);
}

const ew_rule *ew_date_of_clock(const ew_clock *clock, ew_date *date)
{
    static const ew_rule bad_year =
        EW_RULE(EW_ERR_SYNTAX, "bad-year", "the year is not from 1900 to 9999", .joiner = " in");
    static const ew_rule bad_day =
        EW_RULE(EW_ERR_SYNTAX, "no-such-day", "there is no such day", .joiner = " as");
    static const ew_rule bad_time = EW_RULE(
        EW_ERR_SYNTAX, "no-such-time", "there is no such time of day or offset", .joiner = " as");
    if (!ew_in_range(clock->year, FIRST_YEAR, LAST_YEAR))
        return &bad_year;
    if (!is_day(clock))
        return &bad_day;
    if (clock->hour > 23 || clock->minute > 59 || clock->second > 60 || clock->offset_hours > 23 ||
        clock->offset_minutes > 59)
        return &bad_time;
    const int32_t distance = (int32_t)(clock->offset_hours * 60 + clock->offset_minutes);
    const int32_t offset = clock->is_west ? -distance : distance;
    const int64_t minutes = (int32_t)(clock->hour * 60 + clock->minute) - offset;
    const uint32_t day = first_day_of(clock->year, clock->month) + clock->day - 1;
    *date = (ew_date){.seconds = midnight_of(day) + minutes * 60 + EW_MIN(clock->second, 59),
                      .offset_minutes = offset,
                      .is_offset_unknown = clock->is_west && distance == 0};
    return NULL;
}

/* The seconds on the date's own clock since the count of days began. */
static uint64_t local_seconds(const ew_date *date)
{
    return (uint64_t)(date->seconds + (int64_t)date->offset_minutes * 60 - midnight_of(0));
}

unsigned ew_weekday_of(const ew_date *date)
{
    return ((uint32_t)(local_seconds(date) / SECONDS_IN_DAY) + FIRST_WEEKDAY) % EW_WEEKDAYS;
}

static bool is_valid(const ew_date *date)
{
    const int64_t offset = date->offset_minutes;
    if (offset <= -MINUTES_IN_DAY || offset >= MINUTES_IN_DAY ||
        (date->is_offset_unknown && offset != 0))
        return false;
    return date->seconds >= midnight_of(first_day_of(FIRST_YEAR, 1)) - offset * 60 &&
           date->seconds < midnight_of(first_day_of(LAST_YEAR + 1, 1)) - offset * 60;
}

/* Sets the year, month and day, as the inverse of first_day_of(). */
static void set_day(ew_clock *clock, uint32_t day)
{
    enum { MARCH = 3, DAYS_IN_400_YEARS = 146097 };
    /* No year starts two days earlier than the mean length has it, nor a day later. */
    unsigned year = (day + 2) * 400 / DAYS_IN_400_YEARS;
    if (first_day_of(year, MARCH) > day)
        year--;
    const unsigned months = ((day - first_day_of(year, MARCH)) * 5 + 2) / 153 + MARCH;
    clock->day = day - first_day_of(year, months) + 1;
    clock->year = months > EW_MONTHS ? year + 1 : year;
    clock->month = months > EW_MONTHS ? months - EW_MONTHS : months;
}

static ew_clock clock_of(const ew_date *date)
{
    const unsigned time = (unsigned)(local_seconds(date) % SECONDS_IN_DAY);
    const int32_t offset = date->offset_minutes;
    const unsigned distance = (unsigned)(offset < 0 ? -offset : offset);
    ew_clock clock = {.hour = time / 3600,
                      .minute = time / 60 % 60,
                      .second = time % 60,
                      .offset_hours = distance / 60,
                      .offset_minutes = distance % 60,
                      .is_west = offset < 0 || date->is_offset_unknown};
    set_day(&clock, (uint32_t)(local_seconds(date) / SECONDS_IN_DAY));
    return clock;
}

/* The writers below return the end of what they wrote. This one writes a number under 100. */
EW_INLINE char *write_part(char *to, const char *before, unsigned number)
{
    const size_t len = strlen(before);
    for (size_t i = 0; i < len; i++)
        to[i] = before[i];
    to[len] = (char)('0' + number / 10);
    to[len + 1] = (char)('0' + number % 10);
    return to + len + 2;
}

static char *write_year(char *to, const ew_clock *clock)
{
    return write_part(write_part(to, "", clock->year / 100), "", clock->year % 100);
}

static char *write_time(char *to, const ew_clock *clock)
{
    to = write_part(to, "", clock->hour);
    to = write_part(to, ":", clock->minute);
    return write_part(to, ":", clock->second);
}

/* Writes a short name, and the character that follows it. */
static char *write_name(char *to, const char *name, char after)
{
    memcpy(to, name, EW_SHORT_NAME_LEN);
    to[EW_SHORT_NAME_LEN] = after;
    return to + EW_SHORT_NAME_LEN + 1;
}

static char *write_rfc5322(char *to, const ew_date *date)
{
    const ew_clock clock = clock_of(date);
    to = write_name(to, ew_weekday_names[ew_weekday_of(date)], ',');
    to = write_part(to, " ", clock.day);
    *to++ = ' ';
    to = write_name(to, ew_month_names[clock.month - 1], ' ');
    to = write_year(to, &clock);
    *to++ = ' ';
    to = write_time(to, &clock);
    *to++ = ' ';
    *to++ = clock.is_west ? '-' : '+';
    to = write_part(to, "", clock.offset_hours);
    return write_part(to, "", clock.offset_minutes);
}

static char *write_rfc3339(char *to, const ew_date *date)
{
    const ew_clock clock = clock_of(date);
    to = write_year(to, &clock);
    to = write_part(to, "-", clock.month);
    to = write_part(to, "-", clock.day);
    *to++ = 'T';
    to = write_time(to, &clock);
    *to++ = clock.is_west ? '-' : '+';
    to = write_part(to, "", clock.offset_hours);
    return write_part(to, ":", clock.offset_minutes);
}

static ew_status write_date(char *(*write)(char *, const ew_date *), size_t len,
                            const ew_date *date, ew_buf *out, ew_error *error)
{
    static const ew_rule out_of_range =
        EW_RULE(EW_ERR_ARGUMENT, "date-range", "the date's year or its offset is out of range");
    if (!ew_begin_call(date && out, error))
        return EW_ERR_ARGUMENT;
    if (!EW_RESERVED_OK(date))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    if (!is_valid(date))
        return ew_fail(error, &out_of_range, 0, 0);
    const size_t mark = out->len;
    char *const room = ew_room(out, len);
    if (room)
        ew_commit(out, write(room, date));
    return ew_end(out, mark, EW_OK, error);
}

ew_status ew_date_write(const ew_date *date, ew_buf *out, ew_error *error)
{
    return write_date(write_rfc5322, strlen("Fri, 15 Jan 2027 09:05:07 +0530"), date, out, error);
}

ew_status ew_date_write_rfc3339(const ew_date *date, ew_buf *out, ew_error *error)
{
    return write_date(write_rfc3339, strlen("2027-01-15T09:05:07+05:30"), date, out, error);
}
