/* Each fast path agrees with its plain one, and reads nothing outside its input. */
#include "fields.h"

#include "mime/fields/address/address.h"
#include "mime/fields/params/params.h"
#include "mime/fields/writer_fast.h"

enum { LONGEST = 70 };

/* Mostly bytes of the alphabet, and now and then any but NUL. */
static void fill(char *text, size_t len, const char *alphabet, uint64_t *seed)
{
    for (size_t i = 0; i < len; i++)
        text[i] =
            (char)(random_below(seed, 24) ? (uint8_t)alphabet[random_below(seed, strlen(alphabet))]
                                          : 1 + random_below(seed, 255));
}

static void compare_searches(const char *text, size_t len)
{
    for (size_t at = 0; at <= len; at++) {
        assert_int_equal(ew_seek_padded(text, at, len, ".;"), ew_seek_plain(text, at, len, ".;"));
        assert_int_equal(ew_seek_gap(text, at, len), ew_seek_gap_plain(text, at, len));
        assert_int_equal(ew_seek_special(text, at, len),
                         ew_seek_plain(text, at, len, "()<>[]:;@\\,.\""));
        assert_int_equal(ew_mime_token_end(text, at), ew_skip_class(text, at, len, EW_CHAR_TOKEN));
        assert_int_equal(ew_dot_atom_end(text, at), ew_dot_atom_end_plain(text, at));
        assert_int_equal(ew_quoted_ascii_end(text, at, len),
                         ew_quoted_ascii_end_plain(text, at, len));
        assert_int_equal(ew_has_control(text + at, len - at),
                         ew_has_control_plain(text + at, len - at));
    }
}

/* Copying needs no padding after its text, and putting in lower case does. */
static void compare_copies(const char *padded, size_t len)
{
    char fast[LONGEST + EW_LEXER_PADDING];
    char plain[LONGEST + EW_LEXER_PADDING];
    const char *const text = before_guard_page(padded, len);
    assert_int_equal(ew_copy_padded(fast, text, len, '.'),
                     ew_copy_padded_plain(plain, text, len, '.'));
    assert_memory_equal(fast, plain, len + EW_LEXER_PADDING);
    ew_lower_padded(fast, before_guard_page(padded, len + EW_LEXER_PADDING), len);
    ew_lower_padded_plain(plain, padded, len);
    assert_memory_equal(fast, plain, len);
}

static void compare_percents(const char *text, size_t len)
{
    char fast[LONGEST + EW_PERCENT_SLACK];
    char plain[LONGEST];
    bool is_sound[] = {true, true};
    const ptrdiff_t octets = ew_percent_decode_plain(plain, text, len, &is_sound[0]) - plain;
    assert_true(ew_percent_decode(fast, text, len, &is_sound[1]) - fast == octets);
    assert_true(memcmp(fast, plain, (size_t)octets) == 0 && is_sound[0] == is_sound[1]);
}

TEST(vector_kernels_agree_with_the_plain_ones)
{
    static const char *const alphabets[] = {"abcdefgh.", "ab \r\n\t", "%%09aFg"};
    uint64_t seed = 1;
    for (size_t round = 0; round < 60 * LONGEST; round++) {
        char padded[LONGEST + EW_LEXER_PADDING] = {0};
        const size_t len = round / 60;
        fill(padded, len, alphabets[round % 3], &seed);
        const char *const text = before_guard_page(padded, len + EW_LEXER_PADDING);
        compare_searches(text, len);
        compare_percents(text, len);
        if (len > 0)
            compare_copies(padded, len);
    }
}

TEST(simple_text_is_judged_alike_by_both_forms)
{
    static const char *const alphabets[] = {"abc", "ab c", "abcdefghijklmn.*@"};
    uint64_t seed = 1;
    for (size_t round = 60; round < 60 * LONGEST; round++) {
        char bytes[LONGEST];
        const size_t len = round / 60;
        fill(bytes, len, alphabets[round % 3], &seed);
        const ew_str text = {before_guard_page(bytes, len), len};
        assert_int_equal(ew_quoting_for(text, EW_CHAR_ATTRIBUTE),
                         ew_quoting_for_plain(text, EW_CHAR_ATTRIBUTE));
        assert_int_equal(ew_quoting_for(text, EW_CHAR_ATEXT | EW_CHAR_SPACE),
                         ew_quoting_for_plain(text, EW_CHAR_ATEXT | EW_CHAR_SPACE));
        assert_int_equal(ew_simple_at_sign(text), ew_simple_at_sign_plain(text));
        char written[LONGEST + 2];
        ew_write_enclosed(written, text, "<>");
        assert_true(written[0] == '<' && written[len + 1] == '>');
        assert_memory_equal(written + 1, bytes, len);
    }
}

static void compare_members(const char *text, size_t len)
{
    ew_lexer lexers[2];
    ew_members lists[] = {{.lexer = &lexers[0]}, {.lexer = &lexers[1]}};
    ew_lexer_begin(&lexers[0], text, len, NULL, NULL);
    ew_lexer_begin(&lexers[1], text, len, NULL, NULL);
    ew_member a;
    ew_member b;
    while (ew_next_member_plain(&lists[0], &a)) {
        assert_true(ew_next_member(&lists[1], &b));
        if (a.kind != b.kind || a.start != b.start || a.open != b.open || a.close != b.close ||
            a.end != b.end || a.defects != b.defects || a.ends_group != b.ends_group)
            fail_msg("%.*s", (int)len, text);
    }
    assert_false(ew_next_member(&lists[1], &b));
    assert_int_equal(ew_lexer_end(&lexers[0]), ew_lexer_end(&lexers[1]));
}

TEST(ordinary_members_are_found_as_any_other)
{
    static const char *const pieces[] = {"a@b",     "<a.b@c>", "<a@b>", ",", ", ", " ",      "Desk",
                                         "\"a,<\"", "\"",      "(",     ")", ".",  ":",      ";",
                                         "<",       ">",       "@",     "[", "ü",  "=?a?q?", "?="};
    uint64_t seed = 2;
    ew_buf text = {0};
    for (int round = 0; round < 50000; round++) {
        text.len = 0;
        for (size_t count = 1 + random_below(&seed, 7); count > 0; count--)
            ew_put_string(&text, pieces[random_below(&seed, round % 2 ? 8 : EW_COUNT(pieces))]);
        compare_members(text.data, text.len);
    }
    ew_buf_free(&text);
}

TEST(every_call_stays_inside_its_input_at_every_length)
{
    static const char text[] = "To: \"B\xC3\xBCro\" =?utf-8?Q?a?= (c) <a.b@c>,\r\n d@[e]; a/b; "
                               "c*0*=utf-8''%C3%A9; d=\"\\\"\"\033$B";
    static const char *const names[] = {"To", "Content-Type", "Date"};
    ew_buf out = {0};
    for (size_t round = 0; round < 2 * sizeof text; round++) {
        const size_t len = round / 2;
        const char *const copy = (round % 2 ? before_guard_page : after_guard_page)(text, len);
        for (size_t i = 0; i < EW_COUNT(names); i++) {
            assert_int_equal(
                ew_field_decode(names[i], strlen(names[i]), copy, len, NULL, &out, NULL), EW_OK);
            assert_int_not_equal(
                ew_field_encode(names[i], strlen(names[i]), copy, len, NULL, &out, NULL),
                EW_ERR_ARGUMENT);
        }
        assert_int_not_equal(ew_header_encode(copy, len, NULL, &out, NULL), EW_ERR_ARGUMENT);
    }
    ew_buf_free(&out);
}
