/* Changing a selector list. Each call keeps the bytes that it has no reason to touch, and closes
 * whatever the end of the text left open. Its time is linear in the input and the result. The
 * ranges in its error lie in the text of `selector`. */
#ifndef ENCWORD_SELECTOR_EDIT_H
#define ENCWORD_SELECTOR_EDIT_H

#include <encword/selector/tree.h>

EW_BEGIN_C

typedef enum ew_selector_action {
    /* For a node with a name or a value. `text` is plain, and is escaped. */
    EW_SELECTOR_RENAME,
    EW_SELECTOR_SET_VALUE, /* an attribute selector with no operator gets "=" */

    /* For a member of a list, a compound or a simple selector. `text` is, in that order, a list,
     * one complex selector, or one compound. Commas and combinators come and go with the node, and
     * a compound that loses all its simple selectors becomes "*". A combinator can only be
     * replaced. */
    EW_SELECTOR_REPLACE,
    EW_SELECTOR_INSERT_BEFORE,
    EW_SELECTOR_INSERT_AFTER,
    EW_SELECTOR_REMOVE
} ew_selector_action;

typedef struct ew_selector_change {
    ew_selector_action action;
    size_t node;
    ew_str text;
    /* If EW_SELECTOR_TYPE, _ID or _CLASS, the new node is of that kind, and `text` is its plain
     * name, which is escaped. If 0, `text` is in selector syntax. */
    ew_selector_kind kind;
    /* The combinator that joins an inserted compound to `node`, or that replaces `node`: as
     * ew_selector_node.op, with 0 for ' '. */
    char combinator;
    uintptr_t reserved[2];
} ew_selector_change;

/* Makes all the changes at once, and gives the result as a new selector, which the caller frees.
 * They may come in any order; insertions at one place keep theirs. On failure `*out` is NULL.
 *
 * The result has the tree that was asked for: no change alters how its neighbours are read. If
 * there is no such selector, as for a class after ::before, the call fails with EW_ERR_SYNTAX. A
 * change that does not suit its node, or is to a node that another removes, is EW_ERR_ARGUMENT. */
EW_API ew_status ew_selector_edit(const ew_selector *selector, const ew_selector_change *changes,
                                  size_t count, ew_selector **out, ew_error *error);

/* Appends `selector` with each "&", written or implied, as ":is(parent)". The result is safe in
 * markup, as write.h has it, unless `parent` has an "&" of its own. Fails with EW_ERR_LIMIT, before
 * writing, if the result would be too long, and also if it would be too deep. */
EW_API ew_status ew_selector_resolve(const ew_selector *selector, const ew_selector *parent,
                                     ew_buf *out, ew_error *error);

/* ew_selector_scope_options.flags and ew_css_scope_options.flags */
enum {
    /* Keep the states that elements outside the scope can sway, such as :disabled and :lang(). */
    EW_SELECTOR_KEEP_STATES = 1 << 26
};

typedef struct ew_selector_scope_options {
    uint32_t flags;
    ew_str name_prefix; /* plain text to put before each id and class, also in [id] and [class] */
    /* Called for each member that is left out, with its range and the reason. May be NULL. */
    void (*left_out)(const ew_error *reason, void *user);
    void *user;
    uintptr_t reserved[4];
} ew_selector_scope_options;

/* Appends `selector` confined to the scope: the elements that `prefix` matches, which stand for
 * both html and body, and their descendants. A member may become several, one for each way in which
 * it can match. Each gains the specificity of the prefix, so the same rules win as before; only
 * what selects html itself gains none, so that body's rules beat it. Comments and forgiven members
 * are dropped. The result is safe in markup, as write.h has it.
 *
 * A member is left out if it could select anything outside the scope, be swayed by it, or never
 * match. Then the call has EW_SELECTOR_DEFECT_LEFT_OUT, and `error` describes the first. If no
 * member remains it fails with EW_ERR_UNSUPPORTED, and the caller drops the rule. A prefix with
 * "&", a pseudo-element or a forgiven member is EW_ERR_ARGUMENT. A result that is too long or too
 * deep is EW_ERR_LIMIT. So is a list that has comments or needs escapes, if it has more nodes than
 * 500,000 plus one for every two bytes. */
EW_API ew_status ew_selector_scope(const ew_selector *selector, const ew_selector *prefix,
                                   const ew_selector_scope_options *options, ew_buf *out,
                                   ew_error *error);

/* Says whether ew_selector_scope() would take this prefix and these options: EW_OK or
 * EW_ERR_ARGUMENT. */
EW_API ew_status ew_selector_check_scope(const ew_selector *prefix,
                                         const ew_selector_scope_options *options, ew_error *error);

EW_END_C

#endif
