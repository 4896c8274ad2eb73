/* The one vector layer: sixteen bytes at a time, on SSE2 or NEON.
 *
 * C's operators work lane by lane on these types. Only this folder names an intrinsic. A kernel
 * stands under `#if EW_VECTOR` beside its plain version, which other CPUs use. A test yields 0xFF
 * in each lane where it holds, and 0 elsewhere.
 */
#ifndef EW_CORE_VECTOR_H
#define EW_CORE_VECTOR_H

#include "core/compiler.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(EW_NO_VECTOR)
#define EW_VECTOR 0
#elif defined(__SSE2__)
#define EW_VECTOR 1
#include <tmmintrin.h>
#elif defined(__AARCH64EL__)
#define EW_VECTOR 1
#include <arm_neon.h>
#else
#define EW_VECTOR 0
#endif

enum { EW_VEC_SIZE = 16 };

/* Unaligned loads, in the CPU's byte order. */
EW_INLINE uint32_t ew_load32(const void *from)
{
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

EW_INLINE uint64_t ew_load64(const void *from)
{
    uint64_t word;
    memcpy(&word, from, sizeof word);
    return word;
}

/* The places of the lowest and highest set bits of a mask that is not 0. */
EW_INLINE unsigned ew_first_bit(uint64_t mask)
{
    return (unsigned)__builtin_ctzll(mask);
}

EW_INLINE unsigned ew_last_bit(uint64_t mask)
{
    return 63U - (unsigned)__builtin_clzll(mask);
}

#if EW_VECTOR

typedef uint8_t ew_vec __attribute__((vector_size(EW_VEC_SIZE)));
typedef int8_t ew_vec_i8 __attribute__((vector_size(EW_VEC_SIZE)));
typedef uint16_t ew_vec_u16 __attribute__((vector_size(EW_VEC_SIZE)));
typedef uint32_t ew_vec_u32 __attribute__((vector_size(EW_VEC_SIZE)));
typedef int32_t ew_vec_i32 __attribute__((vector_size(EW_VEC_SIZE)));
typedef uint64_t ew_vec_u64 __attribute__((vector_size(EW_VEC_SIZE)));

EW_INLINE ew_vec ew_vec_load(const void *from)
{
    ew_vec v;
    memcpy(&v, from, sizeof v);
    return v;
}

/* Loads `len` < 16 bytes and fills up with zeros, reading nothing beyond them. */
EW_INLINE ew_vec ew_vec_load_short(const void *from, size_t len)
{
    const uint8_t *const p = from;
    uint64_t low = 0;
    uint64_t high = 0;
    if (len >= 8) {
        low = ew_load64(p);
        high = ew_load64(p + len - 8) >> 8 >> (8 * (15 - len));
    } else if (len >= 4) {
        low = ew_load32(p) | (uint64_t)ew_load32(p + len - 4) << (8 * (len - 4));
    } else if (len > 0) {
        low = p[0] | (uint64_t)p[len / 2] << (len / 2 * 8) | (uint64_t)p[len - 1] << (len * 8 - 8);
    }
    return (ew_vec)(ew_vec_u64){low, high};
}

EW_INLINE void ew_vec_store(void *to, ew_vec v)
{
    memcpy(to, &v, sizeof v);
}

EW_INLINE ew_vec ew_vec_splat(uint8_t byte)
{
    return (ew_vec){0} + byte;
}

/* The test that holds in the first `count` <= 16 lanes. */
EW_INLINE ew_vec ew_vec_first_lanes(size_t count)
{
    const ew_vec_i8 places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (ew_vec)(places < (int8_t)count);
}

EW_INLINE ew_vec ew_vec_equal(ew_vec v, uint8_t byte)
{
    return (ew_vec)(v == byte);
}

/* low <= v <= high, for a range of under 256 values. One addition moves it to the bottom of the
 * signed numbers, since SSE2 compares only those. */
EW_INLINE ew_vec ew_vec_between(ew_vec v, uint8_t low, uint8_t high)
{
    return (ew_vec)((ew_vec_i8)(v + (uint8_t)(0x80 - low)) < (int8_t)(high - low + 1 - 0x80));
}

#ifdef __SSE2__

/* Bit i is the top bit of lane i. */
EW_INLINE unsigned ew_vec_mask(ew_vec v)
{
    return (unsigned)_mm_movemask_epi8((__m128i)v);
}

EW_INLINE unsigned ew_vec_sum(ew_vec v)
{
    const ew_vec_u32 halves = (ew_vec_u32)_mm_sad_epu8((__m128i)v, _mm_setzero_si128());
    return halves[0] + halves[2];
}

/* Lanes 0 to 7 of `a` and `b` in turn; and lanes 8 to 15. */
EW_INLINE ew_vec ew_vec_zip_low(ew_vec a, ew_vec b)
{
    return (ew_vec)_mm_unpacklo_epi8((__m128i)a, (__m128i)b);
}

EW_INLINE ew_vec ew_vec_zip_high(ew_vec a, ew_vec b)
{
    return (ew_vec)_mm_unpackhi_epi8((__m128i)a, (__m128i)b);
}

/* v - amount, stopping at 0. */
EW_INLINE ew_vec ew_vec_reduce(ew_vec v, uint8_t amount)
{
    return (ew_vec)_mm_subs_epu8((__m128i)v, (__m128i)ew_vec_splat(amount));
}

/* x86 has the operations below only from SSSE3 on. A function that uses one is marked
 * EW_USES_LOOKUP, and is called only if ew_has_lookup(). */
#define EW_USES_LOOKUP __attribute__((target("ssse3")))

EW_INLINE bool ew_has_lookup(void)
{
    return __builtin_cpu_supports("ssse3");
}

/* table[index] in each lane. An index is under 16, or at least 128, which gives 0. */
EW_USES_LOOKUP EW_INLINE ew_vec ew_vec_lookup(ew_vec table, ew_vec index)
{
    return (ew_vec)_mm_shuffle_epi8((__m128i)table, (__m128i)index);
}

/* The base-64 digits of the first twelve lanes, highest first. */
EW_USES_LOOKUP EW_INLINE ew_vec ew_vec_split_sextets(ew_vec v)
{
    const ew_vec_u32 x =
        (ew_vec_u32)ew_vec_lookup(v, (ew_vec){1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10});
    return (ew_vec)_mm_mulhi_epu16((__m128i)(x & 0x0FC0FC00), _mm_set1_epi32(0x04000040)) |
           (ew_vec)_mm_mullo_epi16((__m128i)(x & 0x003F03F0), _mm_set1_epi32(0x01000010));
}

/* In each four lanes, the 24-bit number whose base-64 digits they hold, highest first. */
EW_USES_LOOKUP EW_INLINE ew_vec_u32 ew_vec_join_sextets(ew_vec v)
{
    const __m128i pairs = _mm_maddubs_epi16((__m128i)v, _mm_set1_epi16(0x0140));
    return (ew_vec_u32)_mm_madd_epi16(pairs, _mm_set1_epi32(0x00011000));
}

/* The lanes of `v` moved up by the constant `n`, with the last `n` of `before` coming in. */
#define EW_VEC_SHIFT_IN(before, v, n)                                                              \
    ((ew_vec)_mm_alignr_epi8((__m128i)(v), (__m128i)(before), 16 - (n)))

#else

EW_INLINE unsigned ew_vec_mask(ew_vec v)
{
    const ew_vec weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint8x16_t bits = (uint8x16_t)((ew_vec)((ew_vec_i8)v < 0) & weights);
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

EW_INLINE unsigned ew_vec_sum(ew_vec v)
{
    return vaddlvq_u8((uint8x16_t)v);
}

EW_INLINE ew_vec ew_vec_zip_low(ew_vec a, ew_vec b)
{
    return (ew_vec)vzip1q_u8((uint8x16_t)a, (uint8x16_t)b);
}

EW_INLINE ew_vec ew_vec_zip_high(ew_vec a, ew_vec b)
{
    return (ew_vec)vzip2q_u8((uint8x16_t)a, (uint8x16_t)b);
}

EW_INLINE ew_vec ew_vec_reduce(ew_vec v, uint8_t amount)
{
    return (ew_vec)vqsubq_u8((uint8x16_t)v, vdupq_n_u8(amount));
}

#define EW_VEC_SHIFT_IN(before, v, n)                                                              \
    ((ew_vec)vextq_u8((uint8x16_t)(before), (uint8x16_t)(v), 16 - (n)))

#define EW_USES_LOOKUP

EW_INLINE bool ew_has_lookup(void)
{
    return true;
}

EW_INLINE ew_vec ew_vec_lookup(ew_vec table, ew_vec index)
{
    return (ew_vec)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)index);
}

EW_INLINE ew_vec ew_vec_split_sextets(ew_vec v)
{
    const ew_vec_u32 x = (ew_vec_u32)ew_vec_lookup(
        v, (ew_vec){2, 1, 0, 128, 5, 4, 3, 128, 8, 7, 6, 128, 11, 10, 9, 128});
    return (ew_vec)(x >> 18 | (x >> 4 & 0x3F00) | (x << 10 & 0x3F0000) | (x << 24 & 0x3F000000));
}

EW_INLINE ew_vec_u32 ew_vec_join_sextets(ew_vec v)
{
    const ew_vec_u32 pairs = (ew_vec_u32)(((ew_vec_u16)v << 6 & 0xFC0) | (ew_vec_u16)v >> 8);
    return (pairs << 12 | pairs >> 16) & 0xFFFFFF;
}

#endif

EW_INLINE bool ew_vec_is_zero(ew_vec v)
{
    return ew_vec_mask(ew_vec_equal(v, 0)) == 0xFFFF;
}

/* The lanes of `v` moved down by `count` <= 64, with zeros coming in. */
EW_USES_LOOKUP EW_INLINE ew_vec ew_vec_drop(ew_vec v, size_t count)
{
    /* clang-format off */
    static const int8_t indexes[] = {
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
        -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1,
    };
    /* clang-format on */
    return ew_vec_lookup(v, ew_vec_load(indexes + count));
}

/* The lanes among the eight from `first` on that have a bit in `mask`, as indexes for a look-up. */
EW_INLINE uint64_t ew_vec_kept_lanes(unsigned mask, unsigned first, unsigned *count)
{
    static const uint32_t lanes[16] = {0,      0,        1,        0x0100,    2,      0x0200,
                                       0x0201, 0x020100, 3,        0x0300,    0x0301, 0x030100,
                                       0x0302, 0x030200, 0x030201, 0x03020100};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const unsigned low = mask >> first & 15;
    const unsigned high = mask >> (first + 4) & 15;
    *count = counts[low] + counts[high];
    return (lanes[low] | (uint64_t)(lanes[high] + 0x04040404) << 8 * counts[low]) +
           first * 0x0101010101010101U;
}

/* Stores the lanes that have a bit in `mask`, and returns their end. It may spoil 16 bytes. */
EW_USES_LOOKUP EW_INLINE char *ew_vec_store_kept(char *to, ew_vec v, unsigned mask)
{
    unsigned low_count;
    unsigned high_count;
    const ew_vec_u64 index = {ew_vec_kept_lanes(mask, 0, &low_count),
                              ew_vec_kept_lanes(mask, 8, &high_count)};
    const ew_vec_u64 kept = (ew_vec_u64)ew_vec_lookup(v, (ew_vec)index);
    const uint64_t high = kept[1];
    ew_vec_store(to, (ew_vec)kept);
    memcpy(to + low_count, &high, sizeof high);
    return to + low_count + high_count;
}

#endif

/* Stores each of EW_VEC_SIZE bytes as 32 bits. */
EW_INLINE void ew_widen(uint32_t *to, const char *bytes)
{
#if EW_VECTOR
    const ew_vec zero = {0};
    const ew_vec v = ew_vec_load(bytes);
    const ew_vec halves[] = {ew_vec_zip_low(v, zero), ew_vec_zip_high(v, zero)};
    for (size_t i = 0; i < 2; i++) {
        ew_vec_store(to + 8 * i, ew_vec_zip_low(halves[i], zero));
        ew_vec_store(to + 8 * i + 4, ew_vec_zip_high(halves[i], zero));
    }
#else
    for (size_t i = 0; i < EW_VEC_SIZE; i++)
        to[i] = (unsigned char)bytes[i];
#endif
}

#endif
