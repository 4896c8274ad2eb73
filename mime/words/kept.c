/* Writing text that already has encoded-words (EW_MIME_KEEP_WORDS), so that it reads as before.
 *
 * A valid word is passed on as it is. Any other word that a lenient reader decodes is replaced by
 * its text, which is then encoded afresh with the text round it:
 *
 *     [SPAM] =?koi8-r?B?79Teo9Q=?= =?utf-8?Q?_caf=C3=A9?=!
 *     text   kept                  text: " café!"
 *
 * Adjacent words in one charset may share a character or a shift, so they are judged as a series.
 */
#include "mime/words/decode.h"
#include "mime/words/encode.h"
#include "mime/words/q.h"

/* What stands beside the text that is waiting to be written. */
typedef enum neighbour {
    NOTHING,
    KEPT_WORD,
    UNREAD_WORD /* valid, but in an unknown charset: it is shown as it is, with its blanks */
} neighbour;

typedef struct keeper {
    ew_word_writer *writer;
    ew_str text;
    size_t room_after;
    size_t done;                    /* the input before this place is written, or waiting */
    bool after_word;                /* a word that can be read ends at `done` */
    ew_buf *waiting;                /* the decoded text since the last kept word */
    neighbour before;               /* what stands before that text */
    const ew_charset *kept_charset; /* of the last kept word */
    bool after_padding;             /* that word is in B, and padded */
    ew_buf *decoded;                /* for trying words out */
} keeper;

/* Adjacent words in one charset. Those that could not be kept by themselves lie in [first_odd,
 * odd_end), which is empty if there are none. */
typedef struct series {
    size_t start;
    size_t end;
    size_t first_odd;
    size_t odd_end;
    bool is_valid;
} series;

/* Appends the decoded text of [start, end) to `out`, and returns its defects. */
static uint32_t decode(keeper *k, size_t start, size_t end, ew_buf *out)
{
    return ew_decode_typed(ew_slice(k->text, start, end), out, &k->writer->status);
}

/* The decoded text of [start, end), which lasts until the next is asked for. */
static ew_str text_of(keeper *k, size_t start, size_t end)
{
    k->decoded->len = 0;
    decode(k, start, end, k->decoded);
    return ew_buf_text(k->decoded);
}

/* Reads the word at `at`, if it is closed and in B or Q. */
static bool read_word(const keeper *k, size_t at, ew_word *word)
{
    return ew_word_read(k->text.data, k->text.len, at, word) && ew_word_is_complete(word);
}

/* True if a word has no character raw that the context needs escaped, in its label or its text. */
static bool has_sound_characters(ew_str whole, const ew_word *word, ew_mime_context context)
{
    for (size_t at = 0; at < whole.len; at++)
        if (ew_q_octet_width((unsigned char)whole.data[at], context) > 1 &&
            !ew_char_is(whole.data[at], EW_CHAR_EQUALS | EW_CHAR_QUESTION | EW_CHAR_UNDERSCORE))
            return false;
    return !ew_has_any(word->text, EW_CHAR_SPACE | EW_CHAR_QUESTION);
}

/* The defects of the word at `start` by itself. Its form is judged here, since the decoder knows
 * neither the writer's context nor anything of a word that it leaves unread. */
static uint32_t defects_of(keeper *k, size_t start, const ew_word *word)
{
    const size_t end = word->end;
    if ((start > 0 && !ew_is_blank(ew_peek(k->text, start - 1))) ||
        (end < k->text.len && !ew_is_blank(ew_peek(k->text, end))))
        return EW_MIME_DEFECT_MISPLACED_WORD;
    if (end - start > EW_MAX_WORD)
        return EW_MIME_DEFECT_LONG_WORD;
    if (!has_sound_characters(ew_slice(k->text, start, end), word, k->writer->context))
        return EW_MIME_DEFECT_WORD_TEXT;
    k->decoded->len = 0;
    return decode(k, start, end, k->decoded) &
           ~(uint32_t)(EW_MIME_DEFECT_UNKNOWN_CHARSET | EW_MIME_DEFECT_BIDI_OVERRIDE);
}

/* Real mail's words often share a character, which does not stop a whole series from being kept. */
static series read_series(keeper *k, size_t at, ew_word word)
{
    enum { SHARING = EW_MIME_DEFECT_SPLIT_CHARACTER | EW_MIME_DEFECT_MALFORMED };
    const ew_charset *const charset = word.charset;
    series s = {.start = at, .is_valid = true};
    do {
        const uint32_t defects = defects_of(k, at, &word);
        if (defects && s.odd_end == 0)
            s.first_odd = at;
        if (defects)
            s.odd_end = word.end;
        if (defects & ~(uint32_t)SHARING)
            s.is_valid = false;
        s.end = word.end;
        at = ew_skip_class(k->text.data, s.end, k->text.len, EW_CHAR_BLANK);
    } while (charset && read_word(k, at, &word) && word.charset == charset);
    return s;
}

void ew_choose_charset_for(ew_word_writer *writer, ew_str decoded)
{
    if (writer->charset != EW_UTF8 &&
        ew_check_text_plain(writer->charset, 0, &decoded, NULL, NULL) != EW_OK)
        writer->charset = EW_UTF8;
}

/* Writes the waiting text. `avoids_b` is set if a B word of ours would meet a kept one badly. */
static void put_waiting(keeper *k, neighbour after, bool avoids_b)
{
    ew_word_writer *const w = k->writer;
    ew_str text = ew_buf_text(k->waiting);
    k->waiting->len = 0;
    /* A reader who knows the charset of an unread word drops the blanks between it and another. */
    if (k->before != NOTHING && after != NOTHING &&
        (k->before == UNREAD_WORD || after == UNREAD_WORD) && ew_is_all(text, EW_CHAR_BLANK))
        return;
    if (k->before == UNREAD_WORD && text.len > 0)
        text = ew_slice_from(text, 1);
    if (after == UNREAD_WORD && text.len > 0)
        text.len--;
    if (text.len == 0 || k->waiting->failed)
        return;
    const ew_charset *const charset = w->charset;
    ew_choose_charset_for(w, text);
    w->prefers_q = avoids_b;
    ew_write_passage(w, text, after == NOTHING ? k->room_after : 0, k->before == KEPT_WORD,
                     after == KEPT_WORD);
    w->prefers_q = false;
    w->charset = charset;
    if (after != NOTHING && !w->line.separator)
        w->line.separator = ' ';
}

static void put_kept_word(ew_line *line, ew_str word, size_t room_after)
{
    if (ew_line_used(line) > 1 && ew_line_used(line) + word.len + room_after > EW_MAX_WORD_LINE)
        ew_line_fold(line);
    ew_line_put(line, word.data, word.len, 0);
    line->has_word = true;
    line->separator = ' ';
}

/* Passes on the words in [start, end), which may have blanks round them. */
static void keep_words(keeper *k, size_t start, size_t end, neighbour kind)
{
    ew_word word;
    size_t at = ew_skip_class(k->text.data, start, end, EW_CHAR_BLANK);
    for (; at < end && read_word(k, at, &word);
         at = ew_skip_class(k->text.data, word.end, end, EW_CHAR_BLANK)) {
        const bool is_b = word.encoding == 'b';
        put_waiting(k, kind, k->after_padding || is_b);
        /* One blank after an unread word is not written, so that word too ends the line. */
        const size_t unwritten = kind == UNREAD_WORD ? 1 : 0;
        put_kept_word(&k->writer->line, ew_slice(k->text, at, word.end),
                      word.end + unwritten >= k->text.len ? k->room_after : 0);
        k->before = kind;
        k->kept_charset = word.charset;
        k->after_padding = is_b && word.text.data[word.text.len - 1] == '=';
    }
}

/* Keeps the sound words at either end of the series, if they read the same without the others. */
static void rewrite_series(keeper *k, series s)
{
    EW_SCRATCH(whole, char, 1024);
    decode(k, s.start, s.end, &whole);
    ew_str rest = ew_buf_text(&whole);
    const ew_str head = text_of(k, s.start, ew_trim_end(k->text.data, s.start, s.first_odd));
    if (ew_str_starts_with(rest, head, false)) {
        rest = ew_slice_from(rest, head.len);
        keep_words(k, s.start, s.first_odd, KEPT_WORD);
    }
    const ew_str tail =
        text_of(k, ew_skip_class(k->text.data, s.odd_end, s.end, EW_CHAR_BLANK), s.end);
    const bool keeps_tail =
        tail.len <= rest.len && ew_str_equal(ew_slice_from(rest, rest.len - tail.len), tail);
    ew_put(k->waiting, rest.data, keeps_tail ? rest.len - tail.len : rest.len);
    if (keeps_tail)
        keep_words(k, s.odd_end, s.end, KEPT_WORD);
    ew_scratch_free(&whole, k->waiting);
}

/* Takes the input up to a word at `end`. RFC 2047 section 6.2: blanks between two words that are
 * decoded are not text. */
static void take_text(keeper *k, size_t end, bool is_readable)
{
    if (!k->after_word || !is_readable ||
        ew_skip_class(k->text.data, k->done, end, EW_CHAR_BLANK) < end)
        ew_put_str(k->waiting, ew_slice(k->text, k->done, end));
}

/* Takes the series of words that starts at `at`, if one does. Returns where to look for
 * the next. */
static size_t take_series(keeper *k, size_t at)
{
    ew_word word;
    if (!read_word(k, at, &word))
        return at + 1;
    const series s = read_series(k, at, word);
    const bool is_readable =
        word.charset || !ew_str_equal(text_of(k, at, s.end), ew_slice(k->text, at, s.end));
    if (!is_readable && !s.is_valid)
        return at + 1;
    take_text(k, at, is_readable);
    /* If only an empty word parted it from a kept series, it would now become part of that. */
    if (word.charset && word.charset == k->kept_charset && k->waiting->len == 0)
        decode(k, s.start, s.end, k->waiting);
    else if (s.is_valid)
        keep_words(k, s.start, s.end, is_readable ? KEPT_WORD : UNREAD_WORD);
    else
        rewrite_series(k, s);
    k->after_word = is_readable;
    k->done = s.end;
    return s.end;
}

void ew_write_keeping_words(ew_word_writer *writer, ew_str text, size_t room_after)
{
    EW_SCRATCH(waiting, char, 1024);
    EW_SCRATCH(decoded, char, 1024);
    keeper k = {writer, text, room_after, .waiting = &waiting, .decoded = &decoded};
    size_t at = ew_find_class(text.data, 0, text.len, EW_CHAR_EQUALS);
    while (at < text.len)
        at = ew_find_class(text.data, take_series(&k, at), text.len, EW_CHAR_EQUALS);
    take_text(&k, text.len, false);
    put_waiting(&k, NOTHING, k.after_padding);
    writer->line.separator = 0;
    ew_scratch_free(&waiting, writer->line.out);
    ew_scratch_free(&decoded, writer->line.out);
}
