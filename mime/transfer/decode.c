/* The public calls that undo a transfer encoding. A whole text is read as one last chunk. */
#include "mime/transfer/reader.h"

/* A caller's decoder holds a reader's bytes, which are copied in and out. */
_Static_assert(sizeof(ew_transfer_reader) <= sizeof(ew_transfer_decoder), "the reader must fit");

static ew_status open_reader(ew_transfer_reader *reader, ew_transfer_encoding encoding,
                             const ew_mime_decode_options *options, ew_error *error)
{
    *reader = (ew_transfer_reader){.encoding = encoding};
    if ((unsigned)encoding > EW_TRANSFER_QUOTED_PRINTABLE ||
        (options && !EW_OPTIONS_OK(options, EW_MIME_STRICT)))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    reader->is_open = true;
    reader->is_strict = options && options->flags & EW_MIME_STRICT;
    return EW_OK;
}

static void close_reader(ew_transfer_reader *reader)
{
    ew_scratch_release(&reader->qp.mixed_blanks);
    reader->is_open = false;
}

static ew_status report(const ew_transfer_reader *reader, ew_error *error)
{
    if (!reader->first_defect)
        return EW_OK;
    if (reader->is_strict)
        return ew_fail(error, reader->first_defect, reader->place.offset, reader->place.length);
    ew_record_defect(error, reader->first_defect, reader->place.offset, reader->place.length);
    return EW_OK;
}

static ew_status read_chunk(ew_transfer_reader *reader, ew_str chunk, bool is_last, ew_buf *out,
                            ew_error *error)
{
    const size_t mark = out->len;
    chunk = chunk.len > 0 ? chunk : EW_STR("");
    switch (reader->encoding) {
    case EW_TRANSFER_IDENTITY: ew_put_str(out, chunk); break;
    case EW_TRANSFER_BASE64: ew_base64_read_chunk(reader, chunk, is_last, out); break;
    case EW_TRANSFER_QUOTED_PRINTABLE: ew_qp_read_chunk(reader, chunk, is_last, out); break;
    }
    const ew_status status = ew_end(out, mark, report(reader, error), error);
    if (is_last || status != EW_OK)
        close_reader(reader);
    return status;
}

ew_status ew_transfer_decode(ew_transfer_encoding encoding, const char *text, size_t len,
                             const ew_mime_decode_options *options, ew_buf *out, ew_error *error)
{
    ew_transfer_reader reader;
    if (!ew_begin(text, len, out, error) || open_reader(&reader, encoding, options, error) != EW_OK)
        return EW_ERR_ARGUMENT;
    return read_chunk(&reader, (ew_str){text, len}, true, out, error);
}

/* Decodes the text a piece at a time, into a buffer that stays in the CPU's nearest cache. */
static ew_status count_bytes(ew_transfer_reader *reader, ew_str text, size_t *size, ew_error *error)
{
    enum { PIECE = 8192 };
    EW_SCRATCH(bytes, char, PIECE + 256);
    ew_status status = EW_OK;
    size_t total = 0;
    for (size_t at = 0; at < text.len && status == EW_OK; at += PIECE) {
        const size_t end = EW_MIN(at + PIECE, text.len);
        bytes.len = 0;
        status = read_chunk(reader, ew_slice(text, at, end), end == text.len, &bytes, error);
        total += bytes.len;
    }
    ew_scratch_release(&bytes);
    *size = status == EW_OK ? total : 0;
    return status;
}

ew_status ew_transfer_decoded_size(ew_transfer_encoding encoding, const char *text, size_t len,
                                   const ew_mime_decode_options *options, size_t *size,
                                   ew_error *error)
{
    ew_transfer_reader reader;
    if (size)
        *size = 0;
    if (!ew_begin_call((text || len == 0) && size, error) ||
        open_reader(&reader, encoding, options, error) != EW_OK)
        return EW_ERR_ARGUMENT;
    if (encoding != EW_TRANSFER_IDENTITY)
        return count_bytes(&reader, (ew_str){text, len}, size, error);
    *size = len;
    return EW_OK;
}

ew_status ew_transfer_decoder_init(ew_transfer_decoder *decoder, ew_transfer_encoding encoding,
                                   const ew_mime_decode_options *options, ew_error *error)
{
    if (!ew_begin_call(decoder, error))
        return EW_ERR_ARGUMENT;
    ew_transfer_reader reader;
    const ew_status status = open_reader(&reader, encoding, options, error);
    memcpy(decoder, &reader, sizeof reader);
    return status;
}

ew_status ew_transfer_decode_chunk(ew_transfer_decoder *decoder, const char *text, size_t len,
                                   bool is_last, ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(decoder, error) || !ew_begin(text, len, out, error)) {
        ew_transfer_decoder_free(decoder);
        return EW_ERR_ARGUMENT;
    }
    ew_transfer_reader reader;
    memcpy(&reader, decoder, sizeof reader);
    if (!reader.is_open)
        return ew_fail(error, &ew_rule_job_ended, 0, 0);
    const ew_status status = read_chunk(&reader, (ew_str){text, len}, is_last, out, error);
    memcpy(decoder, &reader, sizeof reader);
    return status;
}

void ew_transfer_decoder_free(ew_transfer_decoder *decoder)
{
    if (!decoder)
        return;
    ew_transfer_reader reader;
    memcpy(&reader, decoder, sizeof reader);
    close_reader(&reader);
    *decoder = (ew_transfer_decoder){0};
}
