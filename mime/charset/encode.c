/* The public calls that turn UTF-8 into a charset. A whole text is written as one last chunk. */
#include "core/carry.h"
#include "core/scan.h"
#include "core/utf8.h"
#include "mime/charset/convert.h"

#include <encword/mime/charset.h>

const ew_rule ew_rule_unmappable =
    EW_RULE(EW_ERR_UNMAPPABLE, "unmappable", "the charset lacks a character");
const ew_rule ew_rule_read_only_charset = EW_RULE(
    EW_ERR_CHARSET, "read-only-charset", "the charset can be read, but is not written in mail");

/* The most that one byte becomes, which is ASCII with the escape that leads back to it. */
enum { GROWTH = 4 };

/* The private side of ew_charset_encoder, whose bytes are copied in and out. */
typedef struct text_writer {
    ew_encoder encoder; /* its charset is NULL once the job has ended */
    ew_char refused;    /* the character that could not be written, if its length is not 0 */
    size_t refused_at;
    ew_carry carry;
} text_writer;

_Static_assert(sizeof(text_writer) <= sizeof(ew_charset_encoder), "the writer must fit");

static ew_status open_writer(text_writer *writer, const char *label, size_t label_len,
                             const ew_charset_options *options, ew_error *error)
{
    *writer = (text_writer){0};
    if ((!label && label_len > 0) || (options && !EW_OPTIONS_OK(options, 0)))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    const ew_charset *const charset = ew_charset_named(label, label_len, false);
    if (!charset)
        return ew_fail(error, &ew_rule_unknown_charset, 0, 0);
    if (charset->repertoire == EW_REPERTOIRE_NONE)
        return ew_fail(error, &ew_rule_read_only_charset, 0, 0);
    writer->encoder.charset = charset;
    return EW_OK;
}

/* Copies the start of the text, as far as a kernel finds that it stays as it is. */
static size_t copy_unchanged(const ew_charset *charset, ew_str text, char *to)
{
    if (charset == EW_UTF8)
        return EW_RUN_KERNEL(ew_copy_utf8, text, to);
    if (ew_peek(text, 0) >= 0x80 || ew_encoder_shifts(charset))
        return 0;
    return EW_RUN_KERNEL(ew_copy_ascii, text, to);
}

/* Returns the end, or NULL if the character cannot be written. */
static char *write_character(ew_encoder *encoder, uint32_t code_point, char *to)
{
    if (code_point == EW_MALFORMED)
        return NULL;
    return encoder->charset == EW_UTF8 ? ew_utf8_write(to, code_point)
                                       : ew_encoder_write(encoder, code_point, to);
}

static size_t write_text(void *state, ew_str text, bool is_last, char **to)
{
    text_writer *const writer = state;
    size_t at = 0;
    while (writer->refused.len == 0) {
        const size_t copied = copy_unchanged(writer->encoder.charset, ew_slice_from(text, at), *to);
        at += copied;
        *to += copied;
        if (text.len - at < (is_last ? 1 : EW_UTF8_MAX)) {
            if (is_last)
                *to = ew_encoder_finish(&writer->encoder, *to);
            return at;
        }
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        char *const end = write_character(&writer->encoder, c.code_point, *to);
        if (end) {
            *to = end;
            at += c.len;
        } else {
            writer->refused = c;
            writer->refused_at = writer->carry.offset + at;
        }
    }
    return text.len;
}

static ew_status report(const text_writer *writer, ew_error *error)
{
    const ew_char refused = writer->refused;
    if (writer->encoder.status != EW_OK)
        return ew_fail_conversion(error, writer->encoder.status);
    if (refused.len == 0)
        return EW_OK;
    if (refused.code_point == EW_MALFORMED)
        return ew_fail(error, &ew_rule_invalid_utf8, writer->refused_at, refused.len);
    ew_describe(error, &ew_rule_unmappable, writer->refused_at, refused.len);
    ew_blame_code_point(error, refused.code_point);
    return EW_ERR_UNMAPPABLE;
}

static ew_status write_chunk(text_writer *writer, ew_str chunk, bool is_last, ew_buf *out,
                             ew_error *error)
{
    if (!ew_begin(chunk.data, chunk.len, out, error))
        return EW_ERR_ARGUMENT;
    if (!writer->encoder.charset)
        return ew_fail(error, &ew_rule_job_ended, 0, 0);
    const size_t mark = out->len;
    ew_carry_feed(&writer->carry, chunk, is_last, GROWTH, write_text, writer, out);
    return ew_end(out, mark, report(writer, error), error);
}

ew_status ew_charset_encode(const char *label, size_t label_len, const char *text, size_t len,
                            const ew_charset_options *options, ew_buf *out, ew_error *error)
{
    text_writer writer;
    ew_begin_call(true, error);
    const ew_status status = open_writer(&writer, label, label_len, options, error);
    return status == EW_OK ? write_chunk(&writer, (ew_str){text, len}, true, out, error) : status;
}

ew_status ew_charset_encoder_init(ew_charset_encoder *encoder, const char *label, size_t label_len,
                                  const ew_charset_options *options, ew_error *error)
{
    if (!ew_begin_call(encoder, error))
        return EW_ERR_ARGUMENT;
    text_writer writer;
    const ew_status status = open_writer(&writer, label, label_len, options, error);
    memcpy(encoder, &writer, sizeof writer);
    return status;
}

ew_status ew_charset_encode_chunk(ew_charset_encoder *encoder, const char *text, size_t len,
                                  bool is_last, ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(encoder, error))
        return EW_ERR_ARGUMENT;
    text_writer writer;
    memcpy(&writer, encoder, sizeof writer);
    const ew_status status = write_chunk(&writer, (ew_str){text, len}, is_last, out, error);
    if (is_last || status != EW_OK)
        writer.encoder.charset = NULL;
    memcpy(encoder, &writer, sizeof writer);
    return status;
}
