/* The An+B microsyntax: CSS Syntax section 6. */
#ifndef EW_SELECTOR_NTH_H
#define EW_SELECTOR_NTH_H

#include <encword/core.h>

/* Each part is clamped to its type. */
typedef struct ew_nth {
    int32_t a;
    int32_t b;
} ew_nth;

/* Reads An+B and moves `*at` past it. If there is none, stops at the token that is wrong. */
bool ew_read_nth(ew_str text, size_t *at, ew_nth *nth);

#endif
