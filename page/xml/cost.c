/* The work that libxml2 does before any callback can count it. It is quadratic in the attributes of
 * one tag and in the lists of one declaration, so text is measured before the parser reads it. */
#include "page/xml/xml.h"

enum {
    SHORT_TAG = 256, /* bytes, in which too few attributes fit to matter */
    MAX_DTD_ITEMS = 20 * 1000,
    MAX_GROUP_DEPTH = 256,
    NAMES_PER_STEP = 256
};

static const ew_rule dtd_too_large =
    EW_RULE(EW_ERR_LIMIT, "xml-dtd-limit",
            "the declarations of elements and attributes are over the limit of 20,000 items");
static const ew_rule groups_too_deep =
    EW_RULE(EW_ERR_LIMIT, "xml-group-limit",
            "the groups in the declarations of elements are over the limit of 256 deep");

/* The number of quoted values before the ">" that ends a tag. */
static uint64_t count_attributes(ew_str tag)
{
    uint64_t count = 0;
    char quote = '\0';
    for (size_t at = 0; at < tag.len && (quote || tag.data[at] != '>'); at++) {
        const char c = tag.data[at];
        if (!quote && (c == '"' || c == '\'')) {
            quote = c;
            count++;
        } else if (c == quote) {
            quote = '\0';
        }
    }
    return count;
}

/* Each declaration, group, member of a list and default value has one of these marks, or two. */
static bool charge_items(ew_xml_run *run, ew_str text)
{
    static const char marks[] = {'<', '(', '|', ',', '#', '"', '\''};
    for (size_t at = 0; at < text.len; at++)
        if (memchr(marks, text.data[at], sizeof marks))
            run->dtd_items++;
    if (run->dtd_items > MAX_DTD_ITEMS)
        return ew_page_refuse(run->reader, &dtd_too_large);
    return true;
}

/* The most parentheses that are open at once. The parser recurses on each. */
static size_t depth_of_groups(ew_str text)
{
    size_t depth = 0;
    size_t deepest = 0;
    for (size_t at = 0; at < text.len; at++) {
        if (text.data[at] == '(')
            depth++;
        else if (text.data[at] == ')' && depth > 0)
            depth--;
        deepest = EW_MAX(deepest, depth);
    }
    return deepest;
}

static bool check_group_depth(ew_xml_run *run, size_t depth)
{
    if (depth > MAX_GROUP_DEPTH)
        return ew_page_refuse(run->reader, &groups_too_deep);
    return true;
}

/* The entity can be any part of a declaration, so all its text counts as such. Its groups may lie
 * inside those of any entity before it. */
bool ew_xml_charge_parameter_entity(ew_xml_run *run, ew_str text)
{
    run->entity_group_depth += depth_of_groups(text);
    return charge_items(run, text) && check_group_depth(run, run->entity_group_depth);
}

/* `piece` runs from one "<" to the next, which no tag can hold. */
static bool charge_piece(ew_xml_run *run, ew_str piece)
{
    if (ew_peek(piece, 1) == '!') {
        const bool is_declaration = ew_str_has_at(piece, 0, "<!ELEMENT") ||
                                    ew_str_has_at(piece, 0, "<!ATTLIST") ||
                                    ew_str_has_at(piece, 0, "<!NOTATION");
        return !is_declaration ||
               (charge_items(run, piece) && check_group_depth(run, depth_of_groups(piece)));
    }
    if (piece.len <= SHORT_TAG || piece.data[1] == '?')
        return true;
    const uint64_t attributes = count_attributes(piece);
    return ew_page_spend_steps(run->reader, attributes * attributes);
}

bool ew_xml_charge_markup(ew_xml_run *run, ew_str text)
{
    const char *const end = text.data + text.len;
    for (const char *start = memchr(text.data, '<', text.len); start;) {
        const char *const next = memchr(start + 1, '<', (size_t)(end - start - 1));
        if (!charge_piece(run, (ew_str){start, (size_t)((next ? next : end) - start)}))
            return false;
        start = next;
    }
    return true;
}

/* The parser's dictionary stops growing at some thousands of chains, and each name is looked up. */
bool ew_xml_charge_names(ew_xml_run *run, uint64_t count)
{
    const uint64_t known = (uint64_t)xmlDictSize(run->parser->dict);
    return ew_page_spend_steps(run->reader, count * (1 + known / NAMES_PER_STEP));
}
