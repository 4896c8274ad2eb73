/* Files and output through callbacks, and failed allocations. */
#include "calls.h"
#include "tests/support/alloc.h"

static bool collect(const char *bytes, size_t len, void *user)
{
    return ew_buf_append(user, bytes, len) == EW_OK;
}

static bool count_down(const char *bytes, size_t len, void *user)
{
    size_t *const room = user;
    const bool fits = bytes && len <= *room;
    *room -= fits ? len : 0;
    return fits;
}

TEST(callbacks_give_the_same_message)
{
    static const struct {
        ew_file_role role;
        const char *type;
        const char *unit;
    } rows[] = {{EW_FILE_ATTACHMENT, "", "\xFF\x01 "},
                {EW_FILE_ATTACHMENT, "text/plain", "a見x"},
                {EW_FILE_ATTACHMENT, "text/plain", "\xE9"},
                {EW_FILE_HTML, "", "<p>\n"},
                {EW_FILE_INLINE, "message/rfc822", "A: 1234\r\n"}};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        size_t len;
        char *const bytes = repeated("", rows[i].unit, 70000, "", &len);
        pattern source = {rows[i].unit, len, len};
        ew_file file = {
            .role = rows[i].role, .type = ew_str_of(rows[i].type), .bytes = {bytes, len}};
        ew_compose_options options = {.date = &epoch, .random = zeros};
        ew_buf whole = {0};
        ew_buf piece = {0};
        ew_buf pieces = {0};
        assert_int_equal(ew_compose(LITERAL("A: 1"), &file, 1, &options, &whole, NULL), EW_OK);
        file = (ew_file){file.role, .type = file.type, .read = read_pattern, .user = &source};
        options.write = collect;
        options.user = &pieces;
        assert_int_equal(ew_compose(LITERAL("A: 1"), &file, 1, &options, &piece, NULL), EW_OK);
        assert_int_equal(piece.len, 0);
        assert_true(ew_str_equal(ew_buf_text(&whole), ew_buf_text(&pieces)));
        assert_int_equal(strstr(whole.data, "text/plain; charset=utf-8\nContent-Disp") != NULL,
                         i == 1);
        ew_buf_free(&whole);
        ew_buf_free(&piece);
        ew_buf_free(&pieces);
        free(bytes);
    }
}

static ew_error stream(pattern source, const char *type, size_t room)
{
    const ew_file file = {.type = ew_str_of(type), .read = read_pattern, .user = &source};
    const ew_compose_options options = {.write = count_down, .user = &room};
    ew_buf piece = {0};
    ew_error error;
    ew_compose(LITERAL("A: 1"), &file, 1, &options, &piece, &error);
    ew_buf_free(&piece);
    return error;
}

TEST(a_large_file_takes_constant_memory)
{
    take_peak_bytes();
    assert_int_equal(stream((pattern){"a", 4000000, UINT64_MAX}, "", SIZE_MAX).status, EW_OK);
    assert_in_range(take_peak_bytes(), 1, 400000);
}

TEST(a_callback_that_fails_ends_the_message)
{
    const pattern broken = {"a", 200000, 100000};
    const pattern sound = {"a", 200000, UINT64_MAX};
    assert_string_equal(stream(broken, "", SIZE_MAX).rule, "unreadable-file");
    assert_string_equal(stream(broken, "text/plain", 0).rule, "unreadable-file");
    assert_string_equal(stream(sound, "", 100000).rule, "unwritable-message");
    assert_string_equal(stream(sound, "message/rfc822", 0).rule, "message-not-7bit");
}

TEST(every_failed_allocation_is_reported)
{
    size_t len;
    char *const draft = repeated("From: a@example.org\nContent-Type: text/plain; a=1; b=2; c=3; "
                                 "d=4; e=5; f=6; g=7; h=8; i=9\n\n",
                                 "Счёт\n", 1000, "", &len);
    char *const text = repeated("", "Счёт ", 200, "", &len);
    assert_true(fail_each_allocation(compose_everything, draft) > 5);
    assert_true(fail_each_allocation(edit_everything, text) > 5);
    free(draft);
    free(text);
}
