/* Divides text into plain stretches and runs that must be encoded (RFC 2047 section 5).
 *
 * A token is what lies between blanks, and is encoded whole or not at all. One blank stays plain on
 * each side of a run, and the others go inside it, because readers drop those between words.
 */
#include "mime/words/encode.h"

#include "mime/words/quote.h"
#include "mime/words/short_text.h"
#include "mime/words/text.h"

enum { SCRATCH = 2 * 1024 + 3 }; /* 1 KiB with a backslash for each byte, its marks and a NUL */

/* Text that holds no kept word. */
typedef struct piece {
    ew_writer *writer;
    const char *text;
    size_t len;
    size_t tail;
    size_t forced; /* tokens from here on are encoded, to keep the blanks after them */
    ew_mime_context context;
} piece;

/* A reader takes any white space between the words of a phrase for one space. */
static bool is_gap(const piece *p, size_t at)
{
    return p->text[at] == ' ' || (p->text[at] == '\t' && p->context != EW_MIME_CONTEXT_PHRASE);
}

static size_t gap_start(const piece *p, size_t least, size_t at)
{
    while (at > least && is_gap(p, at - 1))
        at--;
    return at;
}

static size_t token_start(const piece *p, size_t least, size_t at)
{
    while (at > least && !is_gap(p, at - 1))
        at--;
    return at;
}

static size_t token_end(const piece *p, size_t at)
{
    return p->context == EW_MIME_CONTEXT_PHRASE ? ew_find(p->text, p->len, at, EW_SPACE)
                                                : ew_find(p->text, p->len, at, EW_BLANK);
}

/* RFC 5322 section 3.2.3: the first byte up to `end` that a phrase cannot hold outside quotes. */
static size_t find_special(const piece *p, size_t at, size_t end)
{
    static const bool is_special[256] = {
        ['('] = true, [')'] = true, ['<'] = true, ['>'] = true, ['['] = true,
        [']'] = true, [':'] = true, [';'] = true, ['@'] = true, ['\\'] = true,
        [','] = true, ['.'] = true, ['"'] = true, ['\t'] = true};
    for (const size_t start = at; at < end; at++)
        if (is_special[(unsigned char)p->text[at]] ||
            (at > start && p->text[at] == ' ' && p->text[at - 1] == ' '))
            break;
    return at;
}

/* The first token in [at, end) that would pass the hard limit on a line with the gap before it. */
static size_t find_overlong(const piece *p, size_t at, size_t end)
{
    const ew_line *const line = &p->writer->line;
    size_t used = at > 0 ? 0 : line->separator ? 1 : line->column;
    for (; at < end; used = 0) {
        size_t start = at;
        while (start < end && is_gap(p, start))
            start++;
        const size_t stop = token_end(p, start);
        used += stop - at + (stop == p->len ? p->tail : 0);
        for (size_t i = start; p->context == EW_MIME_CONTEXT_COMMENT && i < stop; i++)
            used += ew_needs_backslash(p->text[i], '(', ')');
        if (used > EW_MAX_LINE)
            return start;
        at = stop;
    }
    return end;
}

/* The first byte in [at, end) that is not ASCII, or that a reader could take for a word's start. */
static size_t find_unsafe(const piece *p, size_t at, size_t end)
{
    return ew_find_pair(p->text, end, at, EW_EQUALS, EW_QUESTION, EW_HIGH);
}

static bool could_be_overlong(const piece *p, size_t len)
{
    return 2 * len + ew_line_used(&p->writer->line) + p->tail > EW_MAX_LINE;
}

/* A place in the first token or gap of [at, end) that must be encoded, or `end`. It reads no
 * further than that token, so the text is searched once. */
static size_t find_trouble(const piece *p, size_t at, size_t end)
{
    if (EW_UNLIKELY(p->context != EW_MIME_CONTEXT_TEXT || could_be_overlong(p, end - at))) {
        for (size_t stop; at < end; at = stop) {
            for (stop = at; stop < end && is_gap(p, stop);)
                stop++;
            stop = stop < end ? token_end(p, stop) : end;
            size_t found = find_unsafe(p, at, stop);
            if (p->context == EW_MIME_CONTEXT_PHRASE)
                found = find_special(p, at, found);
            if (found == stop && could_be_overlong(p, stop - at))
                found = find_overlong(p, at, stop);
            if (found < stop)
                return found;
        }
        return end;
    }
    return find_unsafe(p, at, end);
}

/* The blank before the first token after `at` that can stay plain, or the end. */
static size_t run_end(const piece *p, size_t at)
{
    for (;;) {
        const size_t gap = p->context == EW_MIME_CONTEXT_PHRASE
                               ? ew_find_pair(p->text, p->len, at, EW_SPACE, EW_VISIBLE, 0)
                               : ew_find_pair(p->text, p->len, at, EW_BLANK, EW_VISIBLE, 0);
        if (gap + 1 >= p->forced)
            return p->len;
        at = token_end(p, gap + 1);
        if (find_trouble(p, gap, at) == at)
            return gap;
    }
}

/* Writes `text` as a quoted string, or as the inside of a comment. False, with nothing written, if
 * a quoted string would pass the hard limit on a line. */
static bool put_with_backslashes(const piece *p, ew_str text, size_t tail)
{
    ew_line *const line = &p->writer->line;
    const bool is_comment = p->context == EW_MIME_CONTEXT_COMMENT;
    char stack[SCRATCH];
    ew_buf escaped = EW_BUF_ON(stack);
    ew_put_enclosed(&escaped, text, is_comment ? "()" : "\"\"", false);
    const piece whole = {p->writer, escaped.data, escaped.len, tail, 0, EW_MIME_CONTEXT_TEXT};
    const bool fits = is_comment || !could_be_overlong(&whole, whole.len) ||
                      find_overlong(&whole, 0, whole.len) == whole.len;
    const size_t cut = is_comment; /* the caller adds the parentheses */
    line->out->failed |= escaped.failed;
    if (fits && !escaped.failed)
        ew_line_put(line, escaped.data + cut, escaped.len - 2 * cut, tail);
    ew_buf_free(&escaped);
    return fits;
}

/* Writes [at, end), in which a blank at either end separates it from a word. */
static void put_plain(const piece *p, size_t at, size_t end)
{
    ew_line *const line = &p->writer->line;
    const size_t tail = end == p->len ? p->tail : 0;
    if (is_gap(p, at))
        line->separator = p->text[at++];
    char separator = 0;
    if (is_gap(p, end - 1))
        separator = p->text[--end];
    if (p->context == EW_MIME_CONTEXT_COMMENT)
        put_with_backslashes(p, (ew_str){p->text + at, end - at}, tail);
    else
        ew_line_put(line, p->text + at, end - at, tail);
    line->separator = separator;
}

/* A reader trims the blanks at the ends of a body, so they are encoded, with the token next to
 * them. Only one that stands between a plain token and a kept word is safe. */
void ew_write_piece(ew_writer *writer, ew_str text, size_t tail, bool after_word, bool before_word)
{
    piece *const p = &(piece){writer, text.data, text.len, tail, 0, writer->context};
    const size_t last = gap_start(p, 0, p->len);
    p->forced = p->len - last > before_word ? token_start(p, 0, last) : p->len;
    bool is_forced = is_gap(p, 0) && (!after_word || p->len == 1 || is_gap(p, 1));
    for (size_t at = 0; at < p->len; is_forced = false) {
        const size_t trouble = is_forced ? 0 : find_trouble(p, at, p->forced);
        if (trouble == p->len) {
            put_plain(p, at, p->len);
            return;
        }
        const size_t gap = gap_start(p, at, token_start(p, at, trouble));
        if (gap > at) {
            put_plain(p, at, gap + 1);
            at = gap + 1;
        }
        size_t first = trouble; /* the run takes at least this token */
        while (first < p->len && is_gap(p, first))
            first++;
        const size_t end = run_end(p, first);
        ew_write_words(p->writer, p->text + at, end - at, end == p->len ? p->tail : 0);
        at = end;
    }
}

/* An ASCII phrase that is more than atoms needs only quotes, in which a word is never written. */
static bool put_quoted(const piece *p)
{
    const bool is_atoms =
        find_special(p, 0, p->len) == p->len && !is_gap(p, 0) && !is_gap(p, p->len - 1);
    return !is_atoms && find_unsafe(p, 0, p->len) == p->len &&
           put_with_backslashes(p, (ew_str){p->text, p->len}, p->tail);
}

EW_NOINLINE void ew_write_text_plain(ew_writer *writer, uint32_t flags, const char *text,
                                     size_t len, size_t tail)
{
    const piece p = {writer, text, len, tail, 0, writer->context};
    if (len == 0 || (p.context == EW_MIME_CONTEXT_PHRASE && put_quoted(&p)))
        return;
    if (flags & EW_MIME_KEEP_WORDS)
        ew_write_keeping_words(writer, (ew_str){text, len}, tail);
    else
        ew_write_piece(writer, (ew_str){text, len}, tail, false, false);
}

void ew_write_text(ew_writer *writer, uint32_t flags, const char *text, size_t len, size_t tail)
{
    if (!ew_write_short_text(writer, text, len, tail))
        ew_write_text_plain(writer, flags, text, len, tail);
}
