/* Writing a body in base64 or quoted-printable (RFC 2045 sections 6.7 and 6.8). */
#include "core/carry.h"
#include "mime/transfer/base64.h"
#include "mime/transfer/kernels.h"

#include <encword/mime/transfer.h>

enum {
    /* The most that one byte becomes, with its share of the line ends. */
    BASE64_GROWTH = 2,
    QP_GROWTH = 4,
    QP_COLUMNS = EW_BODY_LINE - 1, /* the last is kept for the "=" of a soft line break */
    QP_LOOKAHEAD = sizeof "From " - 1
};

/* The private side of ew_transfer_encoder, whose bytes are copied in and out. */
typedef struct body_writer {
    ew_transfer_encoding encoding;
    bool is_open;
    bool uses_lf;
    bool is_binary;
    size_t column;
    ew_carry carry;
} body_writer;

_Static_assert(sizeof(body_writer) <= sizeof(ew_transfer_encoder), "the writer must fit");

/* Only whole lines are written before the end, so no column needs keeping. */
static size_t write_base64(void *state, ew_str bytes, bool is_last, char **to)
{
    const body_writer *const writer = state;
    size_t at = EW_RUN_KERNEL(ew_base64_write_lines, bytes, writer->uses_lf, to);
    while (bytes.len - at >= (is_last ? 1 : EW_BASE64_LINE_OCTETS)) {
        const size_t len = EW_MIN(bytes.len - at, (size_t)EW_BASE64_LINE_OCTETS);
        *to = ew_transfer_end_line(ew_base64_encode_plain(*to, bytes.data + at, len),
                                   writer->uses_lf);
        at += len;
    }
    return at;
}

/* Rules 2 and 3. A blank before any CR is escaped, so that one byte of lookahead is enough. */
static bool is_literal(ew_str bytes, size_t at)
{
    const unsigned c = ew_peek(bytes, at);
    const unsigned next = ew_peek(bytes, at + 1);
    if (ew_is_blank(c))
        return next != '\r' && next != '\n' && next != EW_END_OF_TEXT;
    return ew_in_range(c, '!', '~') && c != '=';
}

/* True if a line that starts so could be taken for a boundary, for the end of SMTP's data or for
 * the start of a message in an mbox (RFC 2049 section 3). */
static bool is_unsafe_start(ew_str bytes, size_t at)
{
    return ew_str_has_at(bytes, at, "--") || ew_str_has_at(bytes, at, ".") ||
           ew_str_has_at(bytes, at, "From ");
}

static char *write_qp_byte(body_writer *writer, ew_str bytes, size_t at, char *to)
{
    const unsigned char c = (unsigned char)bytes.data[at];
    const bool may_be_literal = is_literal(bytes, at);
    if (writer->column + (may_be_literal ? 1 : 3) > QP_COLUMNS) {
        *to++ = '=';
        to = ew_transfer_end_line(to, writer->uses_lf);
        writer->column = 0;
    }
    if (may_be_literal && (writer->column > 0 || !is_unsafe_start(bytes, at))) {
        *to = (char)c;
        writer->column += 1;
        return to + 1;
    }
    to[0] = '=';
    to[1] = ew_hex_digit(c >> 4);
    to[2] = ew_hex_digit(c);
    writer->column += 3;
    return to + 3;
}

static size_t write_quoted_printable(void *state, ew_str bytes, bool is_last, char **to)
{
    body_writer *const writer = state;
    size_t at = 0;
    while (bytes.len - at >= (is_last ? 1 : QP_LOOKAHEAD)) {
        const size_t line_end = writer->is_binary ? 0 : ew_transfer_line_end(bytes, at);
        if (line_end > 0) {
            *to = ew_transfer_end_line(*to, writer->uses_lf);
            writer->column = 0;
            at += line_end;
            continue;
        }
        *to = write_qp_byte(writer, bytes, at++, *to);
        if (ew_peek(bytes, at) < 0x80) {
            const size_t literals = EW_RUN_KERNEL(ew_qp_write_literals, ew_slice_from(bytes, at),
                                                  QP_COLUMNS - writer->column, to);
            writer->column += literals;
            at += literals;
        }
    }
    return at;
}

static ew_status open_writer(body_writer *writer, ew_transfer_encoding encoding,
                             const ew_transfer_encode_options *options, ew_error *error)
{
    *writer = (body_writer){.encoding = encoding};
    if ((unsigned)encoding > EW_TRANSFER_QUOTED_PRINTABLE || (options && !EW_RESERVED_OK(options)))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    writer->is_open = true;
    writer->uses_lf = options && options->uses_lf;
    writer->is_binary = options && options->is_binary;
    return EW_OK;
}

static ew_status write_chunk(body_writer *writer, ew_str chunk, bool is_last, ew_buf *out,
                             ew_error *error)
{
    if (!ew_begin(chunk.data, chunk.len, out, error))
        return EW_ERR_ARGUMENT;
    if (!writer->is_open)
        return ew_fail(error, &ew_rule_job_ended, 0, 0);
    const size_t mark = out->len;
    switch (writer->encoding) {
    case EW_TRANSFER_IDENTITY: ew_put_str(out, chunk); break;
    case EW_TRANSFER_BASE64:
        ew_carry_feed(&writer->carry, chunk, is_last, BASE64_GROWTH, write_base64, writer, out);
        break;
    case EW_TRANSFER_QUOTED_PRINTABLE:
        ew_carry_feed(&writer->carry, chunk, is_last, QP_GROWTH, write_quoted_printable, writer,
                      out);
        break;
    }
    return ew_end(out, mark, EW_OK, error);
}

ew_status ew_transfer_encode(ew_transfer_encoding encoding, const char *bytes, size_t len,
                             const ew_transfer_encode_options *options, ew_buf *out,
                             ew_error *error)
{
    body_writer writer;
    ew_begin_call(true, error);
    const ew_status status = open_writer(&writer, encoding, options, error);
    return status == EW_OK ? write_chunk(&writer, (ew_str){bytes, len}, true, out, error) : status;
}

ew_status ew_transfer_encoder_init(ew_transfer_encoder *encoder, ew_transfer_encoding encoding,
                                   const ew_transfer_encode_options *options, ew_error *error)
{
    if (!ew_begin_call(encoder, error))
        return EW_ERR_ARGUMENT;
    body_writer writer;
    const ew_status status = open_writer(&writer, encoding, options, error);
    memcpy(encoder, &writer, sizeof writer);
    return status;
}

ew_status ew_transfer_encode_chunk(ew_transfer_encoder *encoder, const char *bytes, size_t len,
                                   bool is_last, ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(encoder, error))
        return EW_ERR_ARGUMENT;
    body_writer writer;
    memcpy(&writer, encoder, sizeof writer);
    const ew_status status = write_chunk(&writer, (ew_str){bytes, len}, is_last, out, error);
    writer.is_open = status == EW_OK && !is_last;
    memcpy(encoder, &writer, sizeof writer);
    return status;
}
