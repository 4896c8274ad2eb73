/* Divides text into plain stretches and runs that must be encoded (RFC 2047 section 5).
 *
 * A gap is one or more blanks, and a token is what lies between two gaps. A token is encoded whole
 * or not at all, and a run is as many tokens in a row as need it, with the gaps between them:
 *
 *     Re: Grüße aus München und Köln 東京
 *         [---]     [-----]     [-------]     three runs
 *
 * One blank stays plain on each side of a run. Any others go inside it, because readers drop the
 * blanks between two encoded-words.
 */
#include "mime/words/fast/encode.h"

/* The text to divide: all of a body, or what lies between encoded-words that are being kept. */
typedef struct passage {
    ew_word_writer *writer;
    const char *text;
    size_t len;
    size_t room_after;
    size_t must_encode_from; /* tokens from here on are encoded, to keep the blanks after them */
    ew_mime_context context;
} passage;

/* A reader takes any white space between the words of a phrase for one space. */
static bool is_gap(const passage *p, size_t at)
{
    return p->text[at] == ' ' || (p->text[at] == '\t' && p->context != EW_MIME_CONTEXT_PHRASE);
}

/* The edges of the gap or the token at `at`, which are sought no further than `least` or `most`. */
static size_t gap_start(const passage *p, size_t least, size_t at)
{
    while (at > least && is_gap(p, at - 1))
        at--;
    return at;
}

static size_t gap_end(const passage *p, size_t at, size_t most)
{
    while (at < most && is_gap(p, at))
        at++;
    return at;
}

static size_t token_start(const passage *p, size_t least, size_t at)
{
    while (at > least && !is_gap(p, at - 1))
        at--;
    return at;
}

static size_t token_end(const passage *p, size_t at)
{
    return p->context == EW_MIME_CONTEXT_PHRASE ? ew_find_class(p->text, at, p->len, EW_CHAR_SPACE)
                                                : ew_find_class(p->text, at, p->len, EW_CHAR_BLANK);
}

/* The columns that must stay free after the text up to `end`. */
static size_t room_needed(const passage *p, size_t end)
{
    return end == p->len ? p->room_after : 0;
}

/* RFC 5322 section 3.2.3: the first byte up to `end` that a phrase cannot hold outside quotes. */
static size_t find_special(const passage *p, size_t at, size_t end)
{
    for (const size_t start = at; at < end; at++)
        if (ew_char_is(p->text[at], EW_CHAR_SPECIAL | EW_CHAR_TAB) ||
            (at > start && p->text[at] == ' ' && p->text[at - 1] == ' '))
            break;
    return at;
}

/* The first token in [at, end) that would pass the hard limit on a line with the gap before it. */
static size_t find_overlong(const passage *p, size_t at, size_t end)
{
    const ew_line *const line = &p->writer->line;
    size_t used = 0;
    if (at == 0) /* without a blank to fold at, the first token stays on the current line */
        used = line->separator ? 1 : line->column;
    for (; at < end; used = 0) {
        const size_t start = gap_end(p, at, end);
        const size_t stop = token_end(p, start);
        used += stop - at + room_needed(p, stop);
        for (size_t i = start; p->context == EW_MIME_CONTEXT_COMMENT && i < stop; i++)
            if (ew_needs_backslash(p->text[i], '(', ')'))
                used++;
        if (used > EW_MAX_LINE)
            return start;
        at = stop;
    }
    return end;
}

/* The first byte in [at, end) that is not ASCII, or that a reader could take for a word's start. */
static size_t find_unsafe(const passage *p, size_t at, size_t end)
{
    return ew_find_class_pair(p->text, at, end, EW_CHAR_EQUALS, EW_CHAR_QUESTION,
                              EW_CHAR_NON_ASCII);
}

/* False if `len` bytes keep to the hard limit even with a backslash before each. */
static bool may_pass_line_limit(const passage *p, size_t len)
{
    return 2 * len + ew_line_used(&p->writer->line) + p->room_after > EW_MAX_LINE;
}

bool ew_can_be_folded(ew_word_writer *writer, ew_str text, size_t room_after)
{
    const passage p = {writer, text.data, text.len, room_after, 0, EW_MIME_CONTEXT_TEXT};
    return !may_pass_line_limit(&p, p.len) || find_overlong(&p, 0, p.len) == p.len;
}

/* A place in the first token or gap of [at, end) that must be encoded, or `end`. It reads no
 * further than that token, so the text is searched once. */
static size_t find_need_to_encode(const passage *p, size_t at, size_t end)
{
    if (EW_LIKELY(p->context == EW_MIME_CONTEXT_TEXT && !may_pass_line_limit(p, end - at)))
        return find_unsafe(p, at, end);
    for (size_t stop; at < end; at = stop) {
        stop = gap_end(p, at, end);
        if (stop < end)
            stop = token_end(p, stop);
        size_t found = find_unsafe(p, at, stop);
        if (p->context == EW_MIME_CONTEXT_PHRASE)
            found = find_special(p, at, found);
        if (found == stop && may_pass_line_limit(p, stop - at))
            found = find_overlong(p, at, stop);
        if (found < stop)
            return found;
    }
    return end;
}

/* The blank before the first token after `at` that can stay plain, or the end. */
static size_t run_end(const passage *p, size_t at)
{
    for (;;) {
        const size_t gap =
            p->context == EW_MIME_CONTEXT_PHRASE
                ? ew_find_class_pair(p->text, at, p->len, EW_CHAR_SPACE, EW_CHAR_VISIBLE, 0)
                : ew_find_class_pair(p->text, at, p->len, EW_CHAR_BLANK, EW_CHAR_VISIBLE, 0);
        if (gap + 1 >= p->must_encode_from)
            return p->len;
        at = token_end(p, gap + 1);
        if (find_need_to_encode(p, gap, at) == at)
            return gap;
    }
}

/* Writes `text` as a quoted string, or as the inside of a comment. False, with nothing written, if
 * a quoted string would pass the hard limit on a line. */
static bool put_escaped(const passage *p, ew_str text, size_t room_after)
{
    ew_line *const line = &p->writer->line;
    const bool is_comment = p->context == EW_MIME_CONTEXT_COMMENT;
    EW_SCRATCH(escaped, char, 2 * 1024 + 2); /* 1 KiB with a backslash for each byte, and marks */
    if (is_comment)                          /* the caller adds the parentheses */
        ew_put_with_backslashes(&escaped, text, "()", false);
    else
        ew_put_enclosed(&escaped, text, "\"\"", false);
    const bool fits = is_comment || ew_can_be_folded(p->writer, ew_buf_text(&escaped), room_after);
    if (fits && !escaped.failed)
        ew_line_put(line, escaped.data, escaped.len, room_after);
    ew_scratch_free(&escaped, line->out);
    return fits;
}

/* Writes [at, end), in which a blank at either end separates it from a word. */
static void put_plain(const passage *p, size_t at, size_t end)
{
    ew_line *const line = &p->writer->line;
    const size_t room_after = room_needed(p, end);
    if (is_gap(p, at))
        line->separator = p->text[at++];
    char separator = 0;
    if (is_gap(p, end - 1))
        separator = p->text[--end];
    if (p->context == EW_MIME_CONTEXT_COMMENT)
        put_escaped(p, (ew_str){p->text + at, end - at}, room_after);
    else
        ew_line_put(line, p->text + at, end - at, room_after);
    line->separator = separator;
}

void ew_write_passage(ew_word_writer *writer, ew_str text, size_t room_after, bool after_word,
                      bool before_word)
{
    passage *const p =
        &(passage){writer, text.data, text.len, room_after, text.len, writer->context};
    /* A reader trims the blanks at the ends of a body, so they are encoded, with the token next to
     * them. Beside a kept word, a token can stay plain only if exactly one blank parts the two. */
    const size_t last_gap = gap_start(p, 0, p->len);
    if (p->len - last_gap != (before_word ? 1U : 0U))
        p->must_encode_from = token_start(p, 0, last_gap);
    const size_t first_token = gap_end(p, 0, p->len);
    bool starts_with_run = first_token != (after_word ? 1U : 0U) || first_token == p->len;

    for (size_t at = 0; at < p->len; starts_with_run = false) {
        const size_t needs_encoding =
            starts_with_run ? 0 : find_need_to_encode(p, at, p->must_encode_from);
        if (needs_encoding == p->len) {
            put_plain(p, at, p->len);
            return;
        }
        const size_t gap = gap_start(p, at, token_start(p, at, needs_encoding));
        if (gap > at) {
            put_plain(p, at, gap + 1);
            at = gap + 1;
        }
        const size_t end = run_end(p, gap_end(p, needs_encoding, p->len));
        ew_write_words(writer, p->text + at, end - at, room_needed(p, end));
        at = end;
    }
}

/* An ASCII phrase that is more than atoms needs only quotes, in which a word is never written. */
static bool put_quoted(const passage *p)
{
    const bool is_atoms =
        find_special(p, 0, p->len) == p->len && !is_gap(p, 0) && !is_gap(p, p->len - 1);
    return !is_atoms && find_unsafe(p, 0, p->len) == p->len &&
           put_escaped(p, (ew_str){p->text, p->len}, p->room_after);
}

EW_NOINLINE void ew_write_text_plain(ew_word_writer *writer, uint32_t flags, const char *text,
                                     size_t len, size_t room_after)
{
    const passage p = {writer, text, len, room_after, 0, writer->context};
    if (len == 0 || (p.context == EW_MIME_CONTEXT_PHRASE && put_quoted(&p)))
        return;
    if (flags & EW_MIME_KEEP_WORDS)
        ew_write_keeping_words(writer, (ew_str){text, len}, room_after);
    else
        ew_write_passage(writer, (ew_str){text, len}, room_after, false, false);
}

void ew_write_text(ew_word_writer *writer, uint32_t flags, const char *text, size_t len,
                   size_t room_after)
{
    if (!ew_write_text_fast(writer, text, len, room_after))
        ew_write_text_plain(writer, flags, text, len, room_after);
}
