#include "growth.h"

#include "tests/mime/fields/calls.h"

/* `n` numbers, far from their order, each between `before` and `after`. */
static void put_scrambled(ew_buf *input, size_t n, const char *before, const char *after)
{
    ew_put_string(input, "a");
    for (size_t i = 0; i < n; i++) {
        ew_put_string(input, before);
        ew_put_number(input, i * 7919 % n, 10, 1);
        ew_put_string(input, after);
    }
}

static void make_sections(size_t n, ew_buf *input)
{
    put_scrambled(input, n, "; b*", "*=%41");
}

static void make_names(size_t n, ew_buf *input)
{
    put_scrambled(input, n, "; name", "=c");
}

static void make_long_group(size_t n, ew_buf *input)
{
    for (size_t i = 0; i < 2 * n; i++)
        ew_put_string(input, i < n ? "Group " : i == n ? ":" : "a@b,");
}

static void make_long_first_value(size_t n, ew_buf *input)
{
    ew_put_string(input, "a; b=");
    for (size_t i = 0; i < 2 * n; i++)
        ew_put_string(input, i < n ? "cccccccc" : ";b=c");
}

const growth_case growth_cases[] = {
    {"addresses", rewrite_addresses, 300, "", "Büro <a@b>, ", ""},
    {"groups", rewrite_addresses, 300, "", "G: a@b;", ""},
    {"one long group name", rewrite_addresses, 1000, .make = make_long_group},
    {"decoded addresses", show_addresses, 300, "", "=?utf-8?Q?=2C?= (c) <a@b>, ", ""},
    {"unclosed quotes", parse_addresses, 1000, "\"", "\\\",", ""},
    {"unclosed comments", parse_addresses, 1000, "(", "\\(,", ""},
    {"unclosed brackets", parse_addresses, 1000, "", "<a,", ""},
    {"unclosed literals", parse_addresses, 1000, "", "a@[b c ", ""},
    {"unclosed words", parse_addresses, 1000, "", "=?utf-8?Q?a, ", ""},
    {"bare commas", show_addresses, 1000, "<", "a,", ""},
    {"comments in an address", parse_addresses, 1000, "", "a(b).", "c@d (e)"},
    {"routes", parse_addresses, 1000, "<", "@a,", ">"},
    {"escapes", parse_addresses, 1000, "", "\033$Baa", ""},
    {"controls in an address", parse_addresses, 1000, "", "a\001", "@b"},
    {"hidden words", parse_addresses, 1000, "\"", "=\\?", "\" <a@b>"},
    {"typed commas", type_addresses, 1000, "", "A, ", "<a@b>"},
    {"typed blanks and commas", type_addresses, 1000, "(", "comment ", "),,,a@b"},
    {"typed colons", type_addresses, 300, "", "Re: A <a@b>, ", ""},
    {"sections", rewrite_params, 1000, .make = make_sections},
    {"parameters", rewrite_params, 1000, .make = make_names},
    {"one name", show_params, 1000, "a", "; b*=''c", ""},
    {"one section", show_params, 1000, "a", "; b*0=c", ""},
    {"one long first value", rewrite_params, 1000, .make = make_long_first_value},
    {"parameters without semicolons", show_params, 1000, "a", " b=\"c\" charset=d", ""},
    {"unclosed comments in values", show_params, 1000, "a; b=c(", "; b=c\\(", ""},
    {"stray quotes", show_params, 1000, "a; b=\"c\"d", "\"e\" ", ""},
    {"a long value", type_params, 1000, "a; b=", "é ", ""},
    {"a long legacy value", type_legacy_params, 300, "a; b=", "見a", ""},
    {"commas before a bare address", parse_addresses, 1000, "", "Front Desk, ", "a@b"},
    {"commas in a name", parse_addresses, 1000, "", "Desk, ", "<a@b>"},
    {"extra brackets", parse_addresses, 1000, "", "< ", "a@b>>"},
    {"escaped brackets", parse_addresses, 1000, "a@[", "\\[", ""},
    {"its own address in a name", parse_addresses, 300, "\"", "a@ü ", "\" <a@xn--tda>"},
    {"unquoted values without semicolons", show_params, 1000, "a", " b=c \"\"", ""},
    {"words in an unquoted value", show_params, 1000, "a; b=", "=?x?Q?c d=e ", ""},
    {"keywords", show_keywords, 500, "", "=?utf-8?Q?=2C?= (é), ", ""},
    {"typed keywords", type_keywords, 500, "", "é, ", ""},
    {"words in comments", show_verbatim, 500, "", "< (=?utf-8?Q?a?= (b)) ", ""},
    {"typed comments", type_verbatim, 500, "", "(é(é))", ""},
    {"a folded URI", show_uri, 1000, "", "a \n ", ""},
    {"fields", decode_header, 300, "", "To: a@b\nA: \xE9\n", ""},
    {"fields in the message's charset", decode_each_field, 300, "", "To: a@b\nA: \xE9\n", ""},
    {"a comparable address", compare_address, 1000, "", "\"a\" (b).", "c@d"},
    {"folds", decode_header, 1000, "Received: a", "\n\tb", ""},
    {"fields of a draft", encode_header, 100, "", "To: ü <a@b>\nA: é\n", ""},
    {"folds of a draft", encode_header, 1000, "A: a", "\n é", ""},
    {0}};
