/* The public calls that turn labelled bytes into UTF-8. A whole text is read as one last chunk. */
#include "core/carry.h"
#include "core/utf8.h"
#include "mime/charset/convert.h"

#include <encword/mime/charset.h>

/* The private side of ew_charset_decoder, whose bytes are copied in and out. */
typedef struct text_reader {
    ew_decoder decoder; /* its charset is NULL once the job has ended */
    bool is_strict;
    bool must_sniff;
    bool met_malformed;
    size_t first_malformed;
    ew_carry carry;
} text_reader;

_Static_assert(sizeof(text_reader) <= sizeof(ew_charset_decoder), "the reader must fit");

static ew_status open_reader(text_reader *reader, const char *label, size_t label_len,
                             const ew_charset_options *options, ew_error *error)
{
    *reader = (text_reader){0};
    if ((!label && label_len > 0) ||
        (options && !EW_OPTIONS_OK(options, EW_CHARSET_WEB | EW_CHARSET_STRICT)))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    const bool on_web = options && options->flags & EW_CHARSET_WEB;
    reader->decoder =
        (ew_decoder){.charset = ew_charset_named(label, label_len, on_web), .on_web = on_web};
    reader->is_strict = options && options->flags & EW_CHARSET_STRICT;
    reader->must_sniff = on_web;
    return reader->decoder.charset ? EW_OK : ew_fail(error, &ew_rule_unknown_charset, 0, 0);
}

static void close_reader(text_reader *reader)
{
    ew_icu_close(&reader->decoder.icu);
    reader->decoder.charset = NULL;
}

/* The standard's "BOM sniff". Returns the bytes to skip; the UTF-16 decoder reads its own mark. */
static size_t sniff(ew_decoder *decoder, ew_str bytes)
{
    const size_t mark = ew_bom_len(bytes);
    if (mark > 0)
        decoder->charset = EW_UTF8;
    else if (bytes.len >= 2 && ew_is_utf16_mark(bytes.data))
        decoder->charset = ew_charset_find("utf-16", 6);
    return mark;
}

static size_t read_text(void *state, ew_str bytes, bool is_last, char **to)
{
    enum { LONGEST_MARK = 3 };
    text_reader *const reader = state;
    ew_decoder *const decoder = &reader->decoder;
    if (reader->must_sniff && bytes.len < LONGEST_MARK && !is_last)
        return 0;
    const size_t mark = reader->must_sniff ? sniff(decoder, bytes) : 0;
    reader->must_sniff = false;

    const size_t left = ew_decoder_run_bulk(decoder, ew_slice_from(bytes, mark), is_last, to);
    if (decoder->malformed && !reader->met_malformed) {
        reader->met_malformed = true;
        /* ICU does not tell the place, so for the charsets that it reads the start is blamed. */
        if (!decoder->icu.met_malformed)
            reader->first_malformed =
                reader->carry.offset + (size_t)(decoder->malformed - bytes.data);
    }
    decoder->malformed = NULL;
    return bytes.len - left;
}

static ew_status report(const text_reader *reader, ew_error *error)
{
    if (reader->decoder.status != EW_OK)
        return ew_fail_conversion(error, reader->decoder.status);
    if (reader->met_malformed && reader->is_strict)
        return ew_fail(error, &ew_rule_malformed_bytes, reader->first_malformed, 1);
    if (reader->met_malformed)
        ew_record_defect(error, &ew_rule_malformed_bytes, reader->first_malformed, 1);
    return EW_OK;
}

static ew_status read_chunk(text_reader *reader, ew_str chunk, bool is_last, ew_buf *out,
                            ew_error *error)
{
    const size_t mark = out->len;
    ew_carry_feed(&reader->carry, chunk, is_last, EW_DECODER_GROWTH, read_text, reader, out);
    const ew_status status = ew_end(out, mark, report(reader, error), error);
    if (is_last || status != EW_OK)
        close_reader(reader);
    return status;
}

const char *ew_charset_name(const char *label, size_t label_len, const ew_charset_options *options)
{
    text_reader reader;
    return open_reader(&reader, label, label_len, options, NULL) == EW_OK
               ? reader.decoder.charset->name
               : NULL;
}

ew_status ew_charset_decode(const char *label, size_t label_len, const char *bytes, size_t len,
                            const ew_charset_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin(bytes, len, out, error))
        return EW_ERR_ARGUMENT;
    text_reader reader;
    const ew_status status = open_reader(&reader, label, label_len, options, error);
    return status == EW_OK ? read_chunk(&reader, (ew_str){bytes, len}, true, out, error) : status;
}

ew_status ew_charset_decoder_init(ew_charset_decoder *decoder, const char *label, size_t label_len,
                                  const ew_charset_options *options, ew_error *error)
{
    if (!ew_begin_call(decoder, error))
        return EW_ERR_ARGUMENT;
    text_reader reader;
    const ew_status status = open_reader(&reader, label, label_len, options, error);
    memcpy(decoder, &reader, sizeof reader);
    return status;
}

ew_status ew_charset_decode_chunk(ew_charset_decoder *decoder, const char *bytes, size_t len,
                                  bool is_last, ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(decoder, error) || !ew_begin(bytes, len, out, error)) {
        ew_charset_decoder_free(decoder);
        return EW_ERR_ARGUMENT;
    }
    text_reader reader;
    memcpy(&reader, decoder, sizeof reader);
    if (!reader.decoder.charset)
        return ew_fail(error, &ew_rule_job_ended, 0, 0);
    const ew_status status = read_chunk(&reader, (ew_str){bytes, len}, is_last, out, error);
    memcpy(decoder, &reader, sizeof reader);
    return status;
}

void ew_charset_decoder_free(ew_charset_decoder *decoder)
{
    if (!decoder)
        return;
    text_reader reader;
    memcpy(&reader, decoder, sizeof reader);
    close_reader(&reader);
    *decoder = (ew_charset_decoder){0};
}
