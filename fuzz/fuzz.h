/* What the harnesses share. Each lets the first bytes of its input choose the options. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "core/utf8.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(property)                                                                          \
    ((property) ? (void)0                                                                          \
                : (fprintf(stderr, "%s:%d: false: %s\n", __FILE__, __LINE__, #property), abort()))

/* Takes the first byte of the input, or 0 if it is used up. */
static inline uint8_t take_byte(ew_str *input)
{
    if (input->len == 0)
        return 0;
    input->len--;
    return (uint8_t)*input->data++;
}

static inline bool is_utf8(const char *text, size_t len)
{
    return ew_utf8_valid_prefix_plain(text, len) == len;
}

static inline bool same_bytes(const char *a, size_t a_len, const char *b, size_t b_len)
{
    return a_len == b_len && (a_len == 0 || memcmp(a, b, a_len) == 0);
}

/* What any call promises of its error, and that a sentence can be made of it. */
static inline void require_sound_error(ew_status status, const ew_error *error, ew_str input)
{
    REQUIRE(error->status == status);
    REQUIRE(status == EW_OK || (error->rule && error->message));
    REQUIRE(error->offset <= input.len && error->length <= input.len - error->offset);
    char stack[256];
    ew_buf sentence = EW_BUF_ON(stack);
    REQUIRE(ew_error_format(error, input.data, input.len, &sentence) == EW_OK);
    REQUIRE(is_utf8(sentence.data, sentence.len) && !strpbrk(sentence.data, "\r\n\033"));
    ew_buf_free(&sentence);
}

/* The same, and what a call promises of an `out` that was empty. */
static inline void require_sound_result(ew_status status, const ew_error *error, ew_str input,
                                        const ew_buf *out)
{
    require_sound_error(status, error, input);
    if (status == EW_OK)
        REQUIRE(is_utf8(out->data, out->len) && out->data[out->len] == '\0');
    else
        REQUIRE(out->len == 0);
}

#endif
