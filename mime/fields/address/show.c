/* An address list as decoded text that parses to the same mailboxes. A member that has nothing to
 * decode is left as its sender wrote it. */
#include "mime/fields/address/address.h"
#include "mime/fields/field.h"
#include "mime/words/decode.h"

typedef struct list_printer {
    ew_lexer *lexer;
    ew_buf *out;
    ew_buf *text; /* one decoded part at a time */
    size_t mark;  /* where the member starts in `out` */
} list_printer;

/* A name with "=" is quoted too, since it might become part of a word. */
static bool is_atoms(ew_str name)
{
    for (size_t at = 0;; at++) {
        const size_t start = at;
        at = ew_skip_class(name.data, at, name.len, EW_CHAR_ATEXT | EW_CHAR_NON_ASCII);
        if (at == name.len || at == start || name.data[at] != ' ')
            return at > start && at == name.len && !memchr(name.data, '=', name.len);
    }
}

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
    if (m->kind != EW_MEMBER_NAME && is_atoms(name))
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

/* An address is shown as it was written, and is read only for the sake of its defects. */
static void check_address(list_printer *s, const ew_member *m)
{
    s->text->len = 0;
    if (m->kind != EW_MEMBER_BLANK && m->kind != EW_MEMBER_GROUP)
        ew_put_address(s->lexer, m, s->text);
}

void ew_show_addresses(ew_lexer *l, ew_buf *out)
{
    EW_SCRATCH(text, char, EW_LEXER_STACK);
    list_printer s = {l, out, &text, 0};
    size_t done = ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE);
    bool is_open = false; /* a quote written from here on could close the sender's */
    ew_members members = {.lexer = l};
    for (ew_member m; ew_next_member(&members, &m);) {
        is_open |= (m.defects & EW_MIME_DEFECT_UNCLOSED) != 0;
        check_address(&s, &m);
        if (is_open || ew_is_plain(l, m.start, m.end))
            continue;
        ew_decode_raw(&l->call, l->text + done, m.start - done, out);
        show_member(&s, &m);
        done = m.end;
    }
    ew_decode_raw(&l->call, l->text + done, l->end - done, out);
    ew_scratch_free(&text, out);
}
