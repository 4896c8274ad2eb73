/* Copying tokens as they were written, though safely. `text` must start and end between tokens. */
#ifndef EW_SELECTOR_WRITE_VERBATIM_H
#define EW_SELECTOR_WRITE_VERBATIM_H

#include <encword/core.h>

/* Appends `text` without "</", "<!" or NUL. What was valid means the same, and what was invalid
 * stays so. */
void ew_put_verbatim(ew_buf *out, ew_str text);

/* Closes whatever `text` leaves open, as the end of the input would. The text has been parsed, and
 * has just been appended to `out`. */
void ew_put_closers(ew_buf *out, ew_str text);

#endif
