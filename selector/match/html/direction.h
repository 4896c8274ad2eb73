/* The strong direction of each code point. data/direction/ generates direction_table.c. */
#ifndef EW_SELECTOR_MATCH_HTML_DIRECTION_H
#define EW_SELECTOR_MATCH_HTML_DIRECTION_H

#include <stddef.h>
#include <stdint.h>

/* Bidi class L; R or AL; or any other. */
typedef enum ew_direction { EW_NEUTRAL, EW_LTR, EW_RTL } ew_direction;

enum { EW_DIRECTION_BITS = 2 };

/* The first code point of each run, in order, and below it the run's direction. */
extern const uint32_t ew_direction_runs[];
extern const size_t ew_direction_run_count;

#endif
