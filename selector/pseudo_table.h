/* Every pseudo-class and pseudo-element that the parser knows. selector/pseudo.h explains the
 * columns: id, name, form, argument, group, followers, reach. */
#ifndef EW_SELECTOR_PSEUDO_TABLE_H
#define EW_SELECTOR_PSEUDO_TABLE_H

/* clang-format off */
#define EW_PSEUDOS(X) \
    /* The commonest come first, since the search is in this order. */ \
    X(WHERE, "where", CLASS, FORGIVING_LIST, LOGICAL, NONE, SELF) \
    X(HOVER, "hover", CLASS, NONE, ACTION, NONE, SELF) \
    X(NOT, "not", CLASS, LIST, LOGICAL, NONE, SELF) \
    X(FOCUS, "focus", CLASS, NONE, ACTION, NONE, SELF) \
    X(BEFORE, "before", LEGACY, NONE, TREE_ABIDING, GENERATED, SELF) \
    X(AFTER, "after", LEGACY, NONE, TREE_ABIDING, GENERATED, SELF) \
    X(IS, "is", CLASS, FORGIVING_LIST, LOGICAL, NONE, SELF) \
    X(HAS, "has", CLASS, RELATIVE_LIST, HAS, NONE, SELF) \
    X(ACTIVE, "active", CLASS, NONE, ACTION, NONE, SELF) \
    X(FOCUS_WITHIN, "focus-within", CLASS, NONE, ACTION, NONE, SELF) \
    X(FOCUS_VISIBLE, "focus-visible", CLASS, NONE, ACTION, NONE, SELF) \
    X(FIRST_CHILD, "first-child", CLASS, NONE, STRUCTURAL, NONE, SIBLINGS) \
    X(LAST_CHILD, "last-child", CLASS, NONE, STRUCTURAL, NONE, SIBLINGS) \
    X(CHECKED, "checked", CLASS, NONE, STATE, NONE, SELF) \
    X(DISABLED, "disabled", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(NTH_CHILD, "nth-child", CLASS, NTH_OF, STRUCTURAL, NONE, SIBLINGS) \
    X(PLACEHOLDER, "placeholder", ELEMENT, NONE, TREE_ABIDING, LEAF, SELF) \
    X(ROOT, "root", CLASS, NONE, STRUCTURAL, NONE, SIBLINGS) \
    /* Selectors 4 and 5: the tree */ \
    X(EMPTY, "empty", CLASS, NONE, STRUCTURAL, NONE, SELF) \
    X(ONLY_CHILD, "only-child", CLASS, NONE, ONLY_CHILD, NONE, SIBLINGS) \
    X(FIRST_OF_TYPE, "first-of-type", CLASS, NONE, STRUCTURAL, NONE, SIBLINGS) \
    X(LAST_OF_TYPE, "last-of-type", CLASS, NONE, STRUCTURAL, NONE, SIBLINGS) \
    X(ONLY_OF_TYPE, "only-of-type", CLASS, NONE, STRUCTURAL, NONE, SIBLINGS) \
    X(NTH_LAST_CHILD, "nth-last-child", CLASS, NTH_OF, STRUCTURAL, NONE, SIBLINGS) \
    X(NTH_OF_TYPE, "nth-of-type", CLASS, NTH, STRUCTURAL, NONE, SIBLINGS) \
    X(NTH_LAST_OF_TYPE, "nth-last-of-type", CLASS, NTH, STRUCTURAL, NONE, SIBLINGS) \
    X(NTH_COL, "nth-col", CLASS, NTH, STRUCTURAL, NONE, DOCUMENT) \
    X(NTH_LAST_COL, "nth-last-col", CLASS, NTH, STRUCTURAL, NONE, DOCUMENT) \
    X(SCOPE, "scope", CLASS, NONE, STRUCTURAL, NONE, DOCUMENT) \
    X(HEADING, "heading", CLASS, MAYBE_INTEGERS, STRUCTURAL, NONE, SELF) \
    /* Links and languages */ \
    X(LINK, "link", CLASS, NONE, STATE, NONE, SELF) \
    X(VISITED, "visited", CLASS, NONE, STATE, NONE, SELF) \
    X(ANY_LINK, "any-link", CLASS, NONE, STATE, NONE, SELF) \
    X(LOCAL_LINK, "local-link", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(TARGET, "target", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(LANG, "lang", CLASS, LANGUAGES, STATE, NONE, DOCUMENT) \
    X(DIR, "dir", CLASS, IDENT, STATE, NONE, DOCUMENT) \
    /* Forms: a fieldset, form, radio group or editing host may lie anywhere */ \
    X(ENABLED, "enabled", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(READ_ONLY, "read-only", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(READ_WRITE, "read-write", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(DEFAULT, "default", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(INDETERMINATE, "indeterminate", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(VALID, "valid", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(INVALID, "invalid", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(USER_VALID, "user-valid", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(USER_INVALID, "user-invalid", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(IN_RANGE, "in-range", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(OUT_OF_RANGE, "out-of-range", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(REQUIRED, "required", CLASS, NONE, STATE, NONE, SELF) \
    X(OPTIONAL, "optional", CLASS, NONE, STATE, NONE, SELF) \
    X(BLANK, "blank", CLASS, NONE, STATE, NONE, SELF) \
    X(PLACEHOLDER_SHOWN, "placeholder-shown", CLASS, NONE, STATE, NONE, SELF) \
    X(AUTOFILL, "autofill", CLASS, NONE, STATE, NONE, SELF) \
    /* Display and media */ \
    X(OPEN, "open", CLASS, NONE, STATE, NONE, SELF) \
    X(POPOVER_OPEN, "popover-open", CLASS, NONE, STATE, NONE, SELF) \
    X(MODAL, "modal", CLASS, NONE, STATE, NONE, SELF) \
    X(FULLSCREEN, "fullscreen", CLASS, NONE, STATE, NONE, SELF) \
    X(PICTURE_IN_PICTURE, "picture-in-picture", CLASS, NONE, STATE, NONE, SELF) \
    X(XR_OVERLAY, "xr-overlay", CLASS, NONE, STATE, NONE, SELF) \
    X(INTEREST_SOURCE, "interest-source", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(INTEREST_TARGET, "interest-target", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(PLAYING, "playing", CLASS, NONE, STATE, NONE, SELF) \
    X(PAUSED, "paused", CLASS, NONE, STATE, NONE, SELF) \
    X(SEEKING, "seeking", CLASS, NONE, STATE, NONE, SELF) \
    X(BUFFERING, "buffering", CLASS, NONE, STATE, NONE, SELF) \
    X(STALLED, "stalled", CLASS, NONE, STATE, NONE, SELF) \
    X(MUTED, "muted", CLASS, NONE, STATE, NONE, SELF) \
    X(VOLUME_LOCKED, "volume-locked", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(CURRENT, "current", CLASS, MAYBE_COMPOUNDS, CURRENT, NONE, DOCUMENT) \
    X(PAST, "past", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(FUTURE, "future", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(TARGET_CURRENT, "target-current", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(TARGET_BEFORE, "target-before", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(TARGET_AFTER, "target-after", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(ACTIVE_VIEW_TRANSITION, "active-view-transition", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(ACTIVE_VIEW_TRANSITION_TYPE, "active-view-transition-type", CLASS, IDENT_LIST, STATE, NONE, DOCUMENT) \
    /* Custom elements and shadow trees */ \
    X(DEFINED, "defined", CLASS, NONE, STATE, NONE, SELF) \
    X(STATE, "state", CLASS, IDENT, STATE, NONE, SELF) \
    X(HOST, "host", CLASS, MAYBE_COMPOUND, STRUCTURAL, NONE, DOCUMENT) \
    X(HOST_CONTEXT, "host-context", CLASS, COMPOUND, STRUCTURAL, NONE, DOCUMENT) \
    X(HAS_SLOTTED, "has-slotted", CLASS, NONE, STATE, NONE, DOCUMENT) \
    X(PART, "part", ELEMENT, IDENTS, SHADOW, PART, SELF) \
    X(SLOTTED, "slotted", ELEMENT, COMPOUND, SHADOW, SLOTTED, DOCUMENT) \
    /* The other pseudo-elements */ \
    X(FIRST_LINE, "first-line", LEGACY, NONE, OTHER_ELEMENT, LEAF, SELF) \
    X(FIRST_LETTER, "first-letter", LEGACY, NONE, OTHER_ELEMENT, LEAF, SELF) \
    X(MARKER, "marker", ELEMENT, NONE, MARKER, LEAF, SELF) \
    X(BACKDROP, "backdrop", ELEMENT, NONE, TREE_ABIDING, LEAF, SELF) \
    X(FILE_SELECTOR_BUTTON, "file-selector-button", ELEMENT, NONE, TREE_ABIDING, BUTTON, SELF) \
    X(DETAILS_CONTENT, "details-content", ELEMENT, NONE, TREE_ABIDING, PART, SELF) \
    X(PICKER, "picker", ELEMENT, PICKER, TREE_ABIDING, PART, SELF) \
    X(PICKER_ICON, "picker-icon", ELEMENT, NONE, TREE_ABIDING, BUTTON, SELF) \
    X(CHECKMARK, "checkmark", ELEMENT, NONE, TREE_ABIDING, LEAF, SELF) \
    X(SELECTION, "selection", ELEMENT, NONE, OTHER_ELEMENT, SELECTION, SELF) \
    X(HIGHLIGHT, "highlight", ELEMENT, IDENT, OTHER_ELEMENT, LEAF, SELF) \
    X(TARGET_TEXT, "target-text", ELEMENT, NONE, OTHER_ELEMENT, LEAF, SELF) \
    X(SEARCH_TEXT, "search-text", ELEMENT, NONE, OTHER_ELEMENT, SEARCH, SELF) \
    X(SPELLING_ERROR, "spelling-error", ELEMENT, NONE, OTHER_ELEMENT, LEAF, SELF) \
    X(GRAMMAR_ERROR, "grammar-error", ELEMENT, NONE, OTHER_ELEMENT, LEAF, SELF) \
    X(CUE, "cue", ELEMENT, MAYBE_LIST, OTHER_ELEMENT, BUTTON, SELF) \
    X(CUE_REGION, "cue-region", ELEMENT, MAYBE_LIST, OTHER_ELEMENT, BUTTON, SELF) \
    X(COLUMN, "column", ELEMENT, NONE, OTHER_ELEMENT, COLUMN, SELF) \
    X(SCROLL_MARKER, "scroll-marker", ELEMENT, NONE, SCROLL_MARKER, CONTROL, SELF) \
    X(SCROLL_MARKER_GROUP, "scroll-marker-group", ELEMENT, NONE, TREE_ABIDING, BUTTON, SELF) \
    X(SCROLL_BUTTON, "scroll-button", ELEMENT, DIRECTION, TREE_ABIDING, CONTROL, SELF) \
    X(VIEW_TRANSITION, "view-transition", ELEMENT, NONE, TREE_ABIDING, LEAF, DOCUMENT) \
    X(VIEW_TRANSITION_GROUP, "view-transition-group", ELEMENT, TRANSITION, TREE_ABIDING, TRANSITION, DOCUMENT) \
    X(VIEW_TRANSITION_GROUP_CHILDREN, "view-transition-group-children", ELEMENT, TRANSITION, TREE_ABIDING, TRANSITION, DOCUMENT) \
    X(VIEW_TRANSITION_IMAGE_PAIR, "view-transition-image-pair", ELEMENT, TRANSITION, TREE_ABIDING, TRANSITION, DOCUMENT) \
    X(VIEW_TRANSITION_OLD, "view-transition-old", ELEMENT, TRANSITION, TREE_ABIDING, TRANSITION, DOCUMENT) \
    X(VIEW_TRANSITION_NEW, "view-transition-new", ELEMENT, TRANSITION, TREE_ABIDING, TRANSITION, DOCUMENT) \
    /* WebKit's own, without its prefix: the states of ::-webkit-scrollbar and its parts */ \
    X(WINDOW_INACTIVE, "window-inactive", CLASS, NONE, INACTIVE, NONE, DOCUMENT) \
    X(HORIZONTAL, "horizontal", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(VERTICAL, "vertical", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(DECREMENT, "decrement", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(INCREMENT, "increment", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(START, "start", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(END, "end", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(DOUBLE_BUTTON, "double-button", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(SINGLE_BUTTON, "single-button", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(NO_BUTTON, "no-button", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    X(CORNER_PRESENT, "corner-present", CLASS, NONE, SCROLLBAR, NONE, SELF) \
    /* Only with EW_SELECTOR_ALLOW_CONTAINS */ \
    X(CONTAINS, "contains", CLASS, TEXT, STRUCTURAL, NONE, SELF)
/* clang-format on */

#endif
