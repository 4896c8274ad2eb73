/* lexbor does not survive every failed allocation: some crash it, some leak, and after some it
 * builds a wrong tree. So it never learns of one. Its allocator leaves it by longjmp() instead. */
#ifndef EW_PAGE_HTML_GUARD_H
#define EW_PAGE_HTML_GUARD_H

#include <stdbool.h>

/* Runs `work`, which calls lexbor, and returns its answer, or false if memory ran out. After false,
 * `abandon` destroys the objects that were whole, unless it is NULL, and any other block that
 * lexbor took in this call is freed. `work` must hold no memory but lexbor's. */
bool ew_run_guarded(bool (*work)(void *job), void (*abandon)(void *job), void *job);

#endif
