/* The tests that simple selectors compile to, by the file that has them. */
#ifndef EW_MATCH_TESTS_H
#define EW_MATCH_TESTS_H

#include "selector/match/program.h"

/* search.c */
ew_judge ew_test_is, ew_test_not, ew_test_has;

/* attribute.c */
ew_judge ew_test_attribute;
bool ew_html_folds_value_of(ew_str name);

/* position.c */
ew_judge ew_test_position;
bool ew_nth_has(ew_nth nth, size_t place);

/* columns.c */
ew_judge ew_test_column;

/* The next of the column elements, or with `wants_cells` of the cells, that share a column with
 * `from`, which is of the other sort. `*cursor` starts at 0. NULL after the last. */
void *ew_next_in_column(ew_query *q, void *from, bool wants_cells, size_t *cursor);

/* contains.c */
ew_judge ew_test_contains;

/* language.c */
ew_judge ew_test_language;

/* direction.c */
bool ew_is_rtl(ew_query *q, void *node);
bool ew_is_ltr(ew_query *q, void *node);

/* html.c */
enum { EW_MAX_HEADING_LEVEL = 9 };
ew_judge ew_test_heading, ew_test_state;
bool ew_is_any_link(ew_query *q, void *node);
bool ew_is_unvisited(ew_query *q, void *node);
bool ew_is_visited(ew_query *q, void *node);
bool ew_is_defined(ew_query *q, void *node);
bool ew_is_open(ew_query *q, void *node);
bool ew_is_paused(ew_query *q, void *node);
bool ew_is_muted(ew_query *q, void *node);

/* forms.c */
bool ew_is_enabled(ew_query *q, void *node);
bool ew_is_disabled(ew_query *q, void *node);
bool ew_is_checked(ew_query *q, void *node);
bool ew_is_indeterminate(ew_query *q, void *node);
bool ew_is_default(ew_query *q, void *node);
bool ew_is_required(ew_query *q, void *node);
bool ew_is_optional(ew_query *q, void *node);
bool ew_is_read_write(ew_query *q, void *node);
bool ew_is_read_only(ew_query *q, void *node);
bool ew_shows_placeholder(ew_query *q, void *node);

#endif
