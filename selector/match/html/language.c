/* :lang(): Selectors section 7.2, on HTML's "language of a node". */
#include "selector/match/html/html.h"

enum { UNDECLARED, OTHER, WANTED };

/* Takes the first subtag off `*rest`, whose `data` is NULL once the last has gone. */
static ew_str take_subtag(ew_str *rest)
{
    const char *const hyphen = memchr(rest->data, '-', rest->len);
    const ew_str subtag = {rest->data, hyphen ? (size_t)(hyphen - rest->data) : rest->len};
    *rest = hyphen ? ew_slice(*rest, subtag.len + 1, rest->len) : (ew_str){0};
    return subtag;
}

/* Extended filtering, RFC 4647 section 3.3.2. Only the empty range takes an unknown language. */
static bool is_in_range(ew_str tag, ew_str range)
{
    if (tag.len == 0 || range.len == 0)
        return tag.len == range.len;
    const ew_str language = take_subtag(&tag);
    ew_str wanted = take_subtag(&range);
    if (!ew_str_equal(wanted, EW_STR("*")) && !ew_str_alike(wanted, language, true))
        return false;
    while (range.data) {
        wanted = take_subtag(&range);
        for (bool is_met = ew_str_equal(wanted, EW_STR("*")); !is_met;) {
            if (!tag.data)
                return false;
            const ew_str subtag = take_subtag(&tag);
            is_met = ew_str_alike(subtag, wanted, true);
            if (!is_met && subtag.len == 1)
                return false;
        }
    }
    return true;
}

static size_t judge_tag(ew_query *q, const ew_predicate *predicate, ew_str tag)
{
    for (size_t i = 0; i < predicate->language.count; i++)
        if (ew_spend(q, 1 + tag.len + predicate->language.ranges[i].len) &&
            is_in_range(tag, predicate->language.ranges[i]))
            return WANTED;
    return OTHER;
}

static bool declares_language(ew_query *q, const void *predicate, void *node, ew_answer *answer)
{
    ew_str tag = ew_attribute_in(q, node, EW_XML_URI, EW_STR("lang"));
    if (!tag.data && (ew_is_html(q, node) || ew_has_uri(q, node, EW_SVG_URI)))
        tag = ew_html_attr(q, node, "lang");
    answer->number = tag.data ? judge_tag(q, predicate, tag) : UNDECLARED;
    return tag.data;
}

/* HTML, "pragma-set default language". */
static size_t judge_document(ew_query *q, const ew_predicate *predicate)
{
    const ew_answer *const known = ew_recall(q, predicate, NULL);
    if (known)
        return known->number;
    size_t verdict = judge_tag(q, predicate, EW_STR(""));
    EW_FOR_DOCUMENT (node, q) {
        if (ew_tag_of(q, node) != EW_TAG_META ||
            !ew_is_html_keyword(ew_html_attr(q, node, "http-equiv"), "content-language"))
            continue;
        ew_str content = ew_html_attr(q, node, "content");
        const bool is_one = content.data && !memchr(content.data, ',', content.len);
        const ew_str tag = is_one ? ew_take_word(&content) : EW_STR("");
        if (tag.len > 0)
            verdict = judge_tag(q, predicate, tag);
    }
    ew_remember_number(q, predicate, NULL, verdict);
    return verdict;
}

bool ew_matches_language(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    const size_t verdict =
        ew_inherit(q, predicate, ew_node_of(q, element), declares_language).number;
    return (verdict == UNDECLARED ? judge_document(q, predicate) : verdict) == WANTED;
}
