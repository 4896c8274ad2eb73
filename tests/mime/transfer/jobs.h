/* What the tests and the fuzz harnesses ask of the four jobs that can be done whole or in chunks.
 * Each check returns NULL, or what is wrong. */
#ifndef TESTS_MIME_TRANSFER_JOBS_H
#define TESTS_MIME_TRANSFER_JOBS_H

#include "core/buf.h"
#include "core/kernel.h"

#include <encword/mime.h>

#include <stdlib.h>

typedef enum job_kind { TRANSFER_DECODE, TRANSFER_ENCODE, CHARSET_DECODE, CHARSET_ENCODE } job_kind;

typedef struct job {
    job_kind kind;
    ew_transfer_encoding encoding;
    const char *label;
    uint32_t flags;
    ew_transfer_encode_options style;
} job;

typedef union job_state {
    ew_transfer_decoder transfer_decoder;
    ew_transfer_encoder transfer_encoder;
    ew_charset_decoder charset_decoder;
    ew_charset_encoder charset_encoder;
} job_state;

static inline ew_status run_whole(const job *j, ew_str in, ew_buf *out, ew_error *error)
{
    const ew_mime_decode_options mime = {.flags = j->flags};
    const ew_charset_options charset = {.flags = j->flags};
    switch (j->kind) {
    case TRANSFER_DECODE:
        return ew_transfer_decode(j->encoding, in.data, in.len, &mime, out, error);
    case TRANSFER_ENCODE:
        return ew_transfer_encode(j->encoding, in.data, in.len, &j->style, out, error);
    case CHARSET_DECODE:
        return ew_charset_decode(j->label, strlen(j->label), in.data, in.len, &charset, out, error);
    default:
        return ew_charset_encode(j->label, strlen(j->label), in.data, in.len, &charset, out, error);
    }
}

static inline ew_status start_job(const job *j, job_state *s, ew_error *error)
{
    const ew_mime_decode_options mime = {.flags = j->flags};
    const ew_charset_options charset = {.flags = j->flags};
    switch (j->kind) {
    case TRANSFER_DECODE:
        return ew_transfer_decoder_init(&s->transfer_decoder, j->encoding, &mime, error);
    case TRANSFER_ENCODE:
        return ew_transfer_encoder_init(&s->transfer_encoder, j->encoding, &j->style, error);
    case CHARSET_DECODE:
        return ew_charset_decoder_init(&s->charset_decoder, j->label, strlen(j->label), &charset,
                                       error);
    default:
        return ew_charset_encoder_init(&s->charset_encoder, j->label, strlen(j->label), &charset,
                                       error);
    }
}

static inline ew_status feed_job(const job *j, job_state *s, ew_str in, bool is_last, ew_buf *out,
                                 ew_error *error)
{
    switch (j->kind) {
    case TRANSFER_DECODE:
        return ew_transfer_decode_chunk((ew_transfer_decoder *)s, in.data, in.len, is_last, out,
                                        error);
    case TRANSFER_ENCODE:
        return ew_transfer_encode_chunk((ew_transfer_encoder *)s, in.data, in.len, is_last, out,
                                        error);
    case CHARSET_DECODE:
        return ew_charset_decode_chunk((ew_charset_decoder *)s, in.data, in.len, is_last, out,
                                       error);
    default:
        return ew_charset_encode_chunk((ew_charset_encoder *)s, in.data, in.len, is_last, out,
                                       error);
    }
}

/* Feeds chunks of `size` bytes, and an empty last one if they come out even. Each is a block of its
 * own, so that a sanitizer sees a read beyond it. */
static inline ew_status run_in_chunks(const job *j, ew_str in, size_t size, ew_buf *out,
                                      ew_error *error)
{
    const size_t mark = out->len;
    job_state state;
    ew_status status = start_job(j, &state, error);
    for (size_t at = 0; status == EW_OK && at <= in.len; at += size) {
        const size_t len = EW_MIN(size, in.len - at);
        char *const chunk = len > 0 ? malloc(len) : NULL;
        if (chunk)
            memcpy(chunk, in.data + at, len);
        status = feed_job(j, &state, (ew_str){chunk, len}, len < size, out, error);
        free(chunk);
    }
    if (status != EW_OK && out->len > mark) {
        out->len = mark;
        out->data[mark] = '\0';
    }
    return status;
}

static inline bool is_same_error(const ew_error *a, const ew_error *b)
{
    return a->status == b->status && a->defects == b->defects && a->rule == b->rule &&
           a->offset == b->offset && a->length == b->length && a->code_point == b->code_point;
}

/* Holds each size of vector, whole and in chunks, to what the plain code makes of the whole. */
static inline const char *path_fault(const job *j, ew_str in, size_t chunk_size)
{
    ew_buf expected = {0};
    ew_error expected_error;
    ew_max_vector_size = 0;
    run_whole(j, in, &expected, &expected_error);

    const char *fault = NULL;
    for (unsigned size = 0; size <= 32; size += 16) {
        ew_max_vector_size = size;
        ew_buf whole = {0};
        ew_buf chunked = {0};
        ew_error error;
        run_whole(j, in, &whole, &error);
        if (!is_same_error(&error, &expected_error) ||
            !ew_str_equal(ew_buf_text(&whole), ew_buf_text(&expected)))
            fault = "the kernels differ from the plain code";
        run_in_chunks(j, in, chunk_size, &chunked, &error);
        if (!is_same_error(&error, &expected_error) ||
            !ew_str_equal(ew_buf_text(&chunked), ew_buf_text(&expected)))
            fault = "the chunks differ from the whole";
        ew_buf_free(&whole);
        ew_buf_free(&chunked);
    }
    if (j->kind == TRANSFER_DECODE) {
        const ew_mime_decode_options options = {.flags = j->flags};
        size_t size;
        ew_error error;
        ew_transfer_decoded_size(j->encoding, in.data, in.len, &options, &size, &error);
        if (size != expected.len || !is_same_error(&error, &expected_error))
            fault = "the size differs from the bytes";
    }
    ew_buf_free(&expected);
    return fault;
}

static inline const char *line_fault(ew_str line)
{
    if (line.len > 76)
        return "a line is too long";
    for (size_t i = 0; i < line.len; i++)
        if (!ew_in_range(ew_peek(line, i), ' ', '~') && line.data[i] != '\t')
            return "a line is not printable ASCII";
    if (line.len > 0 && ew_is_blank(ew_peek(line, line.len - 1)))
        return "a line ends in a blank";
    if (ew_str_has_at(line, 0, "--") || ew_str_has_at(line, 0, ".") ||
        ew_str_has_at(line, 0, "From "))
        return "a line has an unsafe start";
    return NULL;
}

/* Encoded lines are safe, and a strict reader gets the bytes back, text with the new line ends. */
static inline const char *transfer_round_trip_fault(const job *j, ew_str bytes)
{
    const char *const line_end = j->style.uses_lf ? "\n" : "\r\n";
    const bool is_text = j->encoding == EW_TRANSFER_QUOTED_PRINTABLE && !j->style.is_binary;
    ew_buf expected = {0};
    for (size_t at = 0; at < bytes.len; at++) {
        if (is_text && bytes.data[at] == '\n')
            ew_put_string(&expected, line_end);
        else if (!is_text || !ew_str_has_at(bytes, at, "\r\n"))
            ew_put_byte(&expected, bytes.data[at]);
    }

    ew_buf encoded = {0};
    ew_buf back = {0};
    const job reader = {.kind = TRANSFER_DECODE, .encoding = j->encoding, .flags = EW_MIME_STRICT};
    const char *fault = NULL;
    if (run_whole(j, bytes, &encoded, NULL) != EW_OK ||
        run_whole(&reader, ew_buf_text(&encoded), &back, NULL) != EW_OK ||
        !ew_str_equal(ew_buf_text(&back), ew_buf_text(&expected)))
        fault = "the bytes do not come back";
    const ew_str text = ew_buf_text(&encoded);
    for (size_t start = 0, end = 0; !fault && start < text.len; start = end + strlen(line_end)) {
        for (end = start; end < text.len && !ew_str_has_at(text, end, line_end);)
            end++;
        fault = line_fault(ew_slice(text, start, end));
    }
    ew_buf_free(&expected);
    ew_buf_free(&encoded);
    ew_buf_free(&back);
    return fault;
}

/* Text that a charset takes is read back from it without a defect. */
static inline const char *charset_round_trip_fault(const char *label, ew_str text)
{
    const job writer = {.kind = CHARSET_ENCODE, .label = label};
    const job reader = {.kind = CHARSET_DECODE, .label = label, .flags = EW_CHARSET_STRICT};
    ew_buf bytes = {0};
    ew_buf back = {0};
    const bool is_lost = run_whole(&writer, text, &bytes, NULL) == EW_OK &&
                         (run_whole(&reader, ew_buf_text(&bytes), &back, NULL) != EW_OK ||
                          !ew_str_equal(ew_buf_text(&back), text));
    ew_buf_free(&bytes);
    ew_buf_free(&back);
    return is_lost ? "the text does not come back" : NULL;
}

#endif
