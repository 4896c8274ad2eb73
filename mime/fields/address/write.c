/* Writing an address list, from mailboxes or from what a person typed. */
#include "mime/fields/address/address.h"
#include "mime/fields/field.h"
#include "mime/fields/writer_fast.h"
#include "mime/words/decode.h"

#include <encword/idna.h>

enum {
    DEFAULT_COLUMN = sizeof "Reply-To: " - 1,
    ROOM_AFTER = sizeof ";," - 1 /* the most that follows a mailbox on its line */
};

static const ew_rule bad_address = EW_RULE(EW_ERR_SYNTAX, "bad-address", "malformed address");
static const ew_rule no_domain = EW_RULE(EW_ERR_SYNTAX, "no-domain", "the address has no domain");
static const ew_rule has_word = EW_RULE(EW_ERR_SYNTAX, "word-in-address",
                                        "other programs decode the encoded-word in the address");
static const ew_rule no_group = EW_RULE(EW_ERR_SYNTAX, "no-group-name", "a group has no name");
static const ew_rule too_long =
    EW_RULE(EW_ERR_LIMIT, "address-too-long", "the address is over the limit of 990 bytes");
static const ew_rule needs_utf8 =
    EW_RULE(EW_ERR_SMTPUTF8, "smtputf8", "only SMTPUTF8 can carry the non-ASCII local part",
            .joiner = " of");
static const ew_rule may_be_two =
    EW_RULE(EW_ERR_DEFECT, "comma-in-name",
            "the comma was taken for part of one name, and quoted, but could part two recipients",
            .joiner = ", in", .defect = EW_MIME_DEFECT_AMBIGUOUS);

typedef struct list_writer {
    ew_field_writer *field;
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

/* Returns the length of the local part, which an "@" and more follow unless it is a local user's
 * name; or fails the call. */
static size_t accept_local_part(ew_field_writer *w, ew_str address)
{
    const bool is_quoted = address.len > 0 && address.data[0] == '"';
    const size_t len = is_quoted ? quoted_end(address)
                                 : ew_skip_dot_atom(address.data, 0, address.len,
                                                    EW_CHAR_ATEXT | EW_CHAR_NON_ASCII);
    if (len == address.len) {
        if (!(w->flags & EW_MIME_LOCAL_USERS) || len == 0 || is_quoted || !ew_is_ascii(address))
            ew_field_refuse(w, &no_domain);
    } else if (address.data[len] == '@' && len + 1 == address.len) {
        ew_field_refuse(w, &no_domain);
    } else if (len == 0 || address.data[len] != '@') {
        ew_field_refuse(w, &bad_address);
    } else if (ew_has_any(ew_slice(address, 0, len), EW_CHAR_UNPRINTABLE)) {
        ew_str local = {address.data, len};
        w->status = ew_check_text(EW_UTF8, 0, &local, NULL, w->error);
        if (w->status == EW_OK && !ew_is_clean(local.data, local.len))
            ew_field_refuse(w, &bad_address);
        if (w->status == EW_OK && !(w->flags & EW_MIME_SMTPUTF8) && !ew_is_ascii(local))
            ew_field_refuse(w, &needs_utf8);
    }
    return len;
}

/* A domain name may end with the dot of the root, but that of an address may not. */
ew_status ew_put_a_labels(ew_str domain, ew_buf *out, ew_error *error)
{
    const ew_status status = out->failed
                                 ? EW_ERR_NO_MEMORY
                                 : ew_idna_to_ascii(domain.data, domain.len, NULL, out, error);
    if (status == EW_OK && out->data[out->len - 1] == '.')
        return ew_fail(error, &bad_address, 0, 0);
    return status;
}

/* An ASCII domain is checked, but keeps its letter case. A quoted pair in a literal is obsolete. */
static void put_domain(ew_field_writer *w, ew_str domain, ew_buf *out)
{
    const bool is_printable = !ew_has_any(domain, EW_CHAR_UNPRINTABLE);
    if (is_printable && ew_is_domain_literal(domain) && !memchr(domain.data, '\\', domain.len)) {
        ew_put_str(out, domain);
        return;
    }
    const size_t mark = out->len;
    w->status = ew_put_a_labels(domain, out, w->error);
    if (w->status == EW_OK && is_printable)
        memcpy(out->data + mark, domain.data, domain.len);
}

/* Appends an address as it is sent. */
static void put_address(ew_field_writer *w, ew_str address, ew_buf *out)
{
    const size_t local = accept_local_part(w, address);
    if (w->status != EW_OK)
        return;
    ew_put(out, address.data, local);
    if (local < address.len) {
        ew_put_byte(out, '@');
        put_domain(w, ew_slice_from(address, local + 1), out);
    }
    if (w->status == EW_OK && ew_find_word(ew_buf_text(out)).len > 0)
        ew_field_refuse(w, &has_word);
    if (w->status == EW_OK && out->len > EW_MIME_MAX_ADDRESS)
        ew_field_refuse(w, &too_long);
}

/* Checks an address, and returns it as it is sent: mostly itself, and otherwise in `storage`. */
static ew_str accept_address(ew_field_writer *w, ew_str address, ew_buf *storage)
{
    const size_t at_sign = ew_simple_at_sign(address);
    if (at_sign == 0) {
        put_address(w, address, storage);
        return ew_buf_text(storage);
    }
    w->status = ew_put_a_labels(ew_slice_from(address, at_sign + 1), storage, w->error);
    return address;
}

/* Starts a mailbox or group on a new line, unless `width` columns fit on this one. */
static void begin_member(list_writer *list, size_t width)
{
    ew_line *const line = &list->field->words.line;
    if (list->owes_comma)
        ew_put_mark(line, ',');
    if (line->separator)
        ew_make_room(line, width);
}

/* Room for a name that needs no encoding, with its quotes and a space. */
static size_t plain_name_width(ew_str name)
{
    return name.len + strlen("\"\" ");
}

/* Single spaces part the words of most names, and they need no more than quotes. This writes such a
 * one if it fits the line, and returns false for any other. */
static bool put_simple_name(ew_line *line, ew_str name, size_t room_after)
{
    if (ew_line_used(line) + plain_name_width(name) + room_after > EW_MAX_WORD_LINE)
        return false;
    const ew_quoting quoting = ew_quoting_for(name, EW_CHAR_ATEXT | EW_CHAR_SPACE);
    if (quoting == EW_NEEDS_MORE || name.data[0] == ' ' || name.data[name.len - 1] == ' ' ||
        ew_find_class_pair(name.data, 0, name.len, EW_CHAR_SPACE, EW_CHAR_SPACE, 0) < name.len)
        return false;
    ew_put_short(line, name, ew_marks_for(quoting));
    return true;
}

/* Starts a mailbox or group with its name, which is not empty. `rest` columns follow the name, and
 * `room_after` of them must be on its last line. */
static void put_name(list_writer *list, ew_str name, size_t rest, size_t room_after)
{
    const bool has_words = ew_has_any(name, EW_CHAR_NON_ASCII | EW_CHAR_EQUALS);
    begin_member(list, has_words ? EW_WANTED_LINE : plain_name_width(name) + rest);
    if (has_words || !put_simple_name(&list->field->words.line, name, room_after))
        ew_field_put_text(list->field, EW_MIME_CONTEXT_PHRASE, name, room_after);
}

/* Returns false if it is the address that is at fault. */
static bool put_mailbox(list_writer *list, ew_str name, ew_str address)
{
    ew_field_writer *const w = list->field;
    ew_line *const line = &w->words.line;
    EW_SCRATCH(storage, char, EW_MAX_LINE);
    const ew_str spec = accept_address(w, address, &storage);
    const bool is_sound = w->status == EW_OK && !storage.failed;
    if (is_sound) {
        /* RFC 5322 section 3.4: without a display name, an addr-spec needs no angle brackets.
         * But a user's name with a capital would be read as the start of the next name. */
        const bool has_brackets = name.len > 0 || (ew_is_upper(ew_peek(address, 0)) &&
                                                   !memchr(address.data, '@', address.len));
        const char *const brackets = has_brackets ? "<>" : NULL;
        const size_t rest = ew_enclosed_width(spec, brackets) + ROOM_AFTER;
        if (name.len > 0) {
            put_name(list, name, rest, 0);
            line->separator = ' ';
        } else {
            begin_member(list, rest);
        }
        ew_make_room(line, rest);
        ew_put_short(line, spec, brackets);
        list->owes_comma = true;
    }
    ew_scratch_free(&storage, line->out);
    return is_sound;
}

static void open_group(list_writer *list, ew_str name)
{
    ew_field_writer *const w = list->field;
    ew_line *const line = &w->words.line;
    if (name.len == 0) {
        ew_field_refuse(w, &no_group);
        return;
    }
    put_name(list, name, 1 + ROOM_AFTER, 2 + ROOM_AFTER);
    ew_put_special(line, ':');
    list->owes_comma = false;
}

static void close_group(list_writer *list)
{
    ew_put_mark(&list->field->words.line, ';');
    list->owes_comma = true;
}

static bool share_group(const ew_mailbox *a, const ew_mailbox *b)
{
    if (a->is_empty_group || b->is_empty_group || a->group_number != b->group_number)
        return false;
    /* A list that was read shares one copy of a long name, which is not compared again
     * and again. */
    return (a->group.data == b->group.data && a->group.len == b->group.len) ||
           ew_str_equal(a->group, b->group);
}

static void put_mailboxes(list_writer *list, const ew_mailbox *all, size_t count)
{
    ew_field_writer *const w = list->field;
    for (size_t i = 0; i < count && w->status == EW_OK; i++) {
        const ew_mailbox *const m = &all[i];
        const bool in_group = m->group.len > 0 || m->is_empty_group;
        if (in_group && (i == 0 || !share_group(m - 1, m)))
            open_group(list, m->group);
        if (w->status == EW_OK && !m->is_empty_group)
            put_mailbox(list, m->name, m->address);
        if (in_group && (i + 1 == count || !share_group(m, m + 1)))
            close_group(list);
        ew_blame_item(w, i);
    }
}

ew_status ew_address_write(const ew_mailbox *mailboxes, size_t count,
                           const ew_mime_encode_options *options, ew_buf *out, ew_error *error)
{
    ew_field_writer w;
    if (!ew_field_writer_begin(&w, (ew_str){(const char *)mailboxes, count}, options,
                               DEFAULT_COLUMN, out, error))
        return w.status;
    if (count > EW_MIME_MAX_ITEMS)
        ew_field_refuse(&w, &ew_rule_too_many_mailboxes);
    for (size_t i = 0; i < count && w.status == EW_OK; i++) {
        const ew_mailbox *const m = &mailboxes[i];
        ew_accept_item(&w, i, (ew_str[]){m->name, m->address, m->group}, EW_RESERVED_OK(m));
    }
    put_mailboxes(&(list_writer){.field = &w}, mailboxes, count);
    return ew_field_writer_end(&w);
}

static void put_comment(ew_field_writer *w, ew_str text)
{
    ew_line *const line = &w->words.line;
    line->separator = ' ';
    ew_put_unbroken(line, "(", 1, EW_WANTED_LINE / 2);
    ew_field_put_text(w, EW_MIME_CONTEXT_COMMENT, text, 1 + ROOM_AFTER);
    ew_put_mark(line, ')');
}

static void put_typed_mailbox(list_writer *list, ew_lexer *l, const ew_member *m, ew_buf *text)
{
    ew_field_writer *const w = list->field;
    ew_mailbox mailbox;
    ew_read_mailbox(l, m, &mailbox, text);
    const size_t comment = text->len;
    if (m->start < m->open && m->close < m->end)
        ew_put_comments(l, m->close, m->end, text);
    if (!ew_lexer_ok(l) || text->failed)
        return;
    ew_point_mailbox(&mailbox, text->data);
    const bool is_sound = put_mailbox(list, mailbox.name, mailbox.address);
    if (w->status == EW_OK && text->len > comment)
        put_comment(w, ew_slice_from(ew_buf_text(text), comment));
    ew_blame(w, is_sound ? mailbox.span : (ew_span){m->open, m->close - m->open});
}

static void put_typed_list(ew_field_writer *w, ew_lexer *l)
{
    list_writer *const list = &(list_writer){.field = w};
    ew_span doubtful = {0};
    EW_SCRATCH(text, char, EW_LEXER_STACK);
    ew_members members = {.lexer = l};
    for (ew_member m; w->status == EW_OK && ew_next_member(&members, &m); text.len = 0) {
        if (m.kind == EW_MEMBER_GROUP) {
            ew_put_phrase(l, m.start, m.open, &text);
            open_group(list, ew_buf_text(&text));
            ew_blame(w, (ew_span){m.start, m.end - m.start});
        } else if (m.kind != EW_MEMBER_BLANK) {
            put_typed_mailbox(list, l, &m, &text);
        }
        if (m.ends_group)
            close_group(list);
        if (m.comma && l->allows_local_users && doubtful.length == 0 &&
            ew_is_user_name(l, m.start, m.comma))
            doubtful = (ew_span){m.start, m.end - m.start};
    }
    if (doubtful.length > 0 && w->status == EW_OK && ew_lexer_ok(l))
        ew_record_defect(w->error, &may_be_two, doubtful.offset, doubtful.length);
    ew_scratch_free(&text, w->words.line.out);
}

ew_status ew_address_encode(const char *text, size_t len, const ew_mime_encode_options *options,
                            ew_buf *out, ew_error *error)
{
    return ew_encode_typed(put_typed_list, (ew_str){text, len}, options, DEFAULT_COLUMN, out,
                           error);
}

/* True if only its local part is not ASCII. */
static bool is_encoded(const ew_lexer *l, const ew_member *m)
{
    const ew_str masked = {l->masked, l->end};
    size_t domain = m->close;
    while (domain > m->open && l->masked[domain - 1] != '@')
        domain--;
    return ew_is_ascii(ew_slice(masked, m->start, m->open)) &&
           ew_is_ascii(ew_slice(masked, domain, m->end));
}

/* A list needs writing if a name needs quotes for its comma, or there is something to encode.
 * Any other fault in an ASCII list is for the mail system to judge, which may know "root". */
bool ew_address_list_is_sendable(ew_str list, uint32_t flags, ew_buf *out)
{
    ew_lexer lexer;
    ew_lexer_begin_typed(&lexer, list.data, list.len, flags & EW_MIME_LOCAL_USERS, NULL);
    ew_members members = {.lexer = &lexer};
    bool has_comma = false;
    bool has_text = false;
    for (ew_member m; ew_next_member(&members, &m);) {
        has_comma |= m.comma > 0;
        has_text |= !is_encoded(&lexer, &m);
    }
    const ew_status status = ew_lexer_end(&lexer);
    out->failed |= status == EW_ERR_NO_MEMORY;
    const bool is_ascii = !ew_has_any(list, EW_CHAR_NON_ASCII);
    if (status != EW_OK)
        return is_ascii;
    return !has_comma && (is_ascii || (!has_text && flags & EW_MIME_SMTPUTF8));
}
