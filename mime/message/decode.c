/* A part's body as bytes or as text, whole or in chunks.
 *
 * Text goes through two decoders, of its transfer encoding and of its charset. It does so a chunk
 * at a time even when the whole is wanted, so the bytes between them need only a little stack.
 */
#include "core/scan.h"
#include "core/utf8.h"
#include "mime/decode_call.h"
#include "mime/message/part.h"

#include <encword/mime/charset.h>

enum {
    CHUNK = 8192,
    BYTES_ROOM = CHUNK + 256,        /* a decoder needs some room beyond its output */
    TEXT_ROOM = 3 * BYTES_ROOM + 256 /* a byte becomes at most three of UTF-8 */
};

/* Takes the next decoded bytes of a body, which may be none. False stops the decoding. */
typedef bool bytes_sink(void *state, ew_str bytes, bool is_last);

/* Gives a body to `sink` in chunks. The error's offset is in the body. */
static ew_status pour_bytes(const ew_part *part, const ew_mime_decode_options *options,
                            bytes_sink *sink, void *state, ew_error *error)
{
    ew_transfer_decoder decoder;
    ew_status status = ew_transfer_decoder_init(&decoder, part->encoding, options, error);
    if (status != EW_OK)
        return status;
    EW_SCRATCH(decoded, char, BYTES_ROOM);
    bool goes_on = true;
    for (size_t at = 0; goes_on; at += CHUNK) {
        const bool is_last = part->body.len - at <= CHUNK;
        ew_str bytes = ew_slice(part->body, at, is_last ? part->body.len : at + CHUNK);
        if (part->encoding != EW_TRANSFER_IDENTITY) {
            decoded.len = 0;
            status =
                ew_transfer_decode_chunk(&decoder, bytes.data, bytes.len, is_last, &decoded, error);
            bytes = ew_buf_text(&decoded);
        }
        goes_on = status == EW_OK && sink(state, bytes, is_last) && !is_last;
    }
    ew_transfer_decoder_free(&decoder);
    ew_scratch_release(&decoded);
    return status;
}

/* Bytes. */

ew_status ew_part_bytes(const ew_part *part, ew_buf *out, ew_error *error)
{
    if (!ew_begin_on_part(part, out, error))
        return EW_ERR_ARGUMENT;
    const ew_str body = part->body;
    const ew_status status =
        ew_transfer_decode(part->encoding, body.data, body.len, NULL, out, error);
    ew_place_in_message(part, body, error);
    return status;
}

ew_status ew_part_size(const ew_part *part, const ew_mime_decode_options *options, size_t *size,
                       ew_error *error)
{
    if (!ew_begin_call(part && size, error))
        return EW_ERR_ARGUMENT;
    const ew_str body = part->body;
    const ew_status status =
        ew_transfer_decoded_size(part->encoding, body.data, body.len, options, size, error);
    ew_place_in_message(part, body, error);
    return status;
}

/* The caller's handler of chunks. */
typedef struct receiver {
    ew_chunk_handler *take;
    void *user;
} receiver;

static bool hand_over(void *state, ew_str chunk, bool is_last)
{
    (void)is_last;
    const receiver *const r = state;
    return chunk.len == 0 || r->take(chunk.data, chunk.len, r->user);
}

ew_status ew_part_bytes_chunked(const ew_part *part, ew_chunk_handler *take, void *user,
                                ew_error *error)
{
    if (!ew_begin_call(part && take, error))
        return EW_ERR_ARGUMENT;
    const ew_status status = pour_bytes(part, NULL, hand_over, &(receiver){take, user}, error);
    ew_place_in_message(part, part->body, error);
    return status;
}

/* Text. */

/* One pass of a body through a charset's decoder. */
typedef struct conversion {
    ew_buf *out;
    receiver receiver; /* if it has a handler, `out` is emptied after each chunk */
    bool has_begun;    /* a byte order mark can no longer come */
    ew_error error;
    ew_charset_decoder *decoder;
} conversion;

static void drop_byte_order_mark(conversion *c, size_t mark)
{
    const ew_str text = ew_slice_from(ew_buf_text(c->out), mark);
    const size_t len = ew_bom_len(text);
    c->has_begun = text.len > 0;
    if (len > 0) {
        memmove(c->out->data + mark, text.data + len, text.len - len);
        c->out->len -= len;
    }
}

static bool convert_chunk(void *state, ew_str bytes, bool is_last)
{
    conversion *const c = state;
    const size_t mark = c->out->len;
    if (ew_charset_decode_chunk(c->decoder, bytes.data, bytes.len, is_last, c->out, &c->error) !=
        EW_OK)
        return false;
    if (!c->has_begun)
        drop_byte_order_mark(c, mark);
    if (!c->receiver.take)
        return true;
    const ew_str text = ew_buf_text(c->out);
    c->out->len = 0;
    return hand_over(&c->receiver, text, is_last);
}

/* Decoded bytes have no place of their own in the message, so their whole body is blamed. */
static void place_in_body(const ew_part *part, ew_error *error)
{
    if (part->encoding != EW_TRANSFER_IDENTITY && error->defects) {
        error->offset = 0;
        error->length = part->body.len;
    }
}

/* Converts the body from the charset `label`. The error's offset is in the body. */
static ew_status convert(const ew_part *part, ew_str label, bool is_strict, ew_buf *out,
                         receiver to, ew_error *error)
{
    const ew_mime_decode_options transfer = {.flags = is_strict ? EW_MIME_STRICT : 0};
    const ew_charset_options charset = {.flags = is_strict ? EW_CHARSET_STRICT : 0};
    ew_charset_decoder decoder;
    conversion c = {.out = out, .receiver = to, .decoder = &decoder};
    ew_error own = {0};
    if (ew_charset_decoder_init(&decoder, label.data, label.len, &charset, &c.error) == EW_OK) {
        pour_bytes(part, &transfer, convert_chunk, &c, &own);
        ew_charset_decoder_free(&decoder);
    }
    if (own.status == EW_OK) {
        place_in_body(part, &c.error);
        ew_add_error(&own, &c.error);
    }
    ew_add_error(error, &own);
    return own.status;
}

/* Text whose label says nothing useful. */

typedef struct ascii_search {
    size_t len; /* of the ASCII so far */
    bool is_all;
} ascii_search;

static bool pass_ascii(void *state, ew_str bytes, bool is_last)
{
    (void)is_last;
    ascii_search *const search = state;
    const size_t len = ew_ascii_prefix(bytes);
    search->len += len;
    search->is_all = len == bytes.len;
    return search->is_all;
}

static bool discard(const char *chunk, size_t len, void *user)
{
    (void)chunk, (void)len, (void)user;
    return true;
}

/* Records that the text stops being ASCII at `offset`, though nothing says what it is instead. */
static void note_missing_label(const ew_part *part, bool is_unknown, size_t offset, ew_error *error)
{
    static const ew_rule unlabelled =
        EW_RULE(EW_ERR_DEFECT, "unlabelled-text", "text that is not ASCII has no label to say so",
                .joiner = ":", .defect = EW_MIME_DEFECT_RAW_CHARSET);
    static const ew_rule unknown_label =
        EW_RULE(EW_ERR_DEFECT, "unknown-label", "text that is not ASCII is in an unknown charset",
                .joiner = ":", .defect = EW_MIME_DEFECT_UNKNOWN_CHARSET);
    ew_record_defect(error, is_unknown ? &unknown_label : &unlabelled, offset, 1);
    place_in_body(part, error);
}

/* Finds the charset of text that is not ASCII, by a trial run as UTF-8. */
EW_NOINLINE static ew_status guess_charset(const ew_part *part, const char *fallback, ew_str *label,
                                           ew_error *error)
{
    EW_SCRATCH(text, char, TEXT_ROOM);
    ew_error trial = {0};
    const ew_status status = convert(part, *label, false, &text, (receiver){discard, NULL}, &trial);
    ew_scratch_release(&text);
    if (status != EW_OK)
        ew_add_error(error, &trial);
    else if (trial.defects & EW_MIME_DEFECT_MALFORMED)
        *label = ew_str_of(fallback ? fallback : "windows-1252");
    return status;
}

/* Finds the label that the text is to be read by, which may take two more passes over it. */
static ew_status choose_charset(const ew_part *part, const ew_mime_decode_options *options,
                                ew_str *label, ew_error *error)
{
    const ew_charset *const charset =
        ew_charset_named(part->charset.data, part->charset.len, false);
    const bool is_labelled = charset && charset->repertoire != EW_REPERTOIRE_ASCII;
    *label = is_labelled ? part->charset : EW_STR("utf-8");
    if (is_labelled)
        return EW_OK;
    ascii_search search = {0};
    if (pour_bytes(part, NULL, pass_ascii, &search, NULL) != EW_OK)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    if (search.is_all)
        return EW_OK;
    note_missing_label(part, !charset && part->charset.len > 0, search.len, error);
    if (options->flags & EW_MIME_STRICT) {
        error->status = EW_ERR_DEFECT;
        return EW_ERR_DEFECT;
    }
    return guess_charset(part, options->fallback_charset, label, error);
}

static ew_status decode_text(const ew_part *part, const ew_mime_decode_options *options,
                             ew_buf *out, receiver to, ew_error *error)
{
    static const ew_mime_decode_options defaults;
    ew_status status = options ? ew_mime_check_decode_options(options, error) : EW_OK;
    if (status != EW_OK)
        return status;
    options = options ? options : &defaults;
    ew_error own = {0};
    ew_str label;
    status = choose_charset(part, options, &label, &own);
    if (status == EW_OK)
        status = convert(part, label, options->flags & EW_MIME_STRICT, out, to, &own);
    ew_place_in_message(part, part->body, &own);
    ew_add_error(error, &own);
    return status;
}

ew_status ew_part_text(const ew_part *part, const ew_mime_decode_options *options, ew_buf *out,
                       ew_error *error)
{
    if (!ew_begin_on_part(part, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    return ew_end(out, mark, decode_text(part, options, out, (receiver){0}, error), error);
}

ew_status ew_part_text_chunked(const ew_part *part, const ew_mime_decode_options *options,
                               ew_chunk_handler *take, void *user, ew_error *error)
{
    if (!ew_begin_call(part && take, error))
        return EW_ERR_ARGUMENT;
    EW_SCRATCH(text, char, TEXT_ROOM);
    const ew_status status = decode_text(part, options, &text, (receiver){take, user}, error);
    ew_scratch_release(&text);
    return status;
}
