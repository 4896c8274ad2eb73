/* The rows of cases.jsonl. Its expected values are model-labelled. */
#include "reference.h"

#include "tests/support/test.h"

static size_t run_rows(const char *op, void (*check)(json_t *row, ew_buf *out))
{
    json_t *const rows = parse_json_lines(read_file(TESTS_DIR "/mime/words/cases.jsonl", NULL));
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *const row = json_array_get(rows, i);
        if (strcmp(case_string(row, "op", ""), op) != 0)
            continue;
        ew_buf out = {0};
        check(row, &out);
        ew_buf_free(&out);
        count++;
    }
    json_decref(rows);
    return count;
}

static void check_decode(json_t *row, ew_buf *out)
{
    const ew_str in = case_input(row);
    assert_int_equal(ew_mime_decode(in.data, in.len, NULL, out, NULL), EW_OK);
    assert_string_equal(out->data, case_string(row, "out", NULL));
    const char *const fault = decoding_fault(in, NULL);
    if (fault)
        fail_msg("%s: %s", case_string(row, "why", ""), fault);
}

static ew_mime_encode_options options_of(const json_t *row)
{
    const char *const context = case_string(row, "context", "text");
    return (ew_mime_encode_options){.charset = case_string(row, "charset", NULL),
                                    .context =
                                        strcmp(context, "phrase") == 0    ? EW_MIME_CONTEXT_PHRASE
                                        : strcmp(context, "comment") == 0 ? EW_MIME_CONTEXT_COMMENT
                                                                          : EW_MIME_CONTEXT_TEXT};
}

static void check_round_trip(json_t *row, ew_buf *out)
{
    const ew_str in = case_input(row);
    const ew_mime_encode_options options = options_of(row);
    assert_int_equal(ew_mime_encode(in.data, in.len, &options, out, NULL), EW_OK);
    const char *const fault = encoding_fault(in, &options, (ew_str){out->data, out->len});
    if (fault)
        fail_msg("%s: %s", case_string(row, "why", ""), fault);
}

static void check_refusal(json_t *row, ew_buf *out)
{
    const ew_str in = case_input(row);
    const ew_mime_encode_options options = options_of(row);
    assert_int_not_equal(ew_mime_encode(in.data, in.len, &options, out, NULL), EW_OK);
    assert_int_equal(out->len, 0);
}

TEST(every_row_passes)
{
    assert_true(run_rows("decode", check_decode) >= 112);
    assert_true(run_rows("encode-roundtrip", check_round_trip) >= 33);
    assert_true(run_rows("encode-refuse", check_refusal) >= 4);
}
