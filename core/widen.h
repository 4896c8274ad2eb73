/* From bytes to code points, over the vector layer. */
#ifndef EW_CORE_WIDEN_H
#define EW_CORE_WIDEN_H

#include "core/vector.h"

/* Stores each of EW_VEC_SIZE bytes as 32 bits. */
EW_INLINE void ew_widen(uint32_t *to, const char *bytes)
{
#if !EW_VECTOR
    for (size_t i = 0; i < EW_VEC_SIZE; i++)
        to[i] = (unsigned char)bytes[i];
#elif defined(__SSE2__)
    const __m128i v = (__m128i)ew_vec_load(bytes);
    const __m128i zero = _mm_setzero_si128();
    const __m128i low = _mm_unpacklo_epi8(v, zero);
    const __m128i high = _mm_unpackhi_epi8(v, zero);
    ew_vec_store(to, (ew_vec)_mm_unpacklo_epi16(low, zero));
    ew_vec_store(to + 4, (ew_vec)_mm_unpackhi_epi16(low, zero));
    ew_vec_store(to + 8, (ew_vec)_mm_unpacklo_epi16(high, zero));
    ew_vec_store(to + 12, (ew_vec)_mm_unpackhi_epi16(high, zero));
#else
    const uint8x16_t v = (uint8x16_t)ew_vec_load(bytes);
    const uint16x8_t low = vmovl_u8(vget_low_u8(v));
    const uint16x8_t high = vmovl_high_u8(v);
    vst1q_u32(to, vmovl_u16(vget_low_u16(low)));
    vst1q_u32(to + 4, vmovl_high_u16(low));
    vst1q_u32(to + 8, vmovl_u16(vget_low_u16(high)));
    vst1q_u32(to + 12, vmovl_high_u16(high));
#endif
}

#endif
