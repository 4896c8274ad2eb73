/* Reading a field with parameters into an array of them. */
#include "mime/fields/field.h"
#include "mime/fields/params/params.h"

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

/* Returns false if the value is empty, or could not be read. */
static bool add_value(builder *b, ew_param_value v, bool is_overridden)
{
    ew_param *const item = (ew_param *)ew_room(b->items, sizeof *item);
    if (!item || b->items->failed)
        return true;
    /* Member by member, since compilers clear a struct this large with a slow loop. */
    item->name.len = v.raws->name_len;
    item->charset.len = item->language.len = 0;
    item->is_overridden = is_overridden;
    memset(item->reserved, 0, sizeof item->reserved);
    ew_put_mime_token(b->lexer, (size_t)(v.raws->name - b->lexer->text), v.raws->name_len, b->text);
    ew_put_byte(b->text, '\0');
    const bool is_usable = ew_read_value(b->lexer, v, item, b->text);
    if (!is_overridden) {
        b->first = b->items->len;
        b->first_value = b->text->len - 1 - item->value.len;
    } else if (!b->text->failed) {
        compare_with_first(b, item);
    }
    item->defects = b->lexer->call.defects;
    b->items->len += sizeof *item;
    return is_usable;
}

/* The value that starts at `raws`: one raw parameter, or all the sections before `end`. */
static ew_param_value value_at(const ew_raw_param *raws, const ew_raw_param *end)
{
    ew_param_value v = {raws, 1};
    while (raws->form == EW_PARAM_SECTION && raws + v.count < end &&
           raws[v.count].form == EW_PARAM_SECTION)
        v.count++;
    return v;
}

/* Adds the value that counts among one name's, and returns its start. That is the first of the
 * first form, but one that is of no use gives way to the first of a later form that is. */
static const ew_raw_param *add_counting_value(builder *b, const ew_raw_param *first,
                                              const ew_raw_param *end)
{
    const size_t items_mark = b->items->len;
    const size_t text_mark = b->text->len;
    for (const ew_raw_param *p = first; p < end && first->form != end[-1].form; p++) {
        if (p > first && p->form == p[-1].form)
            continue;
        if (add_value(b, value_at(p, end), false))
            return p;
        b->items->len = items_mark;
        b->text->len = text_mark;
    }
    add_value(b, value_at(first, end), false);
    return first;
}

/* Adds the values of one name, with the one that counts first. */
static void add_name(builder *b, const ew_raw_param *first, const ew_raw_param *end)
{
    const ew_raw_param *const counting = add_counting_value(b, first, end);
    for (const ew_raw_param *p = first; p < end && ew_lexer_ok(b->lexer);) {
        const ew_param_value v = value_at(p, end);
        if (p != counting)
            add_value(b, v, true);
        for (size_t i = 1; i < v.count; i++)
            if (ew_is_repeat(p, i))
                add_value(b, (ew_param_value){&p[i], 1}, true);
        p += v.count;
    }
}

static void add_values(builder *b, const ew_raw_param *raws, size_t count)
{
    for (size_t first = 0, end = 0; first < count && ew_lexer_ok(b->lexer); first = end) {
        while (end < count && raws[end].rank == raws[first].rank)
            end++;
        add_name(b, &raws[first], &raws[end]);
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
    if (EW_UNLIKELY(l->has_controls))
        ew_note_line_break(l, 0, l->end);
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
    if (ew_are_simple_options(options) && ew_read_simple_params((ew_str){body, len}, params))
        return EW_OK;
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
