/* The syntax of an encoded-word (RFC 2047 section 2), read leniently. */
#ifndef EW_MIME_WORDS_DECODE_H
#define EW_MIME_WORDS_DECODE_H

#include "mime/charset/convert.h"
#include "mime/clean.h"
#include "mime/words/base64.h"

typedef struct ew_word {
    const ew_charset *charset; /* NULL if it is unknown */
    ew_str label;              /* without its language */
    char encoding;             /* in lower case; it may be neither 'b' nor 'q' */
    ew_str text;
    size_t end; /* the place after "?=", or 0 if the word is not closed */
} ew_word;

/* Reads "=?charset?X?" at `at`, and returns the place after it, or 0. A label holds no "=" or "?",
 * so no byte is read for two openings. */
EW_INLINE size_t ew_word_opening(const char *body, size_t len, size_t at, ew_word *word)
{
    if (len - at < 6 || body[at] != '=' || body[at + 1] != '?')
        return 0;
    const size_t start = at + 2;
    const size_t end = ew_find_class(
        body, start, len, EW_CHAR_QUESTION | EW_CHAR_EQUALS | EW_CHAR_SPACE | EW_CHAR_UNPRINTABLE);
    if (end == start || len - end < 3 || body[end] != '?' || body[end + 2] != '?' ||
        !ew_is_letter((unsigned char)body[end + 1]))
        return 0;
    word->label = (ew_str){body + start, end - start};
    word->encoding = (char)(body[end + 1] | 0x20);
    return end + 3;
}

/* Reads the word that opens at `at`; false if none does. A word ends at the first "?=", and is
 * unclosed if another opens before that, so all the words of a body take linear time. */
bool ew_word_read(const char *body, size_t len, size_t at, ew_word *word);

static inline bool ew_word_is_complete(const ew_word *word)
{
    return word->end && (word->encoding == 'b' || word->encoding == 'q');
}

/* The first complete word in the text; empty if there is none. */
ew_str ew_find_word(ew_str text);

/* RFC 1428: what a gateway found as raw 8-bit text. It is read as UTF-8 if it is valid, and
 * otherwise in the call's fallback charset. */
extern const ew_charset ew_unlabelled;

/* The charset of a word or an RFC 2231 value, which may be ew_unlabelled; NULL if it is unknown. */
const ew_charset *ew_word_charset(ew_str label);

/* cut.c: true if the text of a complete word ends inside a group of base64 or an escape. */
bool ew_word_may_be_cut(const ew_word *word);

/* cut.c: if such a word goes on in those after it, makes `word` stand for them all, with its text
 * in `joined`. No word that starts before `looked_to` should be tried again. */
bool ew_word_join(ew_str body, ew_word *word, ew_buf *joined, size_t *looked_to);

/* Reading pieces of a field body. Failures are left in `call` and `out`. */

/* Appends text in which no word is decoded: unfolded, in UTF-8, and clean. */
void ew_decode_raw(ew_decode_call *call, const char *text, size_t len, ew_buf *out);

/* The same, with its encoded-words decoded. White space at the ends is kept. */
void ew_decode_words(ew_decode_call *call, const char *text, size_t len, ew_buf *out);
void ew_decode_words_plain(ew_decode_call *call, const char *text, size_t len, ew_buf *out);

/* The same for checked text that is to be written again, whatever is wrong with its words. Returns
 * their defects, and sets `status` only if a converter fails. */
uint32_t ew_decode_typed(ew_str text, ew_buf *out, ew_status *status);

/* A run of octets in one charset, gathered from adjacent words and written out as clean text. */

typedef struct ew_octet_run {
    ew_decode_call *call;
    ew_buf *out;
    ew_decoder decoder;             /* its charset is NULL between runs */
    size_t mark;                    /* where the run's text starts in `out` */
    ew_str source;                  /* the input that it came from, to blame for defects */
    char left[EW_DECODER_MAX_LEFT]; /* the start of a character that the next piece must finish */
    size_t left_len;
} ew_octet_run;

static inline void ew_octet_run_init(ew_octet_run *run, ew_decode_call *call, ew_buf *out)
{
    run->call = call;
    run->out = out;
    run->decoder.charset = NULL;
    run->source.data = NULL;
}

void ew_octet_run_finish(ew_octet_run *run);

/* Ends the run, if there is one: malformed bytes become U+FFFD, and controls spaces. */
static inline void ew_octet_run_end(ew_octet_run *run)
{
    if (run->decoder.charset)
        ew_octet_run_finish(run);
}

/* Where to write up to `len` more octets, and a transfer encoding's slack; NULL if there is no
 * memory. It ends a run in another charset. UTF-8 goes straight to its place, and other octets
 * wait far enough ahead in `out` for their conversion never to catch up with them. */
EW_INLINE char *ew_octet_run_room(ew_octet_run *run, const ew_charset *charset, size_t len)
{
    if (charset != run->decoder.charset) {
        ew_octet_run_end(run);
        run->decoder = (ew_decoder){.charset = charset};
        run->mark = run->out->len;
        run->source = (ew_str){0};
        run->left_len = 0;
    }
    const size_t ahead =
        charset->scheme == EW_SCHEME_UTF8 ? 0 : len * EW_DECODER_GROWTH + EW_DECODER_SLACK;
    char *const room = ew_room(run->out, ahead + len + EW_BASE64_SLACK);
    return room ? room + ahead : NULL;
}

void ew_octet_run_convert(ew_octet_run *run, char *octets, size_t len);

/* Takes the octets that were written at the last ew_octet_run_room(), and came from `source`. */
EW_INLINE void ew_octet_run_add(ew_octet_run *run, char *octets, size_t len, ew_str source)
{
    const char *const start = run->source.data ? run->source.data : source.data;
    run->source = (ew_str){start, (size_t)(source.data + source.len - start)};
    if (run->decoder.charset->scheme != EW_SCHEME_UTF8) {
        ew_octet_run_convert(run, octets, len);
        return;
    }
    if (EW_UNLIKELY(len > 0 && ew_is_continuation((unsigned char)*octets)) &&
        run->out->len > run->mark && (unsigned char)octets[-1] >= 0x80)
        ew_note_defects(run->call, EW_MIME_DEFECT_SPLIT_CHARACTER, run->source.data,
                        run->source.len);
    run->out->len += len;
}

/* Notes a defect if the octets so far, in a charset other than UTF-8, do not end as a word must. */
void ew_octet_run_check_joint(ew_octet_run *run);

#endif
