/* The part of core/vector.h for 16 bytes on x86. It documents the operations for every CPU. */
#ifndef EW_CORE_VECTOR_SSE_INC
#define EW_CORE_VECTOR_SSE_INC

#include <tmmintrin.h>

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

/* Stores the low byte of each 16-bit lane, whose value is under 256. */
EW_INLINE void ew_vec_store_low_bytes(char *to, ew_vec_u16 v)
{
    _mm_storel_epi64((__m128i *)(void *)to, _mm_packus_epi16((__m128i)v, (__m128i)v));
}

/* The operations below are those that need SSSE3. */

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

#endif
