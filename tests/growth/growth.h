/* Pathological inputs, whose instruction counts at n and 10n are compared under Callgrind. */
#ifndef TESTS_GROWTH_GROWTH_H
#define TESTS_GROWTH_GROWTH_H

#include "tests/support/test.h"

/* The input is `prefix`, n times `unit`, then `suffix`; or, with `make`, whatever that writes. */
typedef struct growth_case {
    const char *name;
    ew_status (*call)(const char *input, size_t len, ew_buf *out); /* only this is counted */
    size_t n;
    const char *prefix;
    const char *unit;
    const char *suffix;
    ew_status expected;
    void (*make)(size_t n, ew_buf *input);
} growth_case;

/* Ends with a zeroed one. */
extern const growth_case growth_cases[];

#endif
