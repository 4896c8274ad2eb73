/* Reading a body in quoted-printable (RFC 2045 section 6.7).
 *
 * The text is read as tokens. Whether blanks count is known only where they end, and a run of them
 * can be longer than any chunk, so a token that a chunk cuts short is held in a compact form.
 */
#include "mime/transfer/kernels.h"
#include "mime/transfer/reader.h"

#include <encword/mime/defects.h>

static const ew_rule stray_equals =
    EW_RULE(EW_ERR_DEFECT, "stray-equals", "neither two hex digits nor a line end follow",
            .defect = EW_MIME_DEFECT_ESCAPE);
static const ew_rule lower_case =
    EW_RULE(EW_ERR_DEFECT, "lower-case-escape", "lower-case hex digits in the escape",
            .defect = EW_MIME_DEFECT_ESCAPE);

enum { ESCAPE_LEN = 3, KERNEL_SLACK = 32 };

typedef enum token_kind {
    TEXT,
    ESCAPE,
    SOFT_BREAK, /* "=", any blanks, and the line end */
    PADDING,    /* the blanks before a line end, which rule 3 deletes */
    UNDECIDED   /* the rest of a chunk that is not the last */
} token_kind;

typedef struct token {
    token_kind kind;
    size_t len;
} token;

static size_t skip_blanks(ew_str text, size_t at)
{
    while (ew_is_blank(ew_peek(text, at)))
        at++;
    return at;
}

/* The token at the start of a text that is not empty. The end of the body also ends a line, since
 * the line end before a boundary belongs to the boundary. */
EW_INLINE token first_token(ew_str text, bool is_last)
{
    const bool is_equals = text.data[0] == '=';
    if (is_equals && ew_hex_pair(text.data + 1, text.len - 1) >= 0)
        return (token){ESCAPE, ESCAPE_LEN};
    const size_t end = skip_blanks(text, is_equals ? 1 : 0);
    if (end == 0)
        return (token){TEXT, 1};

    const bool is_half_escape = is_equals && text.len == 2 && ew_hex_value(ew_peek(text, 1)) >= 0;
    if (!is_last && (is_half_escape || ew_skip_byte(text, end, '\r') == text.len))
        return (token){UNDECIDED, text.len};
    const size_t line_end = ew_transfer_line_end(text, end);
    if (line_end == 0 && end < text.len)
        return (token){TEXT, end};
    return is_equals ? (token){SOFT_BREAK, end + line_end} : (token){PADDING, end};
}

/* Notes what is wrong with the token at the start of `text`, if anything. */
EW_INLINE void check_token(ew_transfer_reader *reader, token_kind kind, const char *text,
                           size_t offset)
{
    if (kind == TEXT && text[0] == '=')
        ew_transfer_note(reader, &stray_equals, offset, 1);
    else if (kind == ESCAPE && (text[1] >= 'a' || text[2] >= 'a'))
        ew_transfer_note(reader, &lower_case, offset, ESCAPE_LEN);
}

/* Adds to what is held. */
static void hold(ew_qp_reader *qp, ew_str text)
{
    for (size_t at = 0; at < text.len; at++) {
        const char c = text.data[at];
        const unsigned char last = qp->held_len > 0 ? (unsigned char)qp->held[qp->held_len - 1] : 0;
        if (!ew_is_blank(last) || !ew_is_blank((unsigned char)c))
            qp->held[qp->held_len++] = c;
        else if (c == (char)last && qp->mixed_blanks.len == 0)
            qp->repeats++;
        else
            ew_put_byte(&qp->mixed_blanks, c);
    }
}

/* Appends what is held as it was written. */
static void put_held(const ew_qp_reader *qp, ew_buf *out)
{
    for (size_t i = 0; i < qp->held_len; i++) {
        ew_put_byte(out, qp->held[i]);
        char *const room =
            ew_is_blank((unsigned char)qp->held[i]) ? ew_room(out, qp->repeats) : NULL;
        if (room) {
            memset(room, qp->held[i], qp->repeats);
            out->len += qp->repeats;
            ew_put_str(out, ew_buf_text(&qp->mixed_blanks));
        }
    }
}

/* Goes on with the token that is held, and returns how much of the chunk that takes. */
static size_t resume(ew_transfer_reader *reader, ew_str chunk, bool is_last, ew_buf *out)
{
    ew_qp_reader *const qp = &reader->qp;
    const char last = qp->held[qp->held_len - 1];
    const size_t blanks =
        last == '=' || ew_is_blank((unsigned char)last) ? skip_blanks(chunk, 0) : 0;
    hold(qp, ew_slice(chunk, 0, blanks));

    /* Two more bytes decide any token. */
    const ew_str next = ew_slice(chunk, blanks, EW_MIN(blanks + 2, chunk.len));
    char joint[sizeof qp->held + 2];
    memcpy(joint, qp->held, sizeof qp->held);
    memcpy(joint + qp->held_len, next.data, next.len);
    const token found = first_token((ew_str){joint, qp->held_len + next.len}, is_last);
    check_token(reader, found.kind, joint, qp->offset);
    switch (found.kind) {
    case UNDECIDED: hold(qp, next); return chunk.len;
    case TEXT: put_held(qp, out); break;
    case ESCAPE: ew_put_byte(out, (char)ew_hex_pair(joint + 1, 2)); break;
    case PADDING: ew_put(out, joint + found.len, qp->held_len - found.len); break; /* a held CR */
    case SOFT_BREAK: break;
    }
    const size_t taken = blanks + EW_MAX(found.len, (size_t)qp->held_len) - qp->held_len;
    qp->held_len = 0;
    qp->repeats = 0;
    qp->mixed_blanks.len = 0;
    return taken;
}

/* Reads the chunk from `at` on, and returns the end of the output. */
static char *read_tokens(ew_transfer_reader *reader, ew_str chunk, size_t at, bool is_last,
                         char *to)
{
    ew_qp_reader *const qp = &reader->qp;
    while (at < chunk.len) {
        if (chunk.len - at > EW_LONG_TEXT / 2 + 2)
            at += EW_RUN_KERNEL(ew_qp_read_lines, ew_slice_from(chunk, at), &to);
        if (at == chunk.len)
            break;
        const ew_str rest = ew_slice_from(chunk, at);
        const token found = first_token(rest, is_last);
        check_token(reader, found.kind, rest.data, qp->chunk_offset + at);
        if (found.kind == ESCAPE) {
            *to++ = (char)ew_hex_pair(rest.data + 1, 2);
        } else if (found.kind == TEXT) {
            for (size_t i = 0; i < found.len; i++)
                *to++ = rest.data[i];
        } else if (found.kind == UNDECIDED) {
            qp->offset = qp->chunk_offset + at;
            hold(qp, rest);
        }
        at += found.len;
    }
    return to;
}

void ew_qp_read_chunk(ew_transfer_reader *reader, ew_str chunk, bool is_last, ew_buf *out)
{
    ew_qp_reader *const qp = &reader->qp;
    const size_t at = qp->held_len > 0 ? resume(reader, chunk, is_last, out) : 0;
    char *const room = ew_room(out, chunk.len - at + KERNEL_SLACK);
    if (room)
        ew_commit(out, read_tokens(reader, chunk, at, is_last, room));
    qp->chunk_offset += chunk.len;
    out->failed |= qp->mixed_blanks.failed;
}
