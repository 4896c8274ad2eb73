/* The predicates that simple selectors compile to, by the file that has them. */
#ifndef EW_SELECTOR_MATCH_PREDICATES_H
#define EW_SELECTOR_MATCH_PREDICATES_H

#include "selector/match/program.h"

/* search.c */
ew_predicate_function ew_matches_is, ew_matches_not, ew_matches_has;

/* compile_pseudo.c */
bool ew_asks_for_root(const ew_predicate *predicate);
bool ew_asks_for_visited(const ew_predicate *predicate);
bool ew_asks_for_scope(const ew_predicate *predicate);

/* attribute.c */
ew_predicate_function ew_matches_attribute;
bool ew_value_matches(const ew_predicate *predicate, ew_str value, bool folds);

/* True if the index holds the values of the attribute that `predicate` asks about, as it does for
 * "class" outside quirks mode. The second call then gives one, with NULL `data` if there
 * is none. */
bool ew_index_has_value(const ew_query *q, const ew_predicate *predicate);
ew_str ew_indexed_value(ew_query *q, const ew_entry *entry);

bool ew_html_folds_value_of(ew_str name);

/* position.c */
ew_predicate_function ew_matches_position;
bool ew_nth_has(ew_nth nth, size_t place);

/* html/columns.c */
ew_predicate_function ew_matches_column;

/* The next of the column elements, or with `wants_cells` of the cells, that share a column with
 * `from`, which is of the other sort. `*cursor` starts at 0. NULL after the last. */
void *ew_next_in_column(ew_query *q, void *from, bool wants_cells, size_t *cursor);

/* contains.c */
ew_predicate_function ew_matches_contains;

/* html/language.c */
ew_predicate_function ew_matches_language;

/* html/direction.c */
ew_node_predicate ew_is_rtl, ew_is_ltr;

/* html/html.c */
enum { EW_MAX_HEADING_LEVEL = 9 };
ew_predicate_function ew_matches_heading, ew_matches_state;
ew_node_predicate ew_is_any_link, ew_is_unvisited, ew_is_visited, ew_is_defined, ew_is_open,
    ew_is_paused, ew_is_muted;

/* html/forms.c */
ew_node_predicate ew_is_enabled, ew_is_disabled, ew_is_checked, ew_is_indeterminate, ew_is_default,
    ew_is_required, ew_is_optional, ew_is_read_write, ew_is_read_only, ew_shows_placeholder;

#endif
