/* What the parts of ew_css_scope_sheet() share.
 *
 *     confine.c      rules, and the order in which their blocks are written
 *     styles.c       their selectors
 *     declaration.c  what each property needs
 *     value.c        the tokens of a value or of an at-rule's prelude
 *     simple_value.c the fast path for those
 *     functions.c    the functions that need care
 *     renaming.c     which of those tokens are names
 *     url.c          which URLs may stay
 */
#ifndef EW_SELECTOR_SHEET_CONFINER_H
#define EW_SELECTOR_SHEET_CONFINER_H

#include "selector/sheet/names.h"

typedef struct ew_confiner {
    const ew_css_scope_options *options;
    ew_str sheet;
    ew_buf *out;
    size_t limit; /* the greatest length of `out`. Writing stops soon after it is passed. */
    ew_scope scope;
    ew_sheet_names names;
} ew_confiner;

/* Which identifiers and strings of a value are names, besides those with two hyphens. */
typedef enum ew_naming {
    EW_NAMING_NONE,
    EW_NAMING_VARIABLE, /* any that the sheet defines */
    EW_NAMING_ANIMATION,
    EW_NAMING_KEYFRAMES,
    EW_NAMING_FONT,
    EW_NAMING_FAMILIES,
    EW_NAMING_FONT_FACE, /* the family that is being defined */
    EW_NAMING_COUNTERS,
    EW_NAMING_COUNTER_READ, /* the first argument of counter() */
    EW_NAMING_COUNTER_STYLES,
    EW_NAMING_CONTAINERS,
    EW_NAMING_TRANSITIONS,
    EW_NAMING_LAYERS,
    EW_NAMING_ELEMENTS /* none, but url(#id) names an element. Elsewhere it fetches the page. */
} ew_naming;

/* A value or a prelude. Its tokens are read from `text`, since the line end that makes a string a
 * bad one may lie after `end`. */
typedef struct ew_value {
    ew_str text;
    size_t start;
    size_t end;
    ew_naming naming;
    bool is_condition;       /* it may have ranges, such as (width < 9px) */
    const ew_css_item *item; /* what to blame if `text` is not the sheet */
} ew_value;

/* The value that is the text of `item`. */
static inline ew_value ew_value_of(const ew_confiner *c, const ew_css_item *item, ew_naming naming)
{
    const size_t start = (size_t)(item->text.data - c->sheet.data);
    return (ew_value){c->sheet, start, start + item->text.len, naming, false, item};
}

/* declaration.c: appends a declaration and its semicolon. `parent` is the at-rule whose descriptor
 * it is, or EW_AT_OTHER. If it is left out, that is reported. */
void ew_put_declaration(ew_confiner *c, const ew_css_item *item, ew_at_rule parent);

/* value.c: appends a value, and closes what it leaves open. Gives NULL, or the reason why it cannot
 * be written; then the caller takes back what was appended. */
const ew_rule *ew_put_value(ew_confiner *c, const ew_value *value);

/* simple_value.c: does the same for most values that have no names but those with two hyphens. For
 * any other it appends nothing, and gives false. */
bool ew_put_simple_value(ew_confiner *c, const ew_value *value);

typedef enum ew_function {
    EW_FUNCTION_PLAIN,         /* any other function, or a bracket */
    EW_FUNCTION_WITH_FALLBACK, /* var() and the like, which may give what follows the first comma */
    EW_FUNCTION_ATTR,          /* one of those */
    EW_FUNCTION_IF,            /* it may give what follows a colon */
    EW_FUNCTION_CUSTOM,        /* --name(), whose value is not known */
    EW_FUNCTION_URL,
    EW_FUNCTION_IMAGES, /* image-set() and the like, in which a string is a URL */
    EW_FUNCTION_TYPE,
    EW_FUNCTION_COUNTER,
    EW_FUNCTION_REVERSED,
    EW_FUNCTION_UNSAFE
} ew_function;

/* functions.c: the kind of the function whose name is written as `name`. */
ew_function ew_function_named(ew_str name);

/* What renaming.c remembers from one token of a value to the next. It starts zeroed. */
typedef struct ew_renaming {
    unsigned animation_parts; /* those that this member of `animation` has had */
    size_t tried_until;       /* no family starts before this */
    bool has_font_size;
    bool has_slash;
    char delim_before; /* the last token if it was a delimiter, and otherwise 0 */
} ew_renaming;

/* A quick test, which is false only if ew_rename() would find no name in the value. */
bool ew_may_need_renaming(const ew_confiner *c, const ew_value *value);

/* Looks at each token but white space and comments. If a name starts with it, appends the new one
 * and gives the end of the old. Otherwise gives 0. */
size_t ew_rename(ew_confiner *c, ew_renaming *r, const ew_value *value, ew_naming naming,
                 const ew_css_token *token);

/* url.c: appends what takes the place of a URL token, or of a string that is a URL. False if the
 * token is to be written as it is. */
bool ew_replace_url(ew_confiner *c, const ew_value *value, const ew_css_token *token,
                    bool may_name_element);

#endif
