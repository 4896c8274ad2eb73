#include "mime/words/decode.h"

static void note(ew_octet_run *run, uint32_t defect)
{
    ew_note_defects(run->call, defect, run->source.data, run->source.len);
}

/* Gives the decoder its last piece. That also releases ICU, so it is done even without memory. */
static void flush(ew_octet_run *run)
{
    char rest[EW_DECODER_SLACK];
    char *end = rest;
    ew_decoder_run(&run->decoder, run->left, run->left_len, true, &end);
    ew_put(run->out, rest, (size_t)(end - rest));
    run->left_len = 0;
}

void ew_octet_run_convert(ew_octet_run *run, char *octets, size_t len)
{
    ew_decoder *const decoder = &run->decoder;
    const ew_scheme scheme = decoder->charset->scheme;
    if (run->left_len > 0) {
        octets -= run->left_len;
        len += run->left_len;
        memcpy(octets, run->left, run->left_len);
    } else if ((scheme == EW_SCHEME_UTF16BE || scheme == EW_SCHEME_UTF16LE) && len >= 2 &&
               ew_is_utf16_mark(octets)) {
        decoder->state = EW_UTF16_START; /* each word may have a mark of its own */
    }
    char *to = run->out->data + run->out->len;
    run->left_len = ew_decoder_run(decoder, octets, len, false, &to);
    for (size_t i = 0; i < run->left_len; i++)
        run->left[i] = octets[len - run->left_len + i];
    ew_commit(run->out, to);
}

void ew_octet_run_check_joint(ew_octet_run *run)
{
    if (run->left_len > 0 || ew_decoder_is_inside(&run->decoder))
        note(run, EW_MIME_DEFECT_SPLIT_CHARACTER);
}

/* Reads the octets of an unlabelled run in the fallback charset, unless they are UTF-8. */
EW_COLD static void convert_unlabelled(ew_octet_run *run)
{
    ew_buf *const out = run->out;
    if (!run->call->given_fallback || !out->data)
        return;
    const ew_str octets = ew_slice_from(ew_buf_text(out), run->mark);
    if (ew_is_utf8(octets))
        return;
    EW_SCRATCH(copy, char, 256);
    ew_put_str(&copy, octets);
    out->len = run->mark;
    run->decoder.charset = run->call->given_fallback;
    ew_decoder_put(&run->decoder, copy.data, copy.len, out);
    note(run, EW_MIME_DEFECT_RAW_CHARSET);
    ew_scratch_free(&copy, out);
}

void ew_octet_run_finish(ew_octet_run *run)
{
    ew_decoder *const decoder = &run->decoder;
    ew_buf *const out = run->out;
    if (run->left_len > 0 || decoder->icu.converter)
        flush(run);
    if (EW_UNLIKELY(decoder->charset == &ew_unlabelled))
        convert_unlabelled(run);
    if (EW_UNLIKELY(decoder->status != EW_OK))
        run->call->status = ew_fail_conversion(run->call->error, decoder->status);
    if (EW_UNLIKELY(decoder->malformed))
        note(run, EW_MIME_DEFECT_MALFORMED);
    if (out->len > run->mark && !ew_is_clean(out->data + run->mark, out->len - run->mark))
        ew_repair_from(run->call, out, run->mark, run->source);
    decoder->charset = NULL;
}
