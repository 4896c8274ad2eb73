/* What the tests of structured fields share. Results are compared as one line of text. */
#ifndef TESTS_FIELDS_FIELDS_H
#define TESTS_FIELDS_FIELDS_H

#include "core/buf.h"
#include "tests/support/test.h"

#include <encword/mime.h>

#define STR(text)                                                                                  \
    {                                                                                              \
        LITERAL(text)                                                                              \
    }

typedef ew_status encoder(const char *, size_t, const ew_mime_encode_options *, ew_buf *,
                          ew_error *);

typedef struct row {
    const char *in;
    const char *want;
} row;

/* Appends " !name" for each defect. */
static inline void describe_defects(ew_buf *out, uint32_t defects)
{
    for (uint32_t bit = 1; bit; bit <<= 1) {
        if (defects & bit) {
            ew_put_string(out, " !");
            ew_put_string(out, ew_mime_defect_name(bit));
        }
    }
}

/* Appends "RULE at [the bytes blamed]". */
static inline void describe_error(ew_buf *out, const ew_error *error, const char *input)
{
    ew_put_string(out, error->rule);
    ew_put_string(out, " at [");
    ew_put(out, input + error->offset, error->length);
    ew_put_string(out, "]");
}

/* Compares, and frees `got`. */
static inline void expect_text(const char *input, ew_buf *got, const char *want)
{
    ew_put_byte(got, '\0');
    if (strcmp(got->data, want) != 0)
        fail_msg("for  %s\ngot  %s\nwant %s", input, got->data, want);
    ew_buf_free(got);
}

static inline void expect_encoded(encoder *encode, const ew_mime_encode_options *options, row r)
{
    ew_buf got = {0};
    ew_error error;
    const size_t len = strlen(r.in);
    const ew_status status = encode(before_guard_page(r.in, len), len, options, &got, &error);
    assert_int_equal(status, error.status);
    if (status != EW_OK) {
        assert_int_equal(got.len, 0);
        assert_int_equal(encode(r.in, len, options, &got, NULL), status);
        describe_error(&got, &error, r.in);
    }
    expect_text(r.in, &got, r.want);
}

static inline void expect_shown(const char *name, const char *fallback, row r)
{
    ew_buf got = {0};
    const size_t len = strlen(r.in);
    const ew_mime_decode_options options = {.fallback_charset = fallback};
    assert_int_equal(ew_field_decode(name, strlen(name), before_guard_page(r.in, len), len,
                                     &options, &got, NULL),
                     EW_OK);
    expect_text(r.in, &got, r.want);
}

/* Text of one to `most` pieces, from many scripts and with every special. */
static inline void random_name(uint64_t *seed, size_t most, ew_buf *out)
{
    static const char *const pieces[] = {"Desk",  "Büro", "склад", "見積書", "👩‍👩‍👧",
                                         " Nord", " x",   ",",     ".",      "\"",
                                         "\\",    "(",    ")",     "<",      ">",
                                         "@",     ";",    ":",     "'",      "%41",
                                         "*",     "_",    "="};
    ew_buf_clear(out);
    for (size_t count = 1 + random_below(seed, most); count > 0; count--) {
        const char *const piece = pieces[random_below(seed, out->len > 0 ? EW_COUNT(pieces) : 5)];
        ew_buf_append(out, piece, strlen(piece));
    }
}

#endif
