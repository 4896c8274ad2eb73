/* The parser's state, and the steps that its files share.
 *
 * It reads straight from the bytes, and only forwards. A step that fails returns false and leaves
 * `at` on the start of a token and `blocks` as they are, so that a forgiving list can go on from
 * there without reading anything twice.
 */
#ifndef EW_SELECTOR_PARSE_PARSER_H
#define EW_SELECTOR_PARSE_PARSER_H

#include "selector/tree.h"

typedef struct ew_parser {
    ew_str text;
    size_t at;
    const ew_selector_options *options;
    ew_buf nodes;
    size_t deepest;
    uint32_t defects;
    bool has_nesting;  /* there is a & in this member of the outermost list */
    bool has_unparsed; /* there may be FORGIVEN or RAW nodes */
    const ew_rule *fault;
    ew_span fault_span;
    ew_blocks blocks;
} ew_parser;

extern const ew_rule ew_rule_selector_too_deep;

/* What a step needed, as two rules: for another token, and for the end of the text. */
typedef struct ew_expectation {
    ew_rule other_token;
    ew_rule end_of_text;
} ew_expectation;

/* clang-format off */
#define EW_EXPECTED(name, what)                                                                    \
    {EW_RULE(EW_ERR_SYNTAX, "expected-" name, "expected " what, .joiner = ", not"),                            \
     EW_RULE(EW_ERR_SYNTAX, "expected-" name, "expected " what ", but the text ends")}
/* clang-format on */

/* These record a fault and return false. The second blames the next token. */
EW_COLD bool ew_parser_refuse(ew_parser *p, const ew_rule *rule, size_t start, size_t end);
EW_COLD bool ew_expected(ew_parser *p, const ew_expectation *expectation);

/* The same for the text from `start` to `end`, whose `group` is not `allowed`. */
EW_COLD bool ew_refuse_group(ew_parser *p, ew_groups group, ew_groups allowed, size_t start,
                             size_t end);

static inline unsigned ew_next_byte(const ew_parser *p)
{
    return ew_peek(p->text, p->at);
}

static inline bool ew_take(ew_parser *p, unsigned c)
{
    const bool is_next = ew_next_byte(p) == c;
    if (is_next)
        p->at++;
    return is_next;
}

/* Passes white space and comments. True if there was white space. */
EW_COLD bool ew_pass_commented_space(ew_parser *p);

static inline bool ew_pass_space(ew_parser *p)
{
    const size_t start = p->at;
    p->at = ew_skip_spaces(p->text, start);
    const bool found = p->at > start;
    return (EW_UNLIKELY(ew_next_byte(p) == '/') && ew_pass_commented_space(p)) || found;
}

static inline void ew_pass_comments(ew_parser *p)
{
    if (EW_UNLIKELY(ew_next_byte(p) == '/'))
        p->at = ew_skip_comments(p->text, p->at);
}

/* Passes the bracket that closes a block, which the end of the text also does. */
static inline bool ew_take_closer(ew_parser *p, unsigned closer)
{
    if (EW_LIKELY(ew_take(p, closer)))
        return true;
    if (p->at == p->text.len)
        p->defects |= EW_SELECTOR_DEFECT_UNCLOSED;
    return p->at == p->text.len;
}

/* The end of the identifier or function name that starts here, or 0. "-->" is neither. */
static inline size_t ew_find_name(const ew_parser *p, bool *escaped)
{
    if (EW_UNLIKELY(!ew_is_letter(ew_next_byte(p))) &&
        (!ew_starts_ident(p->text, p->at) || ew_str_has_at(p->text, p->at, "-->")))
        return 0;
    return ew_skip_name(p->text, p->at, escaped);
}

/* Passes an identifier token. */
static inline bool ew_take_ident(ew_parser *p, unsigned *flags)
{
    bool escaped = false;
    const size_t end = ew_find_name(p, &escaped);
    if (end == 0 || ew_peek(p->text, end) == '(')
        return false;
    *flags = escaped ? EW_NODE_ESCAPED : 0;
    p->at = end;
    return true;
}

/* A node's offset in `nodes`, which may move. */
typedef size_t ew_place;

static inline ew_node *ew_node_in(const ew_parser *p, ew_place place)
{
    return (ew_node *)(void *)(p->nodes.data + place);
}

/* Adds a node from `start` to here. Without memory it reuses the first place, and the parse fails
 * when it ends. */
static inline ew_place ew_add_node(ew_parser *p, ew_selector_kind kind, unsigned op, unsigned flags,
                                   size_t start)
{
    const ew_place place = ew_room(&p->nodes, sizeof(ew_node)) ? p->nodes.len : 0;
    p->nodes.len = place + sizeof(ew_node);
    *ew_node_in(p, place) =
        (ew_node){(uint8_t)kind, (uint8_t)op, (uint16_t)flags, 1, (uint32_t)start, (uint32_t)p->at};
    return place;
}

/* Adds a node that starts here. Those that follow are its descendants until it is closed. */
static inline ew_place ew_open_node(ew_parser *p, ew_selector_kind kind)
{
    return ew_add_node(p, kind, 0, 0, p->at);
}

static inline ew_node *ew_close_node(ew_parser *p, ew_place place, size_t end)
{
    ew_node *const node = ew_node_in(p, place);
    node->size = (uint32_t)((p->nodes.len - place) / sizeof(ew_node));
    node->end = (uint32_t)end;
    return node;
}

/* Reads the class selector whose dot is next. It is the commonest node, so this is in line. */
static inline bool ew_parse_class(ew_parser *p)
{
    static const ew_expectation a_class_name = EW_EXPECTED("class-name", "a class name");
    const size_t start = p->at++;
    unsigned flags;
    ew_pass_comments(p);
    if (!ew_take_ident(p, &flags))
        return ew_expected(p, &a_class_name);
    ew_add_node(p, EW_SELECTOR_CLASS, 0, flags, start);
    return true;
}

/* How the members of a list are read. */
typedef enum ew_list_kind {
    EW_LIST_PLAIN,
    EW_LIST_FORGIVING,
    EW_LIST_RELATIVE,
    EW_LIST_NESTED,
    EW_LIST_OF_ONE
} ew_list_kind;

/* grammar.c: Selectors section 18. A list stops at the first token that is not part of it. */
bool ew_parse_list(ew_parser *p, ew_list_kind kind, ew_groups allowed);

/* Adds an IDENT, or a STRING if that may stand here. Without one it blames `expectation`. */
bool ew_parse_word(ew_parser *p, bool may_be_string, const ew_expectation *expectation);

/* qualified.c */
bool ew_parse_type(ew_parser *p);
bool ew_parse_attribute(ew_parser *p);

/* pseudo_name.c: adds a pseudo without its arguments. Returns its node, or NULL. */
const ew_node *ew_parse_pseudo_name(ew_parser *p, ew_groups allowed);

/* arguments.c: from after a pseudo's opening parenthesis to after its closing one. */
bool ew_parse_arguments(ew_parser *p, ew_pseudo_id id, ew_groups allowed);

/* recover.c: adds a FORGIVEN or RAW node from `start` to the end of the member or the argument
 * that has `depth` blocks around it. */
bool ew_add_unparsed(ew_parser *p, ew_selector_kind kind, size_t start, size_t depth);

/* Takes the white space and comments off the end of such a node. */
void ew_trim_unparsed(ew_str text, ew_node *node);

#endif
