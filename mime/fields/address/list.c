/* Reading an address list into an array of mailboxes. */
#include "mime/fields/address/address.h"
#include "mime/fields/field.h"

typedef struct group {
    size_t name_len;
    ew_span span;
    uint32_t defects;
    uint32_t number;
    bool is_empty;
} group;

/* Strings lie in `text` in the order of the items: a group's name, then each name and address. */
typedef struct builder {
    ew_lexer *lexer;
    ew_buf *items;
    ew_buf *text;
    group group; /* zeroed outside one */
    uint32_t groups;
} builder;

static void open_group(builder *b, const ew_member *m)
{
    const size_t mark = b->text->len;
    b->lexer->call.defects = m->defects;
    ew_put_phrase(b->lexer, m->start, m->open, b->text);
    b->group = (group){.name_len = b->text->len - mark,
                       .span = {m->start, m->end - m->start},
                       .defects = b->lexer->call.defects,
                       .number = ++b->groups,
                       .is_empty = true};
    ew_put_byte(b->text, '\0');
}

static void close_group(builder *b, const ew_member *m)
{
    if (b->group.is_empty) {
        const ew_mailbox item = {.group.len = b->group.name_len,
                                 .span = b->group.span,
                                 .defects = b->group.defects | m->defects,
                                 .group_number = b->group.number,
                                 .is_empty_group = true};
        ew_put(b->items, &item, sizeof item);
        ew_put(b->text, "\0", 2);
    }
    b->group = (group){0};
}

/* Each member is set by itself, since compilers clear a struct this large with a slow loop. */
static void add_mailbox(builder *b, const ew_member *m)
{
    ew_mailbox *const mailbox = (ew_mailbox *)ew_room(b->items, sizeof *mailbox);
    if (!mailbox)
        return;
    b->items->len += sizeof *mailbox;
    ew_read_mailbox(b->lexer, m, mailbox, b->text);
    mailbox->group.len = b->group.name_len;
    mailbox->group_number = b->group.number;
    mailbox->defects |= b->group.defects;
    mailbox->is_empty_group = b->group.is_empty = false;
    memset(mailbox->reserved, 0, sizeof mailbox->reserved);
}

static void build(builder *b)
{
    ew_members members = {.lexer = b->lexer};
    ew_member m;
    while (ew_next_member(&members, &m)) {
        if (m.kind == EW_MEMBER_GROUP)
            open_group(b, &m);
        else if (m.kind != EW_MEMBER_BLANK)
            add_mailbox(b, &m);
        if (m.ends_group)
            close_group(b, &m);
    }
}

static void point_at_text(ew_mailbox *items, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++) {
        ew_mailbox *const mailbox = &items[i];
        if (mailbox->group_number == 0) {
            mailbox->group.data = "";
        } else if (i > 0 && mailbox->group_number == items[i - 1].group_number) {
            mailbox->group.data = items[i - 1].group.data;
        } else {
            mailbox->group.data = text;
            text += mailbox->group.len + 1;
        }
        text = ew_point_mailbox(mailbox, text);
    }
}

ew_status ew_address_parse(const char *body, size_t len, const ew_mime_decode_options *options,
                           ew_address_list *list, ew_error *error)
{
    if (list)
        list->count = 0;
    if (!ew_begin_storing(body, len, list ? list->storage : NULL, error) || !list)
        return EW_ERR_ARGUMENT;
    if (!EW_RESERVED_OK(list))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    ew_lexer lexer;
    ew_lexer_begin(&lexer, body, len, options, error);
    builder b = {&lexer, &list->storage[EW_STORED_ITEMS], &list->storage[EW_STORED_STRINGS],
                 .groups = 0};
    build(&b);
    const ew_status status = ew_end_storing(list->storage, ew_lexer_end(&lexer), error);
    ew_mailbox *const items = EW_ITEMS(b.items, ew_mailbox);
    list->items = items;
    list->count = EW_ITEM_COUNT(b.items, ew_mailbox);
    point_at_text(items, list->count, b.text->data);
    return status;
}

void ew_address_list_free(ew_address_list *list)
{
    if (!list)
        return;
    ew_free_storage(list->storage);
    *list = (ew_address_list){0};
}
