/* Copying a selector with cuts and insertions, so that no two tokens run together at a joint. */
#include "selector/edit/edit.h"

#include "selector/parse/parser.h"
#include "selector/write/write.h"

const ew_rule ew_rule_result_too_long =
    EW_RULE(EW_ERR_LIMIT, "result-too-long", "the result would be over the limit of 16 MiB");

/* How a piece ends, as far as that can change the token after it. */
enum {
    IN_NAME = 1,       /* more of a name would join it */
    IN_HEX_ESCAPE = 2, /* it would swallow a white space */
    IN_DASHES = 4      /* ">" might make them "-->" */
};

static bool is_escaped(ew_str text, size_t at)
{
    return ew_ends_in_backslash(ew_slice(text, 0, at));
}

/* True if the digits of a hex escape run up to `end`. */
static bool has_hex_escape_before(ew_str text, size_t end)
{
    size_t at = end;
    while (at > 0 && end - at < EW_MAX_HEX_DIGITS && ew_hex_value(ew_peek(text, at - 1)) >= 0)
        at--;
    return at < end && is_escaped(text, at);
}

static unsigned tail_of(ew_str piece)
{
    const size_t at = piece.len - 1;
    const unsigned last = ew_peek(piece, at);
    const unsigned before = at > 0 ? ew_peek(piece, at - 1) : EW_END_OF_TEXT;
    if (has_hex_escape_before(piece, last == '\r' ? at : piece.len)) /* LF would make it CRLF */
        return IN_NAME | IN_HEX_ESCAPE;
    const size_t space = before == '\r' && last == '\n' ? at - 1 : at;
    if (ew_is_space(last) && has_hex_escape_before(piece, space))
        return IN_NAME;
    if (last == '-' && before == '-')
        return IN_NAME | IN_DASHES;
    const bool is_in_name = ew_is_plain_name_byte(last) || last == '\0' ||
                            (!ew_is_newline(last) && is_escaped(piece, at));
    return is_in_name ? IN_NAME : 0;
}

/* What must stand between the last piece and one that starts with `first`. */
static const char *joint(const ew_splicer *s, unsigned first)
{
    if (ew_is_space(first))
        return s->tail & IN_HEX_ESCAPE ? " " : NULL;
    if (first == '>')
        return s->tail & IN_DASHES ? " " : NULL;
    if (!(ew_is_plain_name_byte(first) || first == '\0' || first == '\\'))
        return NULL;
    return "/**/";
}

static void emit(ew_splicer *s, const char *bytes, size_t len)
{
    s->len += len;
    if (s->out)
        ew_put(s->out, bytes, len);
}

void ew_splice_put(ew_splicer *s, ew_str piece)
{
    if (piece.len == 0 || s->len > EW_SELECTOR_MAX_LEN)
        return;
    const char *const between = s->tail ? joint(s, ew_peek(piece, 0)) : NULL;
    if (between)
        emit(s, between, strlen(between));
    emit(s, piece.data, piece.len);
    s->tail = tail_of(piece);
}

void ew_splice_put_scratch(ew_splicer *s)
{
    ew_splice_put(s, ew_buf_text(&s->scratch));
    s->scratch.len = 0;
}

EW_NOINLINE static void put_safely(ew_splicer *s, ew_str piece)
{
    s->safe.len = 0;
    ew_put_verbatim(&s->safe, piece);
    ew_splice_put(s, ew_buf_text(&s->safe));
}

void ew_splice_cut(ew_splicer *s, size_t start, size_t end)
{
    if (start > s->at) {
        const ew_str piece = ew_slice(s->source->text, s->at, start);
        if (s->copying == EW_COPY_EXACTLY || ew_is_harmless(piece))
            ew_splice_put(s, piece);
        else
            put_safely(s, piece);
    }
    if (end > s->at)
        s->at = end;
}

void ew_splice_drop(ew_splicer *s, const ew_node *before, const ew_node *item, const ew_node *after)
{
    ew_splice_cut(s, before ? before->end : item->start,
                  !before && after ? after->start : item->end);
}

/* Parses the closed form of `open`. */
static ew_status parse_with_closers(const ew_selector *open, ew_selector **out)
{
    const ew_selector_options options = ew_options_of(open);
    ew_buf text = {0};
    ew_put_str(&text, open->text);
    ew_put_closers(&text, open->text);
    *out = NULL;
    const ew_status status =
        text.failed ? EW_ERR_NO_MEMORY : ew_parse_piece(ew_buf_text(&text), &options, out, NULL);
    ew_buf_free(&text);
    return status;
}

ew_status ew_parse_closed(ew_str text, const ew_selector *like, ew_selector **out)
{
    ew_selector_options options = ew_options_of(like);
    options.flags |= EW_SELECTOR_NESTED;
    ew_status status = ew_parse_piece(text, &options, out, NULL);
    if (status == EW_OK && (*out)->defects & EW_SELECTOR_DEFECT_UNCLOSED) {
        ew_selector *const open = *out;
        status = parse_with_closers(open, out);
        ew_selector_free(open);
    }
    return status;
}

static ew_status run_pass(const ew_selector *source, const ew_rewrite *rewrite, ew_buf *out)
{
    char scratch[256];
    ew_splicer s = {
        .source = source, .copying = rewrite->copying, .out = out, .scratch = EW_BUF_ON(scratch)};
    rewrite->splice(&s, rewrite->job);
    ew_splice_keep(&s, source->text.len);
    const bool failed = s.scratch.failed || s.safe.failed || (out && out->failed);
    ew_scratch_release(&s.scratch);
    ew_scratch_release(&s.safe);
    if (failed)
        return EW_ERR_NO_MEMORY;
    return s.len > EW_SELECTOR_MAX_LEN ? EW_ERR_LIMIT : EW_OK;
}

ew_status ew_check_depth(ew_str result, ew_error *error)
{
    ew_blocks blocks = {0};
    for (size_t at = 0; at < result.len;) {
        const ew_css_token token = ew_token_at(result, at);
        if (!ew_track_blocks(&blocks, result, &token))
            return ew_fail(error, &ew_rule_selector_too_deep, 0, 0);
        at = ew_token_end(&token);
    }
    return EW_OK;
}

ew_status ew_run_rewrite(const ew_selector *source, const ew_rewrite *rewrite, ew_buf *out,
                         ew_error *error)
{
    enum { MOST_PER_BYTE = 16 }; /* an escape, and the joints around a piece */
    const size_t mark = out->len;
    ew_selector *closed = NULL;
    ew_status status =
        source->defects & EW_SELECTOR_DEFECT_UNCLOSED ? parse_with_closers(source, &closed) : EW_OK;
    const ew_selector *const whole = closed ? closed : source;
    if (status == EW_OK &&
        whole->text.len * (rewrite->growth + MOST_PER_BYTE) > EW_SELECTOR_MAX_LEN)
        status = run_pass(whole, rewrite, NULL);
    if (status == EW_OK)
        status = run_pass(whole, rewrite, out);
    ew_selector_free(closed);
    if (status != EW_OK)
        return ew_fail(
            error, status == EW_ERR_LIMIT ? &ew_rule_result_too_long : &ew_rule_no_memory, 0, 0);
    if (source->depth + rewrite->added_depth > EW_SELECTOR_MAX_DEPTH)
        return ew_check_depth(ew_slice_from(ew_buf_text(out), mark), error);
    return EW_OK;
}
