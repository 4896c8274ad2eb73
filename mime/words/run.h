/* A run of octets in one charset, gathered from adjacent words and written out as clean text. */
#ifndef EW_MIME_WORDS_RUN_H
#define EW_MIME_WORDS_RUN_H

#include "core/utf8.h"
#include "mime/charset/decoder.h"
#include "mime/reading.h"
#include "mime/words/base64.h"

typedef struct ew_run {
    ew_reading *reading;
    ew_buf *out;
    ew_decoder decoder;             /* its charset is NULL between runs */
    size_t mark;                    /* where the run's text starts in `out` */
    ew_str source;                  /* the input that it came from, to blame for defects */
    char left[EW_DECODER_MAX_LEFT]; /* the start of a character that the next piece must finish */
    size_t left_len;
} ew_run;

static inline void ew_run_init(ew_run *run, ew_reading *reading, ew_buf *out)
{
    run->reading = reading;
    run->out = out;
    run->decoder.charset = NULL;
}

void ew_run_finish(ew_run *run);

/* Ends the run, if there is one: malformed bytes become U+FFFD, and controls spaces. */
static inline void ew_run_end(ew_run *run)
{
    if (run->decoder.charset)
        ew_run_finish(run);
}

/* Where to write up to `len` more octets, and a transfer encoding's slack; NULL if there is no
 * memory. It ends a run in another charset. UTF-8 goes straight to its place, and other octets
 * wait far enough ahead in `out` for their conversion never to catch up with them. */
EW_INLINE char *ew_run_room(ew_run *run, const ew_charset *charset, size_t len)
{
    if (charset != run->decoder.charset) {
        ew_run_end(run);
        run->decoder = (ew_decoder){.charset = charset};
        run->mark = run->out->len;
        run->source = (ew_str){0};
        run->left_len = 0;
    }
    const size_t ahead = charset == EW_UTF8 ? 0 : len * EW_DECODER_GROWTH + EW_DECODER_SLACK;
    char *const room = ew_room(run->out, ahead + len + EW_BASE64_SLACK);
    return room ? room + ahead : NULL;
}

void ew_run_convert(ew_run *run, char *octets, size_t len);

/* Takes the octets that were written at the last ew_run_room(), and came from `source`. */
EW_INLINE void ew_run_add(ew_run *run, char *octets, size_t len, ew_str source)
{
    const char *const start = run->source.data ? run->source.data : source.data;
    run->source = (ew_str){start, (size_t)(source.data + source.len - start)};
    if (run->decoder.charset != EW_UTF8) {
        ew_run_convert(run, octets, len);
        return;
    }
    if (EW_UNLIKELY(len > 0 && ew_is_continuation((unsigned char)*octets)) &&
        run->out->len > run->mark && (unsigned char)octets[-1] >= 0x80)
        ew_note(run->reading, EW_MIME_DEFECT_SPLIT_CHARACTER, run->source.data, run->source.len);
    run->out->len += len;
}

/* Notes a defect if the octets so far, in a charset other than UTF-8, do not end as a word must. */
void ew_run_check_joint(ew_run *run);

/* Appends UTF-8 of the input as clean text, blaming the very bytes for each defect. */
void ew_put_clean(ew_reading *reading, const char *text, size_t len, ew_buf *out);

#endif
