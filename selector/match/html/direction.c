/* :dir(), on HTML's "directionality" of an element. */
#include "selector/match/html/direction.h"

#include "core/utf8.h"
#include "selector/match/html/html.h"

static const char asks_direction;

static ew_direction direction_of(uint32_t code_point)
{
    size_t low = 0;
    for (size_t high = ew_direction_run_count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        if (ew_direction_runs[middle] >> EW_DIRECTION_BITS <= code_point)
            low = middle;
        else
            high = middle;
    }
    return (ew_direction)(ew_direction_runs[low] % (1U << EW_DIRECTION_BITS));
}

static ew_direction first_strong(ew_str text)
{
    ew_direction direction = EW_NEUTRAL;
    for (size_t at = 0; at < text.len && !direction;) {
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        direction = direction_of(c.code_point);
        at += c.len;
    }
    return direction;
}

enum { AUTO = EW_RTL + 1 };

/* The state of the dir attribute: EW_LTR, EW_RTL, AUTO, or 0. */
static unsigned declared_by(ew_query *q, void *node)
{
    const ew_str value = ew_html_attr(q, node, "dir");
    if (!value.data || !ew_is_html(q, node))
        return 0;
    if (ew_str_is(value, "ltr"))
        return EW_LTR;
    if (ew_str_is(value, "rtl"))
        return EW_RTL;
    return ew_str_is(value, "auto") ? AUTO : 0;
}

static bool stands_apart(ew_query *q, void *node)
{
    return ew_tag_of(q, node) & (EW_TAG_BDI | EW_TAG_SOURCE_CODE | EW_TAG_TEXTAREA) ||
           declared_by(q, node);
}

/* HTML, "contained text auto directionality". */
static ew_direction direction_inside(ew_query *q, void *top)
{
    ew_text_walk walk = {q->tree, top, .node = top};
    ew_direction direction = EW_NEUTRAL;
    bool counts;
    do {
        counts = walk.is_tail || walk.node == top || !stands_apart(q, walk.node);
        if (counts)
            direction = first_strong(ew_text(q, walk.node, walk.is_tail));
    } while (!direction && ew_spend(q, 1) && ew_next_text(&walk, counts));
    return direction;
}

static bool sets_direction(ew_query *q, const void *question, void *node, ew_answer *answer)
{
    (void)question;
    const unsigned declared = declared_by(q, node);
    const ew_inputs type = ew_input_of(q, node);
    if (declared == AUTO && type & (EW_INPUTS_TEXTUAL | EW_INPUT_SUBMIT | EW_INPUT_LABELLED))
        answer->number = first_strong(ew_html_attr(q, node, "value"));
    else if (declared == AUTO || (!declared && ew_tag_of(q, node) == EW_TAG_BDI))
        answer->number = direction_inside(q, node);
    else if (declared)
        answer->number = declared;
    else
        return type == EW_INPUT_TEL;
    return true;
}

bool ew_is_rtl(ew_query *q, void *node)
{
    return ew_inherit(q, &asks_direction, node, sets_direction).number == EW_RTL;
}

bool ew_is_ltr(ew_query *q, void *node)
{
    return !ew_is_rtl(q, node);
}
