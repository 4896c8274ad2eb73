/* Parsing a selector list as Selectors Level 4 defines it, and walking the result. */
#ifndef ENCWORD_SELECTOR_TREE_H
#define ENCWORD_SELECTOR_TREE_H

#include <encword/core.h>

EW_BEGIN_C

/* Past any of these, a call fails with EW_ERR_LIMIT. */
enum {
    EW_SELECTOR_MAX_LEN = 16 * 1024 * 1024, /* bytes in a list, whether read or rewritten */
    EW_SELECTOR_MAX_DEPTH = 256,            /* parentheses inside each other */
    EW_SELECTOR_MAX_NAMESPACES = 256
};

/* A parsed list. It is one allocation, which holds its own copy of the text and the namespaces.
 * It never changes, so threads can share it. */
typedef struct ew_selector ew_selector;

/* ew_selector_options.flags */
enum {
    EW_SELECTOR_NESTED = 1 << 17,        /* a nested rule's selector: "> a" means "& > a" */
    EW_SELECTOR_LENIENT = 1 << 18,       /* pass unknown pseudos, prefixes and combinators */
    EW_SELECTOR_ALLOW_CONTAINS = 1 << 19 /* know the extension :contains(string or identifier) */
};

/* As an @namespace rule. An empty prefix declares the default, and an empty URI is no namespace. */
typedef struct ew_selector_namespace {
    ew_str prefix;
    ew_str uri;
} ew_selector_namespace;

typedef struct ew_selector_options {
    uint32_t flags;
    const ew_selector_namespace *namespaces; /* of two with one prefix, the later counts */
    size_t namespace_count;
    uintptr_t reserved[4];
} ew_selector_options;

/* ew_error.defects */
enum {
    EW_SELECTOR_DEFECT_FORGIVEN = 1 << 0, /* :is() or :where() ignores an invalid member */
    EW_SELECTOR_DEFECT_UNCLOSED = 1 << 1, /* the text ends inside something, such as a string */
    EW_SELECTOR_DEFECT_LEFT_OUT = 1 << 2  /* ew_selector_scope() left out a member */
};

/* A stable name for one defect, such as "forgiven"; NULL if `bit` is not one. */
EW_API const char *ew_selector_defect_name(uint32_t bit);

/* Parses `text` into `*out`, which the caller frees; on failure that is NULL. Fails with
 * EW_ERR_SYNTAX, EW_ERR_UTF8 or EW_ERR_LIMIT. A forgiven member, and an end inside
 * a string or brackets, are only defects. The time is linear, and the result takes up to 25 bytes
 * for each byte of `text`, and a few more. */
EW_API ew_status ew_selector_parse(const char *text, size_t len, const ew_selector_options *options,
                                   ew_selector **out, ew_error *error);

/* `selector` may be NULL. */
EW_API void ew_selector_free(ew_selector *selector);

/* The kinds of node. After a colon come the children that one can have. */
typedef enum ew_selector_kind {
    EW_SELECTOR_LIST,           /* node 0 and no other: complex selectors, its members */
    EW_SELECTOR_COMPLEX,        /* : compounds and combinators in turn, ending in a compound */
    EW_SELECTOR_COMBINATOR,     /* comes first only in :has() and in a nested rule */
    EW_SELECTOR_COMPOUND,       /* : simple selectors, which are the next eight kinds */
    EW_SELECTOR_TYPE,           /* : a namespace, if one is written */
    EW_SELECTOR_UNIVERSAL,      /* : the same */
    EW_SELECTOR_ID,             /* #name */
    EW_SELECTOR_CLASS,          /* .name */
    EW_SELECTOR_ATTRIBUTE,      /* : a namespace, then an identifier or string, if written */
    EW_SELECTOR_NESTING,        /* & */
    EW_SELECTOR_PSEUDO_CLASS,   /* : its arguments */
    EW_SELECTOR_PSEUDO_ELEMENT, /* : the same */
    EW_SELECTOR_NAMESPACE,      /* a prefix and its bar */
    EW_SELECTOR_IDENT,
    EW_SELECTOR_STRING,
    EW_SELECTOR_NTH,      /* An+B, or an integer; the members of "of S" are its siblings */
    EW_SELECTOR_FORGIVEN, /* an invalid member of :is() or :where(), which matches nothing */
    EW_SELECTOR_RAW       /* the argument of a pseudo whose grammar is not known */
} ew_selector_kind;

/* ew_selector_node.flags */
enum {
    EW_SELECTOR_IS_VENDOR = 1 << 0,      /* a browser's own pseudo, such as :-moz-focusring */
    EW_SELECTOR_IS_UNKNOWN = 1 << 1,     /* what only lenient mode passes */
    EW_SELECTOR_IS_FUNCTION = 1 << 2,    /* a pseudo with parentheses */
    EW_SELECTOR_IGNORES_CASE = 1 << 3,   /* an attribute selector with "i" */
    EW_SELECTOR_MATCHES_CASE = 1 << 4,   /* an attribute selector with "s" */
    EW_SELECTOR_IMPLIES_NESTING = 1 << 5 /* a nested rule's member with an unwritten & before it */
};

/* Nodes are numbered from 0 in the order of the text, each before its children. So the first child
 * of node i is i + 1, each child's `end` is the next child, and the parent's `end` stops them. */
typedef struct ew_selector_node {
    ew_selector_kind kind;
    uint32_t flags;
    size_t end;   /* the number of the first node after this one and its descendants */
    ew_span span; /* in the text that was parsed */
    char op; /* a combinator: one of " >+~", '|' for "||", 'D' for ">>>" or '/' for "/deep/". An
                attribute selector: the first character of its operator, or 0 */
    int32_t a, b; /* An+B, each clamped to 32 bits */
    uintptr_t reserved[2];
} ew_selector_node;

/* The node at `index`. Past the last, whose number is below node 0's `end`, it is all zero. */
EW_API ew_selector_node ew_selector_node_at(const ew_selector *selector, size_t index);

/* Appends the decoded name of a type, id, class, attribute, pseudo (in lower case, without colons)
 * or namespace prefix. Other nodes have an empty one. A bad index is EW_ERR_ARGUMENT. */
EW_API ew_status ew_selector_name(const ew_selector *selector, size_t index, ew_buf *out);

/* The same for the decoded value of an attribute selector, identifier or string, or the URI of a
 * namespace. */
EW_API ew_status ew_selector_value(const ew_selector *selector, size_t index, ew_buf *out);

/* A stable name for a kind, such as "pseudo-class"; NULL if it is not a kind. */
EW_API const char *ew_selector_kind_name(ew_selector_kind kind);

EW_END_C

#endif
