/* Reading an unstructured field body (RFC 2047 section 6). */
#include "mime/words/decode.h"

#include "mime/words/flawless.h"
#include "mime/words/q.h"
#include "mime/words/run.h"
#include "mime/words/simple.h"
#include "mime/words/word.h"

static char *undo_encoding(char *to, const ew_word *word, uint32_t *defects)
{
    return word->encoding == 'b' ? ew_base64_decode(to, word->text.data, word->text.len, defects)
                                 : ew_q_decode(to, word->text.data, word->text.len, defects);
}

/* Section 6.2: a word that cannot be read is shown as it is. One in an unknown charset can be read
 * if it holds only ASCII, which is tried out past the end of the output. */
EW_COLD static bool can_salvage(ew_run *run, ew_word *word, const char *start)
{
    if (!word->end || (word->encoding != 'b' && word->encoding != 'q')) {
        ew_note(run->reading, EW_MIME_DEFECT_BROKEN_WORD, start, (size_t)(word->text.data - start));
        return false;
    }
    ew_run_end(run);
    ew_note(run->reading, EW_MIME_DEFECT_UNKNOWN_CHARSET, word->label.data, word->label.len);
    char *const octets = ew_room(run->out, word->text.len + EW_BASE64_SLACK);
    uint32_t ignored = 0;
    const size_t len = octets ? (size_t)(undo_encoding(octets, word, &ignored) - octets) : 0;
    word->charset = EW_UTF8;
    return ew_find(octets, len, 0, EW_HIGH) == len;
}

/* Reads the word at `at`, if there is one that can be decoded. */
static bool read_word(ew_run *run, const char *text, size_t len, size_t at, ew_word *word)
{
    if (!ew_word_read(text, len, at, word))
        return false;
    return EW_LIKELY(word->end && word->charset &&
                     (word->encoding == 'b' || word->encoding == 'q')) ||
           can_salvage(run, word, text + at);
}

static void put_word(ew_run *run, const char *text, size_t len, size_t at, const ew_word *word)
{
    const ew_str source = {text + at, word->end - at};
    char *const octets = ew_run_room(run, word->charset, word->text.len);
    if (!octets)
        return;
    uint32_t defects = 0;
    const char *const end = undo_encoding(octets, word, &defects);
    if ((at > 0 && !ew_is_white(text[at - 1])) ||
        (word->end < len && !ew_is_white(text[word->end])))
        defects |= EW_MIME_DEFECT_MISPLACED_WORD;
    defects |= source.len > EW_MAX_WORD ? EW_MIME_DEFECT_LONG_WORD : 0;
    defects |= word->text.len == 0 ? EW_MIME_DEFECT_WORD_TEXT : 0;
    if (EW_UNLIKELY(defects))
        ew_note(run->reading, defects, source.data, source.len);
    ew_run_add(run, octets, (size_t)(end - octets), source);
    if (word->charset != EW_UTF8)
        ew_run_check_joint(run);
}

/* The place of the next word that can be decoded from `at` on, or `len`. */
static size_t find_word(ew_run *run, const char *text, size_t len, size_t at, ew_word *word)
{
    while ((at = ew_find(text, len, at, EW_EQUALS)) < len && !read_word(run, text, len, at, word))
        at++;
    return at;
}

void ew_decode_words_plain(ew_reading *reading, const char *text, size_t len, ew_buf *out)
{
    ew_run run;
    ew_run_init(&run, reading, out);
    for (size_t at = 0; at < len && reading->status == EW_OK;) {
        /* Section 6.2: white space between two words is not shown. */
        const size_t next = at > 0 ? ew_skip_folding_space(text, len, at) : 0;
        ew_word word = {0};
        const size_t start = find_word(&run, text, len, next, &word);
        if (start > next || start == len) {
            ew_run_end(&run);
            ew_decode_raw(reading, text + at, start - at, out);
        }
        if (start == len)
            break;
        put_word(&run, text, len, start, &word);
        at = word.end;
    }
    ew_run_end(&run);
}

EW_INLINE void decode_words(ew_reading *reading, const char *text, size_t len, ew_buf *out)
{
    ew_str long_word = {0};
    if (!ew_decode_flawless(text, len, out, &long_word))
        ew_decode_words_plain(reading, text, len, out);
    else if (long_word.data)
        ew_note(reading, EW_MIME_DEFECT_LONG_WORD, long_word.data, long_word.len);
}

void ew_decode_words(ew_reading *reading, const char *text, size_t len, ew_buf *out)
{
    decode_words(reading, text, len, out);
}

EW_NOINLINE static ew_status decode(const char *body, size_t len,
                                    const ew_mime_decode_options *options, ew_buf *out,
                                    ew_error *error)
{
    ew_status status = ew_begin(body, len, out, error);
    if (status != EW_OK)
        return status;
    const size_t mark = out->len;
    ew_reading reading;
    status = ew_reading_begin(&reading, body, len, options, error);
    if (status == EW_OK) {
        const ew_str text = ew_trim(body, len);
        decode_words(&reading, text.data, text.len, out);
        status = reading.status;
    }
    return ew_end(out, mark, status, error);
}

ew_status ew_mime_decode(const char *body, size_t len, const ew_mime_decode_options *options,
                         ew_buf *out, ew_error *error)
{
    const bool has_options_to_check =
        options && (options->fallback_charset || !EW_OPTIONS_OK(options, EW_MIME_STRICT));
    if (!has_options_to_check && len <= EW_MIME_MAX_BODY &&
        ew_copy_if_simple(body, len, out, error))
        return EW_OK;
    return decode(body, len, options, out, error);
}

EW_NOINLINE static bool needs_decoding(const char *body, size_t len)
{
    if (len == 0)
        return false;
    if (!body || len > EW_MIME_MAX_BODY || ew_trim(body, len).len < len)
        return true;
    ew_word word;
    for (size_t at = 0; (at = ew_find(body, len, at, EW_EQUALS)) < len; at++)
        if (ew_word_opening(body, len, at, &word))
            return true;
    return !ew_is_clean(body, len);
}

bool ew_mime_needs_decoding(const char *body, size_t len)
{
    if (EW_LIKELY(body && len - 1 < EW_MIME_MAX_BODY && ew_is_simple(body, len, NULL)))
        return false;
    return needs_decoding(body, len);
}
