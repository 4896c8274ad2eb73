/* Flattening a nested rule's selector: CSS Nesting section 4 gives "&" the meaning of :is(). */
#include "selector/edit/edit.h"
#include "selector/write/write.h"

#include <encword/selector/edit.h>

static void replace(ew_splicer *s, size_t start, size_t end, const ew_buf *parent)
{
    ew_splice_cut(s, start, end);
    ew_splice_put(s, ew_buf_text(parent));
}

/* The argument of an unknown pseudo, as in :global(&), is taken to be a selector. */
static void replace_in_raw(ew_splicer *s, const ew_node *raw, const ew_buf *parent)
{
    for (size_t at = raw->start; at < raw->end;) {
        const ew_css_token token = ew_token_at(s->source->text, at);
        if (ew_is_delim(&token, '&'))
            replace(s, at, at + 1, parent);
        at = ew_token_end(&token);
    }
}

static void splice_parent(ew_splicer *s, void *parent)
{
    for (const ew_node *node = s->source->nodes; node < ew_after(s->source->nodes); node++) {
        if (node->flags & EW_SELECTOR_IMPLIES_NESTING) {
            replace(s, node->start, node->start, parent);
            ew_splice_put_string(s, " ");
        } else if (node->kind == EW_SELECTOR_NESTING) {
            replace(s, node->start, node->end, parent);
        } else if (node->kind == EW_SELECTOR_RAW) {
            replace_in_raw(s, node, parent);
        }
    }
}

ew_status ew_selector_resolve(const ew_selector *selector, const ew_selector *parent, ew_buf *out,
                              ew_error *error)
{
    if (!ew_begin_call(selector && parent && out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    EW_SCRATCH(text, char, 256);
    ew_put_string(&text, ":is(");
    ew_put_serialized(&text, parent, parent->nodes);
    ew_put_byte(&text, ')');
    const ew_rewrite rewrite = {splice_parent, &text, EW_COPY_SAFELY, text.len, parent->depth + 1U};
    const ew_status status = text.failed ? ew_fail(error, &ew_rule_no_memory, 0, 0)
                                         : ew_run_rewrite(selector, &rewrite, out, error);
    ew_buf_free(&text);
    return ew_end(out, mark, status, error);
}
