/* HTML's tree builder is quadratic by design. For most tokens it searches the stack of open
 * elements or the list of active formatting elements, and a page can make both as long as it likes.
 * So each token is charged the searches that it can cause, before lexbor makes them.
 *
 * On ordinary pages both lists are short, and their length is the whole charge. But a log with an
 * unclosed <font> on each line is as deep as it is long, and is still quick to parse. So once the
 * lists are long, the charge follows what the builder really does with each kind of token. */
#include "page/html/cost.h"

#include <lexbor/html/tag.h>
#include <lexbor/html/tree/active_formatting.h>

enum {
    SHORT_LISTS = 64,
    BYTES_PER_COMPARISON = 16, /* of two values, in one step */
    BYTES_PER_NAME = 4         /* a page dense with names looks one up this often */
};

typedef struct attribute_sizes {
    uint64_t count;
    uint64_t value_bytes;
} attribute_sizes;

static attribute_sizes measure_attributes(const lxb_html_token_t *token)
{
    attribute_sizes sizes = {0};
    for (const lxb_html_token_attr_t *each = token->attr_first; each; each = each->next) {
        sizes.count++;
        sizes.value_bytes += each->value_size;
    }
    return sizes;
}

/* clang-format off */
static bool is_formatting(lxb_tag_id_t tag)
{
    switch (tag) {
    case LXB_TAG_A: case LXB_TAG_B: case LXB_TAG_BIG: case LXB_TAG_CODE: case LXB_TAG_EM:
    case LXB_TAG_FONT: case LXB_TAG_I: case LXB_TAG_NOBR: case LXB_TAG_S: case LXB_TAG_SMALL:
    case LXB_TAG_STRIKE: case LXB_TAG_STRONG: case LXB_TAG_TT: case LXB_TAG_U:
        return true;
    default:
        return false;
    }
}

/* What is put straight into one of these goes before the table, which has to be looked for. */
static bool fosters_children(const lxb_dom_node_t *node)
{
    switch (node->local_name) {
    case LXB_TAG_TABLE: case LXB_TAG_TBODY: case LXB_TAG_TFOOT: case LXB_TAG_THEAD:
    case LXB_TAG_TR: case LXB_TAG_COLGROUP:
        return true;
    default:
        return false;
    }
}
/* clang-format on */

static bool is_end_tag(const lxb_html_token_t *token)
{
    return (token->type & LXB_HTML_TOKEN_TYPE_CLOSE) != 0;
}

/* Each attribute is compared with those before it, and a formatting element with each
 * active one. */
static uint64_t cost_of_attributes(ew_html_meter *meter, const lxb_html_token_t *token)
{
    const attribute_sizes sizes = measure_attributes(token);
    const uint64_t pairs = sizes.count * sizes.count;
    if (token->tag_id == LXB_TAG_HTML || token->tag_id == LXB_TAG_BODY) {
        meter->merged_attributes += sizes.count;
        return pairs + sizes.count * meter->merged_attributes;
    }
    /* A tag with more pairs than this is refused for them alone, so the product cannot overflow. */
    if (!is_formatting(token->tag_id) || pairs > UINT32_MAX)
        return pairs;
    const uint64_t comparison = pairs + sizes.value_bytes / BYTES_PER_COMPARISON;
    return pairs + meter->tree->active_formatting->length * comparison;
}

/* How many elements lie above `node` on the stack, or all of them if it is not there. */
static size_t elements_above(const lexbor_array_t *stack, const void *node)
{
    size_t count = 0;
    while (count < stack->length && stack->list[stack->length - 1 - count] != node)
        count++;
    return count;
}

/* "Reconstruct the active formatting elements" seeks each on the stack, until one is there. */
static uint64_t cost_of_reconstruction(const ew_html_meter *meter)
{
    const lexbor_array_t *const stack = meter->tree->open_elements;
    const lexbor_array_t *const active = meter->tree->active_formatting;
    const void *const marker = lxb_html_tree_active_formatting_marker();
    uint64_t steps = 0;
    for (size_t i = active->length; i > 0 && active->list[i - 1] != marker; i--) {
        const size_t above = elements_above(stack, active->list[i - 1]);
        steps += above;
        if (above < stack->length || steps > meter->reader->steps_left)
            break;
    }
    return steps;
}

/* The adoption agency algorithm takes the elements between a formatting element and a block off the
 * stack one by one, and moves all that lie above each time. */
static uint64_t cost_of_adoption(const lexbor_array_t *stack, const lxb_dom_node_t *formatting)
{
    const size_t above = elements_above(stack, formatting);
    if (above == stack->length)
        return 0;
    for (size_t between = above; between > 0; between--) {
        const lxb_dom_node_t *const node = stack->list[stack->length - 1 - above + between];
        if (lxb_html_tag_is_category(node->local_name, node->ns, LXB_HTML_TAG_CATEGORY_SPECIAL))
            return (uint64_t)between * above;
    }
    return 0;
}

/* The searches of the two lists that the token's own rule makes, when the lists are long. */
static uint64_t cost_of_rule(lxb_html_tree_t *tree, const lxb_html_token_t *token)
{
    const uint64_t active = tree->active_formatting->length;
    const uint64_t both_lists = tree->open_elements->length + active;
    const lxb_dom_node_t *const current = lxb_html_tree_current_node(tree);
    const lxb_tag_id_t tag = token->tag_id;
    const bool is_fostered = fosters_children(current);

    if (is_formatting(tag) && (is_end_tag(token) || tag == LXB_TAG_A || tag == LXB_TAG_NOBR)) {
        const lxb_dom_node_t *const closed =
            lxb_html_tree_active_formatting_between_last_marker(tree, tag, NULL);
        const bool closes_current = closed == current && is_end_tag(token);
        const bool opens_first_link = !closed && tag == LXB_TAG_A && !is_end_tag(token);
        if (closes_current || (opens_first_link && !is_fostered))
            return active;
        return both_lists + (closed ? cost_of_adoption(tree->open_elements, closed) : 0);
    }
    if (is_fostered)
        return both_lists;
    if (is_end_tag(token))
        return tag == LXB_TAG_SPAN && current->local_name == LXB_TAG_SPAN ? 0 : both_lists;
    if (is_formatting(tag))
        return active;
    switch (tag) {
    case LXB_TAG__TEXT:
    case LXB_TAG__EM_COMMENT:
    case LXB_TAG_BR:
    case LXB_TAG_IMG:
    case LXB_TAG_SPAN: return 0;
    default: return both_lists;
    }
}

static bool charge_memory(ew_html_meter *meter)
{
    return ew_html_charge_pool(meter->reader, &meter->nodes) &&
           ew_html_charge_pool(meter->reader, &meter->text);
}

bool ew_html_charge_token(ew_html_meter *meter, const lxb_html_token_t *token)
{
    lxb_html_tree_t *const tree = meter->tree;
    uint64_t steps = tree->open_elements->length + tree->active_formatting->length;
    if (EW_UNLIKELY(steps > SHORT_LISTS))
        steps = cost_of_rule(tree, token) + cost_of_reconstruction(meter);
    if (token->attr_first)
        steps += cost_of_attributes(meter, token);
    return ew_page_spend_steps(meter->reader, steps) && charge_memory(meter);
}

static size_t longest_chain_in(const lexbor_hash_t *table)
{
    size_t longest = 0;
    for (size_t i = 0; i < table->table_size; i++) {
        size_t len = 0;
        for (const lexbor_hash_entry_t *entry = table->table[i]; entry; entry = entry->next)
            len++;
        longest = EW_MAX(longest, len);
    }
    return longest;
}

/* The tables of names never grow, so their chains do. A name goes in as soon as it is read, before
 * its token is whole, which is why this is charged by the chunk. */
bool ew_html_charge_chunk(ew_html_meter *meter, size_t len)
{
    const lxb_dom_document_t *const document = &meter->tree->document->dom_document;
    const size_t names =
        lexbor_hash_entries_count(document->tags) + lexbor_hash_entries_count(document->attrs);
    if (names != meter->names) {
        const size_t of_tags = longest_chain_in(document->tags);
        const size_t of_attributes = longest_chain_in(document->attrs);
        meter->names = names;
        meter->longest_chain = EW_MAX(of_tags, of_attributes);
    }
    const uint64_t lookups = len / BYTES_PER_NAME;
    return ew_page_spend_steps(meter->reader, lookups * meter->longest_chain) &&
           charge_memory(meter);
}
