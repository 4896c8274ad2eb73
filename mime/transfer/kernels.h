/* The kernels of the transfer encodings, and what they share with the plain code. Each advances
 * `to`, and may spoil a vector's bytes beyond it. */
#ifndef EW_MIME_TRANSFER_KERNELS_H
#define EW_MIME_TRANSFER_KERNELS_H

#include "core/kernel.h"

enum {
    EW_BODY_LINE = 76, /* RFC 2045's limit, without the line end */
    EW_BASE64_LINE_OCTETS = EW_BODY_LINE / 4 * 3
};

/* The length of the LF or CRLF at `at`, or 0. */
EW_INLINE size_t ew_transfer_line_end(ew_str text, size_t at)
{
    const size_t feed = ew_skip_byte(text, at, '\r');
    return ew_peek(text, feed) == '\n' ? feed + 1 - at : 0;
}

/* Writes LF or CRLF, and returns its end. */
EW_INLINE char *ew_transfer_end_line(char *to, bool uses_lf)
{
    if (!uses_lf)
        *to++ = '\r';
    *to = '\n';
    return to + 1;
}

/* Takes whole groups of digits, and each line end that follows such a group. */
EW_DECLARE_KERNEL(ew_base64_read_lines, ew_str text, char **to);

/* Takes the octets of whole lines. */
EW_DECLARE_KERNEL(ew_base64_write_lines, ew_str bytes, bool uses_lf, char **to);

/* Takes text, upper-case escapes and soft line breaks. It never stops after a blank. */
EW_DECLARE_KERNEL(ew_qp_read_lines, ew_str text, char **to);

/* Takes up to `most` bytes that stand for themselves in the middle of a line. */
EW_DECLARE_KERNEL(ew_qp_write_literals, ew_str bytes, size_t most, char **to);

#endif
