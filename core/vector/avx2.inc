/* The part of core/vector.h for 32 bytes on x86. The operations are documented in sse.inc. Most of
 * AVX2's instructions treat a vector as two halves that never meet. */
#ifndef EW_CORE_VECTOR_AVX2_INC
#define EW_CORE_VECTOR_AVX2_INC

#include <immintrin.h>

EW_VEC_INLINE unsigned ew_vec_mask(ew_vec v)
{
    return (unsigned)_mm256_movemask_epi8((__m256i)v);
}

/* Swaps the middle quarters, so that unpacking each half gives the lanes in their order. */
EW_VEC_INLINE __m256i ew_vec_cross_quarters(ew_vec v)
{
    return _mm256_permute4x64_epi64((__m256i)v, _MM_SHUFFLE(3, 1, 2, 0));
}

EW_VEC_INLINE ew_vec ew_vec_zip_low(ew_vec a, ew_vec b)
{
    return (ew_vec)_mm256_unpacklo_epi8(ew_vec_cross_quarters(a), ew_vec_cross_quarters(b));
}

EW_VEC_INLINE ew_vec ew_vec_zip_high(ew_vec a, ew_vec b)
{
    return (ew_vec)_mm256_unpackhi_epi8(ew_vec_cross_quarters(a), ew_vec_cross_quarters(b));
}

EW_VEC_INLINE ew_vec ew_vec_reduce(ew_vec v, uint8_t amount)
{
    return (ew_vec)_mm256_subs_epu8((__m256i)v, (__m256i)ew_vec_splat(amount));
}

EW_VEC_INLINE void ew_vec_store_low_bytes(char *to, ew_vec_u16 v)
{
    const __m256i packed =
        ew_vec_cross_quarters((ew_vec)_mm256_packus_epi16((__m256i)v, (__m256i)v));
    _mm_storeu_si128((void *)to, _mm256_castsi256_si128(packed));
}

EW_VEC_INLINE ew_vec ew_vec_lookup(ew_vec table, ew_vec index)
{
    return (ew_vec)_mm256_shuffle_epi8((__m256i)table, (__m256i)index);
}

EW_VEC_INLINE ew_vec ew_vec_split_sextets(ew_vec v)
{
    const ew_vec order = EW_VEC_TABLE(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10);
    const ew_vec_u32 x = (ew_vec_u32)ew_vec_lookup(v, order);
    return (ew_vec)_mm256_mulhi_epu16((__m256i)(x & 0x0FC0FC00), _mm256_set1_epi32(0x04000040)) |
           (ew_vec)_mm256_mullo_epi16((__m256i)(x & 0x003F03F0), _mm256_set1_epi32(0x01000010));
}

EW_VEC_INLINE ew_vec_u32 ew_vec_join_sextets(ew_vec v)
{
    const __m256i pairs = _mm256_maddubs_epi16((__m256i)v, _mm256_set1_epi16(0x0140));
    return (ew_vec_u32)_mm256_madd_epi16(pairs, _mm256_set1_epi32(0x00011000));
}

#define EW_VEC_SHIFT_IN(before, v, n)                                                              \
    ((ew_vec)_mm256_alignr_epi8(                                                                   \
        (__m256i)(v), _mm256_permute2x128_si256((__m256i)(before), (__m256i)(v), 0x21), 16 - (n)))

/* The rest are documented in narrow.inc. */
EW_VEC_INLINE ew_vec ew_vec_load_twelves(const char *from)
{
    return (ew_vec)_mm256_loadu2_m128i((const void *)(from + 12), (const void *)from);
}

EW_VEC_INLINE void ew_vec_store_twelves(char *to, ew_vec v)
{
    _mm_storeu_si128((void *)to, _mm256_castsi256_si128((__m256i)v));
    _mm_storeu_si128((void *)(to + 12), _mm256_extracti128_si256((__m256i)v, 1));
}

EW_VEC_INLINE void ew_copy_by_places(char *to, const char *from, const uint8_t places[16])
{
    _mm_storeu_si128((void *)to, _mm_shuffle_epi8(_mm_loadu_si128((const void *)from),
                                                  _mm_loadu_si128((const void *)places)));
}

#endif
