/* Reading a field with parameters into an array of them. */
#include "mime/fields/param_value.h"
#include "mime/fields/params.h"
#include "mime/fields/storage.h"

/* Strings lie in `text` in order: the type, then each item's name, charset, language and value. */
typedef struct builder {
    ew_lexer *lexer;
    ew_buf *items;
    ew_buf *text;
    size_t first;       /* where in `items` the value that counts for this name is */
    size_t first_value; /* and where its text starts */
} builder;

/* Compares an item, whose value ends the text, with the one that counts instead. */
static void compare_with_first(builder *b, ew_param *item)
{
    ew_param *const first = (ew_param *)(b->items->data + b->first);
    const ew_str own = {b->text->data + b->text->len - 1 - item->value.len, item->value.len};
    if (!ew_same_text(own, (ew_str){b->text->data + b->first_value, first->value.len})) {
        ew_note_value(b->lexer, EW_MIME_DEFECT_DUPLICATE, item);
        first->defects |= EW_MIME_DEFECT_DUPLICATE;
    }
}

static void add_value(builder *b, ew_value v, bool is_overridden)
{
    ew_param *const item = (ew_param *)ew_room(b->items, sizeof *item);
    if (!item || b->items->failed)
        return;
    /* Member by member, since compilers clear a struct this large with a slow loop. */
    item->name.len = v.pieces->name_len;
    item->charset.len = item->language.len = 0;
    item->is_overridden = is_overridden;
    memset(item->reserved, 0, sizeof item->reserved);
    ew_put_lower(b->text, v.pieces->name, v.pieces->name_len);
    ew_put_byte(b->text, '\0');
    ew_read_value(b->lexer, v, item, b->text);
    if (!is_overridden) {
        b->first = b->items->len;
        b->first_value = b->text->len - 1 - item->value.len;
    } else if (!b->text->failed) {
        compare_with_first(b, item);
    }
    item->defects = b->lexer->reading.defects;
    b->items->len += sizeof *item;
}

static void add_values(builder *b, const ew_piece *pieces, size_t count)
{
    for (size_t at = 0; at < count && ew_is_going(b->lexer);) {
        ew_value v = {&pieces[at], 1};
        while (v.pieces->form == EW_FORM_SECTION && at + v.count < count &&
               v.pieces[v.count].rank == v.pieces->rank &&
               v.pieces[v.count].form == EW_FORM_SECTION)
            v.count++;
        add_value(b, v, at > 0 && pieces[at - 1].rank == v.pieces->rank);
        for (size_t i = 1; i < v.count; i++)
            if (ew_is_repeat(v.pieces, i))
                add_value(b, (ew_value){&v.pieces[i], 1}, true);
        at += v.count;
    }
}

static const char *point(ew_str *string, const char *text)
{
    string->data = text;
    return text + string->len + 1;
}

static void point_at_text(ew_params *params)
{
    ew_param *const items = (ew_param *)params->storage[EW_ITEMS].data;
    const char *text = point(&params->value, params->storage[EW_STRINGS].data);
    params->items = items;
    params->count = params->storage[EW_ITEMS].len / sizeof *items;
    for (size_t i = 0; i < params->count; i++) {
        text = point(&items[i].name, text);
        text = point(&items[i].charset, text);
        text = point(&items[i].language, text);
        text = point(&items[i].value, text);
    }
}

static void set_empty(ew_params *params)
{
    params->value = (ew_str){"", 0};
    params->count = 0;
}

bool ew_read_params(ew_lexer *l, ew_params *params)
{
    builder b = {l, &params->storage[EW_ITEMS], &params->storage[EW_STRINGS], 0, 0};
    ew_piece stack[16];
    ew_buf pieces = EW_BUF_ON_ITEMS(stack);
    const size_t after_type = ew_read_type(l, b.text);
    params->value.len = ew_end_string(b.text, 0);
    const bool is_whole = ew_read_pieces(l, after_type, &pieces);
    ew_piece *const all = (ew_piece *)pieces.data;
    ew_order_pieces(all, pieces.len / sizeof *all);
    add_values(&b, all, pieces.len / sizeof *all);
    b.items->failed |= pieces.failed || l->gathered.failed;
    if (pieces.on_heap)
        ew_buf_free(&pieces);
    l->reading.status = ew_end_storing(params->storage, l->reading.status, l->reading.error);
    if (ew_is_going(l))
        point_at_text(params);
    else
        set_empty(params);
    return is_whole;
}

ew_status ew_params_parse(const char *body, size_t len, const ew_mime_decode_options *options,
                          ew_params *params, ew_error *error)
{
    const ew_status status = ew_begin_storing(body, len, params ? params->storage : NULL, error);
    if (params)
        set_empty(params);
    if (!params || status != EW_OK)
        return status;
    ew_lexer lexer;
    ew_lexer_begin(&lexer, body, len, options, error);
    ew_read_params(&lexer, params);
    return ew_lexer_end(&lexer);
}

const ew_param *ew_params_find(const ew_params *params, const char *name)
{
    for (size_t i = 0; params && name && i < params->count; i++)
        if (ew_is_named(params->items[i].name, name))
            return &params->items[i];
    return NULL;
}

void ew_params_free(ew_params *params)
{
    if (!params)
        return;
    ew_free_storage(params->storage);
    *params = (ew_params){0};
}
