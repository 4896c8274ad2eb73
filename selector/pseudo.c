#include "selector/pseudo.h"

#include "selector/scan.h"

/* What may follow a pseudo-element. Where the specifications leave it open, this is what browsers
 * take. The arguments of a logical pseudo-class are held to the same set. */
enum {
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

#define CLASS(id, name, argument, group, reach, weight, matching)                                  \
    {name, sizeof(name) - 1, EW_ONE_COLON, argument, reach, weight, group, 0},
#define ELEMENT(id, name, colons, argument, group, reach, weight, followers)                       \
    {name, sizeof(name) - 1, colons, argument, reach, weight, group, followers},
const ew_pseudo ew_pseudos[EW_PSEUDO_COUNT] = {EW_PSEUDOS(CLASS, ELEMENT)};

#define NAME_FITS(id, text, ...) _Static_assert(sizeof(text) <= sizeof ew_pseudos->name, text);
EW_PSEUDOS(NAME_FITS, NAME_FITS)

/* The row with exactly this name, which is not empty; or else that for an unknown pseudo. */
static inline ew_pseudo_id search(const char *name, size_t len, unsigned colons)
{
    for (const ew_pseudo *row = ew_pseudos; row < ew_pseudos + EW_PSEUDO_COUNT; row++)
        if (row->len == len && row->name[0] == name[0] && row->colons & colons &&
            memcmp(row->name, name, len) == 0)
            return (ew_pseudo_id)(row - ew_pseudos);
    return colons == 1 ? EW_PSEUDO_UNKNOWN_CLASS : EW_PSEUDO_UNKNOWN_ELEMENT;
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
    return search(keyword.text, strlen(keyword.text), colons);
}

ew_pseudo_id ew_find_pseudo(ew_str name, unsigned colons)
{
    const ew_pseudo_id id =
        name.data[0] == '-' ? EW_PSEUDO_UNKNOWN_CLASS : search(name.data, name.len, colons);
    return ew_pseudo_is_unknown(id) ? find_decoded(name, colons) : id;
}
