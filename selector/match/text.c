/* An element's text, for the caller. */
#include "selector/match/text.h"

#include "core/call.h"

#include <encword/selector/element.h>

enum { WORK_PER_PIECE = 4 };

/* Appends a piece, with one space for any white space that follows a word written since `mark`. */
static void put_collapsed(ew_buf *out, size_t mark, ew_str piece)
{
    char *to = ew_room(out, piece.len);
    if (!to)
        return;
    for (size_t i = 0; i < piece.len; i++) {
        if (!ew_is_space((unsigned char)piece.data[i]))
            *to++ = piece.data[i];
        else if (to > out->data + mark && to[-1] != ' ')
            *to++ = ' ';
    }
    ew_commit(out, to);
}

ew_status ew_element_text(const ew_tree *tree, void *element, const ew_text_options *options,
                          ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(tree && element && out, error))
        return EW_ERR_ARGUMENT;
    if (options && !EW_OPTIONS_OK(options, 0))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    const size_t mark = out->len;
    EW_SCRATCH(scratch, char, 256);
    ew_text_walk walk = {tree, element, .node = element};
    do {
        scratch.len = 0;
        const ew_str piece = tree->text(walk.node, walk.is_tail, &scratch);
        out->failed |= piece.len == EW_TREE_FAILED;
        if (out->failed)
            break;
        put_collapsed(out, mark, piece);
        if (options && options->work)
            *options->work += WORK_PER_PIECE + piece.len;
    } while (ew_next_text(&walk, true));
    if (out->len > mark && out->data[out->len - 1] == ' ')
        out->len--;
    ew_scratch_free(&scratch, out);
    return ew_end(out, mark, EW_OK, error);
}
