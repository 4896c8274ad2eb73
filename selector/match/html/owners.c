/* Radio groups and default buttons. A control can name any form in the document as its owner, so
 * the first question about either surveys the whole document into the memo. */
#include "selector/match/html/html.h"

static const struct {
    char surveyed, enclosing_form, default_button, checked_radio, is_default;
} asks;

/* The kinds of name. A radio group's is the address of its form, or 0. */
enum { ID = 1 };

static bool is_submit_button(ew_query *q, void *node)
{
    if (ew_tag_of(q, node) != EW_TAG_BUTTON)
        return ew_input_of(q, node) & (EW_INPUT_SUBMIT | EW_INPUT_IMAGE);
    const ew_str type = ew_html_attr(q, node, "type");
    if (ew_is_html_keyword(type, "reset") || ew_is_html_keyword(type, "button"))
        return false;
    return ew_is_html_keyword(type, "submit") ||
           !(ew_html_has_attr(q, node, "command") || ew_html_has_attr(q, node, "commandfor"));
}

static bool is_form(ew_query *q, const void *question, void *node, ew_answer *answer)
{
    (void)question;
    answer->pointer = ew_tag_of(q, node) == EW_TAG_FORM ? node : NULL;
    return answer->pointer;
}

/* HTML, "reset the form owner". */
static void *owner_of(ew_query *q, const ew_names *names, void *node)
{
    const ew_str id = ew_html_attr(q, node, "form");
    if (!id.data)
        return ew_inherit(q, &asks.enclosing_form, node, is_form).pointer;
    const ew_atom atom = ew_names_find(names, ID, id);
    void *const named = atom ? ew_name_of(names, atom)->node : NULL;
    return ew_tag_of(q, named) == EW_TAG_FORM ? named : NULL;
}

/* The name of a radio button's group. NULL if it is alone, or if `node` is something else. */
static ew_name *group_of(ew_query *q, ew_names *names, void *node)
{
    if (ew_input_of(q, node) != EW_INPUT_RADIO)
        return NULL;
    const void *const owner = owner_of(q, names, node);
    const ew_str name = ew_html_attr(q, node, "name");
    const ew_atom atom = name.len > 0 ? ew_intern(q, names, (uintptr_t)owner, name) : 0;
    return atom ? ew_name_of(names, atom) : NULL;
}

static void note_id(ew_query *q, ew_names *names, void *node)
{
    const ew_str id = ew_html_attr(q, node, "id");
    const ew_atom atom = id.len > 0 ? ew_intern(q, names, ID, id) : 0;
    if (atom && !ew_name_of(names, atom)->node)
        ew_name_of(names, atom)->node = node;
}

/* A form's first submit button is its default. Each checked radio button unchecks the earlier. */
static void note_control(ew_query *q, ew_names *names, void *node)
{
    const void *const form = is_submit_button(q, node) ? owner_of(q, names, node) : NULL;
    if (form && !ew_recall(q, &asks.default_button, form)) {
        ew_remember_number(q, &asks.default_button, form, true);
        ew_remember_number(q, &asks.is_default, node, true);
    }
    ew_name *const group = group_of(q, names, node);
    if (group && ew_html_has_attr(q, node, "checked"))
        group->node = node;
}

static void survey(ew_query *q)
{
    if (ew_recall(q, &asks.surveyed, NULL))
        return;
    ew_remember_number(q, &asks.surveyed, NULL, true);
    ew_names names = {0};
    EW_FOR_DOCUMENT (node, q)
        note_id(q, &names, node);
    EW_FOR_DOCUMENT (node, q)
        note_control(q, &names, node);
    EW_FOR_DOCUMENT (node, q) {
        const ew_name *const group = group_of(q, &names, node);
        if (group)
            ew_remember(q, &asks.checked_radio, node, (ew_answer){.pointer = group->node});
    }
    ew_names_free(&names);
}

bool ew_is_default_button(ew_query *q, void *node)
{
    return is_submit_button(q, node) && (survey(q), ew_recall(q, &asks.is_default, node));
}

const void *ew_checked_radio(ew_query *q, void *node)
{
    survey(q);
    const ew_answer *const known = ew_recall(q, &asks.checked_radio, node);
    return known ? known->pointer : ew_html_has_attr(q, node, "checked") ? node : NULL;
}
