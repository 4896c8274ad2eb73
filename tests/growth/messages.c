#include "growth.h"

#include "tests/mime/message/calls.h"

static void put_times(ew_buf *input, const char *unit, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ew_put_string(input, unit);
}

/* More boundaries are open, and more lines nearly match each of them. */
static void make_deep_shared_boundaries(size_t n, ew_buf *input)
{
    open_multiparts(input, n, 20);
    put_times(input, "\n--bbbbbbbbbbbbbbbbbbbb999", 50 * n);
}

static void make_long_shared_boundaries(size_t n, ew_buf *input)
{
    open_multiparts(input, 20, n);
    put_times(input, "\n--b", n);
    for (size_t i = 0; i < 20; i++) {
        ew_put_string(input, "\n--");
        put_times(input, "b", n + 3);
    }
}

static void make_deep_text(size_t n, ew_buf *input)
{
    open_multiparts(input, n, 1);
    put_times(input, "\nA line of text.", 200 * n);
}

static void make_deep_copies(size_t n, ew_buf *input)
{
    put_times(input, ATTACHED IN_QP "\n", 8);
    put_times(input, "\nA line of text.", n);
}

/* Each level would copy nearly all of the text again, but the budget ends that. */
static void make_ever_deeper_copies(size_t n, ew_buf *input)
{
    put_times(input, ATTACHED IN_QP "\n", n);
    put_times(input, "\nA line of text, which is long enough to be copied quickly.", 250 * n);
}

static void make_raw_names(size_t n, ew_buf *input)
{
    ew_put_string(input, MULTIPART("mixed", "a") "--a\n");
    put_times(input, "A: b\n", n);
    ew_put_string(input, "Content-Type: text/plain; charset=");
    put_times(input, "   x", n);
    put_times(input, "\n--a\nContent-Type: a/b; name=\xE9", n);
}

#define MIXED MULTIPART("mixed", "a")

const growth_case growth_cases[] = {
    {"deep shared boundaries", only_parse, 25, .make = make_deep_shared_boundaries},
    {"long shared boundaries", only_parse, 300, .make = make_long_shared_boundaries},
    {"text deep inside", read_everything, 25, .make = make_deep_text},
    {"encoded messages in each other", read_everything, 500, .make = make_deep_copies},
    {"ever more of them", only_parse, 25, .expected = EW_ERR_LIMIT,
     .make = make_ever_deeper_copies},
    {"encoded messages in a row", read_everything, 100, MIXED, "--a\n" ATTACHED IN_QP "\n\nx\n",
     ""},
    {"raw names", only_parse, 200, .make = make_raw_names},
    {"empty parts", read_everything, 300, MIXED, "--a\n", ""},
    {"unclosed multiparts", only_parse, 200, MIXED, "--a\n" MULTIPART("mixed", "b") "--b\n", ""},
    {"alternatives", only_parse, 200, MIXED, "--a\n" MULTIPART("alternative", "b") "--b\n", ""},
    {"padding", only_parse, 3000, MIXED "--a", " ", "x"},
    {"stray lines", only_parse, 1000, "", "stray\n", ""},
    {"stray lines and fields", only_parse, 500, "", "--stray\nContent-Type: a/b\n", ""},
    {"a long file name", read_everything, 1000, "Content-Type: a/b; name=", "./é", ""},
    {"flowed lines", read_everything, 1000, "Content-Type: text/plain; format=flowed\n\n",
     "> a \r\n", ""},
    {"unlabelled text", read_everything, 10000, IN_QP "\n", "a=C3=A9", "=E9"},
    {"ids", parse_ids, 1000, "", "<a@b> ", ""},
    {"unclosed ids", parse_ids, 1000, "(", "<a.b@c \\(\"", ""},
    {"one id in pieces", parse_ids, 1000, "<", "a (b) .", "c@d>"},
    {"a long fraction of a second", rewrite_timestamp, 5000, "2027-01-01T09:00:00.", "1", "Z"},
    {"the last of many parts", find_last_part, 300, MIXED, "--a\nA: b\n", ""},
    {"a long thread", read_everything, 1000, "References:", " <a@b>\n", ""},
    {"text after a date", rewrite_date, 1000, "1 Jan 2027 09:00 GMT", " a\\(", ""},
    {0}};
