/* Where the messages of an mbox start and end, however it is cut into chunks. */
#include "transcript.h"

#include "mime/mbox/search.h"
#include "mime/mbox/separator.h"

#include <pthread.h>
#include <stdio.h>

#define BOM "\xEF\xBB\xBF"
#define INNER                                                                                      \
    "From \nB: c\n" /* 11 bytes that are a message unless a Content-Length covers them             \
                     */

/* Checks every size of chunk, with `read_at` and without. */
static void expect(const char *input, ew_mbox_options options, const char *expected)
{
    for (size_t step = 1; step <= strlen(input) + 1; step++) {
        for (int reads_ahead = 0; reads_ahead < 2; reads_ahead++) {
            ew_buf text = {0};
            transcript t = {ew_str_of(input), &text};
            options.read_at = reads_ahead ? read_input_at : NULL;
            assert_int_equal(transcribe(&t, &options, step), EW_OK);
            assert_string_equal(text.len > 0 ? text.data : "", expected);
            ew_buf_free(&text);
        }
    }
}

static bool is_separator(const char *line, const char *next)
{
    char text[256];
    snprintf(text, sizeof text, "%s\n%s", line, next);
    const size_t len = strlen(text);
    return ew_mbox_separator_len((ew_str){before_guard_page(text, len), len}) == strlen(line) + 1;
}

TEST(the_separators_of_real_writers_are_known)
{
    static const char *const lines[] = {
        "From ",
        "From - ",
        "From MAILER-DAEMON\r",
        "From \"a b\"@example.org",
        (BOM "From -"),
        "From - Sat Jan 02 2027",
        "From a 2 Jan 27 7:45",
        "From a sat, 2 jan 27",
        "From a Sat, 2 Jan 2027 07:45:28 +0100 (Central European Time)",
        "From 17@xxx Sat Jan 02 07:45:28 -0000 2027",
        "From a Sat Jan  2 07:45 MET DST 2027",
        "From a 2027-01-02",
        "From a 2027-01-02T07:45:28Z",
        "From a 2027-01-02 07:45:28 GMT+1",
        "From a at example.org  Sat Jan  2 2027",
        "From a at example.org",
        "From  Sat Jan  2 07:45:28 2027",
        "From Front Desk Sat Jan  2 07:45:28 2027",
        "From uucp Sat Jan  2 07:45:28 2027 remote from host",
        "From a@b sam. 2 janv. 07:45:28 2027"};
    for (size_t i = 0; i < EW_COUNT(lines); i++)
        if (!is_separator(lines[i], "Subject : x"))
            fail_msg("%s", lines[i]);
    assert_true(is_separator("From -", BOM "Subject: x"));
}

TEST(prose_is_no_separator)
{
    static const char *const lines[] = {"From my desk, with thanks",
                                        "From Paris,",
                                        "From March 3 10:00 we are open.",
                                        "From 1 Jan 2027",
                                        "From now until Sat Jan 2 2027",
                                        "From here 2 Jan",
                                        "From 9 to 5",
                                        "From work at 10:00",
                                        "From work at home",
                                        "From me at home.",
                                        "From \"the (desk",
                                        "From a (",
                                        "From the log of Sat Jan 2 07:45:28 2027 we see",
                                        "From a@b I got 2 at 10:00",
                                        "From a 123 Jan 2027",
                                        "From a 123:45 Jan 2",
                                        "From a 2027-01 10:00",
                                        "From a 12-01-02",
                                        "From a 2027/01/02",
                                        "From a 1st Jan 2027",
                                        "From a 2 Jan 2027 +x",
                                        "From a , 2 Jan 2027",
                                        "From : a@b",
                                        "From",
                                        "from a",
                                        ">From a"};
    for (size_t i = 0; i < EW_COUNT(lines); i++)
        if (is_separator(lines[i], "Phone: 555"))
            fail_msg("%s", lines[i]);
    static const char *const not_fields[] = {"",       "\n",       "text",     ": x",
                                             "a b: c", "http://a", "HTTPS://a"};
    for (size_t i = 0; i < EW_COUNT(not_fields); i++)
        assert_false(is_separator("From a", not_fields[i]));
}

TEST(a_separator_and_the_name_after_it_must_fit_4096_bytes)
{
    for (size_t over = 0; over <= 1; over++) {
        size_t len;
        char *const text =
            repeated("From ", "a", 4096 - strlen("From \nA:") + over, "\nA: b\n" INNER, &len);
        transcript t = {{text, len}};
        assert_int_equal(transcribe(&t, NULL, 1000), EW_OK);
        assert_int_equal(t.count, over ? 1 : 2);
        free(text);
    }
}

TEST(messages_end_at_separators)
{
    static const struct {
        const char *input, *messages, *headers;
    } rows[] = {
        {"", "", ""},
        {BOM "\n\r\n", "", ""},
        {"\r", "[\r]", "[\r]"},
        {"A: b\n\nx\n\n" POSTMARK "B: c\n\n", "[A: b\n\nx\n\n" POSTMARK "B: c\n\n]", "[A: b\n]"},
        {"A: b\n" INNER, "[A: b\n" INNER "]", "[A: b\n" INNER "]"},
        {"From my desk\nA: b\n\n" INNER, "[From my desk\nA: b\n\n" INNER "]",
         "[From my desk\nA: b\n]"},
        {"\n" POSTMARK "A: b\n\nx\n\n" POSTMARK "B: c\n\ny\n\n", "[A: b\n\nx\n][B: c\n\ny\n]",
         "[A: b\n][B: c\n]"},
        {"From \r\nA: b\r\n\r\nx\r\n\r\n" BOM "From \r\nB: c", "[A: b\r\n\r\nx\r\n][B: c]",
         "[A: b\r\n][B: c]"},
        {"From \nA: b\n\nx\n" INNER, "[A: b\n\nx\n][B: c\n]", "[A: b\n][B: c\n]"},
        {"From \nA: b\n\n" INNER BOM INNER "\n", "[A: b\n][B: c\n][B: c\n]",
         "[A: b\n][B: c\n][B: c\n]"},
        {"From \n>From a\n>From b\nA: b\nFrom : c\n", "[A: b\nFrom : c\n]", "[A: b\nFrom : c\n]"},
        {"From \nA: b\n\nx " INNER POSTMARK "\nFrom", "[A: b\n\nx " INNER POSTMARK "\nFrom]",
         "[A: b\n]"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        expect(rows[i].input, (ew_mbox_options){0}, rows[i].messages);
        expect(rows[i].input, (ew_mbox_options){.headers_only = true}, rows[i].headers);
    }
}

/* The body is followed by `after`. If the field is obeyed, the body is all one message's. */
static void expect_length(const char *field, const char *body, const char *after, const char *rest)
{
    char input[256];
    char expected[256];
    snprintf(input, sizeof input, "From \n%s\n\n%s%s", field, body, after);
    snprintf(expected, sizeof expected, "[%s\n\n%s]%s", field, body, rest);
    expect(input, (ew_mbox_options){0}, expected);
}

TEST(a_content_length_that_lands_well_is_obeyed)
{
    expect_length("Content-Length: 11", INNER, "", "");
    expect_length("Content-Length: 11", INNER, "\n", "");
    expect_length("content-length :\n 11 \r", INNER, "\r\n" INNER, "[B: c\n]");
    expect_length("Content-Length: 22", INNER INNER, INNER, "[B: c\n]");
    expect_length("Content-Length: 12", INNER "\n", INNER, "[B: c\n]");
    expect_length("Content-Length: 12", INNER "x", "\n" INNER, "[B: c\n]");
    expect_length("Content-Length: 1", "x", "\r\n" INNER, "[B: c\n]");
}

TEST(any_other_content_length_is_ignored)
{
    static const char *const fields[] = {"Content-Length: 0",
                                         "Content-Length: 5",
                                         "Content-Length: 15",
                                         "Content-Length: 99",
                                         "Content-Length: -13",
                                         "Content-Length: 13 bytes",
                                         "Content-Length: ",
                                         "Content-Lengths: 13",
                                         "Content-Width-h: 13",
                                         "Content-Xength: 13",
                                         "Content-Length: 18446744073709551629"};
    for (size_t i = 0; i < EW_COUNT(fields); i++)
        expect_length(fields[i], "x\n", INNER, "[B: c\n]");
    expect_length("Content-Length: 1", "xy", "", "");
    expect_length("Content-Length: 1", "xy\n", "", "");
    expect_length("Content-Length: 14", "x\n", INNER ">" INNER, "[B: c\n>" INNER "]");
}

TEST(quoting_is_undone_in_bodies_on_request)
{
    const ew_mbox_options unquoting = {.flags = EW_MBOX_UNQUOTE};
    const char *const quoted =
        "From \nA: b\n>From h\n\n>From a\n>>From b >From c\nFrom d e\n" INNER;
    expect(quoted, unquoting, "[A: b\n>From h\n\nFrom a\n>From b >From c\nFrom d e\n][B: c\n]");
    expect(quoted, (ew_mbox_options){0},
           "[A: b\n>From h\n\n>From a\n>>From b >From c\nFrom d e\n][B: c\n]");
    expect("From \nContent-Length: 19\n\n>From a\n" INNER, unquoting,
           "[Content-Length: 19\n\n>From a\n" INNER "]");
    expect("A: b\n\n>From a\n", unquoting, "[A: b\n\n>From a\n]");
}

TEST(a_message_over_the_limit_ends_nothing)
{
    const char *const mbox =
        "From \nA: b\n\n0123456789abcdefghi\n\nFrom \nA: 0123456789abcdefghi\n" INNER;
    expect(mbox, (ew_mbox_options){.max_size = 26},
           "[A: b\n\n0123456789abcdefghi\n][A: 0123456789abcdefghi\n][B: c\n]");
    expect(mbox, (ew_mbox_options){.max_size = 25}, "[!][A: 0123456789abcdefghi\n][B: c\n]");
    expect(mbox, (ew_mbox_options){.max_size = 5}, "[!][!][B: c\n]");
    expect(mbox, (ew_mbox_options){.max_size = 5, .headers_only = true}, "[A: b\n][!][B: c\n]");
    expect(mbox, (ew_mbox_options){.max_size = 4, .headers_only = true}, "[!][!][!]");
}

TEST(a_header_that_is_not_ascii_can_bring_the_start_of_its_body)
{
    const char *const mbox =
        "From \nA: \xE1\n\n0123456789abcdefghi\nFrom \nA: b\n\nx\nFrom \nA: \xE1\n\nx\n\n";
    ew_mbox_options options = {.headers_only = true, .body_sample = 4, .max_size = 5};
    expect(mbox, options, "[A: \xE1\n\n0123][A: b\n][A: \xE1\n\nx\n]");
    options.max_size = 4;
    expect(mbox, options, "[!][!][!]");
}

static void keep_last(const ew_mbox_message *message, void *last)
{
    *(ew_mbox_message *)last = *message;
}

TEST(a_message_has_its_place_and_is_not_copied)
{
    const char mbox_text[] = "\n" POSTMARK "A: b\n\nx\n\n" INNER;
    ew_mbox_message last;
    ew_mbox *mbox;
    assert_int_equal(ew_mbox_new(NULL, keep_last, &last, &mbox, NULL), EW_OK);
    for (int input = 0; input < 2; input++) {
        assert_int_equal(ew_mbox_feed(mbox, NULL, 0, NULL), EW_OK);
        assert_int_equal(ew_mbox_feed(mbox, LITERAL(mbox_text), NULL), EW_OK);
        assert_ptr_equal(last.separator.data, mbox_text + 1);
        assert_ptr_equal(last.bytes.data, mbox_text + sizeof POSTMARK);
        assert_true(last.offset == sizeof POSTMARK && last.length == 8 && last.has_next);
        assert_int_equal(ew_mbox_finish(mbox, NULL), EW_OK);
        assert_true(last.offset == sizeof mbox_text - 6 && last.length == 5 && !last.has_next);
    }
    ew_mbox_free(mbox);
}

TEST(wrong_calls_are_refused)
{
    static const ew_mbox_options bad[] = {{.flags = EW_MIME_STRICT},
                                          {.max_size = EW_MBOX_MAX_SIZE + 1},
                                          {.body_sample = SIZE_MAX},
                                          {.reserved = {0, 1}}};
    ew_mbox *mbox;
    for (size_t i = 0; i < EW_COUNT(bad); i++) {
        assert_int_equal(ew_mbox_new(&bad[i], keep_last, NULL, &mbox, NULL), EW_ERR_ARGUMENT);
        assert_null(mbox);
    }
    assert_int_equal(ew_mbox_new(NULL, NULL, NULL, &mbox, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_mbox_new(NULL, keep_last, NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_mbox_feed(NULL, LITERAL("a"), NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_mbox_finish(NULL, NULL), EW_ERR_ARGUMENT);
    ew_mbox_free(NULL);
    assert_int_equal(ew_mbox_new(NULL, keep_last, NULL, &mbox, NULL), EW_OK);
    assert_int_equal(ew_mbox_feed(mbox, NULL, 1, NULL), EW_ERR_ARGUMENT);
    ew_mbox_free(mbox);
}

TEST(the_searches_agree_with_their_plain_forms_beside_guard_pages)
{
    static const char *const pieces[] = {"From ", "Fool ", "F", "\n", "\nC", "\nc", "\r", BOM};
    uint64_t seed = 1;
    for (size_t round = 0; round < 3000; round++) {
        char text[208];
        const size_t len = round % 200;
        memset(text, 'x', sizeof text);
        for (int i = 0; i < 5; i++) {
            const ew_str piece = ew_str_of(pieces[random_below(&seed, EW_COUNT(pieces))]);
            memcpy(text + random_below(&seed, len + 1), piece.data, piece.len);
        }
        const ew_str guarded = {
            round & 1 ? before_guard_page(text, len) : after_guard_page(text, len), len};
        const size_t at = random_below(&seed, len / 4 + 1);
        assert_int_equal(ew_mbox_find_from(guarded, at), ew_mbox_find_from_plain(guarded, at));
        assert_int_equal(ew_mbox_find_notable_line(guarded, at),
                         ew_mbox_find_notable_line_plain(guarded, at));
    }
}

static void count_messages(void *t)
{
    transcribe(t, &(ew_mbox_options){.flags = EW_MBOX_UNQUOTE, .read_at = read_input_at}, 9000);
}

static void *count_on_thread(void *t)
{
    count_messages(t);
    return NULL;
}

TEST(readers_run_side_by_side_and_on_a_small_stack)
{
    size_t len;
    char *const text = repeated(
        "", POSTMARK "Content-Length: 9999\nFrom: a@b\n\n>From a\nFrom here on\n\n", 999, "", &len);
    transcript first = {{text, len}};
    transcript second = first;
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, count_on_thread, &first), 0);
    on_small_stack(count_messages, &second);
    pthread_join(thread, NULL);
    assert_true(first.count == 999 && second.count == 999);
    free(text);
}
