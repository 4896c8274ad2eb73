/* The kernels that kernels.h declares. core/kernel.h tells how they are compiled. */
#include "mime/charset/kernels.h"

#if EW_VECTOR

/* Writes a known cell without a branch on its length: the next overwrites what does not count. */
EW_INLINE bool put_cell(const ew_utf8_cell *place, char **to)
{
    const uint32_t cell = atomic_load_explicit(place, memory_order_relaxed);
    memcpy(*to, &cell, sizeof cell);
    *to += cell >> 8 * EW_CELL_BYTES;
    return cell != 0;
}

/* A vector of ASCII is copied, and any other goes through the cells byte by byte. */
EW_KERNEL(ew_read_single_bytes, ew_str bytes, const ew_utf8_cell *cells, char **to)
{
    char *end = *to;
    size_t at = 0;
    for (; bytes.len - at >= EW_VEC_SIZE; at += EW_VEC_SIZE) {
        const ew_vec v = ew_vec_load(bytes.data + at);
        if (!ew_vec_mask(v)) {
            ew_vec_store(end, v);
            end += EW_VEC_SIZE;
            continue;
        }
#pragma GCC unroll 32
        for (size_t i = 0; i < EW_VEC_SIZE; i++)
            if (EW_UNLIKELY(!put_cell(&cells[(unsigned char)bytes.data[at + i]], &end))) {
                *to = end;
                return at + i;
            }
    }
    *to = end;
    return at;
}

/* Runs of ASCII and runs of pairs take turns. A run of ASCII is copied a vector at a time:
 *
 *     bytes    4F 4B 82 CD 82 A2
 *     mask     0  0  1  1  1  1       so two bytes are kept, and then come two cells
 */
EW_KERNEL(ew_read_pairs, ew_str bytes, const ew_utf8_cell *cells, char **to)
{
    char *end = *to;
    size_t at = 0;
    while (bytes.len - at >= EW_VEC_SIZE) {
        if ((unsigned char)bytes.data[at] < 0x80) {
            const ew_vec v = ew_vec_load(bytes.data + at);
            const size_t ascii = ew_first_bit(ew_vec_mask(v) | (uint64_t)1 << EW_VEC_SIZE);
            ew_vec_store(end, v);
            end += ascii;
            at += ascii;
            continue;
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++, at += 2) {
            if ((unsigned char)bytes.data[at] < 0x80)
                break;
            if (EW_UNLIKELY(!put_cell(&cells[ew_pair_cell(bytes.data + at)], &end))) {
                *to = end;
                return at;
            }
        }
    }
    *to = end;
    return at;
}

/* Each unit gets a cell of two or four bytes, where those that it does not need are 0. The others
 * have their top bit set, except an ASCII byte, whose place in the cell is always kept.
 *
 *     units    0061          0416          20AC
 *     cells    00 00 61 00   00 D0 96 00   E2 82 AC 00
 *     kept     0  0  1  0    0  1  1  0    1  1  1  0
 */
EW_USES_LOOKUP EW_INLINE char *put_units(ew_vec_u16 units, char *to)
{
    const ew_vec_u16 is_ascii = (ew_vec_u16)((units & 0xFF80) == 0);
    const ew_vec_u16 is_short = (ew_vec_u16)((units & 0xF800) == 0);
    const ew_vec_u16 last = (units & is_ascii) | ((0x80 | (units & 0x3F)) & ~is_ascii);
    const ew_vec_u16 middle = (0x80 | (is_short & 0x40) | (units >> 6 & 0x3F)) & ~is_ascii;
    if (ew_vec_mask((ew_vec)~is_short) == 0) {
        const ew_vec cells = (ew_vec)(middle | last << 8);
        return ew_vec_store_kept(to, cells, ew_vec_mask(cells) | 0xAAAAAAAA);
    }
    const ew_vec outer = (ew_vec)(((0xE0 | units >> 12) & ~is_short) | last << 8);
    const ew_vec low = ew_vec_zip_low(outer, (ew_vec)middle);
    const ew_vec high = ew_vec_zip_high(outer, (ew_vec)middle);
    to = ew_vec_store_kept(to, low, ew_vec_mask(low) | 0x44444444);
    return ew_vec_store_kept(to, high, ew_vec_mask(high) | 0x44444444);
}

EW_KERNEL(ew_read_utf16, ew_str bytes, bool is_big_endian, char **to)
{
    const ew_vec in_order = EW_VEC_TABLE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const ew_vec order = is_big_endian ? in_order ^ 1 : in_order;
    char *end = *to;
    size_t at = 0;
    for (; bytes.len - at >= EW_VEC_SIZE; at += EW_VEC_SIZE) {
        const ew_vec_u16 units = (ew_vec_u16)ew_vec_lookup(ew_vec_load(bytes.data + at), order);
        if (ew_vec_is_zero((ew_vec)(units & 0xFF80))) {
            ew_vec_store_low_bytes(end, units);
            end += EW_VEC_SIZE / 2;
        } else if (ew_vec_mask((ew_vec)((units & 0xF800) == 0xD800)) == 0) {
            end = put_units(units, end);
        } else {
            break;
        }
    }
    *to = end;
    return at;
}

#endif
