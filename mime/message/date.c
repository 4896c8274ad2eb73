/* Reading the dates of mail (RFC 5322 sections 3.3 and 4.3).
 *
 * The reader takes one token at a time. It knows three orders, none of which can be taken
 * for another: "15 Jan 2027", "Jan 15 2027" and "2027-01-15". So "03/04/05" is refused.
 */
#include "mime/fields/lexer.h"
#include "mime/message/date_fast.h"

typedef struct date_reader {
    ew_lexer *lexer;
    size_t at; /* the next token, after any white space and comments */
    ew_clock clock;
    unsigned weekday; /* from 1; 0 if none is given */
    bool is_odd;      /* the form is not RFC 5322's */
} date_reader;

/* Tokens. The lexer's NULs end the text, so they need no check of bounds. */

static unsigned char byte_at(const date_reader *r, size_t at)
{
    return (unsigned char)r->lexer->masked[at];
}

static void move_to(date_reader *r, size_t at)
{
    at = byte_at(r, at) == ' ' ? at + 1 : at;
    r->at = EW_LIKELY(byte_at(r, at) > '(') ? at : ew_skip_cfws(r->lexer, at, r->lexer->end);
}

static bool take_mark(date_reader *r, char mark)
{
    if (byte_at(r, r->at) != (unsigned char)mark)
        return false;
    move_to(r, r->at + 1);
    return true;
}

/* Passes a mark that RFC 5322 does not have at this place. */
static bool take_odd_mark(date_reader *r, char mark)
{
    const bool is_there = take_mark(r, mark);
    r->is_odd |= is_there;
    return is_there;
}

/* Returns how many digits it has read, which may be none. */
static size_t take_number(date_reader *r, unsigned *value)
{
    size_t end = r->at;
    unsigned number = 0;
    for (; ew_is_digit(byte_at(r, end)); end++)
        number = number * 10 + byte_at(r, end) - '0'; /* one that wraps round has too many digits */
    const size_t digits = end - r->at;
    *value = number;
    move_to(r, end);
    return digits;
}

/* The letters at the next token, which may be none. */
static ew_str peek_word(const date_reader *r)
{
    size_t end = r->at;
    while (ew_is_letter(byte_at(r, end)))
        end++;
    return (ew_str){r->lexer->masked + r->at, end - r->at};
}

static bool take_word(date_reader *r, const char *keyword)
{
    const ew_str word = peek_word(r);
    if (!ew_str_is(word, keyword))
        return false;
    move_to(r, r->at + word.len);
    return true;
}

/* Reads one of `count` names, or three or more of its first letters. Returns its place from 1, or 0
 * if none stands there. */
static unsigned take_name(date_reader *r, const char (*names)[EW_CALENDAR_NAME_SIZE],
                          unsigned count)
{
    const ew_str word = peek_word(r);
    if (word.len < EW_SHORT_NAME_LEN)
        return 0;
    const unsigned found = ew_find_calendar_name(names, count, word.data);
    if (found == 0)
        return 0;
    if (word.len > EW_SHORT_NAME_LEN) {
        if (!ew_str_starts_with(ew_str_of(names[found - 1]), word, true))
            return 0;
        r->is_odd = true;
    }
    move_to(r, r->at + word.len);
    take_odd_mark(r, '.');
    return found;
}

/* The day. */

static bool take_month(date_reader *r)
{
    r->clock.month = take_name(r, ew_month_names, EW_MONTHS);
    return r->clock.month > 0;
}

static void take_separator(date_reader *r)
{
    if (EW_UNLIKELY(ew_in_range(byte_at(r, r->at), ',', '/'))) { /* ",", "-", "." or "/" */
        r->is_odd = true;
        move_to(r, r->at + 1);
    }
}

static bool take_year(date_reader *r)
{
    unsigned *const year = &r->clock.year;
    const size_t digits = take_number(r, year);
    if (digits == 2 && *year < 50)
        *year += 2000;
    else if (digits == 2 || digits == 3)
        *year += 1900;
    return digits >= 2 && digits <= 9;
}

static bool take_small_number(date_reader *r, unsigned *value)
{
    const size_t digits = take_number(r, value);
    return digits == 1 || digits == 2;
}

/* The time. */

static bool take_time_part(date_reader *r, unsigned *value)
{
    const size_t digits = take_number(r, value);
    r->is_odd |= digits == 1;
    return digits == 1 || digits == 2;
}

/* Reads "PM" or "p.m.", or the same with another first `letter`. */
static bool take_meridiem(date_reader *r, unsigned char letter)
{
    if (ew_lower(byte_at(r, r->at)) != letter)
        return false;
    const size_t second = byte_at(r, r->at + 1) == '.' ? r->at + 2 : r->at + 1;
    if (ew_lower(byte_at(r, second)) != 'm' || ew_is_letter(byte_at(r, second + 1)))
        return false;
    move_to(r, second + 1);
    take_mark(r, '.');
    return true;
}

/* "AM" and "PM" go with the hours from 1 to 12. Any other hour must already agree with them. */
static bool take_half_of_day(date_reader *r)
{
    const bool is_after_noon = take_meridiem(r, 'p');
    if (!is_after_noon && !take_meridiem(r, 'a'))
        return true;
    r->is_odd = true;
    unsigned *const hour = &r->clock.hour;
    if (!ew_in_range(*hour, 1, 12))
        return is_after_noon == (*hour > 12);
    *hour = *hour % 12 + (is_after_noon ? 12 : 0);
    return true;
}

static bool take_time(date_reader *r)
{
    ew_clock *const clock = &r->clock;
    if (!take_time_part(r, &clock->hour) || !take_mark(r, ':') ||
        !take_time_part(r, &clock->minute))
        return false;
    if (take_mark(r, ':')) {
        unsigned fraction;
        if (!take_time_part(r, &clock->second))
            return false;
        if (take_odd_mark(r, '.'))
            take_number(r, &fraction);
    }
    return !ew_is_letter(byte_at(r, r->at)) || take_half_of_day(r);
}

/* The zone. Until one is read the offset is "-0000", which means that it is unknown. */

static bool is_sign(unsigned char c)
{
    return c == '+' || c == '-';
}

/* Reads "+0530", and the odd "+530", "+05:30" and "+5". Without a number it reads only the sign. */
static void take_offset(date_reader *r)
{
    ew_clock *const clock = &r->clock;
    const size_t sign = r->at++;
    unsigned number;
    const size_t digits = take_number(r, &number);
    r->is_odd |= digits != 4;
    if (digits == 0 || digits > 4)
        return;
    clock->is_west = byte_at(r, sign) == '-';
    clock->offset_hours = digits > 2 ? number / 100 : number;
    clock->offset_minutes = digits > 2 ? number % 100 : 0;
    if (digits <= 2 && take_mark(r, ':') && take_number(r, &clock->offset_minutes) != 2)
        clock->offset_minutes = 60; /* which the calendar refuses */
}

static void take_zone_name(date_reader *r)
{
    static const struct {
        char name[4];
        uint8_t hours_west;
    } zones[] = {{"GMT", 0}, {"UT", 0},  {"UTC", 0}, {"EDT", 4}, {"EST", 5}, {"CDT", 5},
                 {"CST", 6}, {"MDT", 6}, {"MST", 7}, {"PDT", 7}, {"PST", 8}};
    const ew_str word = peek_word(r);
    size_t found = 0;
    while (found < EW_COUNT(zones) && !ew_str_is(word, zones[found].name))
        found++;
    const bool is_known = found < EW_COUNT(zones);
    const bool is_military = word.len == 1 && !ew_str_is(word, "J");
    r->is_odd |= (!is_known && !is_military) || ew_str_is(word, "UTC");
    move_to(r, r->at + word.len);
    if (is_sign(byte_at(r, r->at)) && (!is_known || zones[found].hours_west == 0)) {
        /* In "GMT+0800" and "CEST +0200" the number counts. In POSIX's "EST+5" the name does. */
        r->is_odd = true;
        take_offset(r);
    } else if (is_known && !ew_str_is(peek_word(r), "Daylight")) {
        /* Windows calls British summer time "GMT Daylight Time". */
        r->clock.offset_hours = zones[found].hours_west;
        r->clock.is_west = zones[found].hours_west > 0;
    }
}

static void take_zone(date_reader *r)
{
    if (is_sign(byte_at(r, r->at)))
        take_offset(r);
    else
        take_zone_name(r);
}

/* Other text after the date is passed over, unless it would change the hour. */
static bool take_rest(date_reader *r)
{
    r->is_odd = true;
    while (r->at < r->lexer->end) {
        if (take_meridiem(r, 'a') || take_meridiem(r, 'p'))
            return false;
        move_to(r, r->at + EW_MAX(peek_word(r).len, 1));
    }
    return true;
}

/* The three orders. */

static bool take_time_and_zone(date_reader *r)
{
    take_separator(r);
    if (!take_time(r))
        return false;
    take_zone(r);
    return true;
}

/* "Jan 15, 2027 09:05 -0500", or asctime's "Jan 15 09:05:07 2027" with a zone on either side of the
 * year. */
static bool read_month_first(date_reader *r)
{
    r->is_odd = true;
    if (!take_month(r))
        return false;
    take_separator(r);
    if (!take_small_number(r, &r->clock.day))
        return false;
    take_separator(r);
    date_reader ahead = *r;
    if (!take_time(&ahead))
        return take_year(r) && take_time_and_zone(r);
    *r = ahead;
    const bool is_zone_last = ew_is_digit(byte_at(r, r->at));
    if (!is_zone_last)
        take_zone(r);
    if (!take_year(r))
        return false;
    if (is_zone_last)
        take_zone(r);
    return true;
}

/* What follows the year in "2027-01-15T09:05:07Z". */
static bool read_year_first(date_reader *r)
{
    r->is_odd = true;
    take_separator(r);
    if (!take_month(r) && !take_small_number(r, &r->clock.month))
        return false;
    take_separator(r);
    if (!take_small_number(r, &r->clock.day))
        return false;
    const bool is_iso = take_word(r, "T");
    take_name(r, ew_weekday_names, EW_WEEKDAYS); /* where Japanese has it */
    if (!take_time(r))
        return false;
    if (is_iso && take_word(r, "Z"))
        r->clock.is_west = false;
    else
        take_zone(r);
    return true;
}

static bool read_date(date_reader *r)
{
    r->weekday = take_name(r, ew_weekday_names, EW_WEEKDAYS);
    if (r->weekday > 0 && !take_mark(r, ','))
        r->is_odd = true;
    unsigned number;
    const size_t digits = take_number(r, &number);
    if (digits == 0)
        return read_month_first(r);
    if (digits == 4) {
        r->clock.year = number;
        return read_year_first(r);
    }
    r->clock.day = number;
    take_separator(r);
    if (digits > 2 || !take_month(r))
        return false;
    take_separator(r);
    return take_year(r) && take_time_and_zone(r);
}

static void read_body(ew_lexer *lexer, ew_date *date)
{
    static const ew_rule unreadable =
        EW_RULE(EW_ERR_SYNTAX, "bad-date",
                "expected a date such as \"Fri, 15 Jan 2027 09:05:07 +0100\"", .joiner = ", not");
    date_reader r = {.lexer = lexer, .clock.is_west = true};
    move_to(&r, 0);
    const size_t start = r.at;
    const bool is_read = read_date(&r) && (r.at == lexer->end || take_rest(&r));
    if (!ew_lexer_ok(lexer))
        return;
    const ew_rule *const broken = is_read ? ew_date_of_clock(&r.clock, date) : &unreadable;
    if (broken)
        lexer->call.status = ew_fail(lexer->call.error, broken, start, lexer->end - start);
    else if (r.is_odd || (r.weekday > 0 && r.weekday - 1 != ew_weekday_of(date)))
        ew_lexer_note(lexer, EW_MIME_DEFECT_DATE, start, lexer->end);
}

EW_NOINLINE static ew_status parse_any(const char *body, size_t len,
                                       const ew_mime_decode_options *options, ew_date *date,
                                       ew_error *error)
{
    ew_lexer lexer;
    ew_lexer_begin(&lexer, body, len, options, error);
    read_body(&lexer, date);
    return ew_lexer_end(&lexer);
}

ew_status ew_date_parse(const char *body, size_t len, const ew_mime_decode_options *options,
                        ew_date *out, ew_error *error)
{
    if (!ew_begin_call((body || len == 0) && out, error))
        return EW_ERR_ARGUMENT;
    ew_date date = {0};
    ew_status status = EW_OK;
    if (len > EW_MIME_MAX_BODY || !ew_read_usual_date(ew_trim(body, len), &date))
        status = parse_any(body, len, options, &date, error);
    else if (options)
        status = ew_mime_check_decode_options(options, error);
    if (status == EW_OK)
        *out = date;
    return status;
}
