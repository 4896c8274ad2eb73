/* The pseudo-classes of form controls, in a document that nobody has touched: HTML
 * section 4.16.3. */
#include "selector/match/html/html.h"

enum {
    FIELDS = EW_TAG_INPUT | EW_TAG_SELECT | EW_TAG_TEXTAREA,
    CONTROLS = FIELDS | EW_TAG_BUTTON | EW_TAG_FIELDSET,
    CHOICES = EW_TAG_OPTGROUP | EW_TAG_OPTION,
    TYPED = EW_INPUTS_TEXTUAL | EW_INPUT_NUMBER | EW_INPUT_TIME,
    TICKED = EW_INPUT_CHECKBOX | EW_INPUT_RADIO
};

/* The questions for the memo. */
static const struct {
    char fieldset, editable, select, selection;
} asks;

static bool is_first_legend(ew_query *q, void *node)
{
    if (ew_tag_of(q, node) != EW_TAG_LEGEND)
        return false;
    while ((node = q->tree->previous_sibling(node)) && ew_spend(q, 1))
        if (ew_tag_of(q, node) == EW_TAG_LEGEND)
            return false;
    return true;
}

/* A disabled fieldset disables all that is in it, but for its first legend. */
static bool in_disabled_fieldset(ew_query *q, const void *question, void *node, ew_answer *answer)
{
    (void)question;
    void *const parent = q->tree->parent(node);
    answer->number = ew_tag_of(q, parent) == EW_TAG_FIELDSET &&
                     ew_html_has_attr(q, parent, "disabled") && !is_first_legend(q, node);
    return answer->number;
}

static bool is_disabled_option(ew_query *q, void *option)
{
    void *const parent = q->tree->parent(option);
    return ew_html_has_attr(q, option, "disabled") ||
           (ew_tag_of(q, parent) == EW_TAG_OPTGROUP && ew_html_has_attr(q, parent, "disabled"));
}

/* An option inside one of these is not in the list of any <select> further out. */
static bool ends_option_list(ew_query *q, void *node)
{
    return ew_tag_of(q, node) & (EW_TAG_SELECT | EW_TAG_DATALIST | EW_TAG_OPTION);
}

static bool finds_select(ew_query *q, const void *question, void *node, ew_answer *answer)
{
    (void)question;
    void *const parent = q->tree->parent(node);
    answer->pointer = ew_tag_of(q, parent) == EW_TAG_SELECT ? parent : NULL;
    return ends_option_list(q, parent);
}

/* The <select> whose list has an option or a group, or NULL. */
static void *select_of(ew_query *q, void *choice)
{
    return ew_inherit(q, &asks.select, choice, finds_select).pointer;
}

static bool is_disabled_control(ew_query *q, void *node)
{
    return ew_html_has_attr(q, node, "disabled") ||
           ew_inherit(q, &asks.fieldset, node, in_disabled_fieldset).number;
}

/* HTML, "actually disabled". */
bool ew_is_disabled(ew_query *q, void *node)
{
    const ew_tags tag = ew_tag_of(q, node);
    if (!(tag & CHOICES))
        return tag & CONTROLS && is_disabled_control(q, node);
    void *const select = select_of(q, node);
    return (tag == EW_TAG_OPTION ? is_disabled_option(q, node)
                                 : ew_html_has_attr(q, node, "disabled")) ||
           (select && is_disabled_control(q, select));
}

bool ew_is_enabled(ew_query *q, void *node)
{
    return ew_tag_of(q, node) & (CONTROLS | CHOICES) && !ew_is_disabled(q, node);
}

/* HTML, "selectedness setting algorithm", for a <select> that takes one choice. */
static void *selection_of(ew_query *q, void *select)
{
    const ew_answer *const known = ew_recall(q, &asks.selection, select);
    if (known)
        return known->pointer;
    const bool is_drop_down = ew_html_number(q, select, "size", 1, 2) <= 1;
    void *chosen = NULL;
    for (void *node = q->tree->first_child(select); node && ew_spend(q, 1);
         node = ew_following(q->tree, node, !ends_option_list(q, node), select))
        if (ew_tag_of(q, node) == EW_TAG_OPTION &&
            (ew_html_has_attr(q, node, "selected") ||
             (!chosen && is_drop_down && !is_disabled_option(q, node))))
            chosen = node;
    ew_remember(q, &asks.selection, select, (ew_answer){.pointer = chosen});
    return chosen;
}

bool ew_is_checked(ew_query *q, void *node)
{
    if (ew_tag_of(q, node) == EW_TAG_OPTION) {
        void *const select = select_of(q, node);
        return select && !ew_html_has_attr(q, select, "multiple")
                   ? selection_of(q, select) == node
                   : ew_html_has_attr(q, node, "selected");
    }
    const ew_inputs type = ew_input_of(q, node);
    return type & TICKED && ew_html_has_attr(q, node, "checked") &&
           (type == EW_INPUT_CHECKBOX || ew_checked_radio(q, node) == node);
}

bool ew_is_indeterminate(ew_query *q, void *node)
{
    const ew_inputs type = ew_input_of(q, node);
    if (type & TICKED)
        return type == EW_INPUT_RADIO ? !ew_checked_radio(q, node)
                                      : ew_in_state(q, node, "indeterminate");
    return ew_tag_of(q, node) == EW_TAG_PROGRESS && !ew_html_has_attr(q, node, "value");
}

bool ew_is_default(ew_query *q, void *node)
{
    if (ew_tag_of(q, node) == EW_TAG_OPTION)
        return ew_html_has_attr(q, node, "selected");
    return ew_input_of(q, node) & TICKED ? ew_html_has_attr(q, node, "checked")
                                         : ew_is_default_button(q, node);
}

static bool can_be_required(ew_query *q, void *node)
{
    return ew_tag_of(q, node) & (EW_TAG_SELECT | EW_TAG_TEXTAREA) ||
           ew_input_of(q, node) & (TYPED | TICKED | EW_INPUT_FILE);
}

bool ew_is_required(ew_query *q, void *node)
{
    return can_be_required(q, node) && ew_html_has_attr(q, node, "required");
}

bool ew_is_optional(ew_query *q, void *node)
{
    return can_be_required(q, node) && !ew_html_has_attr(q, node, "required");
}

static bool sets_editing(ew_query *q, const void *question, void *node, ew_answer *answer)
{
    (void)question;
    const ew_str value = ew_html_attr(q, node, "contenteditable");
    const bool is_host = ew_is_html_keyword(value, "") || ew_is_html_keyword(value, "true") ||
                         ew_is_html_keyword(value, "plaintext-only");
    const bool is_set = (is_host || ew_is_html_keyword(value, "false")) && ew_is_html(q, node);
    answer->number = is_set && is_host;
    return is_set;
}

bool ew_is_read_write(ew_query *q, void *node)
{
    const ew_tags tag = ew_tag_of(q, node);
    if (tag & (EW_TAG_INPUT | EW_TAG_TEXTAREA))
        return (tag == EW_TAG_TEXTAREA || ew_input_of(q, node) & TYPED) &&
               !ew_html_has_attr(q, node, "readonly") && !ew_is_disabled(q, node);
    return ew_is_html(q, node) && ew_inherit(q, &asks.editable, node, sets_editing).number;
}

bool ew_is_read_only(ew_query *q, void *node)
{
    return ew_is_html(q, node) && !ew_is_read_write(q, node);
}

/* HTML, "valid floating-point number". */
static bool is_number(ew_str text)
{
    size_t digits = ew_skip_byte(text, 0, '-'); /* where the latest run of digits starts */
    size_t end = ew_skip_digits(text, digits);
    if (ew_peek(text, end) == '.') {
        digits = end + 1;
        end = ew_skip_digits(text, digits);
    }
    if (end > digits && (ew_peek(text, end) | 0x20) == 'e') {
        digits = ew_skip_sign(text, end + 1);
        end = ew_skip_digits(text, digits);
    }
    return end > digits && end == text.len;
}

/* True if nothing is left of `value` after the type's "value sanitization algorithm". */
static bool is_blank_as(ew_inputs type, ew_str value)
{
    if (type == EW_INPUT_NUMBER)
        return !is_number(value);
    if (type == EW_INPUT_ADDRESS)
        return ew_skip_spaces(value, 0) == value.len;
    for (size_t i = 0; i < value.len; i++)
        if (value.data[i] != '\n' && value.data[i] != '\r')
            return false;
    return true;
}

bool ew_shows_placeholder(ew_query *q, void *node)
{
    if (ew_tag_of(q, node) == EW_TAG_TEXTAREA)
        return ew_html_has_attr(q, node, "placeholder") && ew_text(q, node, false).len == 0;
    const ew_inputs type = ew_input_of(q, node);
    return type & (EW_INPUTS_TEXTUAL | EW_INPUT_NUMBER) &&
           ew_html_has_attr(q, node, "placeholder") &&
           is_blank_as(type, ew_html_attr(q, node, "value"));
}
