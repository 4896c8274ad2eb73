/* An address list as decoded text that parses to the same mailboxes. A member that has nothing to
 * decode is left as its sender wrote it. */
#include "mime/fields/address/address.h"
#include "mime/fields/field.h"
#include "mime/words/decode.h"

typedef struct list_printer {
    ew_lexer *lexer;
    ew_buf *out;
    ew_buf *text;     /* one decoded part at a time */
    size_t mark;      /* where the member starts in `out` */
    bool has_at_sign; /* in a decoded part of the member */
} list_printer;

static void begin_part(list_printer *s)
{
    if (s->out->len > s->mark)
        ew_put_byte(s->out, ' ');
}

/* A name that stands alone is always quoted, or it could be taken for an address. */
static void show_phrase(list_printer *s, const ew_member *m)
{
    s->text->len = 0;
    ew_put_phrase(s->lexer, m->start, m->open, s->text);
    const ew_str name = ew_buf_text(s->text);
    s->has_at_sign = memchr(name.data, '@', name.len);
    if (m->kind != EW_MEMBER_NAME && ew_is_atoms(name))
        ew_put_str(s->out, name);
    else if (name.len > 0 || m->kind == EW_MEMBER_NAME)
        ew_put_enclosed(s->out, name, "\"\"", true);
}

static void show_comments(list_printer *s, size_t start, size_t end)
{
    if (ew_lexer_seek(s->lexer, start, end, "(") == end)
        return;
    s->text->len = 0;
    ew_put_comments(s->lexer, start, end, s->text);
    if (s->text->len > 0) {
        s->has_at_sign = s->has_at_sign || memchr(s->text->data, '@', s->text->len);
        begin_part(s);
        ew_put_enclosed(s->out, ew_buf_text(s->text), "()", true);
    }
}

static void show_member(list_printer *s, const ew_member *m)
{
    ew_lexer *const l = s->lexer;
    s->mark = s->out->len;
    show_phrase(s, m);
    /* After an empty name, a comment would become the name. */
    if (m->kind != EW_MEMBER_NAME || s->text->len > 0)
        show_comments(s, m->start, m->open);
    if (m->open < m->close) {
        begin_part(s);
        ew_put_address_text(l, m->open, m->close, s->out);
    }
    if (ew_skip_cfws(l, m->close, m->end) < m->end)
        ew_put_address_text(l, m->close, m->end, s->out);
    else
        show_comments(s, m->close, m->end);
}

/* True if there is an "@" in the member's name or comments, as they were written. */
static bool has_raw_at_sign(const ew_lexer *l, const ew_member *m)
{
    return ew_lexer_seek(l, m->start, m->open, "@") < m->open ||
           ew_lexer_seek(l, m->close, m->end, "@") < m->end;
}

/* An address is shown as it was written, and is read only for the sake of its defects. With
 * `checks_name` so is the name, which may hold an address, or be shown undecoded. */
static void check_member(list_printer *s, const ew_member *m, bool checks_name)
{
    s->text->len = 0;
    if (m->kind == EW_MEMBER_BLANK)
        return;
    if (m->kind == EW_MEMBER_GROUP) {
        if (checks_name)
            ew_put_phrase(s->lexer, m->start, m->open, s->text);
    } else if (checks_name) {
        ew_mailbox mailbox;
        ew_read_mailbox(s->lexer, m, &mailbox, s->text);
    } else {
        ew_put_address(s->lexer, m, s->text);
    }
}

void ew_show_addresses(ew_lexer *l, ew_buf *out)
{
    EW_SCRATCH(text, char, EW_LEXER_STACK);
    list_printer s = {l, out, &text, 0, false};
    size_t done = ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE);
    bool is_open = false; /* a quote written from here on could close the sender's */
    ew_members members = {.lexer = l};
    for (ew_member m; ew_next_member(&members, &m);) {
        is_open |= (m.defects & EW_MIME_DEFECT_UNCLOSED) != 0;
        if (is_open || ew_is_plain(l, m.start, m.end)) {
            check_member(&s, &m, is_open || has_raw_at_sign(l, &m));
            continue;
        }
        ew_decode_raw(&l->call, l->text + done, m.start - done, out);
        show_member(&s, &m);
        check_member(&s, &m, s.has_at_sign);
        done = m.end;
    }
    ew_decode_raw(&l->call, l->text + done, l->end - done, out);
    ew_scratch_free(&text, out);
}
