#include "letters.h"

TEST(random_letters_come_back_through_the_strict_reader)
{
    uint64_t seed = 1;
    random_letter made = {0};
    for (int round = 0; round < 2000; round++) {
        const ew_str message = compose_random(&seed, &made);
        const char *const broken = broken_by_message(&made.sent, message);
        if (broken)
            fail_msg("%s:\n%s", broken, message.data);
    }
    free_random_letter(&made);
}

static void put_pieces(uint64_t *seed, const char *const *pieces, size_t kinds, size_t most,
                       ew_buf *out)
{
    ew_buf_clear(out);
    for (size_t left = random_below(seed, most); left > 0; left--)
        ew_put_string(out, pieces[random_below(seed, kinds)]);
}

TEST(random_edits_change_only_their_own_fields)
{
    static const char *const lines[] = {"Subject:",
                                        "subject : ",
                                        "To: a\n",
                                        "\n",
                                        "\r\n",
                                        " ",
                                        "text",
                                        "From a\n",
                                        "\xE9",
                                        "=?utf-8?B?w6k=?=",
                                        "=?koi8-r?Q?=F3?=",
                                        "=?x?Q?a?=",
                                        "=?",
                                        "\xEF\xBB\xBF"};
    static const char *const words[] = {
        "[SPAM]", " ", "é", "=", "?", "=?utf-8?Q?a?=", "a-word-of-some-length-that-fills-a-line"};
    uint64_t seed = 2;
    ew_buf before = {0};
    ew_buf text = {0};
    ew_buf after = {0};
    for (int round = 0; round < 20000; round++) {
        put_pieces(&seed, lines, EW_COUNT(lines), 12, &before);
        put_pieces(&seed, words, EW_COUNT(words), 5, &text);
        const ew_header_change change = {.action = (ew_header_action)random_below(&seed, 4),
                                         .name = EW_STR("Subject"),
                                         .text = ew_buf_text(&text)};
        ew_buf_clear(&after);
        ew_error error;
        if (ew_header_edit(before.data, before.len, &change, 1, NULL, &after, &error) != EW_OK) {
            assert_true(strcmp(error.rule, "stray-byte-order-mark") == 0 ||
                        strcmp(error.rule, "blank-before-header") == 0);
            continue;
        }
        const char *const broken =
            broken_by_edit(ew_buf_text(&before), &change, ew_buf_text(&after));
        if (broken)
            fail_msg("%s: %d [%.*s]\n[%.*s]\n[%s]", broken, change.action, (int)text.len, text.data,
                     (int)before.len, before.data, after.data);
    }
    ew_buf_free(&before);
    ew_buf_free(&text);
    ew_buf_free(&after);
}
