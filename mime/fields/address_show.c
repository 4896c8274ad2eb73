/* An address list as decoded text that parses to the same mailboxes. A member that has nothing to
 * decode is left as its sender wrote it. */
#include "mime/fields/mailbox.h"
#include "mime/words/decode.h"
#include "mime/words/quote.h"

typedef struct shower {
    ew_lexer *lexer;
    ew_buf *out;
    ew_buf *text; /* one decoded part at a time */
    size_t mark;  /* where the member starts in `out` */
} shower;

/* A name with "=" is quoted too, since it might become part of a word. */
static bool is_atoms(ew_str name)
{
    for (size_t at = 0;; at++) {
        const size_t start = at;
        at = ew_skip(name.data, at, name.len, EW_ATEXT | EW_NON_ASCII);
        if (at == name.len || at == start || name.data[at] != ' ')
            return at > start && at == name.len && !memchr(name.data, '=', name.len);
    }
}

static void begin_part(shower *s)
{
    if (s->out->len > s->mark)
        ew_put_byte(s->out, ' ');
}

/* A name that stands alone is always quoted, or it could be taken for an address. */
static void show_phrase(shower *s, const ew_member *m)
{
    s->text->len = 0;
    ew_put_phrase(s->lexer, m, s->text);
    const ew_str name = {s->text->data, s->text->len};
    if (m->kind != EW_MEMBER_NAME && is_atoms(name))
        ew_put(s->out, name.data, name.len);
    else if (name.len > 0 || m->kind == EW_MEMBER_NAME)
        ew_put_enclosed(s->out, name, "\"\"", true);
}

static void show_comments(shower *s, size_t start, size_t end)
{
    if (ew_seek(s->lexer, start, end, "(") == end)
        return;
    s->text->len = 0;
    ew_put_comments(s->lexer, start, end, s->text);
    if (s->text->len > 0) {
        begin_part(s);
        ew_put_enclosed(s->out, (ew_str){s->text->data, s->text->len}, "()", true);
    }
}

static void show_member(shower *s, const ew_member *m)
{
    ew_lexer *const l = s->lexer;
    s->mark = s->out->len;
    show_phrase(s, m);
    /* After an empty name, a comment would become the name. */
    if (m->kind != EW_MEMBER_NAME || s->text->len > 0)
        show_comments(s, m->start, m->open);
    if (m->open < m->close) {
        begin_part(s);
        ew_put_exactly(l, m->open, m->close, s->out);
    }
    if (ew_skip_cfws(l, m->close, m->end) < m->end)
        ew_put_exactly(l, m->close, m->end, s->out);
    else
        show_comments(s, m->close, m->end);
}

/* An address is shown as it was written, and is read only for the sake of its defects. */
static void check_address(shower *s, const ew_member *m)
{
    s->text->len = 0;
    if (m->kind != EW_MEMBER_BLANK && m->kind != EW_MEMBER_GROUP)
        ew_put_address(s->lexer, m, s->text);
}

void ew_show_addresses(ew_lexer *l, ew_buf *out)
{
    char stack[EW_LEXER_STACK];
    ew_buf text = EW_BUF_ON(stack);
    shower s = {l, out, &text, 0};
    size_t done = ew_skip(l->shape, 0, l->end, EW_WHITE);
    bool is_open = false; /* a quote written from here on could close the sender's */
    ew_members members = {.lexer = l};
    for (ew_member m; ew_next_member(&members, &m);) {
        is_open |= (m.defects & EW_MIME_DEFECT_UNCLOSED) != 0;
        check_address(&s, &m);
        if (is_open || ew_is_plain(l, m.start, m.end))
            continue;
        ew_decode_raw(&l->reading, l->text + done, m.start - done, out);
        show_member(&s, &m);
        done = m.end;
    }
    ew_decode_raw(&l->reading, l->text + done, l->end - done, out);
    out->failed |= text.failed;
    ew_buf_free(&text);
}
