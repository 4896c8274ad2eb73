/* Asking about HTML's elements and attributes. */
#ifndef EW_SELECTOR_MATCH_HTML_HTML_H
#define EW_SELECTOR_MATCH_HTML_HTML_H

#include "selector/match/predicates.h"

/* The elements that some pseudo-class treats apart, as bits. */
typedef int ew_tags;
enum {
    EW_TAG_BDI = 1 << 0,
    EW_TAG_BUTTON = 1 << 1,
    EW_TAG_CELL = 1 << 2, /* td and th */
    EW_TAG_COL = 1 << 3,
    EW_TAG_COLGROUP = 1 << 4,
    EW_TAG_DATALIST = 1 << 5,
    EW_TAG_FIELDSET = 1 << 6,
    EW_TAG_FORM = 1 << 7,
    EW_TAG_INPUT = 1 << 8,
    EW_TAG_LEGEND = 1 << 9,
    EW_TAG_LINK = 1 << 10,  /* a and area */
    EW_TAG_MEDIA = 1 << 11, /* audio and video */
    EW_TAG_META = 1 << 12,
    EW_TAG_OPENS = 1 << 13, /* details and dialog */
    EW_TAG_OPTGROUP = 1 << 14,
    EW_TAG_OPTION = 1 << 15,
    EW_TAG_PROGRESS = 1 << 16,
    EW_TAG_ROW = 1 << 17,
    EW_TAG_ROW_GROUP = 1 << 18, /* thead, tbody and tfoot */
    EW_TAG_SELECT = 1 << 19,
    EW_TAG_SOURCE_CODE = 1 << 20, /* script and style */
    EW_TAG_TABLE = 1 << 21,
    EW_TAG_TEXTAREA = 1 << 22
};

/* The bit of `node`; 0 if it has none, is not HTML's, or is NULL. */
ew_tags ew_tag_of(ew_query *q, void *node);

/* The value of an attribute in no namespace. Its `data` is NULL if there is none. */
ew_str ew_html_attr(ew_query *q, void *node, const char *name);

static inline bool ew_html_has_attr(ew_query *q, void *node, const char *name)
{
    return ew_html_attr(q, node, name).data;
}

/* True if `value` is the keyword in any case, as enumerated attributes are read. */
static inline bool ew_is_html_keyword(ew_str value, const char *keyword)
{
    return value.data && ew_str_is(value, keyword);
}

/* An attribute as a non-negative integer, up to `most`; `otherwise` if it is not one. */
uint32_t ew_html_number(ew_query *q, void *node, const char *name, uint32_t otherwise,
                        uint32_t most);

/* The types of <input>, as bits. Those that no pseudo-class tells apart share one. */
typedef int ew_inputs;
enum {
    EW_INPUT_TEXT = 1 << 0,    /* text, search and password */
    EW_INPUT_ADDRESS = 1 << 1, /* url and email */
    EW_INPUT_TEL = 1 << 2,
    EW_INPUT_NUMBER = 1 << 3,
    EW_INPUT_TIME = 1 << 4, /* dates too */
    EW_INPUT_CHECKBOX = 1 << 5,
    EW_INPUT_RADIO = 1 << 6,
    EW_INPUT_FILE = 1 << 7,
    EW_INPUT_SUBMIT = 1 << 8,
    EW_INPUT_IMAGE = 1 << 9,
    EW_INPUT_LABELLED = 1 << 10, /* hidden, reset and button */
    EW_INPUT_PICKER = 1 << 11,   /* range and color */

    EW_INPUTS_TEXTUAL = EW_INPUT_TEXT | EW_INPUT_ADDRESS | EW_INPUT_TEL
};

/* The type of `node`; 0 if it is not an <input>. */
ew_inputs ew_input_of(ew_query *q, void *node);

/* What the caller's `state` callback says. */
bool ew_in_state(const ew_query *q, void *node, const char *name);

/* owners.c: what depends on a control's form owner. */
bool ew_is_default_button(ew_query *q, void *node);

/* The radio button that is checked in the group of the radio button `node`, or NULL. */
const void *ew_checked_radio(ew_query *q, void *node);

#endif
