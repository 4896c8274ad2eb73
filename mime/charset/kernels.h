/* The kernels that turn long text in a charset into UTF-8. Each advances `to`, and needs the room
 * that a decoder does. */
#ifndef EW_MIME_CHARSET_KERNELS_H
#define EW_MIME_CHARSET_KERNELS_H

#include "core/kernel.h"
#include "core/utf8.h"

#include <stdatomic.h>

/* A cell has up to three bytes of UTF-8, and then their count. It is 0 where it is not known. */
typedef _Atomic uint32_t ew_utf8_cell;
enum { EW_CELL_BYTES = 3, EW_PAIR_CELLS = 0x8000 };

/* The place of the cell for two bytes, of which the first is at least 0x80. */
EW_INLINE size_t ew_pair_cell(const char *bytes)
{
    return (size_t)((unsigned char)bytes[0] << 8 | (unsigned char)bytes[1]) - 0x8000;
}

/* These take ASCII, and the bytes or pairs whose cells are known. */
EW_DECLARE_KERNEL(ew_read_single_bytes, ew_str bytes, const ew_utf8_cell *cells, char **to);
EW_DECLARE_KERNEL(ew_read_pairs, ew_str bytes, const ew_utf8_cell *cells, char **to);

EW_INLINE uint32_t ew_utf16_unit(const unsigned char *p, bool is_big_endian)
{
    return is_big_endian ? (uint32_t)p[0] << 8 | p[1] : (uint32_t)p[1] << 8 | p[0];
}

/* The character for two units, or EW_MALFORMED if they are no pair of surrogates. */
EW_INLINE uint32_t ew_utf16_pair(uint32_t lead, uint32_t trail)
{
    const bool is_pair = ew_in_range(lead, 0xD800, 0xDBFF) && ew_in_range(trail, 0xDC00, 0xDFFF);
    return is_pair ? ew_join_surrogates(lead, trail) : EW_MALFORMED;
}

/* For four units of four lanes, by two bits for each: the places of the lanes that hold UTF-8. */
EW_HIDDEN extern const uint8_t ew_unit_places[256][16];

/* Takes well-formed UTF-16. */
EW_DECLARE_KERNEL(ew_read_utf16, ew_str bytes, bool is_big_endian, char **to);

#endif
