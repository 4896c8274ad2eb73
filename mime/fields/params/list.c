/* Reading a field with parameters into an array of them. */
#include "mime/fields/field.h"
#include "mime/fields/params/params.h"
#include "mime/words/decode.h"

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
    if (!ew_str_equal(own, (ew_str){b->text->data + b->first_value, first->value.len})) {
        ew_note_value(b->lexer, EW_MIME_DEFECT_DUPLICATE, item);
        first->defects |= EW_MIME_DEFECT_DUPLICATE;
    }
}

static void add_value(builder *b, ew_param_value v, bool is_overridden)
{
    ew_param *const item = (ew_param *)ew_room(b->items, sizeof *item);
    if (!item || b->items->failed)
        return;
    /* Member by member, since compilers clear a struct this large with a slow loop. */
    item->name.len = v.raws->name_len;
    item->charset.len = item->language.len = 0;
    item->is_overridden = is_overridden;
    memset(item->reserved, 0, sizeof item->reserved);
    ew_put_lower(b->text, v.raws->name, v.raws->name_len);
    ew_put_byte(b->text, '\0');
    ew_read_value(b->lexer, v, item, b->text);
    if (!is_overridden) {
        b->first = b->items->len;
        b->first_value = b->text->len - 1 - item->value.len;
    } else if (!b->text->failed) {
        compare_with_first(b, item);
    }
    item->defects = b->lexer->call.defects;
    b->items->len += sizeof *item;
}

static void add_values(builder *b, const ew_raw_param *raws, size_t count)
{
    for (size_t at = 0; at < count && ew_lexer_ok(b->lexer);) {
        ew_param_value v = {&raws[at], 1};
        while (v.raws->form == EW_PARAM_SECTION && at + v.count < count &&
               v.raws[v.count].rank == v.raws->rank && v.raws[v.count].form == EW_PARAM_SECTION)
            v.count++;
        add_value(b, v, at > 0 && raws[at - 1].rank == v.raws->rank);
        for (size_t i = 1; i < v.count; i++)
            if (ew_is_repeat(v.raws, i))
                add_value(b, (ew_param_value){&v.raws[i], 1}, true);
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
    ew_param *const items = EW_ITEMS(&params->storage[EW_STORED_ITEMS], ew_param);
    const char *text = point(&params->value, params->storage[EW_STORED_STRINGS].data);
    params->items = items;
    params->count = EW_ITEM_COUNT(&params->storage[EW_STORED_ITEMS], ew_param);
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
    builder b = {l, &params->storage[EW_STORED_ITEMS], &params->storage[EW_STORED_STRINGS], 0, 0};
    EW_SCRATCH(raws, ew_raw_param, 16);
    const size_t after_type = ew_read_type(l, b.text);
    params->value.len = ew_end_string(b.text, 0);
    const bool is_whole = ew_read_raw_params(l, after_type, &raws);
    ew_order_raw_params(EW_ITEMS(&raws, ew_raw_param), EW_ITEM_COUNT(&raws, ew_raw_param));
    add_values(&b, EW_ITEMS(&raws, ew_raw_param), EW_ITEM_COUNT(&raws, ew_raw_param));
    ew_scratch_free(&raws, b.items);
    b.items->failed |= l->gathered.failed;
    l->call.status = ew_end_storing(params->storage, l->call.status, l->call.error);
    if (ew_lexer_ok(l))
        point_at_text(params);
    else
        set_empty(params);
    return is_whole;
}

ew_status ew_params_parse(const char *body, size_t len, const ew_mime_decode_options *options,
                          ew_params *params, ew_error *error)
{
    if (params)
        set_empty(params);
    if (!ew_begin_storing(body, len, params ? params->storage : NULL, error) || !params)
        return EW_ERR_ARGUMENT;
    if (!EW_RESERVED_OK(params))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    ew_lexer lexer;
    ew_lexer_begin(&lexer, body, len, options, error);
    ew_read_params(&lexer, params);
    return ew_lexer_end(&lexer);
}

const ew_param *ew_params_find(const ew_params *params, const char *name)
{
    for (size_t i = 0; params && name && i < params->count; i++)
        if (ew_str_is(params->items[i].name, name))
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

/* Parameters as decoded text that parses to the same values, those that do not count included. */

static void show(const ew_params *params, ew_buf *out)
{
    ew_put_str(out, params->value);
    for (size_t i = 0; i < params->count; i++) {
        const ew_param *const p = &params->items[i];
        ew_put(out, "; ", 2);
        ew_put_str(out, p->name);
        ew_put_byte(out, '=');
        if (ew_is_all(p->value, EW_CHAR_TOKEN))
            ew_put_str(out, p->value);
        else
            ew_put_enclosed(out, p->value, "\"\"", !ew_is_opaque_param(p->name));
    }
}

void ew_show_params(ew_lexer *l, ew_buf *out)
{
    ew_local_params local;
    ew_params *const params = ew_params_on(&local);
    const size_t start = ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE);
    if (!ew_read_params(l, params) ||
        (ew_is_plain(l, start, l->end) && ew_lexer_seek(l, start, l->end, "*") == l->end))
        ew_decode_raw(&l->call, l->text + start, l->end - start, out);
    else
        show(params, out);
    ew_params_free(params);
}
