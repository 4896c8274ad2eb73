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

enum { UNITS = EW_VEC_SIZE / 2 };

/* The character for the pair of surrogates at `at`, or EW_MALFORMED if there is none. */
EW_INLINE uint32_t pair_at(ew_str bytes, size_t at, bool is_big_endian)
{
    if (bytes.len - at < 4)
        return EW_MALFORMED;
    const unsigned char *const p = (const unsigned char *)bytes.data + at;
    return ew_utf16_pair(ew_utf16_unit(p, is_big_endian), ew_utf16_unit(p + 2, is_big_endian));
}

/* Writes the first `count` units. Each gets four lanes, where its UTF-8 ends in the third. Two bits
 * for each unit tell how many lanes it needs, and those of four units choose a row of places.
 *
 *     units    0061          0416          20AC
 *     lanes    E0 C1 61 00   E0 D0 96 00   E2 82 AC 00
 *     bits     0 0           1 0           1 1             which leaves 61 D0 96 E2 82 AC
 */
EW_USES_LOOKUP EW_INLINE char *put_units(ew_vec_u16 units, size_t count, char *to)
{
    const ew_vec_u16 is_ascii = (ew_vec_u16)(units >> 7 == 0);
    const ew_vec_u16 is_short = (ew_vec_u16)(units >> 11 == 0);
    const ew_vec_u16 first = 0xE0 | units >> 12;
    const ew_vec_u16 middle = 0x80 | (is_short & 0x40) | (units >> 6 & 0x3F);
    const ew_vec_u16 last = (units & is_ascii) | ((0x80 | (units & 0x3F)) & ~is_ascii);
    const ew_vec outer = (ew_vec)(first | last << 8);
    const ew_vec lanes[] = {ew_vec_zip_low(outer, (ew_vec)middle),
                            ew_vec_zip_high(outer, (ew_vec)middle)};
    /* The units after `count` are written as one byte each, and then taken back. */
    uint32_t bits = ~ew_vec_mask((ew_vec)(is_ascii >> 8 | is_short << 8)) &
                    (uint32_t)(((uint64_t)1 << 2 * count) - 1);
#pragma GCC unroll 4
    for (size_t i = 0; i < sizeof lanes; i += 16, bits >>= 8) {
        ew_copy_by_places(to, (const char *)lanes + i, ew_unit_places[bits & 0xFF]);
        to += 4 + ew_kept_counts[bits & 0xFF];
    }
    return to - (UNITS - count);
}

EW_KERNEL(ew_read_utf16, ew_str bytes, bool is_big_endian, char **to)
{
    const ew_vec in_order = EW_VEC_TABLE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const ew_vec order = is_big_endian ? in_order ^ 1 : in_order;
    char *end = *to;
    size_t at = 0;
    while (bytes.len - at >= EW_VEC_SIZE) {
        const ew_vec_u16 units = (ew_vec_u16)ew_vec_lookup(ew_vec_load(bytes.data + at), order);
        const unsigned surrogates = ew_vec_mask((ew_vec)(units >> 11 == 0xD800 >> 11));
        if (ew_vec_is_zero((ew_vec)(units >> 7))) {
            ew_vec_store_low_bytes(end, units);
            end += UNITS;
            at += EW_VEC_SIZE;
        } else if (EW_LIKELY(!surrogates)) {
            end = put_units(units, UNITS, end);
            at += EW_VEC_SIZE;
        } else {
            const size_t count = ew_first_bit(surrogates) / 2;
            end = put_units(units, count, end);
            at += 2 * count;
            const uint32_t c = pair_at(bytes, at, is_big_endian);
            if (c == EW_MALFORMED)
                break;
            end = ew_utf8_write(end, c);
            at += 4;
        }
    }
    *to = end;
    return at;
}

#endif
