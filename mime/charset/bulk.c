/* Long text in a charset, where a kernel and the decoder take turns.
 *
 * The kernels for legacy charsets know no charset. They look each byte or pair up in a table of
 * cells, which starts empty: where a kernel stops, the decoder is asked, and its answer is kept if
 * it fits a cell. As in index.h, threads that race write the same value, and pages of the tables
 * that are never used take no memory.
 */
#include "core/scan.h"
#include "mime/charset/convert.h"
#include "mime/charset/kernels.h"

static ew_utf8_cell byte_cells[EW_NO_CHARSET][256];
static ew_utf8_cell pair_cells[EW_SCHEME_EUC_KR - EW_SCHEME_SHIFT_JIS + 1][EW_PAIR_CELLS];

/* Fills the empty cell for `bytes`, if they are valid and complete. Returns true if it did. */
static bool learn(const ew_charset *charset, ew_str bytes, ew_utf8_cell *cell)
{
    if (atomic_load_explicit(cell, memory_order_relaxed) != 0)
        return false;
    ew_decoder decoder = {.charset = charset};
    char text[EW_DECODER_SLACK] = {0};
    char *end = text;
    ew_decoder_run(&decoder, bytes.data, bytes.len, true, &end);
    if (decoder.malformed || end - text > EW_CELL_BYTES)
        return false;
    text[EW_CELL_BYTES] = (char)(end - text);
    atomic_store_explicit(cell, ew_load32(text), memory_order_relaxed);
    return true;
}

static size_t skim_single_bytes(const ew_charset *charset, ew_str bytes, char **to)
{
    ew_utf8_cell *const cells = byte_cells[charset - ew_charsets];
    size_t at = EW_RUN_KERNEL(ew_copy_ascii, bytes, *to);
    *to += at;
    do
        at += EW_RUN_KERNEL(ew_read_single_bytes, ew_slice_from(bytes, at), cells, to);
    while (at < bytes.len &&
           learn(charset, ew_slice(bytes, at, at + 1), &cells[ew_peek(bytes, at)]));
    return at;
}

static size_t skim_pairs(const ew_charset *charset, ew_str bytes, char **to)
{
    ew_utf8_cell *const cells = pair_cells[charset->scheme - EW_SCHEME_SHIFT_JIS];
    size_t at = EW_RUN_KERNEL(ew_copy_ascii, bytes, *to);
    *to += at;
    do
        at += EW_RUN_KERNEL(ew_read_pairs, ew_slice_from(bytes, at), cells, to);
    while (bytes.len - at >= 2 && ew_peek(bytes, at) >= 0x80 &&
           learn(charset, ew_slice(bytes, at, at + 2), &cells[ew_pair_cell(bytes.data + at)]));
    return at;
}

static size_t skim_utf8(ew_str bytes, char **to)
{
    const size_t len = EW_RUN_KERNEL(ew_copy_utf8, bytes, *to);
    *to += len;
    return len;
}

/* Converts the start of the bytes by the charset's kernel, and returns how many that took. */
static size_t skim(const ew_decoder *decoder, ew_str bytes, char **to)
{
    switch (decoder->charset->scheme) {
    case EW_SCHEME_UTF8: return skim_utf8(bytes, to);
    case EW_SCHEME_SINGLE_BYTE:
    case EW_SCHEME_DOS: return skim_single_bytes(decoder->charset, bytes, to);
    case EW_SCHEME_SHIFT_JIS:
    case EW_SCHEME_EUC_JP:
    case EW_SCHEME_GB18030:
    case EW_SCHEME_BIG5:
    case EW_SCHEME_EUC_KR: return skim_pairs(decoder->charset, bytes, to);
    case EW_SCHEME_UTF16BE:
    case EW_SCHEME_UTF16LE:
        if (decoder->state == EW_UTF16_START)
            return 0;
        return EW_RUN_KERNEL(ew_read_utf16, bytes, decoder->state == EW_UTF16_BIG, to);
    default: return 0;
    }
}

static bool has_kernel(ew_scheme scheme)
{
    return scheme <= EW_SCHEME_EUC_KR || scheme == EW_SCHEME_UTF16BE || scheme == EW_SCHEME_UTF16LE;
}

size_t ew_decoder_run_bulk(ew_decoder *decoder, ew_str bytes, bool is_last, char **to)
{
    /* After a kernel has stopped, the decoder takes this many bytes before it is tried again. */
    enum { TURN = EW_LONG_TEXT };
    while (bytes.len >= EW_LONG_TEXT && has_kernel(decoder->charset->scheme) &&
           decoder->status == EW_OK) {
        bytes = ew_slice_from(bytes, skim(decoder, bytes, to));
        if (bytes.len <= TURN)
            break;
        bytes = ew_slice_from(bytes, TURN - ew_decoder_run(decoder, bytes.data, TURN, false, to));
    }
    return decoder->status == EW_OK ? ew_decoder_run(decoder, bytes.data, bytes.len, is_last, to)
                                    : 0;
}

void ew_decoder_put(ew_decoder *decoder, const char *bytes, size_t len, ew_buf *out)
{
    const bool is_sizable = len <= (SIZE_MAX - EW_DECODER_SLACK) / EW_DECODER_GROWTH;
    char *to = ew_room(out, is_sizable ? len * EW_DECODER_GROWTH + EW_DECODER_SLACK : SIZE_MAX);
    if (to && len > 0) {
        ew_decoder_run_bulk(decoder, (ew_str){bytes, len}, true, &to);
        ew_commit(out, to);
    }
}
