#include "xpath.h"

#include <stdio.h>
#include <string.h>

typedef struct translator {
    ew_buf *out;
    const ew_selector *selector;
    bool has_failed;
} translator;

static ew_selector_node node_at(const translator *t, size_t index)
{
    return ew_selector_node_at(t->selector, index);
}

/* Writes `form`, with the node's name for each "N" and its value for each "V". */
static void put(translator *t, const char *form, size_t index)
{
    for (; *form; form++) {
        if (*form == 'N')
            ew_selector_name(t->selector, index, t->out);
        else if (*form == 'V')
            ew_selector_value(t->selector, index, t->out);
        else
            ew_buf_append(t->out, form, 1);
    }
}

static const char *attribute_form(char op)
{
    switch (op) {
    case '=': return "[@N='V']";
    case '~': return "[@N and contains(concat(' ',normalize-space(@N),' '),' V ')]";
    case '|': return "[@N='V' or starts-with(@N,'V-')]";
    case '^': return "[starts-with(@N,'V')]";
    case '$': return "[substring(@N,string-length(@N)-string-length('V')+1)='V']";
    case '*': return "[contains(@N,'V')]";
    default: return "[@N]";
    }
}

/* `name` is that of a structural pseudo-class, and `type` the first node of its compound. */
static void put_position(translator *t, const char *name, size_t index, size_t type)
{
    const bool is_nth = strstr(name, "nth-");
    const bool of_type = strstr(name, "-of-type");
    const ew_selector_node nth = is_nth ? node_at(t, index + 1) : (ew_selector_node){.b = 1};
    t->has_failed |= (of_type && node_at(t, type).kind != EW_SELECTOR_TYPE) ||
                     node_at(t, index).end > index + 2 || !(of_type || strstr(name, "-child"));
    char count[64];
    snprintf(count, sizeof count, "(count(%s-sibling::%s)+%lld)",
             strstr(name, "last-") ? "following" : "preceding", of_type ? "N" : "*", 1LL - nth.b);
    char form[256];
    snprintf(form, sizeof form, nth.a ? "[%s mod %d=0 and %s*%d>=0]" : "[%s=0]", count, nth.a,
             count, nth.a);
    put(t, form, type);
    if (strstr(name, "only-"))
        put(t, of_type ? "[not(following-sibling::N)]" : "[not(following-sibling::*)]", type);
}

/* NOLINTBEGIN(misc-no-recursion): the parser limits the depth */
static void put_list(translator *t, size_t list, const char *axis);

static void put_pseudo(translator *t, size_t index, size_t type)
{
    ew_buf name = {0};
    ew_selector_name(t->selector, index, &name);
    const bool is_not = strcmp(name.data, "not") == 0;
    const bool is_has = strcmp(name.data, "has") == 0;
    if (is_not || is_has || strcmp(name.data, "is") == 0 || strcmp(name.data, "where") == 0) {
        put(t, is_not ? "[not(" : "[(", index);
        put_list(t, index, is_has ? "descendant::" : "self::");
        put(t, ")]", index);
    } else if (strcmp(name.data, "root") == 0) {
        put(t, "[not(parent::*)]", index);
    } else if (strcmp(name.data, "empty") == 0) {
        put(t, "[not(*|text())]", index);
    } else {
        put_position(t, name.data, index, type);
    }
    ew_buf_free(&name);
}

static void put_compound(translator *t, size_t compound, bool is_adjacent)
{
    const bool has_type = node_at(t, compound + 1).kind == EW_SELECTOR_TYPE;
    put(t, is_adjacent ? "*[1]/self::" : "", compound);
    put(t, has_type ? "N" : "*", compound + 1);
    for (size_t i = compound + 1; i < node_at(t, compound).end; i = node_at(t, i).end) {
        const ew_selector_node node = node_at(t, i);
        t->has_failed |= (node.flags & EW_SELECTOR_IGNORES_CASE) != 0;
        if (node.kind == EW_SELECTOR_ID)
            put(t, "[@id='N']", i);
        else if (node.kind == EW_SELECTOR_CLASS)
            put(t, "[@class and contains(concat(' ',normalize-space(@class),' '),' N ')]", i);
        else if (node.kind == EW_SELECTOR_ATTRIBUTE)
            put(t, attribute_form(node.op), i);
        else if (node.kind > EW_SELECTOR_ATTRIBUTE)
            put_pseudo(t, i, compound + 1);
    }
}

static void put_complex(translator *t, size_t complex, const char *axis)
{
    char op = 0;
    for (size_t i = complex + 1; i < node_at(t, complex).end; i = node_at(t, i).end) {
        if (node_at(t, i).kind == EW_SELECTOR_COMBINATOR) {
            op = node_at(t, i).op;
            t->has_failed |= strcmp(axis, "self::") == 0 || op == '|';
            put(t, i > complex + 1 ? "/" : "", i);
            axis = op == ' ' ? "descendant::" : op == '>' ? "child::" : "following-sibling::";
        } else {
            put(t, axis, i);
            put_compound(t, i, op == '+');
        }
    }
}

static void put_list(translator *t, size_t list, const char *axis)
{
    for (size_t i = list + 1; i < node_at(t, list).end; i = node_at(t, i).end) {
        put(t, i > list + 1 ? "|" : "", i);
        put_complex(t, i, axis);
    }
}
/* NOLINTEND(misc-no-recursion) */

void bench_put_xpath(ew_buf *out, const ew_selector *selector)
{
    translator t = {out, selector, false};
    put_list(&t, 0, "/descendant::");
    if (t.has_failed)
        ew_buf_clear(out);
}
