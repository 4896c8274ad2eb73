/* The searches for the ends of a field's name and lines, beside their plain versions. */
#include "calls.h"
#include "mime/fields/lines.h"

static void compare(ew_str text)
{
    for (size_t at = 0; at <= text.len; at++) {
        assert_int_equal(ew_field_end(text, at), ew_field_end_plain(text, at));
        assert_int_equal(ew_field_name_len(text, at), ew_skip_field_name(ew_slice_from(text, at)));
    }
}

TEST(they_agree_at_every_length_and_read_only_their_text)
{
    static const char marks[] = "\n\n\n \t:\r\x7F\x80";
    uint64_t seed = 1;
    char text[200];
    for (size_t round = 0; round < 10 * sizeof text; round++) {
        const size_t len = round % sizeof text;
        const size_t rarity = round % 7 * 20 + sizeof marks;
        for (size_t i = 0; i < len; i++) {
            const size_t choice = random_below(&seed, rarity);
            text[i] = (char)(choice < sizeof marks ? marks[choice] : 'a');
        }
        compare((ew_str){before_guard_page(text, len), len});
        compare((ew_str){after_guard_page(text, len), len});
    }
}
