/* The selectors of the style rules that are open, confined and ready to be written. */
#ifndef EW_SELECTOR_SHEET_STYLES_H
#define EW_SELECTOR_SHEET_STYLES_H

#include "selector/edit/scope.h"
#include "selector/sheet/reader.h"

extern const ew_rule ew_rule_confined_too_long;

/* One rule's selectors. The spans lie in ew_styles.texts. It is zeroed outside all style rules. */
typedef struct ew_style {
    ew_str prelude;
    ew_span flattened; /* empty unless the rule is nested */
    ew_span confined;
    ew_span for_inherit; /* the same, but without the members that select body */
    ew_span guards;      /* as ew_put_vendor_guards() gives them, with those of outer rules */
} ew_style;

typedef struct ew_styles {
    ew_scope *scope;
    ew_buf texts;   /* a stack, which the caller cuts back when a rule ends */
    size_t budget;  /* the bytes that may still be put there */
    ew_buf parsed;  /* the selector of the rule that is being opened */
    ew_error fault; /* what the parser said of a selector */
    char texts_stack[1024];
    _Alignas(ew_selector) char parsed_stack[2048];
} ew_styles;

void ew_styles_open(ew_styles *styles, ew_scope *scope, size_t budget);
void ew_styles_close(ew_styles *styles);

/* Turns `style` from that of the block around the rule `item` into the rule's own, and reports what
 * is left out. EW_ERR_SYNTAX means that the selector is invalid. Any other failure ends
 * the call. */
ew_status ew_enter_style(ew_styles *styles, const ew_css_item *item, ew_style *style);

static inline ew_str ew_styles_text(const ew_styles *styles, ew_span span)
{
    return (ew_str){styles->texts.data + span.offset, span.length};
}

#endif
