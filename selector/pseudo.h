/* What is known of each pseudo-class and pseudo-element. */
#ifndef EW_SELECTOR_PSEUDO_H
#define EW_SELECTOR_PSEUDO_H

#include "selector/pseudo_table.h"

#include <encword/core.h>

typedef enum ew_pseudo_id {
#define EW_ID(id, ...) id,
    EW_PSEUDOS(EW_ID, EW_ID)
#undef EW_ID
        EW_PSEUDO_COUNT
} ew_pseudo_id;

_Static_assert(EW_PSEUDO_COUNT <= UINT8_MAX + 1, "an id fits in ew_node.op");

/* It is written with one colon, with two, or like CSS 2's pseudo-elements with either. */
typedef enum ew_colons { EW_ONE_COLON = 1, EW_TWO_COLONS = 2, EW_ANY_COLONS = 3 } ew_colons;

/* The grammar between the parentheses, and the child nodes that it makes. */
typedef enum ew_argument {
    EW_ARGUMENT_NONE,
    EW_ARGUMENT_FORGIVING_LIST, /* COMPLEX and FORGIVEN nodes, or none */
    EW_ARGUMENT_LIST,           /* COMPLEX nodes */
    EW_ARGUMENT_RELATIVE_LIST,  /* COMPLEX nodes, which may start with a COMBINATOR */
    EW_ARGUMENT_COMPOUND,       /* one COMPLEX that holds one COMPOUND */
    EW_ARGUMENT_COMPOUNDS,      /* a list of those */
    EW_ARGUMENT_NTH,            /* one NTH */
    EW_ARGUMENT_NTH_OF,         /* one NTH, then a COMPLEX for each member of "of S" */
    EW_ARGUMENT_INTEGERS,       /* NTH nodes whose A is 0 */
    EW_ARGUMENT_IDENT,          /* one IDENT */
    EW_ARGUMENT_IDENTS,         /* IDENT nodes, with spaces between */
    EW_ARGUMENT_IDENT_LIST,     /* IDENT nodes, with commas between */
    EW_ARGUMENT_TEXT,           /* one IDENT or STRING */
    EW_ARGUMENT_LANGUAGES,      /* a list of those */
    EW_ARGUMENT_PICKER,         /* the IDENT "select" */
    EW_ARGUMENT_DIRECTION,      /* a UNIVERSAL, or an IDENT such as "up" */
    EW_ARGUMENT_TRANSITION,     /* a UNIVERSAL or IDENT, then CLASS nodes; one or more in all */
    EW_ARGUMENT_RAW,            /* one RAW */

    EW_ARGUMENT_MAYBE = 0x80, /* the parentheses may be left out */
    EW_ARGUMENT_MAYBE_COMPOUND = EW_ARGUMENT_MAYBE | EW_ARGUMENT_COMPOUND,
    EW_ARGUMENT_MAYBE_COMPOUNDS = EW_ARGUMENT_MAYBE | EW_ARGUMENT_COMPOUNDS,
    EW_ARGUMENT_MAYBE_INTEGERS = EW_ARGUMENT_MAYBE | EW_ARGUMENT_INTEGERS,
    EW_ARGUMENT_MAYBE_RAW = EW_ARGUMENT_MAYBE | EW_ARGUMENT_RAW
} ew_argument;

/* Each thing in a selector is in a group. At each place the parser allows a set of groups. */
typedef int ew_groups;
enum {
    EW_GROUP_COMBINATOR = 1 << 0,
    EW_GROUP_PLAIN = 1 << 1, /* simple selectors that are not pseudos */
    EW_GROUP_LOGICAL = 1 << 2,
    EW_GROUP_HAS = 1 << 3,
    EW_GROUP_STRUCTURAL = 1 << 4,
    EW_GROUP_ONLY_CHILD = 1 << 5,
    EW_GROUP_ACTION = 1 << 6,
    EW_GROUP_STATE = 1 << 7,
    EW_GROUP_ENABLEMENT = 1 << 8,
    EW_GROUP_SCROLL_TARGET = 1 << 9,
    EW_GROUP_CURRENT = 1 << 10,
    EW_GROUP_INACTIVE = 1 << 11,
    EW_GROUP_SCROLLBAR = 1 << 12,
    EW_GROUP_MARKER = 1 << 13, /* pseudo-elements from here on */
    EW_GROUP_SCROLL_MARKER = 1 << 14,
    EW_GROUP_TREE_ABIDING = 1 << 15,
    EW_GROUP_OTHER_ELEMENT = 1 << 16,
    EW_GROUP_SHADOW = 1 << 17,

    EW_GROUPS_ALL = 2 * EW_GROUP_SHADOW - 1,
    EW_GROUPS_ELEMENTS = EW_GROUPS_ALL & -EW_GROUP_MARKER
};

/* Which elements besides the subject and its descendants decide if a pseudo matches. */
typedef enum ew_reach { EW_REACH_SELF, EW_REACH_SIBLINGS, EW_REACH_DOCUMENT } ew_reach;

/* What it adds to the specificity, as bits (Selectors section 17). */
enum {
    EW_WEIGHT_NONE = 0,
    EW_WEIGHT_OWN = 1 << 0,      /* that of a class, or for a pseudo-element that of a type */
    EW_WEIGHT_ARGUMENT = 1 << 1, /* that of its most specific argument */
    EW_WEIGHT_BOTH = EW_WEIGHT_OWN | EW_WEIGHT_ARGUMENT
};

typedef struct ew_pseudo {
    char name[31]; /* empty for a vendor's or an unknown pseudo, whose node has the name */
    uint8_t len;
    uint8_t colons;   /* ew_colons */
    uint8_t argument; /* ew_argument */
    uint8_t reach;    /* ew_reach */
    uint8_t weight;
    ew_groups group;
    ew_groups followers; /* what is allowed after a pseudo-element; 0 for no change */
} ew_pseudo;

extern const ew_pseudo ew_pseudos[EW_PSEUDO_COUNT];

static inline ew_argument ew_argument_of(ew_pseudo_id id)
{
    return (ew_argument)(ew_pseudos[id].argument & ~EW_ARGUMENT_MAYBE);
}

static inline bool ew_pseudo_is_unknown(ew_pseudo_id id)
{
    return id == EW_PSEUDO_UNKNOWN_CLASS || id == EW_PSEUDO_UNKNOWN_ELEMENT;
}

/* The pseudo with a name as it was written, after `colons` colons. It may be a nameless one. */
ew_pseudo_id ew_find_pseudo(ew_str name, unsigned colons);

#endif
