/* Searches through long text, on the widest vectors that the CPU has. */
#ifndef EW_CORE_SCAN_H
#define EW_CORE_SCAN_H

#include "core/kernel.h"

/* The first LF from `at` on that has `prefix` right after it, or text.len. The prefix is not empty.
 * The time is linear for a prefix without an LF. */
size_t ew_find_line(ew_str text, size_t at, ew_str prefix);

/* The offset of the first byte that is not ASCII, or text.len. */
size_t ew_ascii_prefix(ew_str text);

/* Stops at or before the first LF that has `prefix` after it. */
EW_DECLARE_KERNEL(ew_skip_to_line, ew_str text, ew_str prefix);

/* These take only ASCII, or only whole and valid characters of UTF-8. Those that copy may write as
 * many bytes as the text has. */
EW_DECLARE_KERNEL(ew_skip_ascii, ew_str text);
EW_DECLARE_KERNEL(ew_copy_ascii, ew_str text, char *to);
EW_DECLARE_KERNEL(ew_skip_utf8, ew_str text);
EW_DECLARE_KERNEL(ew_copy_utf8, ew_str text, char *to);

#endif
