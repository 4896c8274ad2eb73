/* Flattening a nested rule's selector: CSS Nesting section 4 gives "&" the meaning of :is(). */
#include "selector/edit/edit.h"
#include "selector/write/write.h"

#include <encword/selector/edit.h>

static void replace(ew_splicer *s, size_t start, size_t end, const ew_str *parent)
{
    ew_splice_cut(s, start, end);
    ew_splice_put(s, *parent);
}

/* The argument of an unknown pseudo, as in :global(&), is taken to be a selector. A forgiven
 * member stays invalid, and must not keep an "&" for markup to decode. */
static void replace_in_unparsed(ew_splicer *s, const ew_node *raw, const ew_str *parent)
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
        } else if (node->kind == EW_SELECTOR_RAW || node->kind == EW_SELECTOR_FORGIVEN) {
            replace_in_unparsed(s, node, parent);
        }
    }
}

ew_status ew_put_resolved(ew_buf *out, const ew_selector *selector, ew_str parent, size_t depth,
                          ew_error *error)
{
    const ew_rewrite rewrite = {splice_parent, &parent, EW_COPY_SAFELY, parent.len, depth};
    return ew_run_rewrite(selector, &rewrite, out, error);
}

ew_status ew_selector_resolve(const ew_selector *selector, const ew_selector *parent, ew_buf *out,
                              ew_error *error)
{
    if (!ew_begin_call(selector && parent && out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    EW_SCRATCH(text, char, 256);
    ew_put_string(&text, ":is(");
    ew_put_safely_serialized(&text, parent);
    ew_put_byte(&text, ')');
    const ew_status status =
        text.failed ? ew_fail(error, &ew_rule_no_memory, 0, 0)
                    : ew_put_resolved(out, selector, ew_buf_text(&text), parent->depth + 1U, error);
    ew_scratch_release(&text);
    return ew_end(out, mark, status, error);
}
