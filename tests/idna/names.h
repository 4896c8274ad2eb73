/* What the IDNA tests share. */
#ifndef TESTS_IDNA_NAMES_H
#define TESTS_IDNA_NAMES_H

#include "tests/support/test.h"

#include "core/compiler.h"

#include <encword/display.h>

typedef ew_status name_call(const char *, size_t, const ew_idna_options *, ew_buf *, ew_error *);

/* Raw Punycode in the shape of a name_call. */
static inline ew_status encode(const char *text, size_t len, const ew_idna_options *none,
                               ew_buf *out, ew_error *error)
{
    (void)none;
    return ew_punycode_encode(text, len, out, error);
}

static inline ew_status decode(const char *text, size_t len, const ew_idna_options *none,
                               ew_buf *out, ew_error *error)
{
    (void)none;
    return ew_punycode_decode(text, len, out, error);
}

#define K9 "kkkkkkkkk"
#define K63 K9 K9 K9 K9 K9 K9 K9

static inline ew_str text_of(const char *string)
{
    return (ew_str){string, string ? strlen(string) : 0};
}

static inline bool holds(const ew_buf *buf, ew_str text)
{
    return buf->len == text.len &&
           (text.len == 0 || (text.data && memcmp(buf->data, text.data, text.len) == 0));
}

/* Asserts the result, or a failure if `wanted.data` is NULL, and returns the error. */
static inline ew_error expect_text(name_call *call, ew_idna_options options, ew_str name,
                                   ew_str wanted)
{
    char stack[256] = "";
    ew_buf out = EW_BUF_ON(stack);
    ew_error error;
    const bool is_default = !options.profile && !options.flags && !options.without;
    const ew_status status = call(name.data, name.len, is_default ? NULL : &options, &out, &error);
    if ((status == EW_OK) != (wanted.data != NULL) || !holds(&out, wanted) || out.data[out.len])
        fail_msg("\"%.*s\" (profile %d +%x -%x) gives \"%s\" (%s), not \"%.*s\"", (int)name.len,
                 name.data, options.profile, options.flags, options.without, out.data,
                 error.rule ? error.rule : "valid", (int)wanted.len,
                 wanted.data ? wanted.data : "");
    assert_int_equal(error.status, status);
    ew_buf_free(&out);
    return error;
}

static inline ew_error expect(name_call *call, ew_idna_options options, const char *name,
                              const char *wanted)
{
    return expect_text(call, options, text_of(name), text_of(wanted));
}

#define PROFILE(name) ((ew_idna_options){.profile = EW_IDNA_##name})
#define WITH(name, on) ((ew_idna_options){.profile = EW_IDNA_##name, .flags = (on)})
#define WITHOUT(name, off) ((ew_idna_options){.profile = EW_IDNA_##name, .without = (off)})

#endif
