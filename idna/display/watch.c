/* Building a watch list. */
#include "idna/display/watch.h"

#include "core/alloc.h"

uint32_t ew_watch_find_term(const ew_watch_list *list, ew_str text)
{
    uint32_t number = *ew_watch_bucket(list, ew_watch_hash(text));
    while (number != 0 && !ew_str_equal(ew_term_text(list, ew_watch_term(list, number)), text))
        number = ew_watch_term(list, number)->next_in_bucket;
    return number;
}

/* The number of the term for `text`, which is added if it is new. The caller has made room. */
static uint32_t add_term(ew_watch_list *list, ew_str text)
{
    const uint32_t known = ew_watch_find_term(list, text);
    if (known != 0)
        return known;
    uint32_t *const bucket = ew_watch_bucket(list, ew_watch_hash(text));
    const ew_term term = {
        .start = list->text.len, .len = (uint16_t)text.len, .next_in_bucket = *bucket};
    *bucket = (uint32_t)EW_ITEM_COUNT(&list->terms, ew_term);
    ew_put(&list->terms, &term, sizeof term);
    ew_put_str(&list->text, text);
    return *bucket;
}

static ew_term *add_key(ew_watch_list *list, ew_str key)
{
    const uint64_t hash = ew_watch_hash(key);
    *ew_watch_filter_word(list, hash) |= ew_watch_filter_bits(hash);
    list->longest_key = EW_MAX(list->longest_key, key.len);
    return ew_watch_term(list, add_term(list, key));
}

/* The four terms of a protected name. */
typedef struct entry {
    ew_str name;
    ew_str key;
    ew_str label;
    ew_str label_key;
} entry;

static void add_entry(ew_watch_list *list, const entry *e, uint32_t number)
{
    ew_term *const own = ew_watch_term(list, add_term(list, e->name));
    if (own->is_protected)
        return;
    own->is_protected = true;
    list->longest_name = EW_MAX(list->longest_name, e->name.len);

    ew_watched_name *const name = &EW_ITEMS(&list->names, ew_watched_name)[number];
    ew_term *const key = add_key(list, e->key);
    name->next_with_key = key->first_name_with_key;
    key->first_name_with_key = number;

    const uint32_t label_number = add_term(list, e->label);
    ew_term *const label = ew_watch_term(list, label_number);
    if (label->first_name_with_label == 0) {
        ew_term *const label_key = add_key(list, e->label_key);
        label->next_label_with_key = label_key->first_label_with_key;
        label_key->first_label_with_key = label_number;
    }
    name->next_with_label = label->first_name_with_label;
    label->first_name_with_label = number;
}

static ew_str without_www(ew_str name)
{
    const size_t len = strlen("www.");
    const bool drops =
        ew_str_has_at(name, 0, "www.") && memchr(name.data + len, '.', name.len - len);
    return drops ? ew_slice_from(name, len) : name;
}

/* `unicode` is of DNS length, so its key has fewer than 65,536 bytes. */
static bool add_unicode_name(ew_watch_list *list, ew_str unicode, uint32_t number)
{
    entry e = {.name = without_www(ew_without_root_dot(unicode))};
    e.label = ew_label_at(e.name, 0);
    EW_SCRATCH(keys, char, EW_KEY_ROOM);
    ew_put_key(&keys, e.name, EW_FORM_KEY);
    const size_t key_len = keys.len;
    ew_put_key(&keys, e.label, EW_FORM_KEY);
    e.key = ew_slice(ew_buf_text(&keys), 0, key_len);
    e.label_key = ew_slice_from(ew_buf_text(&keys), key_len);
    const bool has_room = !keys.failed && ew_room(&list->terms, 4 * sizeof(ew_term)) &&
                          ew_room(&list->text, e.name.len + e.label.len + keys.len);
    if (has_room)
        add_entry(list, &e, number);
    ew_scratch_release(&keys);
    return has_room;
}

static ew_status add_name(ew_watch_list *list, ew_str name, uint32_t number, ew_error *error)
{
    EW_SCRATCH(text, char, EW_NAME_TEXT + EW_SHORT_FORM);
    ew_status status = ew_idna_to_ascii(name.data, name.len, NULL, &text, error);
    text.len = 0;
    if (status == EW_OK)
        status = ew_idna_to_unicode(name.data, name.len, NULL, &text, error);
    if (status == EW_OK && !add_unicode_name(list, ew_padded_text(&text), number))
        status = ew_fail(error, &ew_rule_no_memory, 0, 0);
    ew_scratch_release(&text);
    if (status != EW_OK && status != EW_ERR_NO_MEMORY)
        ew_blame_index(error, number - 1);
    return status;
}

static bool put_zeros(ew_buf *buf, size_t len)
{
    char *const room = ew_room(buf, len);
    if (room) {
        memset(room, 0, len);
        buf->len = len;
    }
    return room != NULL;
}

static ew_status fill(ew_watch_list *list, const ew_str *names, size_t count, ew_error *error)
{
    enum { BUCKETS_PER_NAME = 4, NAMES_PER_FILTER_WORD = 2, FEWEST_SLOTS = 256 };
    size_t slots = FEWEST_SLOTS;
    while (slots < count)
        slots *= 2;
    if (!put_zeros(&list->buckets, slots * BUCKETS_PER_NAME * sizeof(uint32_t)) ||
        !put_zeros(&list->filter, slots / NAMES_PER_FILTER_WORD * sizeof(uint64_t)) ||
        !put_zeros(&list->names, (1 + count) * sizeof(ew_watched_name)) ||
        !put_zeros(&list->terms, sizeof(ew_term)))
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    ew_status status = EW_OK;
    for (uint32_t i = 0; i < count && status == EW_OK; i++)
        status = add_name(list, names[i], i + 1, error);
    return status;
}

ew_status ew_watch_list_new(const ew_str *names, size_t count, ew_watch_list **out, ew_error *error)
{
    static const ew_rule too_large =
        EW_RULE(EW_ERR_LIMIT, "watch-list-too-large",
                "the watch list is over the limit of 10,000,000 names");
    if (out)
        *out = NULL;
    if (!ew_begin_call((names || count == 0) && out, error))
        return EW_ERR_ARGUMENT;
    if (count > EW_WATCH_LIST_MAX_NAMES)
        return ew_fail(error, &too_large, 0, 0);
    ew_watch_list *const list = ew_realloc(NULL, sizeof *list);
    if (!list)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    *list = (ew_watch_list){0};
    const ew_status status = fill(list, names, count, error);
    if (status == EW_OK)
        *out = list;
    else
        ew_watch_list_free(list);
    return status;
}

void ew_watch_list_free(ew_watch_list *list)
{
    if (!list)
        return;
    ew_buf_free(&list->text);
    ew_buf_free(&list->terms);
    ew_buf_free(&list->names);
    ew_buf_free(&list->buckets);
    ew_buf_free(&list->filter);
    ew_free(list);
}
