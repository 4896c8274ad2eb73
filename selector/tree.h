/* A parsed selector from the inside. encword/selector/tree.h says which children each kind of node
 * has, and selector/pseudo.h which ones each pseudo has.
 *
 * A node holds little more than its span. Names, values and numbers are read from the text when
 * they are asked for, in time linear in their own length.
 */
#ifndef EW_SELECTOR_TREE_H
#define EW_SELECTOR_TREE_H

#include "core/call.h"
#include "selector/pseudo.h"
#include "selector/tokenizer.h"

/* ew_node.flags, besides the public ones. */
enum {
    EW_NODE_PUBLIC_FLAGS = 0xFF,
    EW_NODE_ESCAPED = 1 << 8, /* a TYPE, ID, CLASS, ATTRIBUTE or IDENT whose name needs decoding */
    EW_NODE_DEFAULT_NAMESPACE = 1 << 9, /* a COMPOUND in which an unwritten "*" has the default */
    EW_NODE_ANY_NAMESPACE = 1 << 10,    /* the NAMESPACE "*|" */
    EW_NODE_NO_NAMESPACE = 1 << 11      /* the NAMESPACE "|" */
};

typedef struct ew_node {
    uint8_t kind; /* ew_selector_kind */
    uint8_t op;   /* as in ew_selector_node; a pseudo's ew_pseudo_id; a NAMESPACE's declaration */
    uint16_t flags;
    uint32_t size;  /* the nodes in its subtree, itself included. They follow it in the array. */
    uint32_t start; /* its bytes in the text */
    uint32_t end;
} ew_node;

struct ew_selector {
    ew_str text;                             /* followed by a NUL, unless it is borrowed */
    const ew_selector_namespace *namespaces; /* these and their strings lie in this allocation */
    const ew_str *default_namespace;         /* its URI, which equal ones share; or NULL */
    uint32_t flags;                          /* the options' */
    uint16_t namespace_count;
    uint16_t depth; /* no fewer than the most brackets that are open at once */
    uint32_t defects;
    /* The LIST comes first. They are aligned for the table of namespaces, which follows them. */
    _Alignas(ew_str) ew_node nodes[];
};

/* The node that a caller means by `index`, or NULL. */
static inline const ew_node *ew_find_node(const ew_selector *selector, size_t index)
{
    return selector && index < selector->nodes[0].size ? &selector->nodes[index] : NULL;
}

/* The frame of a public call that has `put` append something about the node at `index`. */
static inline ew_status ew_write_node(void (*put)(ew_buf *, const ew_selector *, const ew_node *),
                                      const ew_selector *selector, size_t index, ew_buf *out)
{
    const ew_node *const node = ew_find_node(selector, index);
    if (!node || !out)
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    put(out, selector, node);
    return ew_end(out, mark, EW_OK, NULL);
}

/* The node after `node` and its descendants: its next sibling, if it has one. */
static inline const ew_node *ew_after(const ew_node *node)
{
    return node + node->size;
}

#define EW_FOR_CHILDREN(child, parent)                                                             \
    for (const ew_node *(child) = (parent) + 1; (child) < ew_after(parent);                        \
         (child) = ew_after(child))

static inline bool ew_is_pseudo(const ew_node *node)
{
    return node->kind == EW_SELECTOR_PSEUDO_CLASS || node->kind == EW_SELECTOR_PSEUDO_ELEMENT;
}

static inline bool ew_is_type_or_universal(const ew_node *node)
{
    return node->kind == EW_SELECTOR_TYPE || node->kind == EW_SELECTOR_UNIVERSAL;
}

static inline ew_str ew_node_text(const ew_selector *selector, const ew_node *node)
{
    return ew_slice(selector->text, node->start, node->end);
}

/* The NAMESPACE child of a TYPE, UNIVERSAL or ATTRIBUTE, or NULL. */
static inline const ew_node *ew_prefix_of(const ew_node *node)
{
    return node->size > 1 && node[1].kind == EW_SELECTOR_NAMESPACE ? node + 1 : NULL;
}

/* The name or the value as it is written, for ew_put_decoded(); empty if the node has none.
 * An ATTRIBUTE, an IDENT and a STRING have a value. */
ew_str ew_raw_name(const ew_selector *selector, const ew_node *node);
ew_str ew_raw_value(const ew_selector *selector, const ew_node *node);

/* The An+B of an NTH node, which is the first child of its pseudo-class. */
ew_nth ew_nth_of(const ew_selector *selector, const ew_node *node);

typedef enum ew_namespace_kind {
    EW_NAMESPACE_ANY,
    EW_NAMESPACE_NONE,
    EW_NAMESPACE_URI,
    EW_NAMESPACE_UNDECLARED /* only in lenient mode */
} ew_namespace_kind;

typedef struct ew_namespace {
    ew_namespace_kind kind;
    ew_str uri; /* the selector owns it */
} ew_namespace;

/* The namespace that a TYPE, UNIVERSAL or ATTRIBUTE asks for, the default included. For a COMPOUND
 * it is that of the universal selector which it implies, or ANY if it implies none. */
ew_namespace ew_namespace_of(const ew_selector *selector, const ew_node *node);

/* Parses text for the library's own use, with options that have been checked. The result borrows
 * their namespaces, so that its cost does not depend on them, and it knows of no default one. The
 * text need not be valid UTF-8. */
ew_status ew_parse_piece(ew_str text, const ew_selector_options *options, ew_selector **out,
                         ew_error *error);

/* The same, for text that is within the limit. The result borrows that too, and is the contents of
 * `room`, which starts with space for a header and a few nodes. Its text may lack a NUL. */
ew_status ew_parse_in_place(ew_str text, const ew_selector_options *options, ew_buf *room,
                            ew_error *error);

/* The options that `selector` was parsed with. */
static inline ew_selector_options ew_options_of(const ew_selector *selector)
{
    return (ew_selector_options){.flags = selector->flags,
                                 .namespaces = selector->namespaces,
                                 .namespace_count = selector->namespace_count};
}

#endif
