/* Confining selector lists, for ew_selector_scope() and for whole sheets.
 *
 *     ew_scope_open(&scope, ...);                        once
 *     ew_confinement_open(&list, &scope, selector, ...); for each list
 *     ew_put_confined(out, &list, ...);
 *     ew_confinement_close(&list);
 *     ew_scope_close(&scope);
 */
#ifndef EW_SELECTOR_EDIT_SCOPE_H
#define EW_SELECTOR_EDIT_SCOPE_H

#include "selector/edit/roles.h"

#include <encword/selector/edit.h>

typedef struct ew_scope {
    const ew_selector_scope_options *options; /* they have been checked */
    ew_error *error;                          /* the public call's */
    ew_str prefix;                            /* as one complex selector, safe in markup */
    ew_str name_prefix;                       /* as the start of an identifier */
    ew_buf texts;                             /* holds those two */
    ew_buf facts;
    char texts_stack[128];
    ew_facts facts_stack[256];
} ew_scope;

/* The scope must be closed even if this fails, which it does only for want of memory. */
ew_status ew_scope_open(ew_scope *scope, const ew_selector *prefix,
                        const ew_selector_scope_options *options, ew_error *error);
void ew_scope_close(ew_scope *scope);

/* Tells the caller of something that is left out. */
EW_COLD void ew_scope_report(const ew_scope *scope, const ew_rule *rule, ew_span span);

/* A list that is ready to be written. A scope has one at a time. */
typedef struct ew_confinement {
    const ew_scope *scope;
    ew_survey survey;
    ew_selector *normal_form; /* surveyed in place of a list that cannot be copied as written */
} ew_confinement;

/* Gives NULL, or the reason for a failure, after which there is nothing to close. */
const ew_rule *ew_confinement_open(ew_confinement *list, ew_scope *scope,
                                   const ew_selector *selector);

static inline void ew_confinement_close(ew_confinement *list)
{
    if (list->normal_form)
        ew_selector_free(list->normal_form);
}

/* Reports the members that are left out, wholly or in part. `written` has the same members as the
 * list, and its text starts at `offset` in the caller's input. */
void ew_report_left_out(const ew_confinement *list, const ew_selector *written, size_t offset);

typedef struct ew_confined {
    size_t budget; /* the bytes that may still be written, and the nodes that may be passed over */
    bool omits_body; /* set by the caller, to leave out the members that select body by name */
    bool has_body;   /* there is such a member */
} ew_confined;

/* Appends the members that remain, which may be none. False if the budget does not allow it. */
bool ew_put_confined(ew_buf *out, const ew_confinement *list, ew_confined *state);

/* A browser drops a whole rule that has another vendor's pseudo. To keep that so, this appends a
 * comma and a member that matches nothing for each such pseudo in the list. */
bool ew_put_vendor_guards(ew_buf *out, const ew_confinement *list, ew_confined *state);

/* name_prefix.c: appends the id, class or attribute selector `node` with the scope's name prefix.
 * It stops early once `out` is longer than `limit`. */
void ew_put_name_prefixed(ew_buf *out, const ew_confinement *list, const ew_node *node,
                          size_t limit);

#endif
