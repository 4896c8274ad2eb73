/* Parameters as decoded text that parses to the same values, those that do not count included. */
#include "mime/fields/field.h"
#include "mime/fields/params/params.h"
#include "mime/words/decode.h"

/* In quotes, a look-alike of a word would need a backslash, which some readers pass over and then
 * decode the word. So such a file name is shown in RFC 2231's form. So are the other values of its
 * name, from `first` on, since the form decides which of them counts. */
static bool needs_extended_form(const ew_params *params, size_t first)
{
    if (!ew_is_file_name_param(params->items[first].name))
        return false;
    for (size_t i = first; i < params->count && (i == first || params->items[i].is_overridden);
         i++) {
        if (ew_has_word_mark(params->items[i].value))
            return true;
    }
    return false;
}

static void show_extended(ew_str value, ew_buf *out)
{
    ew_put_string(out, "*=utf-8''");
    char *const room = ew_room(out, 3 * value.len);
    if (room)
        ew_commit(out, ew_percent_encode(room, value.data, value.data + value.len));
}

static void show_plain(const ew_param *p, ew_buf *out)
{
    ew_put_byte(out, '=');
    if (ew_is_all(p->value, EW_CHAR_TOKEN))
        ew_put_str(out, p->value);
    else
        ew_put_enclosed(out, p->value, "\"\"", !ew_is_opaque_param(p->name));
}

static void show(const ew_params *params, ew_buf *out)
{
    ew_put_str(out, params->value);
    bool is_extended = false;
    for (size_t i = 0; i < params->count; i++) {
        const ew_param *const p = &params->items[i];
        if (!p->is_overridden)
            is_extended = needs_extended_form(params, i);
        ew_put(out, "; ", 2);
        ew_put_str(out, p->name);
        if (is_extended)
            show_extended(p->value, out);
        else
            show_plain(p, out);
    }
}

void ew_show_params(ew_lexer *l, ew_buf *out)
{
    ew_local_params local;
    ew_params *const params = ew_params_on(&local);
    const size_t start = ew_skip_class(l->masked, 0, l->end, EW_CHAR_WHITE);
    if (ew_read_simple_params((ew_str){l->text, l->end}, params) || !ew_read_params(l, params) ||
        (ew_is_plain(l, start, l->end) && ew_lexer_seek(l, start, l->end, "*") == l->end))
        ew_decode_raw(&l->call, l->text + start, l->end - start, out);
    else
        show(params, out);
    ew_params_free(params);
}
