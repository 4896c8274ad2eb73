#include "page.h"

#include "output.h"

#include <encword/mime.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool cli_refuse_page(cli_page *page, const char *rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(page->message, sizeof page->message, format, arguments);
    va_end(arguments);
    page->rule = rule;
    return false;
}

void cli_decode_page(cli_page *page, const char *label, size_t len)
{
    static const ew_charset_options web = {.flags = EW_CHARSET_WEB};
    ew_error error;
    ew_buf_clear(&page->text);
    cli_must(
        ew_charset_decode(label, strlen(label), page->bytes.data, len, &web, &page->text, &error));
    page->misread_as = error.defects & EW_MIME_DEFECT_MALFORMED ? label : NULL;
}

double cli_page_seconds(const cli_page *page)
{
    return 0.5 + (double)page->bytes.len / 1e6;
}

ew_str cli_tree_string(ew_str string)
{
    if (string.len == EW_TREE_FAILED)
        cli_out_of_memory();
    return string;
}

typedef struct collapser {
    ew_buf *out;
    const ew_tree *tree;
    ew_buf scratch;
    bool follows_word; /* the last byte written is not a space */
    size_t work;
} collapser;

static bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f';
}

static void put_collapsed(collapser *c, void *element, bool is_tail)
{
    enum { WORK_PER_PIECE = 4 };
    c->scratch.len = 0;
    const ew_str piece = cli_tree_string(c->tree->text(element, is_tail, &c->scratch));
    c->work += WORK_PER_PIECE + piece.len;
    if (piece.len == 0)
        return;
    size_t end = c->out->len;
    cli_put(c->out, piece.data, piece.len);
    for (size_t i = 0; i < piece.len; i++) {
        const bool is_word = !is_space(piece.data[i]);
        c->out->data[end] = (char)(is_word ? piece.data[i] : ' ');
        end += is_word || c->follows_word;
        c->follows_word = is_word;
    }
    c->out->len = end;
}

size_t cli_put_text(ew_buf *out, const ew_tree *tree, void *element)
{
    const size_t start = out->len;
    collapser c = {.out = out, .tree = tree};
    for (void *node = element, *next; node; node = next) {
        put_collapsed(&c, node, false);
        for (next = tree->first_child(node); !next && node != element; node = tree->parent(node)) {
            put_collapsed(&c, node, true);
            next = tree->next_sibling(node);
        }
    }
    out->len -= out->len > start && !c.follows_word;
    ew_buf_free(&c.scratch);
    return c.work;
}
