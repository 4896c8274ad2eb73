/* An element's text, for the caller: either exactly as it stands, or as words that can be read. */
#include "selector/match/text.h"

#include "core/call.h"
#include "selector/match/query.h"

#include <encword/selector/element.h>

/* Work is counted in bytes of text. Names are only measured and compared, which is much quicker. */
enum { WORK_PER_PIECE = 8, NAME_BYTES_PER_WORK = 16 };

typedef enum display { INLINE, BLOCK, HIDDEN } display;

typedef struct text_writer {
    const ew_tree *tree;
    ew_buf *out;
    size_t mark; /* where the text starts in `out` */
    ew_buf *scratch;
    uint64_t work;
} text_writer;

/* What HTML's Rendering section shows as a block, a list item, a part of a table or an option, and
 * <br>. The names are listed by their length. */
static bool is_block_name(ew_str name)
{
    static const char *const names[] = {
        [1] = "p",
        [2] = "li td tr br dd dt th ul ol dl h1 h2 h3 h4 h5 h6 hr",
        [3] = "div pre nav col dir xmp",
        [4] = "body html form main menu",
        [5] = "table tbody thead tfoot aside frame",
        [6] = "option header footer figure center dialog hgroup legend search",
        [7] = "section article details summary caption address listing",
        [8] = "colgroup optgroup fieldset frameset",
        [9] = "plaintext",
        [10] = "blockquote figcaption"};
    if (name.len == 0 || name.len >= EW_COUNT(names))
        return false;
    for (const char *each = names[name.len];; each += name.len + 1) {
        if (ew_str_equal(name, (ew_str){each, name.len}))
            return true;
        if (each[name.len] == '\0')
            return false;
    }
}

static ew_str namespace_of(const ew_tree *tree, void *element)
{
    if (tree->namespace_uri)
        return tree->namespace_uri(element);
    return tree->mode && tree->mode(element) == EW_TREE_XML ? EW_STR("") : EW_HTML_URI;
}

/* Takes a string from one of the tree's callbacks. If that has failed, so does the call. */
static ew_str checked(text_writer *w, ew_str string)
{
    w->scratch->len = 0;
    if (string.len != EW_TREE_FAILED)
        return string;
    w->out->failed = true;
    return EW_STR("");
}

static display display_of(text_writer *w, void *element)
{
    const ew_str name = checked(w, w->tree->name(element, w->scratch));
    w->work += name.len / NAME_BYTES_PER_WORK;
    const bool is_code =
        ew_str_equal(name, EW_STR("script")) || ew_str_equal(name, EW_STR("style"));
    const bool is_hidden = is_code || ew_str_equal(name, EW_STR("template"));
    if (!is_hidden && !is_block_name(name))
        return INLINE;
    const ew_str uri = checked(w, namespace_of(w->tree, element));
    w->work += uri.len / NAME_BYTES_PER_WORK;
    if (ew_str_equal(uri, EW_HTML_URI))
        return is_hidden ? HIDDEN : BLOCK;
    return is_code && ew_str_equal(uri, EW_SVG_URI) ? HIDDEN : INLINE;
}

/* Appends a piece, with one space for any white space that follows a word. */
static void put_collapsed(text_writer *w, ew_str piece)
{
    char *to = ew_room(w->out, piece.len);
    if (!to)
        return;
    bool is_in_word = w->out->len > w->mark && to[-1] != ' ';
    for (size_t i = 0; i < piece.len; i++) {
        const char c = piece.data[i];
        const bool is_space = ew_is_space((unsigned char)c);
        if (!is_space)
            *to++ = c;
        else if (is_in_word)
            *to++ = ' ';
        is_in_word = !is_space;
    }
    ew_commit(w->out, to);
}

static ew_str piece_at(text_writer *w, const ew_text_walk *walk)
{
    const ew_str piece = checked(w, w->tree->text(walk->node, walk->is_tail, w->scratch));
    w->work += WORK_PER_PIECE + piece.len;
    return piece;
}

/* The top may be a fragment, which is not the parent of its children. The walk then ends
 * at NULL. */
static bool goes_on(text_writer *w, ew_text_walk *walk, bool enters)
{
    return !w->out->failed && ew_next_text(walk, enters) && walk->node;
}

static void put_raw(text_writer *w, ew_text_walk walk)
{
    do
        ew_put_str(w->out, piece_at(w, &walk));
    while (goes_on(w, &walk, true));
}

/* Each stop of the walk is just inside an element's start, or just after its end. */
static void put_readable(text_writer *w, ew_text_walk walk)
{
    put_collapsed(w, piece_at(w, &walk));
    for (bool enters = true; goes_on(w, &walk, enters);) {
        const display kind = display_of(w, walk.node);
        enters = kind != HIDDEN;
        if (kind == BLOCK)
            put_collapsed(w, EW_STR(" "));
        if (enters || walk.is_tail)
            put_collapsed(w, piece_at(w, &walk));
    }
    if (w->out->len > w->mark && w->out->data[w->out->len - 1] == ' ')
        w->out->len--;
}

ew_status ew_element_text(const ew_tree *tree, void *element, const ew_text_options *options,
                          ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(tree && element && out, error))
        return EW_ERR_ARGUMENT;
    if (options && !EW_OPTIONS_OK(options, EW_TEXT_RAW))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    EW_SCRATCH(scratch, char, 256);
    text_writer w = {tree, out, .mark = out->len, .scratch = &scratch};
    const ew_text_walk walk = {tree, element, .node = element};
    int64_t *const charged = ew_charged_steps();
    *charged = 0;
    if (options && options->flags & EW_TEXT_RAW)
        put_raw(&w, walk);
    else
        put_readable(&w, walk);
    if (options && options->work)
        *options->work += w.work + (uint64_t)*charged;
    ew_scratch_free(&scratch, out);
    return ew_end(out, w.mark, EW_OK, error);
}
