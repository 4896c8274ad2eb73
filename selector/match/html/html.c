/* HTML's vocabulary, and its pseudo-classes that have nothing to do with forms. */
#include "selector/match/html/html.h"

typedef struct keyword {
    char name[sizeof "datetime-local"];
    uint8_t len;
    int bit;
} keyword;

/* clang-format off */
#define WORD(name, bit) {name, sizeof(name) - 1, bit}

static const keyword tags[] = {
    WORD("a", EW_TAG_LINK),            WORD("area", EW_TAG_LINK),
    WORD("audio", EW_TAG_MEDIA),       WORD("bdi", EW_TAG_BDI),
    WORD("button", EW_TAG_BUTTON),     WORD("col", EW_TAG_COL),
    WORD("colgroup", EW_TAG_COLGROUP), WORD("datalist", EW_TAG_DATALIST),
    WORD("details", EW_TAG_OPENS),     WORD("dialog", EW_TAG_OPENS),
    WORD("fieldset", EW_TAG_FIELDSET), WORD("form", EW_TAG_FORM),
    WORD("input", EW_TAG_INPUT),       WORD("legend", EW_TAG_LEGEND),
    WORD("meta", EW_TAG_META),         WORD("optgroup", EW_TAG_OPTGROUP),
    WORD("option", EW_TAG_OPTION),     WORD("progress", EW_TAG_PROGRESS),
    WORD("script", EW_TAG_SOURCE_CODE), WORD("select", EW_TAG_SELECT),
    WORD("style", EW_TAG_SOURCE_CODE), WORD("table", EW_TAG_TABLE),
    WORD("tbody", EW_TAG_ROW_GROUP),   WORD("td", EW_TAG_CELL),
    WORD("textarea", EW_TAG_TEXTAREA), WORD("tfoot", EW_TAG_ROW_GROUP),
    WORD("th", EW_TAG_CELL),           WORD("thead", EW_TAG_ROW_GROUP),
    WORD("tr", EW_TAG_ROW),            WORD("video", EW_TAG_MEDIA)};

static const keyword inputs[] = {
    WORD("button", EW_INPUT_LABELLED), WORD("checkbox", EW_INPUT_CHECKBOX),
    WORD("color", EW_INPUT_PICKER),    WORD("date", EW_INPUT_TIME),
    WORD("datetime-local", EW_INPUT_TIME), WORD("email", EW_INPUT_ADDRESS),
    WORD("file", EW_INPUT_FILE),       WORD("hidden", EW_INPUT_LABELLED),
    WORD("image", EW_INPUT_IMAGE),     WORD("month", EW_INPUT_TIME),
    WORD("number", EW_INPUT_NUMBER),   WORD("radio", EW_INPUT_RADIO),
    WORD("range", EW_INPUT_PICKER),    WORD("reset", EW_INPUT_LABELLED),
    WORD("submit", EW_INPUT_SUBMIT),   WORD("tel", EW_INPUT_TEL),
    WORD("time", EW_INPUT_TIME),       WORD("url", EW_INPUT_ADDRESS),
    WORD("week", EW_INPUT_TIME)};
/* clang-format on */

static inline int look_up(const keyword *words, size_t count, ew_str name, bool folds)
{
    for (size_t i = 0; i < count; i++)
        if (ew_str_alike((ew_str){words[i].name, words[i].len}, name, folds))
            return words[i].bit;
    return 0;
}

ew_tags ew_tag_of(ew_query *q, void *node)
{
    const ew_tags tag = node ? look_up(tags, EW_COUNT(tags), ew_local_name(q, node), false) : 0;
    return tag && ew_is_html(q, node) ? tag : 0;
}

ew_inputs ew_input_of(ew_query *q, void *node)
{
    if (!ew_str_equal(ew_local_name(q, node), EW_STR("input")) || !ew_is_html(q, node))
        return 0;
    const ew_inputs type = look_up(inputs, EW_COUNT(inputs), ew_html_attr(q, node, "type"), true);
    return type ? type : EW_INPUT_TEXT;
}

ew_str ew_html_attr(ew_query *q, void *node, const char *name)
{
    return ew_attribute_in(q, node, EW_STR(""), ew_str_of(name));
}

/* HTML, "Rules for parsing non-negative integers". */
uint32_t ew_html_number(ew_query *q, void *node, const char *name, uint32_t otherwise,
                        uint32_t most)
{
    const ew_str text = ew_html_attr(q, node, name);
    size_t at = ew_skip_spaces(text, 0);
    const unsigned sign = ew_peek(text, at);
    at = ew_skip_sign(text, at);
    if (!ew_is_digit(ew_peek(text, at)))
        return otherwise;
    uint32_t number = 0;
    for (; ew_is_digit(ew_peek(text, at)) && number < most; at++)
        number = number * 10 + ew_peek(text, at) - '0';
    return sign == '-' && number > 0 ? otherwise : EW_MIN(number, most);
}

bool ew_in_state(const ew_query *q, void *node, const char *name)
{
    return q->options->state && q->options->state(node, name, q->options->user);
}

bool ew_matches_state(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    return ew_in_state(q, ew_node_of(q, element), predicate->name.data);
}

static uint32_t heading_offset_of(ew_query *q, void *node)
{
    return ew_html_number(q, node, "headingoffset", 0, EW_MAX_HEADING_LEVEL);
}

static bool shifts_headings(ew_query *q, const void *question, void *node, ew_answer *answer)
{
    (void)question;
    const bool shifts = heading_offset_of(q, node) > 0 || ew_html_has_attr(q, node, "headingreset");
    answer->pointer = shifts && ew_is_html(q, node) ? node : NULL;
    return answer->pointer;
}

/* HTML, "computed heading level". */
bool ew_matches_heading(ew_query *q, ew_predicate *predicate, ew_element *element)
{
    static const char asks_shift;
    void *node = ew_node_of(q, element);
    const ew_str name = ew_local_name(q, node);
    uint32_t level = name.len == 2 && name.data[0] == 'h' ? ew_peek(name, 1) - '0' : 0;
    if (level < 1 || level > 6 || !ew_is_html(q, node))
        return false;
    while (level < EW_MAX_HEADING_LEVEL &&
           (node = ew_inherit(q, &asks_shift, node, shifts_headings).pointer)) {
        level += heading_offset_of(q, node);
        node = ew_html_has_attr(q, node, "headingreset") ? NULL : q->tree->parent(node);
    }
    return predicate->levels >> EW_MIN(level, EW_MAX_HEADING_LEVEL) & 1;
}

bool ew_is_any_link(ew_query *q, void *node)
{
    if (ew_tag_of(q, node) == EW_TAG_LINK)
        return ew_html_has_attr(q, node, "href");
    return ew_str_equal(ew_local_name(q, node), EW_STR("a")) && ew_has_uri(q, node, EW_SVG_URI) &&
           (ew_html_has_attr(q, node, "href") ||
            ew_attribute_in(q, node, EW_XLINK_URI, EW_STR("href")).data);
}

bool ew_is_unvisited(ew_query *q, void *node)
{
    return ew_is_any_link(q, node) && !ew_in_state(q, node, "visited");
}

bool ew_is_visited(ew_query *q, void *node)
{
    return ew_is_any_link(q, node) && ew_in_state(q, node, "visited");
}

/* HTML, "valid custom element name". */
static bool is_custom_name(ew_str name)
{
    const ew_str reserved = EW_STR("annotation-xml color-profile font-face font-face-src "
                                   "font-face-uri font-face-format font-face-name missing-glyph");
    return !ew_has_capital(name) && ew_is_letter(ew_peek(name, 0)) &&
           memchr(name.data, '-', name.len) && !ew_has_word(reserved, name, false);
}

/* Only a script defines a custom element. */
bool ew_is_defined(ew_query *q, void *node)
{
    const bool is_custom = ew_is_html(q, node) && (is_custom_name(ew_local_name(q, node)) ||
                                                   ew_html_has_attr(q, node, "is"));
    return !is_custom || ew_in_state(q, node, "defined");
}

bool ew_is_open(ew_query *q, void *node)
{
    return ew_tag_of(q, node) == EW_TAG_OPENS ? ew_html_has_attr(q, node, "open")
                                              : ew_in_state(q, node, "open");
}

bool ew_is_paused(ew_query *q, void *node)
{
    return ew_tag_of(q, node) == EW_TAG_MEDIA && !ew_in_state(q, node, "playing");
}

bool ew_is_muted(ew_query *q, void *node)
{
    return ew_tag_of(q, node) == EW_TAG_MEDIA && ew_html_has_attr(q, node, "muted");
}
