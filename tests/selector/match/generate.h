/* Documents and selectors from a few names, so that they often match. */
#ifndef TESTS_MATCH_GENERATE_H
#define TESTS_MATCH_GENERATE_H

#include <encword/core.h>

/* Appends well-formed elements, one for each two bytes of `shape`. The first byte of the two says
 * where the element goes and what it is called, and the second gives its attributes and text. With
 * `is_form` they are HTML's controls and what surrounds them. With `is_numbered` each has an id. */
void put_elements(ew_buf *out, ew_str shape, bool is_form, bool is_numbered);

/* Fills `shape` for a bushy tree, a deep one, or a wide one, as the seed falls. */
void random_shape(uint64_t *seed, char *shape, size_t len);

/* Appends a selector list. With `is_form` it has HTML's own pseudo-classes too. */
void put_random_selector(ew_buf *out, uint64_t *seed, bool is_form);

#endif
