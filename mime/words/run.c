#include "mime/words/run.h"

#include "mime/scan.h"

/* Copies `text` with its repairs, and returns the end. `to` may lie 2 * `len` before `text`. */
static char *repair(ew_reading *reading, char *to, const char *text, size_t len,
                    const ew_str *blame)
{
    for (size_t at = 0;;) {
        const size_t clean = ew_clean_prefix(text + at, len - at);
        memmove(to, text + at, clean);
        to += clean;
        at += clean;
        if (at == len)
            return to;
        const ew_char c = ew_utf8_read(text + at, len - at);
        const ew_str place = blame ? *blame : (ew_str){text + at, c.len};
        const bool is_malformed = c.code_point == EW_MALFORMED;
        const bool is_control = ew_is_control(c.code_point);
        ew_note(reading,
                is_malformed ? EW_MIME_DEFECT_MALFORMED
                : is_control ? EW_MIME_DEFECT_CONTROL
                             : EW_MIME_DEFECT_BIDI_OVERRIDE,
                place.data, place.len);
        to = ew_utf8_write(to, is_malformed ? EW_REPLACEMENT_CHARACTER
                               : is_control ? ' '
                                            : c.code_point);
        at += c.len;
    }
}

void ew_put_clean(ew_reading *reading, const char *text, size_t len, ew_buf *out)
{
    if (ew_is_clean(text, len)) {
        ew_put(out, text, len);
        return;
    }
    char *const room = ew_room(out, EW_DECODER_GROWTH * len);
    if (room)
        ew_commit(out, repair(reading, room, text, len, NULL));
}

EW_COLD static void repair_run(ew_run *run)
{
    ew_buf *const out = run->out;
    const size_t len = out->len - run->mark;
    const size_t ahead = (EW_DECODER_GROWTH - 1) * len;
    if (!ew_room(out, ahead))
        return;
    char *const text = out->data + run->mark;
    memmove(text + ahead, text, len);
    ew_commit(out, repair(run->reading, text, text + ahead, len, &run->source));
}

static void note(ew_run *run, uint32_t defect)
{
    ew_note(run->reading, defect, run->source.data, run->source.len);
}

/* Gives the decoder its last piece. That also releases ICU, so it is done even without memory. */
static void flush(ew_run *run)
{
    char rest[EW_DECODER_SLACK];
    char *end = rest;
    ew_decoder_run(&run->decoder, run->left, run->left_len, true, &end);
    ew_put(run->out, rest, (size_t)(end - rest));
    run->left_len = 0;
}

void ew_run_convert(ew_run *run, char *octets, size_t len)
{
    ew_decoder *const decoder = &run->decoder;
    const ew_scheme scheme = decoder->charset->scheme;
    if (run->left_len > 0) {
        octets -= run->left_len;
        len += run->left_len;
        memcpy(octets, run->left, run->left_len);
    } else if ((scheme == EW_SCHEME_UTF16BE || scheme == EW_SCHEME_UTF16LE) && len >= 2 &&
               ew_is_utf16_mark(octets)) {
        decoder->state = 0; /* each word may have a mark of its own */
    }
    char *to = run->out->data + run->out->len;
    run->left_len = ew_decoder_run(decoder, octets, len, false, &to);
    for (size_t i = 0; i < run->left_len; i++)
        run->left[i] = octets[len - run->left_len + i];
    ew_commit(run->out, to);
}

void ew_run_check_joint(ew_run *run)
{
    if (run->left_len > 0 || ew_decoder_is_inside(&run->decoder))
        note(run, EW_MIME_DEFECT_SPLIT_CHARACTER);
}

void ew_run_finish(ew_run *run)
{
    ew_decoder *const decoder = &run->decoder;
    ew_buf *const out = run->out;
    if (run->left_len > 0 || decoder->icu.converter)
        flush(run);
    if (EW_UNLIKELY(decoder->status != EW_OK))
        run->reading->status = ew_fail_conversion(run->reading->error, decoder->status);
    if (EW_UNLIKELY(decoder->malformed))
        note(run, EW_MIME_DEFECT_MALFORMED);
    if (out->len > run->mark && !ew_is_clean(out->data + run->mark, out->len - run->mark))
        repair_run(run);
    decoder->charset = NULL;
}
