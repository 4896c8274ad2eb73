/* The quick path: valid names whose labels are of DNS length, in one pass and on the stack. */
#ifndef EW_IDNA_QUICK_H
#define EW_IDNA_QUICK_H

#include "idna/window.h"

/* Appends what ew_idna_process() would, or nothing if it returns false. `window` is for its use,
 * and holds the whole name already if `is_scanned`. */
bool ew_convert_quickly(ew_str name, uint32_t rules, ew_window *window, bool is_scanned,
                        ew_buf *out);

#endif
