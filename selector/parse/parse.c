/* The public call: it checks the input, runs the grammar, and packs the result into one block. */
#include "selector/parse/parser.h"

#include "core/alloc.h"
#include "core/utf8.h"

enum {
    KNOWN_FLAGS = EW_SELECTOR_NESTED | EW_SELECTOR_LENIENT | EW_SELECTOR_ALLOW_CONTAINS,
    NODES_ON_STACK = 256
};

static const ew_rule too_long =
    EW_RULE(EW_ERR_LIMIT, "selector-too-long", "the selector list is over the limit of 16 MiB");
static const ew_rule too_many_namespaces = EW_RULE(
    EW_ERR_LIMIT, "too-many-namespaces", "the namespaces are over the limit of 256, or of 16 MiB");
static const ew_rule forgiven = EW_RULE(EW_OK, "forgiven", "ignoring the invalid selector",
                                        .defect = EW_SELECTOR_DEFECT_FORGIVEN);
static const ew_rule unclosed =
    EW_RULE(EW_OK, "unclosed", "the text ends inside brackets, a string, a comment or an escape",
            .defect = EW_SELECTOR_DEFECT_UNCLOSED);

static bool is_text(ew_str text)
{
    return (text.data || text.len == 0) && ew_is_utf8(text);
}

/* Checks the options, and adds the bytes that their namespaces will take to `*size`. */
static const ew_rule *check_options(const ew_selector_options *options, size_t *size)
{
    if (!EW_OPTIONS_OK(options, KNOWN_FLAGS) ||
        (options->namespace_count > 0 && !options->namespaces))
        return &ew_rule_bad_option;
    if (options->namespace_count > EW_SELECTOR_MAX_NAMESPACES)
        return &too_many_namespaces;
    for (size_t i = 0; i < options->namespace_count; i++) {
        const ew_selector_namespace *const declared = &options->namespaces[i];
        if (!is_text(declared->prefix) || !is_text(declared->uri))
            return &ew_rule_bad_option;
        *size += sizeof *declared + declared->prefix.len + declared->uri.len;
        if (*size > EW_SELECTOR_MAX_LEN)
            return &too_many_namespaces;
    }
    return NULL;
}

/* Copies `text` to `*to`, moves that on, and returns the copy. */
static ew_str copy_to(char **to, ew_str text)
{
    const ew_str copy = {*to, text.len};
    if (text.len > 0)
        memcpy(*to, text.data, text.len);
    *to += text.len;
    return copy;
}

/* Selectors 4 section 4.2: in an argument, the subject compound does not imply a default namespace.
 * Marks the compounds that do. */
static void mark_default_namespace(ew_node *nodes)
{
    const ew_node *outer = nodes + 1;
    for (ew_node *complex = nodes + 1; complex < ew_after(nodes); complex++) {
        if (complex == ew_after(outer))
            outer = complex;
        if (complex->kind != EW_SELECTOR_COMPLEX)
            continue;
        for (ew_node *child = complex + 1; child < ew_after(complex); child += child->size)
            if (child->kind == EW_SELECTOR_COMPOUND &&
                (complex == outer || ew_after(child) < ew_after(complex)))
                child->flags |= EW_NODE_DEFAULT_NAMESPACE;
    }
}

/* Copies the declarations to `table`, and their strings after it. */
static void keep_namespaces(ew_selector *selector, const ew_selector_options *options,
                            ew_selector_namespace *table)
{
    char *to = (char *)(table + options->namespace_count);
    selector->namespaces = table;
    for (size_t i = 0; i < options->namespace_count; i++) {
        table[i].prefix = copy_to(&to, options->namespaces[i].prefix);
        table[i].uri = copy_to(&to, options->namespaces[i].uri);
        if (table[i].prefix.len == 0)
            selector->default_namespace = &table[i].uri;
    }
    const ew_str *const usual = selector->default_namespace;
    if (!usual)
        return;
    for (size_t i = 0; i < options->namespace_count; i++)
        if (ew_str_equal(table[i].uri, *usual))
            table[i].uri = *usual;
    mark_default_namespace(selector->nodes);
}

EW_INLINE void set_header(ew_selector *selector, const ew_parser *p, ew_str text)
{
    *selector = (ew_selector){.text = text,
                              .namespaces = p->options->namespaces,
                              .namespace_count = (uint16_t)p->options->namespace_count,
                              .depth = (uint16_t)p->deepest,
                              .flags = p->options->flags,
                              .defects = p->defects};
}

/* The block holds the header, the nodes, the table of namespaces, their strings, and the text.
 * Nodes that have outgrown the stack stay in their allocation, which becomes the block. */
EW_INLINE ew_selector *pack(ew_parser *p, size_t namespace_size)
{
    const size_t node_size = p->nodes.len;
    ew_selector *const selector =
        ew_realloc(p->nodes.on_heap ? p->nodes.data : NULL,
                   sizeof *selector + node_size + namespace_size + p->text.len + 1);
    if (!selector)
        return NULL;
    memmove(selector->nodes, p->nodes.on_heap ? (void *)selector : p->nodes.data, node_size);
    p->nodes.on_heap = false;
    char *to = (char *)selector->nodes + node_size + namespace_size;
    set_header(selector, p, copy_to(&to, p->text));
    *to = '\0';
    if (namespace_size > 0)
        keep_namespaces(selector, p->options, (void *)((char *)selector->nodes + node_size));
    return selector;
}

/* Only now is it known which unparsed nodes are not inside others. */
EW_COLD static void finish_unparsed(ew_selector *selector, ew_error *error)
{
    for (ew_node *node = selector->nodes; node < ew_after(selector->nodes); node++) {
        if (node->kind == EW_SELECTOR_FORGIVEN || node->kind == EW_SELECTOR_RAW)
            ew_trim_unparsed(selector->text, node);
        if (node->kind == EW_SELECTOR_FORGIVEN) {
            selector->defects |= EW_SELECTOR_DEFECT_FORGIVEN;
            ew_record_defect(error, &forgiven, node->start, node->end - node->start);
        }
    }
}

EW_INLINE void start_parser(ew_parser *p, ew_str text, const ew_selector_options *options)
{
    p->text = text.len > 0 ? text : EW_STR("");
    p->options = options;
    p->at = p->deepest = p->blocks.depth = 0;
    p->defects = 0;
    p->has_nesting = p->has_unparsed = false;
}

/* Appends the nodes of the whole text to `p->nodes`. */
EW_INLINE ew_status read_nodes(ew_parser *p, ew_error *error)
{
    const ew_place list = ew_open_node(p, EW_SELECTOR_LIST);
    const bool is_valid = ew_parse_list(
        p, p->options->flags & EW_SELECTOR_NESTED ? EW_LIST_NESTED : EW_LIST_PLAIN, EW_GROUPS_ALL);
    if (p->nodes.failed)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    if (!is_valid)
        return ew_fail(error, p->fault, p->fault_span.offset, p->fault_span.length);
    ew_close_node(p, list, p->at);
    if (ew_ends_in_backslash(p->text))
        p->defects |= EW_SELECTOR_DEFECT_UNCLOSED;
    return EW_OK;
}

EW_INLINE void record_defects(const ew_parser *p, ew_selector *selector, ew_error *error)
{
    if (p->has_unparsed)
        finish_unparsed(selector, error);
    if (p->defects & EW_SELECTOR_DEFECT_UNCLOSED)
        ew_record_defect(error, &unclosed, p->text.len, 0);
}

/* The result keeps a copy of the namespaces if they have a size. Otherwise it borrows them. */
EW_INLINE ew_status run_parser(ew_str text, const ew_selector_options *options,
                               size_t namespace_size, ew_selector **out, ew_error *error)
{
    ew_node stack[NODES_ON_STACK];
    ew_parser p; /* its stack of blocks is too large to clear for each call */
    start_parser(&p, text, options);
    p.nodes = (ew_buf)EW_BUF_ON_ITEMS(stack);
    const ew_status status = read_nodes(&p, error);
    if (status == EW_OK)
        *out = pack(&p, namespace_size);
    ew_scratch_release(&p.nodes);
    if (status != EW_OK)
        return status;
    if (!*out)
        return ew_fail(error, &ew_rule_no_memory, 0, 0);
    record_defects(&p, *out, error);
    return EW_OK;
}

ew_status ew_parse_in_place(ew_str text, const ew_selector_options *options, ew_buf *room,
                            ew_error *error)
{
    ew_parser p;
    start_parser(&p, text, options);
    p.nodes = *room;
    p.nodes.len = sizeof(ew_selector);
    const ew_status status = read_nodes(&p, error);
    *room = p.nodes;
    if (status == EW_OK) {
        ew_selector *const selector = EW_ITEMS(room, ew_selector);
        set_header(selector, &p, p.text);
        record_defects(&p, selector, error);
    }
    return status;
}

ew_status ew_parse_piece(ew_str text, const ew_selector_options *options, ew_selector **out,
                         ew_error *error)
{
    *out = NULL;
    if (text.len > EW_SELECTOR_MAX_LEN)
        return ew_fail(error, &too_long, 0, 0);
    return run_parser(text, options, 0, out, error);
}

ew_status ew_selector_parse(const char *text, size_t len, const ew_selector_options *options,
                            ew_selector **out, ew_error *error)
{
    static const ew_selector_options defaults = {0};
    if (out)
        *out = NULL;
    if (!ew_begin_call((text || len == 0) && out, error))
        return EW_ERR_ARGUMENT;
    if (len > EW_SELECTOR_MAX_LEN)
        return ew_fail(error, &too_long, 0, 0);
    size_t namespace_size = 0;
    const ew_rule *const broken = options ? check_options(options, &namespace_size) : NULL;
    if (broken)
        return ew_fail(error, broken, 0, 0);
    if (ew_utf8_check(text, len, error) != EW_OK)
        return EW_ERR_UTF8;
    return run_parser((ew_str){text, len}, options ? options : &defaults, namespace_size, out,
                      error);
}

void ew_selector_free(ew_selector *selector)
{
    ew_free(selector);
}

const char *ew_selector_defect_name(uint32_t bit)
{
    if (bit == EW_SELECTOR_DEFECT_LEFT_OUT) /* which has several rules */
        return "left-out";
    return ew_find_defect_name((const ew_rule[]){forgiven, unclosed}, 2, bit);
}
