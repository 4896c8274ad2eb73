/* The project's own cases, whose expected values are model-labelled. */
#include "names.h"

static ew_idna_profile profile_named(const char *name)
{
    static const char *const names[] = {"lookup", "url", "strict", "register"};
    size_t i = 0;
    while (i < EW_COUNT(names) && strcmp(name, names[i]) != 0)
        i++;
    assert_true(i < EW_COUNT(names));
    return (ew_idna_profile)i;
}

static name_call *call_named(const char *op)
{
    if (strcmp(op, "display") == 0)
        return ew_idna_display;
    return strcmp(op, "to-ascii") == 0 ? ew_idna_to_ascii : ew_idna_to_unicode;
}

TEST(every_case_holds)
{
    json_t *const rows = parse_json_lines(read_file(TESTS_DIR "/idna/cases.jsonl", NULL));
    assert_true(json_array_size(rows) >= 123);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *const row = json_array_get(rows, i);
        const ew_idna_options options = {.profile =
                                             profile_named(case_string(row, "profile", "lookup"))};
        expect_text(call_named(case_string(row, "op", "")), options, case_input(row),
                    text_of(case_string(row, "out", NULL)));
    }
    json_decref(rows);
}
