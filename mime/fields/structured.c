/* Fields that may hold encoded-words only in their comments, or nowhere (RFC 2047 section 5).
 *
 * All of such a body passes as it is, except for the stretches of comment that have something to
 * decode or encode. A stretch ends at any parenthesis, so comments keep their nesting:
 *
 *     <mailto:help@example.org> (Hilfe für (fast) alle)
 *                                [--------]
 */
#include "mime/fields/field.h"
#include "mime/words/decode.h"

static const ew_rule needs_utf8 =
    EW_RULE(EW_ERR_SMTPUTF8, "smtputf8",
            "this field cannot be encoded, so only SMTPUTF8 can carry its text", .joiner = ":");
static const ew_rule too_long = EW_RULE(
    EW_ERR_LIMIT, "line-too-long", "the field cannot be encoded, or folded to the limit of 998");

/* Start with the lexer, and the range that is to be searched. */
typedef struct stretches {
    ew_lexer *lexer;
    size_t at;
    size_t end;
    size_t comment_end; /* of the outermost comment that was last entered */
    bool has_open_angle;
} stretches;

/* True if a quote or a parenthesis in [at, close) is closed only after that. */
static bool has_straddling_mark(ew_lexer *l, size_t at, size_t close)
{
    while (at < close) {
        at = ew_lexer_seek(l, at, close, "(\"");
        if (at < close)
            at = ew_skip_enclosed(l, at);
    }
    return at > close;
}

/* Parentheses in a URL or an id are no comment. A "<" that is never closed is only text. Where a
 * mark straddles the ">", readers disagree on what is a comment from there on, so nothing is. */
static size_t skip_angle(stretches *s, size_t at)
{
    const size_t close = s->has_open_angle ? s->end : ew_lexer_seek(s->lexer, at, s->end, ">");
    s->has_open_angle = close == s->end;
    if (s->has_open_angle)
        return at + 1;
    return has_straddling_mark(s->lexer, at, close) ? s->end : close + 1;
}

/* Moves to just inside the next comment. False if there is none. None counts after a quote that is
 * left open, since a quote that it decodes to would close that one. */
static bool enter_comment(stretches *s)
{
    ew_lexer *const l = s->lexer;
    for (;;) {
        const size_t at = ew_lexer_seek(l, s->at, s->end, "(\"<");
        if (at == s->end || at > l->open_quote)
            return false;
        s->at = l->masked[at] == '<' ? skip_angle(s, at) : ew_skip_enclosed(l, at);
        if (l->masked[at] == '(' && s->at > at + 1) {
            s->comment_end = s->at;
            s->at = at + 1;
            return true;
        }
    }
}

/* The first parenthesis from `at` on that no backslash escapes, in a comment that is closed. */
static size_t find_parenthesis(const ew_lexer *l, size_t at)
{
    at = ew_lexer_seek(l, at, l->end, "()\\");
    while (l->masked[at] == '\\')
        at = ew_lexer_seek(l, at + 2, l->end, "()\\");
    return at;
}

/* Finds the next stretch that is not plain ASCII. */
static bool next_stretch(stretches *s, size_t *start, size_t *end)
{
    const ew_lexer *const l = s->lexer;
    while (s->at < s->comment_end || enter_comment(s)) {
        *start = s->at;
        *end = find_parenthesis(l, s->at);
        s->at = *end + 1;
        if (!ew_is_plain(l, *start, *end))
            return true;
    }
    return false;
}

static void put_stretch_text(ew_lexer *l, size_t start, size_t end, ew_buf *out)
{
    l->call.blamed_for_copy = (ew_span){start, end - start};
    ew_gather_unquoted(l, start, end, out);
    ew_put_gathered(l, out);
}

/* Reading. */

static void put_odd_text(ew_decode_call *call, ew_str text, ew_buf *out)
{
    const ew_str word = ew_find_word(text);
    if (word.len > 0)
        ew_note_defects(call, EW_MIME_DEFECT_MISPLACED_WORD, word.data, word.len);
    ew_decode_raw(call, text.data, text.len, out);
}

/* Most of a header is folded ASCII, which needs no more than this one look. */
void ew_decode_verbatim(ew_decode_call *call, const char *body, size_t len, ew_buf *out)
{
    const ew_str text = {body, len};
    size_t at = 0;
    for (size_t end = 0; at < text.len;) {
        end = ew_find_class_pair(text.data, end, text.len, EW_CHAR_EQUALS, EW_CHAR_QUESTION,
                                 EW_CHAR_UNPRINTABLE);
        const size_t fold = end < text.len ? ew_fold_at(text.data, text.len, end) : 0;
        if (end == text.len || fold) {
            ew_put_str(out, ew_slice(text, at, end));
            at = end + fold;
            end = at;
        } else if (text.data[end] != '\t') {
            put_odd_text(call, ew_slice_from(text, at), out);
            return;
        }
        end++;
    }
}

void ew_show_structured_from(ew_lexer *l, size_t from, ew_buf *out)
{
    EW_SCRATCH(text, char, EW_LEXER_STACK);
    stretches s = {.lexer = l, .at = from, .end = l->end};
    size_t done = from;
    for (size_t start, end; next_stretch(&s, &start, &end); done = end) {
        ew_decode_verbatim(&l->call, l->text + done, start - done, out);
        text.len = 0;
        put_stretch_text(l, start, end, &text);
        ew_put_with_backslashes(out, ew_buf_text(&text), "()", true);
    }
    ew_decode_verbatim(&l->call, l->text + done, l->end - done, out);
    ew_scratch_free(&text, out);
}

void ew_show_structured(ew_lexer *l, ew_buf *out)
{
    ew_show_structured_from(l, ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE), out);
}

/* Writing. */

/* Text that nothing can encode must be ASCII, or UTF-8 with EW_MIME_SMTPUTF8. */
static ew_status check_verbatim(ew_str text, uint32_t flags, ew_error *error)
{
    const ew_status status = ew_check_text(EW_UTF8, 0, &text, NULL, error);
    const size_t high = ew_find_class(text.data, 0, text.len, EW_CHAR_NON_ASCII);
    if (status != EW_OK || high == text.len || flags & EW_MIME_SMTPUTF8)
        return status;
    return ew_fail(error, &needs_utf8, high, ew_utf8_read(text.data + high, text.len - high).len);
}

bool ew_verbatim_is_sendable(ew_str body, uint32_t flags)
{
    return !ew_has_any(body, EW_CHAR_NON_ASCII) || check_verbatim(body, flags, NULL) == EW_OK;
}

/* Folds text, which has no blank at either end, at its blanks. */
static void put_folded(ew_field_writer *w, ew_str text, size_t room_after)
{
    if (ew_can_be_folded(&w->words, text, 0))
        ew_line_put(&w->words.line, text.data, text.len, room_after);
    else
        ew_field_refuse(w, &too_long);
}

void ew_write_verbatim(ew_field_writer *w, ew_str text)
{
    w->status = check_verbatim(text, w->flags, w->error);
    if (w->status == EW_OK)
        put_folded(w, ew_trim(text.data, text.len), 0);
}

/* Appends text, with the domain after each "@" as A-labels if it is not ASCII. */
static void put_with_a_labels(ew_field_writer *w, const ew_lexer *l, size_t at, size_t end,
                              ew_buf *out)
{
    while (at < end && w->status == EW_OK) {
        const size_t start = EW_MIN(ew_lexer_seek(l, at, end, "@") + 1, end);
        ew_put(out, l->text + at, start - at);
        at = ew_skip_dot_atom(l->masked, start, end, EW_CHAR_ATEXT | EW_CHAR_NON_ASCII);
        const ew_str domain = {l->text + start, at - start};
        if (ew_is_ascii(domain))
            ew_put_str(out, domain);
        else
            w->status = ew_put_a_labels(domain, out, w->error);
    }
}

/* Writes [start, end) of the typed text, which has no stretch to encode. */
static void put_between(ew_field_writer *w, const ew_lexer *l, size_t start, size_t end,
                        bool is_path)
{
    ew_str text = {l->text + start, end - start};
    if (is_path) {
        w->scratch.len = 0;
        put_with_a_labels(w, l, start, end, &w->scratch);
        text = ew_buf_text(&w->scratch);
    }
    if (!text.data)
        return;
    if (w->status == EW_OK)
        w->status = check_verbatim(text, w->flags, w->error);
    if (w->status == EW_OK) /* before a stretch, it leaves room for a word */
        put_folded(w, text, end < l->end ? EW_WANTED_LINE / 2 : 0);
    if (w->status == EW_ERR_SMTPUTF8 && w->error && !is_path)
        w->error->offset += start;
    else
        ew_blame(w, (ew_span){start, end - start});
}

/* What touches the end of a stretch stays on its line if it is short. Otherwise a blank parts the
 * two, which means nothing inside a comment, and lets the line fold. */
static void put_stretch(ew_field_writer *w, ew_lexer *l, size_t start, size_t end, ew_buf *text)
{
    enum { SHORT = 16 };
    ew_line *const line = &w->words.line;
    const size_t limit = EW_MIN(end + SHORT + 1, l->end);
    const size_t touching = ew_lexer_seek(l, end, limit, " \t") - end;
    const bool ends_with_gap = touching > SHORT || ew_is_blank((unsigned char)l->text[end - 1]);
    if (ew_is_blank((unsigned char)l->text[start]))
        line->separator = ' ';
    text->len = 0;
    put_stretch_text(l, start, end, text);
    ew_field_put_text(w, EW_MIME_CONTEXT_COMMENT, ew_trim(text->data, text->len),
                      ends_with_gap ? 0 : touching);
    if (ends_with_gap)
        line->separator = ' ';
    ew_blame(w, (ew_span){start, end - start});
}

static void write_from(ew_field_writer *w, ew_lexer *l, size_t done, bool is_path)
{
    EW_SCRATCH(text, char, EW_LEXER_STACK);
    stretches s = {.lexer = l, .at = done, .end = l->end};
    for (size_t start, end; w->status == EW_OK && next_stretch(&s, &start, &end); done = end) {
        put_between(w, l, done, start, is_path);
        if (w->status == EW_OK)
            put_stretch(w, l, start, end, &text);
    }
    if (w->status == EW_OK && ew_lexer_ok(l))
        put_between(w, l, done, l->end, is_path);
    ew_scratch_free(&text, w->words.line.out);
}

void ew_write_structured_from(ew_field_writer *w, ew_lexer *l, size_t start)
{
    write_from(w, l, start, false);
}

void ew_write_structured(ew_field_writer *w, ew_lexer *l)
{
    write_from(w, l, ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE), false);
}

void ew_write_path(ew_field_writer *w, ew_lexer *l)
{
    write_from(w, l, ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE), true);
}
