/* UTS #46 section 4, steps 1 and 2: map and normalise. */
#ifndef EW_IDNA_MAP_H
#define EW_IDNA_MAP_H

#include <encword/core.h>

/* Fills an empty buffer of ew_cell from valid UTF-8 of at most EW_IDNA_MAX_INPUT bytes. */
void ew_map(ew_str name, uint32_t rules, ew_buf *cells);

#endif
