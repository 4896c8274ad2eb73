#include "core/scan.h"

size_t ew_find_line(ew_str text, size_t at, ew_str prefix)
{
    if (at < text.len)
        at += EW_RUN_KERNEL(ew_skip_to_line, ew_slice_from(text, at), prefix);
    for (; at < text.len; at++)
        if (text.data[at] == '\n' && ew_str_starts_with(ew_slice_from(text, at + 1), prefix, false))
            return at;
    return text.len;
}

size_t ew_ascii_prefix(ew_str text)
{
    size_t at = EW_RUN_KERNEL(ew_skip_ascii, text);
    while (ew_peek(text, at) < 0x80)
        at++;
    return at;
}
