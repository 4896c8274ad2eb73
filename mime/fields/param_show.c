/* Parameters as decoded text that parses to the same values, those that do not count included. */
#include "mime/fields/params.h"
#include "mime/words/decode.h"
#include "mime/words/quote.h"

static void show(const ew_params *params, ew_buf *out)
{
    ew_put(out, params->value.data, params->value.len);
    for (size_t i = 0; i < params->count; i++) {
        const ew_param *const p = &params->items[i];
        ew_put(out, "; ", 2);
        ew_put(out, p->name.data, p->name.len);
        ew_put_byte(out, '=');
        if (ew_is_all(p->value, EW_TOKEN))
            ew_put(out, p->value.data, p->value.len);
        else
            ew_put_enclosed(out, p->value, "\"\"", !ew_is_fixed(p->name));
    }
}

void ew_show_params(ew_lexer *l, ew_buf *out)
{
    ew_local_params local;
    ew_params *const params = ew_params_on(&local);
    const size_t start = ew_skip(l->shape, 0, l->end, EW_WHITE);
    if (!ew_read_params(l, params) ||
        (ew_is_plain(l, start, l->end) && ew_seek(l, start, l->end, "*") == l->end))
        ew_decode_raw(&l->reading, l->text + start, l->end - start, out);
    else
        show(params, out);
    ew_params_free(params);
}
