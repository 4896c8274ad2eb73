/* Reading message ids (RFC 5322 sections 3.6.4 and 4.5.4). */
#include "mime/message/ids.h"

#include "mime/fields/field.h"

/* RFC 6532 section 3.2 lets an id hold UTF-8. */
enum { UTF8_ATEXT = EW_CHAR_ATEXT | EW_CHAR_NON_ASCII };

/* The ids lie in `text` in order, each with a NUL after it. Until the end, items have
 * only lengths. */
typedef struct id_reader {
    ew_lexer *lexer;
    ew_buf *items;
    ew_buf *text;
} id_reader;

/* True if "@" and a domain are all that is left from `at` on. */
static bool is_right_side(ew_str id, size_t at, unsigned atext)
{
    if (ew_peek(id, at) != '@' || ++at == id.len)
        return false;
    return ew_skip_dot_atom(id.data, at, id.len, atext) == id.len ||
           ew_skip_literal(id.data, at, id.len) == id.len;
}

bool ew_is_message_id(ew_str id, unsigned atext)
{
    const size_t at = ew_skip_dot_atom(id.data, 0, id.len, atext);
    return at > 0 && is_right_side(id, at, atext);
}

static void end_id(id_reader *r, size_t mark)
{
    const ew_str item = {NULL, r->text->len - mark};
    ew_put_byte(r->text, '\0');
    ew_put(r->items, &item, sizeof item);
}

/* Adds the id that has been gathered from [start, end). If its left side was a quoted string, as
 * the obsolete rules allow, that has `quoted_len` bytes. */
static void add_gathered(id_reader *r, size_t quoted_len, size_t start, size_t end)
{
    ew_lexer *const l = r->lexer;
    const ew_str id = ew_buf_text(&l->gathered);
    const bool is_sound = quoted_len > 0 ? is_right_side(id, quoted_len, UTF8_ATEXT)
                                         : ew_is_message_id(id, UTF8_ATEXT);
    ew_lexer_note(l, is_sound ? 0 : EW_MIME_DEFECT_ID, start, end);
    const size_t mark = r->text->len;
    ew_put_gathered(l, r->text);
    if (r->text->len > mark) /* nothing is left of "<>", or of a lone shift of ISO-2022-JP */
        end_id(r, mark);
}

/* Reads the id whose "<" is at `open`, whatever its form, and returns the place after it. One that
 * was cut off ends at its first white space, since prose may follow. */
static size_t read_any_id(id_reader *r, size_t open)
{
    ew_lexer *const l = r->lexer;
    size_t at = ew_skip_cfws(l, open + 1, l->end);
    const size_t quote_end = l->masked[at] == '"' ? ew_lexer_closing(l, at) : 0;
    if (quote_end > 0) {
        ew_gather_unfolded(l, at, quote_end);
        at = ew_skip_cfws(l, quote_end, l->end);
    }
    const size_t quoted_len = l->gathered.len;
    size_t first_piece_len = 0;
    while (at < l->end && l->masked[at] != '<' && l->masked[at] != '>') {
        const size_t stop = ew_lexer_seek(l, at + 1, l->end, "<>( \t\r\n");
        ew_gather(l, at, stop);
        first_piece_len = first_piece_len > 0 ? first_piece_len : l->gathered.len;
        at = ew_skip_cfws(l, stop, l->end);
    }
    if (l->masked[at] == '>') {
        add_gathered(r, quoted_len, open, at + 1);
        return at + 1;
    }
    ew_lexer_note(l, EW_MIME_DEFECT_ID, open, at);
    l->gathered.len = memchr(l->gathered.data, '@', first_piece_len) ? first_piece_len : 0;
    add_gathered(r, 0, open, at);
    return at;
}

/* Nearly every id is two dot-atoms in ASCII, which are copied as they stand. */
static size_t read_id(id_reader *r, size_t open)
{
    const char *const masked = r->lexer->masked;
    const size_t at_sign = ew_dot_atom_end(masked, open + 1);
    if (at_sign == open + 1 || masked[at_sign] != '@')
        return read_any_id(r, open);
    const size_t close = ew_dot_atom_end(masked, at_sign + 1);
    if (close == at_sign + 1 || masked[close] != '>')
        return read_any_id(r, open);
    const size_t mark = r->text->len;
    ew_put(r->text, masked + open + 1, close - open - 1);
    end_id(r, mark);
    return close + 1;
}

/* Passes a word of the prose that old mailers put between ids, or a mark that cannot
 * stand there. */
static size_t skip_prose(ew_lexer *l, size_t at)
{
    const size_t end = l->masked[at] == '"' ? ew_lexer_closing(l, at)
                                            : ew_skip_class(l->masked, at, l->end, UTF8_ATEXT);
    if (end > at)
        return end;
    if (l->masked[at] != '.')
        ew_lexer_note(l, EW_MIME_DEFECT_ID, at, at + 1);
    return at + 1;
}

/* Reads a body that is one word with an "@" and no brackets. False if it is anything else. */
static bool read_lone_id(id_reader *r, size_t at)
{
    ew_lexer *const l = r->lexer;
    const size_t end = ew_lexer_seek(l, at, l->end, "<>( \t\r\n");
    if (ew_lexer_seek(l, at, end, "@") == end || ew_skip_cfws(l, end, l->end) < l->end)
        return false;
    ew_lexer_note(l, EW_MIME_DEFECT_ID, at, end);
    ew_gather(l, at, end);
    add_gathered(r, 0, at, end);
    return true;
}

static void read_ids(id_reader *r)
{
    ew_lexer *const l = r->lexer;
    size_t at = ew_skip_cfws(l, 0, l->end);
    if (l->masked[at] != '<' && read_lone_id(r, at))
        return;
    while (at < l->end && ew_lexer_ok(l)) {
        at = l->masked[at] == '<' ? read_id(r, at) : skip_prose(l, at);
        at = ew_skip_cfws(l, at, l->end);
    }
}

static void point_at_text(ew_ids *ids)
{
    ew_str *const items = EW_ITEMS(&ids->storage[EW_STORED_ITEMS], ew_str);
    const char *text = ids->storage[EW_STORED_STRINGS].data;
    ids->items = items;
    ids->count = EW_ITEM_COUNT(&ids->storage[EW_STORED_ITEMS], ew_str);
    for (size_t i = 0; i < ids->count; i++) {
        items[i].data = text;
        text += items[i].len + 1;
    }
}

ew_status ew_ids_parse(const char *body, size_t len, const ew_mime_decode_options *options,
                       ew_ids *ids, ew_error *error)
{
    if (ids)
        ids->count = 0;
    if (!ew_begin_storing(body, len, ids ? ids->storage : NULL, error) || !ids)
        return EW_ERR_ARGUMENT;
    if (!EW_RESERVED_OK(ids))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    ew_lexer lexer;
    ew_lexer_begin(&lexer, body, len, options, error);
    lexer.decodes_words = false;
    read_ids(
        &(id_reader){&lexer, &ids->storage[EW_STORED_ITEMS], &ids->storage[EW_STORED_STRINGS]});
    const ew_status status = ew_end_storing(ids->storage, ew_lexer_end(&lexer), error);
    if (status == EW_OK)
        point_at_text(ids);
    return status;
}

void ew_ids_free(ew_ids *ids)
{
    if (!ids)
        return;
    ew_free_storage(ids->storage);
    *ids = (ew_ids){0};
}
