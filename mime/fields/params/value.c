#include "mime/fields/params/params.h"

#include "mime/words/decode.h"

_Static_assert((int)EW_PERCENT_SLACK <= (int)EW_LEXER_PADDING &&
                   (int)EW_PERCENT_SLACK <= (int)EW_BASE64_SLACK,
               "escapes are undone from the lexer's masked into a run");

static void gather_raw(ew_lexer *l, const ew_raw_param *p, ew_buf *out)
{
    if (l->masked[p->start] != '"' || p->start == p->end) {
        ew_gather_unfolded(l, p->start, p->end);
        return;
    }
    /* Only the outer quotes are dropped, since some mailers do not escape the others. */
    const bool is_closed = !(p->defects & EW_MIME_DEFECT_UNCLOSED) && l->masked[p->end - 1] == '"';
    const size_t close = is_closed ? p->end - 1 : ew_lexer_closing(l, p->start);
    if (is_closed || !close) {
        ew_gather_unquoted(l, p->start + 1, is_closed ? close : p->end, out);
    } else {
        ew_gather_unquoted(l, p->start + 1, close - 1, out);
        ew_gather_unfolded(l, close, p->end);
    }
}

static void gather_value(ew_lexer *l, ew_param_value v, ew_buf *out)
{
    for (size_t i = 0; i < v.count; i++)
        if (!ew_is_repeat(v.raws, i))
            gather_raw(l, &v.raws[i], out);
}

/* True if the raw value is written as RFC 2045's token, and so is its own text. */
static bool is_token(const ew_lexer *l, const ew_raw_param *p)
{
    return p->defects == 0 && l->masked[p->start] != '"';
}

static void put_plain_value(ew_lexer *l, ew_param_value v, ew_buf *out)
{
    if (v.count == 1 && is_token(l, v.raws)) {
        ew_put(out, l->text + v.raws->start, v.raws->end - v.raws->start);
        return;
    }
    l->decodes_words &= !ew_is_opaque_param((ew_str){v.raws->name, v.raws->name_len});
    gather_value(l, v, out);
    if (l->decodes_words)
        ew_note_any_word(l, l->gathered.data, l->gathered.len);
    ew_put_gathered(l, out);
}

/* The raw value without its quotes, padded for ew_percent_decode(). It lasts until the next
 * gathering.
 */
static ew_str raw_text(ew_lexer *l, const ew_raw_param *p)
{
    static const char padding[EW_PERCENT_SLACK];
    if (is_token(l, p))
        return (ew_str){l->masked + p->start, p->end - p->start};
    gather_raw(l, p, NULL);
    const size_t len = l->gathered.len;
    char *const end = ew_room(&l->gathered, sizeof padding);
    l->gathered.len = 0;
    if (!end)
        return (ew_str){padding, 0};
    memcpy(end, padding, sizeof padding);
    return (ew_str){end - len, len};
}

/* Appends the label before `mark`, moves past that, and returns its length. */
static size_t take_label(ew_lexer *l, ew_str *text, const char *mark, ew_buf *out)
{
    const size_t start = out->len;
    const size_t len = (size_t)(mark - text->data);
    if (ew_skip_class(text->data, 0, len, EW_CHAR_TOKEN) == len)
        ew_put(out, text->data, len);
    else
        ew_put_clean(&l->call, text->data, len, out);
    *text = ew_slice_from(*text, len + 1);
    return ew_end_string(out, start);
}

/* Takes charset'language' off the first section. Returns the charset, or NULL if it is unknown. */
static const ew_charset *take_labels(ew_lexer *l, ew_str *text, bool is_starred, ew_param *item,
                                     ew_buf *out)
{
    const char *const start = text->data;
    const char *const first = is_starred ? memchr(start, '\'', text->len) : NULL;
    const size_t len = first ? (size_t)(first - start) : 0;
    const char *const second = first ? memchr(first + 1, '\'', text->len - len - 1) : NULL;
    if (!second) {
        ew_note_value(l, EW_MIME_DEFECT_SECTIONS, item);
        ew_put(out, "\0", 2);
        return EW_UTF8;
    }
    item->charset.len = take_label(l, text, first, out);
    item->language.len = take_label(l, text, second, out);
    const ew_str label = {start, len};
    return len == 0 || ew_str_is(label, "utf-8") ? EW_UTF8 : ew_word_charset(label);
}

/* Joins the octets of all sections, of which `text` is the first, and only then converts them. */
static void put_octets(ew_lexer *l, ew_param_value v, ew_str text, const ew_charset *charset,
                       const ew_param *item, ew_buf *out)
{
    size_t most = 0;
    for (size_t i = 0; i < v.count; i++)
        most += v.raws[i].end - v.raws[i].start;
    ew_octet_run run;
    ew_octet_run_init(&run, &l->call, out);
    char *const octets = ew_octet_run_room(&run, charset, most);
    if (!octets)
        return;
    char *to = octets;
    bool is_sound = true;
    for (size_t i = 0; i < v.count; i++) {
        if (ew_is_repeat(v.raws, i))
            continue;
        text = i > 0 ? raw_text(l, &v.raws[i]) : text;
        to = v.raws[i].is_starred ? ew_percent_decode(to, text.data, text.len, &is_sound)
                                  : (char *)memcpy(to, text.data, text.len) + text.len;
    }
    if (!is_sound)
        ew_note_value(l, EW_MIME_DEFECT_ESCAPE, item);
    ew_octet_run_add(&run, octets, (size_t)(to - octets),
                     (ew_str){l->text + item->span.offset, item->span.length});
    ew_octet_run_end(&run);
}

/* As with a word, a value in an unknown charset is read if it is ASCII, or else left as written.
 * It is first tried out, with no defects noted. Returns true if it could be read. */
EW_COLD static bool salvage(ew_lexer *l, ew_param_value v, ew_str first, const ew_param *item,
                            ew_buf *out)
{
    const size_t mark = out->len;
    ew_note_value(l, EW_MIME_DEFECT_UNKNOWN_CHARSET, item);
    const ew_decode_call call = l->call;
    l->call = (ew_decode_call){.input = call.input};
    put_octets(l, v, first, EW_UTF8, item, out);
    const uint32_t defects = l->call.defects;
    l->call = call;
    if (ew_find_class(out->data, mark, out->len, EW_CHAR_NON_ASCII) == out->len) {
        ew_note_value(l, defects, item);
        return true;
    }
    out->len = mark;
    gather_value(l, v, NULL);
    ew_put_gathered(l, out);
    return false;
}

/* Sets the item's span and starts its defects. Returns true if any of its raw parameters is
 * starred. */
static bool survey(ew_lexer *l, ew_param_value v, ew_param *item)
{
    size_t start = v.raws->start;
    size_t end = v.raws->end;
    bool is_starred = false;
    bool is_misnumbered = false;
    l->call.defects = 0;
    for (size_t i = 0, next = 0; i < v.count; i++) {
        const ew_raw_param *const p = &v.raws[i];
        if (ew_is_repeat(v.raws, i)) {
            is_misnumbered = true;
            continue;
        }
        start = EW_MIN(start, p->start);
        end = EW_MAX(end, p->end);
        is_starred |= p->is_starred;
        is_misnumbered |= p->section != next++;
        l->call.defects |= p->defects;
    }
    l->call.blamed_for_copy = item->span = (ew_span){start, end - start};
    if (is_misnumbered && !item->is_overridden)
        ew_note_value(l, EW_MIME_DEFECT_SECTIONS, item);
    return is_starred;
}

bool ew_read_value(ew_lexer *l, ew_param_value v, ew_param *item, ew_buf *text)
{
    const bool decodes_words = l->decodes_words;
    bool is_readable = true;
    size_t mark;
    if (survey(l, v, item)) {
        l->decodes_words = false;
        ew_str first = raw_text(l, v.raws);
        const ew_charset *const charset = take_labels(l, &first, v.raws->is_starred, item, text);
        mark = text->len;
        if (charset)
            put_octets(l, v, first, charset, item, text);
        else
            is_readable = salvage(l, v, first, item, text);
    } else {
        ew_put(text, "\0", 2);
        mark = text->len;
        put_plain_value(l, v, text);
    }
    item->value.len = ew_end_string(text, mark);
    l->decodes_words = decodes_words;
    return is_readable && item->value.len > 0 && !(l->call.defects & EW_MIME_DEFECT_MALFORMED);
}
