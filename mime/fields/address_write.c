/* Writing an address list, from mailboxes or from what a person typed. */
#include "core/utf8.h"
#include "mime/fields/mailbox.h"
#include "mime/fields/writing.h"
#include "mime/scan.h"

#include <encword/idna.h>

enum { DEFAULT_COLUMN = sizeof "Reply-To: " - 1, TAIL = sizeof ";," - 1 };

static const ew_rule bad_address = {EW_ERR_SYNTAX, "bad-address", "malformed address"};
static const ew_rule no_domain = {EW_ERR_SYNTAX, "no-domain", "the address has no domain"};
static const ew_rule no_group = {EW_ERR_SYNTAX, "no-group-name", "a group has no name"};
static const ew_rule too_long = {EW_ERR_LIMIT, "address-too-long",
                                 "the address is over the limit of 990 bytes"};
static const ew_rule needs_utf8 = {EW_ERR_SMTPUTF8, "smtputf8",
                                   "only SMTPUTF8 can carry the non-ASCII local part of"};

typedef struct list_writer {
    ew_writing writing;
    bool owes_comma;
} list_writer;

/* The end of the quoted string that starts the text, or 0. */
static size_t quoted_end(ew_str text)
{
    for (size_t at = 1; at < text.len; at += text.data[at] == '\\' ? 2 : 1)
        if (text.data[at] == '"')
            return at + 1;
    return 0;
}

/* Returns the length of the local part, which an "@" and more follow; or fails the call. */
static size_t accept_local_part(ew_writing *w, ew_str address)
{
    const bool is_quoted = address.len > 0 && address.data[0] == '"';
    const size_t len =
        is_quoted ? quoted_end(address)
                  : ew_skip_dot_atom(address.data, 0, address.len, EW_ATEXT | EW_NON_ASCII);
    if (len == address.len || (address.data[len] == '@' && len + 1 == address.len)) {
        ew_refuse(w, &no_domain);
    } else if (len == 0 || address.data[len] != '@') {
        ew_refuse(w, &bad_address);
    } else if (ew_find(address.data, len, 0, EW_UNPRINTABLE) < len) {
        ew_str local = {address.data, len};
        w->status = ew_check_text(EW_UTF8, 0, &local, NULL, w->error);
        if (w->status == EW_OK && !(w->flags & EW_MIME_SMTPUTF8) &&
            ew_find(address.data, len, 0, EW_HIGH) < len)
            ew_refuse(w, &needs_utf8);
    }
    return len;
}

/* An ASCII domain is checked, but keeps its letter case. Mapping can yield punctuation, such as a
 * comma from U+FF0C, so it is the result that must be a dot-atom. */
static void put_domain(ew_writing *w, ew_str domain, ew_buf *out)
{
    const size_t unprintable = ew_find(domain.data, domain.len, 0, EW_UNPRINTABLE);
    if (unprintable == domain.len && ew_skip_literal(domain.data, 0, domain.len) == domain.len) {
        ew_put(out, domain.data, domain.len);
        return;
    }
    const size_t mark = out->len;
    w->status = ew_idna_to_ascii(domain.data, domain.len, NULL, out, w->error);
    if (w->status != EW_OK)
        return;
    if (ew_skip_dot_atom(out->data, mark, out->len, EW_ATEXT) < out->len)
        ew_refuse(w, &bad_address);
    else if (unprintable == domain.len)
        memcpy(out->data + mark, domain.data, domain.len);
}

/* Appends the address in angle brackets, as it is sent. */
static void put_address(ew_writing *w, ew_str address, ew_buf *out)
{
    const size_t local = accept_local_part(w, address) + 1;
    if (w->status != EW_OK)
        return;
    ew_put_byte(out, '<');
    ew_put(out, address.data, local);
    if (!out->failed)
        put_domain(w, (ew_str){address.data + local, address.len - local}, out);
    ew_put_byte(out, '>');
    if (w->status == EW_OK && out->len > EW_MIME_MAX_ADDRESS + 2)
        ew_refuse(w, &too_long);
}

/* Starts a mailbox or group on a new line, unless it is sure to fit on this one. */
static void begin_member(list_writer *list, ew_str name, size_t rest)
{
    ew_line *const line = &list->writing.writer.line;
    if (list->owes_comma)
        ew_put_mark(line, ',');
    if (!line->separator)
        return;
    const bool has_words = ew_find(name.data, name.len, 0, EW_HIGH | EW_EQUALS) < name.len;
    ew_make_room(line, has_words ? EW_WANTED_LINE : name.len + (name.len > 0 ? 3 : 0) + rest);
}

static void put_text(ew_writing *w, ew_mime_context context, ew_str text, size_t tail)
{
    w->writer.context = context;
    if (ew_accept_text(w, &text))
        ew_write_text(&w->writer, w->flags, text.data, text.len, tail);
}

/* Returns false if it is the address that is at fault. */
static bool put_mailbox(list_writer *list, ew_str name, ew_str address)
{
    ew_writing *const w = &list->writing;
    ew_line *const line = &w->writer.line;
    char stack[EW_MAX_LINE];
    ew_buf sent = EW_BUF_ON(stack);
    put_address(w, address, &sent);
    line->out->failed |= sent.failed;
    const bool is_sound = w->status == EW_OK && !sent.failed;
    if (is_sound) {
        const size_t cut = name.len == 0; /* the brackets */
        begin_member(list, name, sent.len - 2 * cut + TAIL);
        if (name.len > 0) {
            put_text(w, EW_MIME_CONTEXT_PHRASE, name, 0);
            line->separator = ' ';
        }
        ew_put_unbroken(line, sent.data + cut, sent.len - 2 * cut, TAIL);
        list->owes_comma = true;
    }
    if (sent.on_heap)
        ew_buf_free(&sent);
    return is_sound;
}

static void open_group(list_writer *list, ew_str name)
{
    ew_writing *const w = &list->writing;
    ew_line *const line = &w->writer.line;
    if (name.len == 0) {
        ew_refuse(w, &no_group);
        return;
    }
    begin_member(list, name, 1 + TAIL);
    put_text(w, EW_MIME_CONTEXT_PHRASE, name, 2 + TAIL);
    /* RFC 2047 section 5: white space parts a word from a special. */
    if (line->has_word && !line->out->failed && line->out->data[line->out->len - 1] == '=')
        ew_put_mark(line, ' ');
    ew_put_mark(line, ':');
    list->owes_comma = false;
}

static void close_group(list_writer *list)
{
    ew_put_mark(&list->writing.writer.line, ';');
    list->owes_comma = true;
}

static bool share_group(const ew_mailbox *a, const ew_mailbox *b)
{
    return !a->is_empty_group && !b->is_empty_group && a->group_number == b->group_number &&
           ew_same_text(a->group, b->group);
}

static void put_mailboxes(list_writer *list, const ew_mailbox *all, size_t count)
{
    ew_writing *const w = &list->writing;
    for (size_t i = 0; i < count && w->status == EW_OK; i++) {
        const ew_mailbox *const m = &all[i];
        const bool in_group = m->group.len > 0 || m->is_empty_group;
        if (in_group && (i == 0 || !share_group(m - 1, m)))
            open_group(list, m->group);
        if (w->status == EW_OK && !m->is_empty_group)
            put_mailbox(list, m->name, m->address);
        if (in_group && (i + 1 == count || !share_group(m, m + 1)))
            close_group(list);
        ew_blame(w, (ew_span){i, 0});
    }
}

ew_status ew_address_write(const ew_mailbox *mailboxes, size_t count,
                           const ew_mime_encode_options *options, ew_buf *out, ew_error *error)
{
    list_writer list;
    list.owes_comma = false;
    ew_writing *const w = &list.writing;
    const ew_status status = ew_writing_begin(w, (ew_str){(const char *)mailboxes, count}, options,
                                              DEFAULT_COLUMN, out, error);
    if (status != EW_OK)
        return status;
    for (size_t i = 0; i < count && w->status == EW_OK; i++)
        if (!ew_accept_pointer(w, mailboxes[i].name) ||
            !ew_accept_pointer(w, mailboxes[i].address) ||
            !ew_accept_pointer(w, mailboxes[i].group))
            ew_blame(w, (ew_span){i, 0});
    put_mailboxes(&list, mailboxes, count);
    return ew_writing_end(w);
}

static void put_comment(ew_writing *w, ew_str text)
{
    ew_line *const line = &w->writer.line;
    line->separator = ' ';
    ew_put_unbroken(line, "(", 1, EW_WANTED_LINE / 2);
    put_text(w, EW_MIME_CONTEXT_COMMENT, text, 1 + TAIL);
    ew_put_mark(line, ')');
}

static void put_typed_mailbox(list_writer *list, ew_lexer *l, const ew_member *m, ew_buf *text)
{
    ew_writing *const w = &list->writing;
    ew_mailbox mailbox;
    ew_read_mailbox(l, m, &mailbox, text);
    const size_t comment = text->len;
    if (m->start < m->open && m->close < m->end)
        ew_put_comments(l, m->close, m->end, text);
    if (!ew_is_going(l) || text->failed)
        return;
    ew_point_mailbox(&mailbox, text->data);
    const bool is_sound = put_mailbox(list, mailbox.name, mailbox.address);
    if (w->status == EW_OK && text->len > comment)
        put_comment(w, (ew_str){text->data + comment, text->len - comment});
    ew_blame(w, is_sound ? mailbox.span : (ew_span){m->open, m->close - m->open});
}

static void put_typed_list(list_writer *list, ew_lexer *l)
{
    ew_writing *const w = &list->writing;
    char stack[EW_LEXER_STACK];
    ew_buf text = EW_BUF_ON(stack);
    ew_members members = {.lexer = l};
    for (ew_member m; w->status == EW_OK && ew_next_member(&members, &m); text.len = 0) {
        if (m.kind == EW_MEMBER_GROUP) {
            ew_put_phrase(l, &m, &text);
            open_group(list, (ew_str){text.data, text.len});
            ew_blame(w, (ew_span){m.start, m.end - m.start});
        } else if (m.kind != EW_MEMBER_BLANK) {
            put_typed_mailbox(list, l, &m, &text);
        }
        if (m.ends_group)
            close_group(list);
    }
    w->writer.line.out->failed |= text.failed;
    ew_buf_free(&text);
}

ew_status ew_address_encode(const char *text, size_t len, const ew_mime_encode_options *options,
                            ew_buf *out, ew_error *error)
{
    list_writer list;
    list.owes_comma = false;
    ew_writing *const w = &list.writing;
    ew_status status =
        ew_writing_begin(w, (ew_str){text, len}, options, DEFAULT_COLUMN, out, error);
    if (status != EW_OK)
        return status;
    ew_lexer lexer;
    ew_lexer_begin_typed(&lexer, text, len, w->flags, error);
    put_typed_list(&list, &lexer);
    if ((status = ew_lexer_end(&lexer)) != EW_OK)
        w->status = status;
    return ew_writing_end(w);
}
