/* UTS #46 section 4 step by step, for any input. This is the plain path, and the only one that
 * finds fault: the quick ones hand over whatever they cannot accept. */
#ifndef EW_IDNA_PROCESS_H
#define EW_IDNA_PROCESS_H

#include <encword/core.h>

/* Appends the result. The caller frames it with ew_begin() and ew_end(). */
ew_status ew_idna_process(ew_str name, uint32_t rules, ew_buf *out, ew_error *error);

#endif
