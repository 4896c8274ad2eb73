/* A line on a terminal that shows how far a long run has come. */
#ifndef CLI_IO_PROGRESS_H
#define CLI_IO_PROGRESS_H

#include <stddef.h>

/* Starts the clock. Nothing is shown unless standard error is a terminal. */
void cli_progress_start(void);

/* Says how many `things` have been done. It is shown after the first second, a few times
 * a second. */
void cli_progress(size_t count, const char *things);

void cli_progress_end(void);

#endif
