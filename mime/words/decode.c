/* Reading encoded-words, and the unstructured field bodies that hold them (RFC 2047 section 6). */
#include "mime/words/decode.h"
#include "mime/words/fast/ascii.h"
#include "mime/words/fast/decode.h"

/* The place of the "?=" that closes the text from `start` on, or `len`. */
static size_t find_closing(const char *body, size_t len, size_t start)
{
    for (size_t at = start; (at = ew_find_class(body, at, len, EW_CHAR_QUESTION)) + 1 < len; at++) {
        ew_word next;
        if (EW_LIKELY(body[at + 1] == '='))
            return at;
        if (at > start && ew_word_opening(body, len, at - 1, &next))
            break;
    }
    return len;
}

const ew_charset ew_unlabelled = {.scheme = EW_SCHEME_UTF8};

const ew_charset *ew_word_charset(ew_str label)
{
    const ew_charset *const charset = ew_charset_find(label.data, label.len);
    if (!charset && (ew_str_is(label, "unknown-8bit") || ew_str_is(label, "x-unknown")))
        return &ew_unlabelled;
    return charset;
}

/* RFC 2231 section 5: a language may follow the charset. */
static const ew_charset *find_charset(ew_str *label)
{
    const ew_charset *const charset = ew_word_charset(*label);
    const char *const star = charset ? NULL : memchr(label->data, '*', label->len);
    if (!star)
        return charset;
    label->len = (size_t)(star - label->data);
    return ew_word_charset(*label);
}

bool ew_word_read(const char *body, size_t len, size_t at, ew_word *word)
{
    const size_t start = ew_word_opening(body, len, at, word);
    if (!start)
        return false;
    const size_t closing = find_closing(body, len, start);
    word->charset = find_charset(&word->label);
    word->text = (ew_str){body + start, closing < len ? closing - start : 0};
    word->end = closing < len ? closing + 2 : 0;
    return true;
}

ew_str ew_find_word(ew_str text)
{
    ew_word word;
    for (size_t at = 0; at < text.len; at++) {
        at = ew_find_class(text.data, at, text.len, EW_CHAR_EQUALS);
        if (ew_word_read(text.data, text.len, at, &word) && ew_word_is_complete(&word))
            return ew_slice(text, at, word.end);
    }
    return (ew_str){0};
}

static char *undo_encoding(char *to, const ew_word *word, uint32_t *defects)
{
    return word->encoding == 'b' ? ew_base64_decode(to, word->text.data, word->text.len, defects)
                                 : ew_q_decode(to, word->text.data, word->text.len, defects);
}

/* Section 6.2: a word that cannot be read is shown as it is. One in an unknown charset can be read
 * if it holds only ASCII, which is tried out past the end of the output. */
EW_COLD static bool can_salvage(ew_octet_run *run, ew_word *word, const char *start)
{
    if (!ew_word_is_complete(word)) {
        ew_note_defects(run->call, EW_MIME_DEFECT_BROKEN_WORD, start,
                        (size_t)(word->text.data - start));
        return false;
    }
    ew_octet_run_end(run);
    ew_note_defects(run->call, EW_MIME_DEFECT_UNKNOWN_CHARSET, word->label.data, word->label.len);
    char *const octets = ew_room(run->out, word->text.len + EW_BASE64_SLACK);
    uint32_t ignored = 0;
    const size_t len = octets ? (size_t)(undo_encoding(octets, word, &ignored) - octets) : 0;
    word->charset = EW_UTF8;
    return ew_is_ascii((ew_str){octets, len});
}

/* Reads the word at `at`, if there is one that can be decoded. */
static bool read_word(ew_octet_run *run, const char *text, size_t len, size_t at, ew_word *word)
{
    if (!ew_word_read(text, len, at, word))
        return false;
    return EW_LIKELY(ew_word_is_complete(word) && word->charset) ||
           can_salvage(run, word, text + at);
}

/* `is_joined` is set if the word stands for several that were cut apart. */
static void put_word(ew_octet_run *run, const char *text, size_t len, size_t at,
                     const ew_word *word, bool is_joined)
{
    const ew_str source = {text + at, word->end - at};
    char *const octets = ew_octet_run_room(run, word->charset, word->text.len);
    if (!octets)
        return;
    uint32_t defects = 0;
    const char *const end = undo_encoding(octets, word, &defects);
    if ((at > 0 && !ew_char_is(text[at - 1], EW_CHAR_WHITE)) ||
        (word->end < len && !ew_char_is(text[word->end], EW_CHAR_WHITE)))
        defects |= EW_MIME_DEFECT_MISPLACED_WORD;
    if (is_joined)
        defects |= word->encoding == 'b' ? EW_MIME_DEFECT_BASE64 : EW_MIME_DEFECT_ESCAPE;
    else if (source.len > EW_MAX_WORD)
        defects |= EW_MIME_DEFECT_LONG_WORD;
    if (word->text.len == 0)
        defects |= EW_MIME_DEFECT_WORD_TEXT;
    if (EW_UNLIKELY(defects))
        ew_note_defects(run->call, defects, source.data, source.len);
    ew_octet_run_add(run, octets, (size_t)(end - octets), source);
    if (word->charset->scheme != EW_SCHEME_UTF8)
        ew_octet_run_check_joint(run);
}

/* The place of the next word that can be decoded from `at` on, or `len`. */
static size_t find_word(ew_octet_run *run, const char *text, size_t len, size_t at, ew_word *word)
{
    while ((at = ew_find_class(text, at, len, EW_CHAR_EQUALS)) < len &&
           !read_word(run, text, len, at, word))
        at++;
    return at;
}

void ew_decode_words_plain(ew_decode_call *call, const char *text, size_t len, ew_buf *out)
{
    ew_octet_run run;
    ew_octet_run_init(&run, call, out);
    EW_SCRATCH(joined, char, 512);
    size_t looked_to = 0;
    for (size_t at = 0; at < len && call->status == EW_OK;) {
        /* Section 6.2: white space between two words is not shown. */
        const size_t next = at > 0 ? ew_skip_folding_space(text, len, at) : 0;
        ew_word word = {0};
        const size_t start = find_word(&run, text, len, next, &word);
        if (start > next || start == len) {
            ew_octet_run_end(&run);
            ew_decode_raw(call, text + at, start - at, out);
        }
        if (start >= len)
            break;
        const bool is_joined = start >= looked_to && ew_word_may_be_cut(&word) &&
                               ew_word_join((ew_str){text, len}, &word, &joined, &looked_to);
        put_word(&run, text, len, start, &word, is_joined);
        at = word.end;
    }
    ew_octet_run_end(&run);
    ew_scratch_free(&joined, out);
}

EW_INLINE void decode_words(ew_decode_call *call, const char *text, size_t len, ew_buf *out)
{
    ew_str long_word = {0};
    if (!ew_decode_fast(text, len, out, &long_word))
        ew_decode_words_plain(call, text, len, out);
    else if (long_word.data)
        ew_note_defects(call, EW_MIME_DEFECT_LONG_WORD, long_word.data, long_word.len);
}

void ew_decode_words(ew_decode_call *call, const char *text, size_t len, ew_buf *out)
{
    decode_words(call, text, len, out);
}

uint32_t ew_decode_typed(ew_str text, ew_buf *out, ew_status *status)
{
    ew_decode_call call = {.input = text};
    ew_decode_words(&call, text.data, text.len, out);
    if (call.status != EW_OK)
        *status = call.status;
    return call.defects;
}

EW_NOINLINE static ew_status decode(const char *body, size_t len,
                                    const ew_mime_decode_options *options, ew_buf *out,
                                    ew_error *error)
{
    return ew_decode_body(decode_words, (ew_str){body, len}, options, out, error);
}

ew_status ew_mime_decode(const char *body, size_t len, const ew_mime_decode_options *options,
                         ew_buf *out, ew_error *error)
{
    if (ew_are_simple_options(options) && len <= EW_MIME_MAX_BODY &&
        ew_copy_if_plain_ascii(body, len, out, error))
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
    for (size_t at = 0; (at = ew_find_class(body, at, len, EW_CHAR_EQUALS)) < len; at++)
        if (ew_word_opening(body, len, at, &word))
            return true;
    return !ew_is_clean(body, len);
}

bool ew_mime_needs_decoding(const char *body, size_t len)
{
    if (EW_LIKELY(body && len - 1 < EW_MIME_MAX_BODY && ew_is_plain_ascii(body, len, NULL)))
        return false;
    return needs_decoding(body, len);
}
