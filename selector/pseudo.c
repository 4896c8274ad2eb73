#include "selector/pseudo.h"

#include "selector/scan.h"

/* What may follow a pseudo-element. Where the specifications leave it open, this is what browsers
 * take. The arguments of a logical pseudo-class are held to the same set. */
enum {
    AFTER_NONE = 0,
    AFTER_LEAF = EW_GROUP_LOGICAL,
    AFTER_GENERATED = AFTER_LEAF | EW_GROUP_MARKER,
    AFTER_SELECTION = AFTER_LEAF | EW_GROUP_INACTIVE,
    AFTER_SEARCH = AFTER_LEAF | EW_GROUP_CURRENT,
    AFTER_COLUMN = EW_GROUP_SCROLL_MARKER,
    AFTER_TRANSITION = AFTER_LEAF | EW_GROUP_ONLY_CHILD,
    AFTER_BUTTON = AFTER_LEAF | EW_GROUP_ACTION,
    AFTER_SCROLL_BUTTON = AFTER_BUTTON | EW_GROUP_ENABLEMENT,
    AFTER_SCROLL_MARKER = AFTER_BUTTON | EW_GROUP_SCROLL_TARGET,
    AFTER_SLOTTED = EW_GROUP_TREE_ABIDING | EW_GROUP_MARKER,
    AFTER_PART = AFTER_SCROLL_BUTTON | AFTER_SCROLL_MARKER | EW_GROUP_STATE | EW_GROUP_INACTIVE |
                 (EW_GROUPS_ELEMENTS & ~EW_GROUP_SHADOW),
    AFTER_VENDOR = AFTER_PART | EW_GROUP_SCROLLBAR
};

#define ROW(id, text, form, argument, group, followers, reach)                                     \
    {text,                                                                                         \
     sizeof(text) - 1,                                                                             \
     EW_FORM_##form,                                                                               \
     EW_ARGUMENT_##argument,                                                                       \
     EW_REACH_##reach,                                                                             \
     EW_GROUP_##group,                                                                             \
     AFTER_##followers},

/* clang-format off */
const ew_pseudo ew_pseudos[EW_PSEUDO_COUNT] = {
    EW_PSEUDOS(ROW)
    ROW(VENDOR_CLASS, "", CLASS, MAYBE_RAW, ACTION, NONE, DOCUMENT)
    ROW(VENDOR_ELEMENT, "", ELEMENT, MAYBE_RAW, TREE_ABIDING, VENDOR, SELF)
    ROW(UNKNOWN_CLASS, "", CLASS, MAYBE_RAW, LOGICAL, NONE, DOCUMENT)
    ROW(UNKNOWN_ELEMENT, "", ELEMENT, MAYBE_RAW, TREE_ABIDING, NONE, DOCUMENT)
};
/* clang-format on */

/* The row with exactly this name, or EW_PSEUDO_VENDOR_CLASS. */
static inline ew_pseudo_id search(const char *name, size_t len, unsigned colons)
{
    ew_pseudo_id id = 0;
    for (const ew_pseudo *row = ew_pseudos; id < EW_PSEUDO_VENDOR_CLASS; id++, row++)
        if (row->len == len && row->name[0] == name[0] && row->form & colons &&
            memcmp(row->name, name, len) == 0)
            break;
    return id;
}

/* CSS 2.1 section 4.1.2.1: a hyphen, the vendor, a hyphen, and a name. */
static bool has_vendor_prefix(const char *name)
{
    const char *const hyphen = name[0] == '-' ? strchr(name + 1, '-') : NULL;
    return hyphen && ew_is_letter((unsigned char)name[1]) && hyphen[1] != '\0';
}

EW_NOINLINE static ew_pseudo_id find_decoded(ew_str name, unsigned colons)
{
    const ew_keyword keyword = ew_keyword_of(name);
    if (has_vendor_prefix(keyword.text))
        return colons == 1 ? EW_PSEUDO_VENDOR_CLASS : EW_PSEUDO_VENDOR_ELEMENT;
    const ew_pseudo_id id = search(keyword.text, strlen(keyword.text), colons);
    if (id < EW_PSEUDO_VENDOR_CLASS)
        return id;
    return colons == 1 ? EW_PSEUDO_UNKNOWN_CLASS : EW_PSEUDO_UNKNOWN_ELEMENT;
}

ew_pseudo_id ew_find_pseudo(ew_str name, unsigned colons)
{
    const ew_pseudo_id id =
        name.data[0] == '-' ? EW_PSEUDO_VENDOR_CLASS : search(name.data, name.len, colons);
    return id < EW_PSEUDO_VENDOR_CLASS ? id : find_decoded(name, colons);
}
