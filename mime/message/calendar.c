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

/* The number of a month's first day. Month 13 is January of the next year. */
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

static ew_clock clock_of(const ew_date *date)
{
    const uint32_t day = (uint32_t)(local_seconds(date) / SECONDS_IN_DAY);
    const unsigned time = (unsigned)(local_seconds(date) % SECONDS_IN_DAY);
    const int32_t offset = date->offset_minutes;
    const unsigned distance = (unsigned)(offset < 0 ? -offset : offset);
    /* No year is longer than 366 days, so the search starts at or before the right one. */
    ew_clock clock = {.year = day / 366,
                      .month = 1,
                      .hour = time / 3600,
                      .minute = time / 60 % 60,
                      .second = time % 60,
                      .offset_hours = distance / 60,
                      .offset_minutes = distance % 60,
                      .is_west = offset < 0 || date->is_offset_unknown};
    while (first_day_of(clock.year + 1, 1) <= day)
        clock.year++;
    while (first_day_of(clock.year, clock.month + 1) <= day)
        clock.month++;
    clock.day = day - first_day_of(clock.year, clock.month) + 1;
    return clock;
}

/* Appends `before`, and then a number of two digits or more. */
static void put_part(ew_buf *out, const char *before, unsigned number)
{
    ew_put_string(out, before);
    ew_put_number(out, number, 10, 2);
}

static void put_time(ew_buf *out, const char *before, const ew_clock *clock)
{
    put_part(out, before, clock->hour);
    put_part(out, ":", clock->minute);
    put_part(out, ":", clock->second);
}

static void put_rfc5322(const ew_date *date, ew_buf *out)
{
    const ew_clock clock = clock_of(date);
    ew_put(out, ew_weekday_names[ew_weekday_of(date)], EW_SHORT_NAME_LEN);
    put_part(out, ", ", clock.day);
    ew_put_byte(out, ' ');
    ew_put(out, ew_month_names[clock.month - 1], EW_SHORT_NAME_LEN);
    put_part(out, " ", clock.year);
    put_time(out, " ", &clock);
    put_part(out, clock.is_west ? " -" : " +", clock.offset_hours);
    put_part(out, "", clock.offset_minutes);
}

static void put_rfc3339(const ew_date *date, ew_buf *out)
{
    const ew_clock clock = clock_of(date);
    put_part(out, "", clock.year);
    put_part(out, "-", clock.month);
    put_part(out, "-", clock.day);
    put_time(out, "T", &clock);
    put_part(out, clock.is_west ? "-" : "+", clock.offset_hours);
    put_part(out, ":", clock.offset_minutes);
}

static ew_status write_date(void (*put)(const ew_date *, ew_buf *), const ew_date *date,
                            ew_buf *out, ew_error *error)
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
    put(date, out);
    return ew_end(out, mark, EW_OK, error);
}

ew_status ew_date_write(const ew_date *date, ew_buf *out, ew_error *error)
{
    return write_date(put_rfc5322, date, out, error);
}

ew_status ew_date_write_rfc3339(const ew_date *date, ew_buf *out, ew_error *error)
{
    return write_date(put_rfc3339, date, out, error);
}
