/* Knowing UTF-16 by its first bytes, so that it can be refused by name. */
#ifndef CLI_IO_UTF16_H
#define CLI_IO_UTF16_H

#include <encword/core.h>

/* True if text without a byte order mark, which starts with these bytes, is UTF-16 or UTF-32. */
bool cli_looks_like_utf16(ew_str start);

#endif
