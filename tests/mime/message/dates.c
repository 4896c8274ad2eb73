#include "calls.h"

#include <time.h>

static void expect_date(const char *body, const char *expected, uint32_t defects)
{
    ew_date date;
    ew_error error;
    ew_buf out = {0};
    if (ew_date_parse(body, strlen(body), NULL, &date, &error) != EW_OK || error.defects != defects)
        fail_msg("%s: %s", body, error.rule ? error.rule : "no defect");
    assert_int_equal(ew_date_write_rfc3339(&date, &out, NULL), EW_OK);
    assert_string_equal(out.data, expected);
    assert_int_equal(ew_date_parse(body, strlen(body), &strictly, &date, NULL),
                     defects ? EW_ERR_DEFECT : EW_OK);
    ew_buf_free(&out);
}

TEST(the_forms_of_rfc_5322_have_no_defect)
{
    static const char *const rows[][2] = {
        {"Fri, 15 Jan 2027 09:05:07 +0530", "2027-01-15T09:05:07+05:30"},
        {" fri,1 JAN 2027 09:05 -0800 (PST)\r\n", "2027-01-01T09:05:00-08:00"},
        {"Fri (a) , 1\r\n Jan (b (c)) 2027 09 : 05 : 07 -0000", "2027-01-01T09:05:07-00:00"},
        {"29 Feb 2000 23:59:60 +2359", "2000-02-29T23:59:59+23:59"},
        {"Mon, 1 Jan 1900 00:00 +0100", "1900-01-01T00:00:00+01:00"},
        {"31 Dec 9999 23:59 -0100", "9999-12-31T23:59:00-01:00"},
        {"1 Jan 49 09:00 EST", "2049-01-01T09:00:00-05:00"},
        {"1 Jan 50 09:00 pdt", "1950-01-01T09:00:00-07:00"},
        {"1 Jan 102 09:00 UT", "2002-01-01T09:00:00+00:00"},
        {"1 Jan 2027 09:00 A", "2027-01-01T09:00:00-00:00"},
        {"1 Jan 2027 09:00 Z", "2027-01-01T09:00:00-00:00"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_date(rows[i][0], rows[i][1], 0);
}

TEST(other_forms_with_one_reading_have_a_defect)
{
    static const char *const rows[][2] = {
        {"1 Jan 2027 09:00", "2027-01-01T09:00:00-00:00"},
        {"Mon, 1 Jan 2027 09:00 +0100", "2027-01-01T09:00:00+01:00"},
        {"Fri 1 Jan 2027 09:00 +0100", "2027-01-01T09:00:00+01:00"},
        {"Fri Jan  1 09:05:07 2027", "2027-01-01T09:05:07-00:00"},
        {"Fri Jan  1 09:05:07 EST 2027", "2027-01-01T09:05:07-05:00"},
        {"Fri Jan  1 09:05:07 2027 +0100", "2027-01-01T09:05:07+01:00"},
        {"Friday, January 15, 2027, 9:5:7 -0500", "2027-01-15T09:05:07-05:00"},
        {"Wed., 1 Sept. 2027 09:00:00.25 +0100", "2027-09-01T09:00:00+01:00"},
        {"15-Jan-27 09:00 +0100", "2027-01-15T09:00:00+01:00"},
        {"2027-01-15T09:05:07Z", "2027-01-15T09:05:07+00:00"},
        {"2027-01-15T09:05:07-03:30", "2027-01-15T09:05:07-03:30"},
        {"2027/Jan/15 09:05 +530", "2027-01-15T09:05:00+05:30"},
        {"2027/01/15 Fri 09:05 CDT", "2027-01-15T09:05:00-05:00"},
        {"1 Jan 2027 9:05 PM -0500", "2027-01-01T21:05:00-05:00"},
        {"1 Jan 2027 9:05 p.m. EST", "2027-01-01T21:05:00-05:00"},
        {"1 Jan 2027 12:05 AM", "2027-01-01T00:05:00-00:00"},
        {"1 Jan 2027 12:05pm", "2027-01-01T12:05:00-00:00"},
        {"1 Jan 2027 13:05 PM", "2027-01-01T13:05:00-00:00"},
        {"1 Jan 2027 09:00 AMT", "2027-01-01T09:00:00-00:00"},
        {"1 Jan 2027 09:00 UTC", "2027-01-01T09:00:00+00:00"},
        {"1 Jan 2027 09:00 J", "2027-01-01T09:00:00-00:00"},
        {"1 Jan 2027 09:00 GMT+0800", "2027-01-01T09:00:00+08:00"},
        {"1 Jan 2027 09:00 GMT+1", "2027-01-01T09:00:00+01:00"},
        {"1 Jan 2027 09:00 CEST +0200", "2027-01-01T09:00:00+02:00"},
        {"1 Jan 2027 09:00 EST+5", "2027-01-01T09:00:00-05:00"},
        {"1 Jul 2027 09:00 GMT Daylight Time", "2027-07-01T09:00:00-00:00"},
        {"1 Jan 2027 09:00 +-0500", "2027-01-01T09:00:00-00:00"},
        {"1 Jan 2027 09:00 +05000", "2027-01-01T09:00:00-00:00"},
        {"1 Jan 2027 09:00 -0400 EDT (cut", "2027-01-01T09:00:00-04:00"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++)
        expect_date(rows[i][0], rows[i][1], EW_MIME_DEFECT_DATE);
}

TEST(a_date_that_needs_a_guess_is_an_error)
{
    static const char *const rows[][2] = {{"", "bad-date"},
                                          {"yesterday", "bad-date"},
                                          {"03/04/05 09:00", "bad-date"},
                                          {"1 Jan 2027", "bad-date"},
                                          {"1 Jan 09:00:00 +0000", "bad-date"},
                                          {"1 Janus 2027 09:00", "bad-date"},
                                          {"101 Jan 2027 09:00", "bad-date"},
                                          {"1 Jan 7 09:00", "bad-date"},
                                          {"1 Jan 4294969323 09:00", "bad-date"},
                                          {"1 Jan 2027 09:", "bad-date"},
                                          {"1 Jan 2027 09:00:000", "bad-date"},
                                          {"1 Jan 2027 13:00 AM", "bad-date"},
                                          {"1 Jan 2027 09:00 -0500 PM", "bad-date"},
                                          {"1 Jan 2027 12:00 -0500 AM", "bad-date"},
                                          {"Jan 2027 09:00", "bad-date"},
                                          {"Jan 1 09:00 EST", "bad-date"},
                                          {"Jan 1 x 09:00", "bad-date"},
                                          {"Jan 1 2027", "bad-date"},
                                          {"2027-x", "bad-date"},
                                          {"2027-01", "bad-date"},
                                          {"2027-01-01", "bad-date"},
                                          {"1 Jan 0102 09:00", "bad-year"},
                                          {"1 Jan 10000 09:00", "bad-year"},
                                          {"29 Feb 2100 09:00", "no-such-day"},
                                          {"31 Apr 2027 09:00", "no-such-day"},
                                          {"0 Jan 2027 09:00", "no-such-day"},
                                          {"2027-13-01 09:00", "no-such-day"},
                                          {"1 Jan 2027 24:00", "no-such-time"},
                                          {"1 Jan 2027 09:60", "no-such-time"},
                                          {"1 Jan 2027 09:00:61", "no-such-time"},
                                          {"1 Jan 2027 09:00 +2400", "no-such-time"},
                                          {"1 Jan 2027 09:00 +0060", "no-such-time"},
                                          {"1 Jan 2027 09:00 +05:3", "no-such-time"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_date date = {.seconds = 7};
        ew_error error;
        if (ew_date_parse(rows[i][0], strlen(rows[i][0]), NULL, &date, &error) != EW_ERR_SYNTAX)
            fail_msg("%s was read", rows[i][0]);
        assert_string_equal(error.rule, rows[i][1]);
        assert_int_equal(date.seconds, 7);
    }
}

/* A comment at the start changes nothing, but keeps a date off the fast path. */
static void compare_paths(const char *commented, size_t len)
{
    ew_date fast = {0};
    ew_date plain = {0};
    ew_error errors[2];
    assert_int_equal(
        ew_date_parse(before_guard_page(commented + 2, len - 2), len - 2, NULL, &fast, &errors[0]),
        ew_date_parse(commented, len, NULL, &plain, &errors[1]));
    assert_true(fast.seconds == plain.seconds && fast.offset_minutes == plain.offset_minutes &&
                fast.is_offset_unknown == plain.is_offset_unknown);
    assert_int_equal(errors[0].defects, errors[1].defects);
}

TEST(the_fast_path_agrees_on_every_change_of_one_byte)
{
    static const char *const dates[] = {"()Fri, 15 Jan 2027 09:05:07 +0530 (I S)",
                                        "()Mon,  1 Feb 2027 19:05:07 GMT",
                                        "()1 Dec 1999 23:59:59 -0000"};
    for (size_t i = 0; i < EW_COUNT(dates); i++) {
        const size_t len = strlen(dates[i]);
        for (size_t at = 3; at < len; at++) {
            char text[64];
            memcpy(text, dates[i], len);
            compare_paths(text, at);
            for (unsigned byte = 0; byte < 256; byte++) {
                text[at] = (char)byte;
                compare_paths(text, len);
            }
        }
    }
}

TEST(rfc_3339_is_read_exactly)
{
    static const char *const rows[][2] = {
        {"2027-01-15T09:05:07+05:30", "Fri, 15 Jan 2027 09:05:07 +0530"},
        {" 2024-02-29t23:59:00.999z\n", "Thu, 29 Feb 2024 23:59:00 +0000"},
        {"2027-01-01 09:00:00-00:00", "Fri, 01 Jan 2027 09:00:00 -0000"},
        {"2027-01-01T09:00:00"},
        {"2027-01-01T09:00:00.Z"},
        {"2027-01-01T09:00:00 01:00"},
        {"2027-01-01T09:00:00+01000"},
        {"2027-01-01T09:00Z"},
        {"2027-02-29T09:00:00Z"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        ew_date date;
        const ew_status status = ew_date_parse_rfc3339(rows[i][0], strlen(rows[i][0]), &date, NULL);
        assert_int_equal(status, rows[i][1] ? EW_OK : EW_ERR_SYNTAX);
        if (status != EW_OK)
            continue;
        ew_buf out = {0};
        assert_int_equal(ew_date_write(&date, &out, NULL), EW_OK);
        assert_string_equal(out.data, rows[i][1]);
        ew_buf_free(&out);
    }
}

TEST(the_calendar_agrees_with_the_c_library)
{
    uint64_t seed = 1;
    const int64_t first = sizeof(time_t) > 4 ? -25567 : -24000;
    const size_t days = sizeof(time_t) > 4 ? 2958464 : 48000;
    for (size_t i = 0; i < 20000; i++) {
        const int64_t day = first + random_below(&seed, days);
        const time_t seconds = (time_t)(day * 86400 + random_below(&seed, 86400));
        char expected[64];
        strftime(expected, sizeof expected, "%a, %d %b %Y %H:%M:%S +0000", gmtime(&seconds));
        char stack[64];
        ew_buf out = EW_BUF_ON(stack);
        ew_date date = {.seconds = seconds};
        assert_int_equal(ew_date_write(&date, &out, NULL), EW_OK);
        assert_string_equal(out.data, expected);
        assert_int_equal(ew_date_parse(out.data, out.len, &strictly, &date, NULL), EW_OK);
        assert_true(date.seconds == seconds);
    }
}

TEST(wrong_calls_are_refused)
{
    static const ew_date dates[] = {{.seconds = INT64_MAX},
                                    {.seconds = INT64_MIN},
                                    {.seconds = -2208988801},
                                    {.seconds = 253402300800},
                                    {.offset_minutes = 1440},
                                    {.offset_minutes = -1440},
                                    {0, 60, true},
                                    {.reserved = {1}}};
    ew_buf out = {0};
    ew_date date;
    for (size_t i = 0; i < EW_COUNT(dates); i++)
        assert_int_equal(ew_date_write(&dates[i], &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_date_write(NULL, &out, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_date_write(&(ew_date){0}, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_date_parse(NULL, 1, NULL, &date, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_date_parse(NULL, 0, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_date_parse(LITERAL("1 Jan 2027 09:00:00 GMT"),
                                   &(ew_mime_decode_options){.flags = 1}, &date, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_date_parse_rfc3339(NULL, 1, &date, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_date_parse_rfc3339(NULL, 0, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_date_parse_rfc3339(NULL, 0, &date, NULL), EW_ERR_SYNTAX);
}
