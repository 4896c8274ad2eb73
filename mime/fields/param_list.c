/* Reading parameters: joining the pieces of each value, and decoding it (RFC 2231). */
#include "mime/fields/gather.h"
#include "mime/fields/params.h"
#include "mime/fields/storage.h"
#include "mime/run.h"
#include "mime/scan.h"

/* Strings lie in `text` in order: the type, then each item's name, charset, language and value. */
typedef struct builder {
    ew_lexer *lexer;
    ew_buf *items;
    ew_buf *text;
    bool decodes_words;
    size_t first;       /* where in `items` the value that counts for this name is */
    size_t first_value; /* and where its text starts */
} builder;

/* The pieces of one value. A section that repeats the number before it is not part of it. */
typedef struct value {
    const ew_piece *pieces;
    size_t count;
} value;

static bool is_repeat(const ew_piece *pieces, size_t i)
{
    return i > 0 && pieces[i].section == pieces[i - 1].section;
}

static void gather_piece(ew_lexer *l, const ew_piece *p, ew_buf *out)
{
    if (l->shape[p->start] != '"' || p->start == p->end) {
        ew_gather_unfolded(l, p->start, p->end);
        return;
    }
    /* Only the outer quotes are dropped, since some mailers do not escape the others. */
    const bool is_closed = !(p->defects & EW_MIME_DEFECT_UNCLOSED) && l->shape[p->end - 1] == '"';
    const size_t close = is_closed ? p->end - 1 : ew_closing(l, p->start);
    if (is_closed || !close) {
        ew_gather_unquoted(l, p->start + 1, is_closed ? close : p->end, out);
    } else {
        ew_gather_unquoted(l, p->start + 1, close - 1, out);
        ew_gather_unfolded(l, close, p->end);
    }
}

/* Ends the string that starts at `mark`, and returns its length. */
static size_t end_string(ew_buf *text, size_t mark)
{
    const size_t len = text->len - mark;
    ew_put_byte(text, '\0');
    return len;
}

static void note(ew_lexer *l, uint32_t defects, const ew_param *item)
{
    ew_lexer_note(l, defects, item->span.offset, item->span.offset + item->span.length);
}

static void put_plain_value(builder *b, value v, ew_param *item)
{
    ew_lexer *const l = b->lexer;
    ew_put(b->text, "\0", 2);
    const size_t mark = b->text->len;
    l->decodes_words =
        b->decodes_words && !ew_is_fixed((ew_str){v.pieces->name, v.pieces->name_len});
    for (size_t i = 0; i < v.count; i++)
        if (!is_repeat(v.pieces, i))
            gather_piece(l, &v.pieces[i], b->text);
    if (l->decodes_words)
        ew_note_any_word(l, l->gathered.data, l->gathered.len);
    ew_put_gathered(l, b->text);
    item->value.len = end_string(b->text, mark);
}

/* Undoes the percent escapes in what has been gathered from `from` on, and moves it down to `to`.
 */
static void unescape(ew_lexer *l, size_t to, size_t from, const ew_param *item)
{
    char *const text = l->gathered.data;
    const size_t end = l->gathered.len;
    bool is_sound = true;
    while (from < end) {
        char c = text[from++];
        if (c == '%') {
            const int high = end - from >= 2 ? ew_hex_value((unsigned char)text[from]) : -1;
            const int low = high >= 0 ? ew_hex_value((unsigned char)text[from + 1]) : -1;
            is_sound &= low >= 0;
            if (low >= 0) {
                c = (char)(high << 4 | low);
                from += 2;
            }
        }
        text[to++] = c;
    }
    l->gathered.len = to;
    if (!is_sound)
        note(l, EW_MIME_DEFECT_ESCAPE, item);
}

static size_t put_label(builder *b, const char *start, const char *end)
{
    const size_t mark = b->text->len;
    const size_t len = (size_t)(end - start);
    if (ew_find(start, len, 0, EW_UNPRINTABLE) == len)
        ew_put(b->text, start, len);
    else
        ew_put_clean(&b->lexer->reading, start, len, b->text);
    return end_string(b->text, mark);
}

/* Reads charset'language' from the gathered first section, and returns its length. `charset` is
 * left as it is if none is named, and set to NULL if it is unknown. */
static size_t read_labels(builder *b, const ew_piece *p, ew_param *item, const ew_charset **charset)
{
    const char *const start = b->lexer->gathered.data;
    const char *const end = start + b->lexer->gathered.len;
    const char *const first = p->is_starred ? memchr(start, '\'', (size_t)(end - start)) : NULL;
    const char *const second = first ? memchr(first + 1, '\'', (size_t)(end - first - 1)) : NULL;
    if (!second) {
        note(b->lexer, EW_MIME_DEFECT_SECTIONS, item);
        ew_put(b->text, "\0", 2);
        return 0;
    }
    item->charset.len = put_label(b, start, first);
    item->language.len = put_label(b, first + 1, second);
    if (first > start)
        *charset = ew_charset_find(start, (size_t)(first - start));
    return (size_t)(second + 1 - start);
}

/* Joins the octets of all sections, less `labels` bytes of the first, which has been gathered. */
static void gather_octets(builder *b, value v, size_t labels, const ew_param *item)
{
    ew_lexer *const l = b->lexer;
    if (v.pieces->is_starred)
        unescape(l, 0, labels, item);
    for (size_t i = 1; i < v.count; i++) {
        const size_t mark = l->gathered.len;
        if (!is_repeat(v.pieces, i))
            gather_piece(l, &v.pieces[i], NULL);
        if (v.pieces[i].is_starred)
            unescape(l, mark, mark, item);
    }
}

static void convert_gathered(builder *b, const ew_charset *charset, ew_span source)
{
    ew_lexer *const l = b->lexer;
    ew_run run;
    ew_run_init(&run, &l->reading, b->text);
    char *const octets = ew_run_room(&run, charset, l->gathered.len);
    if (octets) {
        memcpy(octets, l->gathered.data, l->gathered.len);
        ew_run_add(&run, octets, l->gathered.len, (ew_str){l->text + source.offset, source.length});
        ew_run_end(&run);
    }
    l->gathered.len = 0;
}

/* As with a word, a value in an unknown charset is read if it is ASCII, or else left as written. */
EW_COLD static void salvage(builder *b, value v, const ew_param *item)
{
    ew_lexer *const l = b->lexer;
    note(l, EW_MIME_DEFECT_UNKNOWN_CHARSET, item);
    if (ew_find(l->gathered.data, l->gathered.len, 0, EW_HIGH) == l->gathered.len)
        return;
    l->gathered.len = 0;
    for (size_t i = 0; i < v.count; i++)
        if (!is_repeat(v.pieces, i))
            gather_piece(l, &v.pieces[i], NULL);
}

static void put_extended_value(builder *b, value v, ew_param *item)
{
    ew_lexer *const l = b->lexer;
    const ew_charset *charset = EW_UTF8;
    l->decodes_words = false;
    gather_piece(l, v.pieces, NULL);
    gather_octets(b, v, read_labels(b, v.pieces, item, &charset), item);
    if (!charset)
        salvage(b, v, item);
    const size_t mark = b->text->len;
    convert_gathered(b, charset ? charset : EW_UTF8, item->span);
    item->value.len = end_string(b->text, mark);
}

/* Sets the item's span and starts its defects. Returns true if any of its pieces is starred. */
static bool survey(ew_lexer *l, value v, ew_param *item)
{
    size_t start = v.pieces->start;
    size_t end = v.pieces->end;
    bool is_starred = false;
    bool has_gap = false;
    l->reading.defects = 0;
    for (size_t i = 0, next = 0; i < v.count; i++) {
        const ew_piece *const p = &v.pieces[i];
        if (is_repeat(v.pieces, i))
            continue;
        start = p->start < start ? p->start : start;
        end = p->end > end ? p->end : end;
        is_starred |= p->is_starred;
        has_gap |= p->section != next++;
        l->reading.defects |= p->defects;
    }
    l->reading.elsewhere = item->span = (ew_span){start, end - start};
    if (has_gap && !item->is_overridden)
        note(l, EW_MIME_DEFECT_SECTIONS, item);
    return is_starred;
}

/* Compares an item, whose value ends the text, with the one that counts instead. */
static void compare_with_first(builder *b, ew_param *item)
{
    ew_param *const first = (ew_param *)(b->items->data + b->first);
    const ew_str own = {b->text->data + b->text->len - 1 - item->value.len, item->value.len};
    if (!ew_same_text(own, (ew_str){b->text->data + b->first_value, first->value.len})) {
        note(b->lexer, EW_MIME_DEFECT_DUPLICATE, item);
        first->defects |= EW_MIME_DEFECT_DUPLICATE;
    }
}

static void add_value(builder *b, value v, bool is_overridden)
{
    ew_param *const item = (ew_param *)ew_room(b->items, sizeof *item);
    if (!item || b->items->failed)
        return;
    *item = (ew_param){.name.len = v.pieces->name_len, .is_overridden = is_overridden};
    ew_put_lower(b->text, v.pieces->name, v.pieces->name_len);
    ew_put_byte(b->text, '\0');
    if (survey(b->lexer, v, item))
        put_extended_value(b, v, item);
    else
        put_plain_value(b, v, item);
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
        value v = {&pieces[at], 1};
        while (v.pieces->form == EW_FORM_SECTION && at + v.count < count &&
               v.pieces[v.count].rank == v.pieces->rank &&
               v.pieces[v.count].form == EW_FORM_SECTION)
            v.count++;
        add_value(b, v, at > 0 && pieces[at - 1].rank == v.pieces->rank);
        for (size_t i = 1; i < v.count; i++)
            if (is_repeat(v.pieces, i))
                add_value(b, (value){&v.pieces[i], 1}, true);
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
    builder b = {l, &params->storage[EW_ITEMS], &params->storage[EW_STRINGS], l->decodes_words, 0,
                 0};
    ew_piece stack[16];
    ew_buf pieces = EW_BUF_ON_ITEMS(stack);
    const size_t after_type = ew_read_type(l, b.text);
    params->value.len = end_string(b.text, 0);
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
