/* From bytes to code points, over the vector layer. */
#ifndef EW_CORE_WIDEN_H
#define EW_CORE_WIDEN_H

#include "core/vector.h"

#if EW_VECTOR

/* Stores each of the sixteen bytes as 32 bits. */
EW_INLINE void ew_vec_widen(uint32_t *to, ew_vec v)
{
#ifdef __SSE2__
    const __m128i zero = _mm_setzero_si128();
    const __m128i low = _mm_unpacklo_epi8((__m128i)v, zero);
    const __m128i high = _mm_unpackhi_epi8((__m128i)v, zero);
    ew_vec_store(to, (ew_vec)_mm_unpacklo_epi16(low, zero));
    ew_vec_store(to + 4, (ew_vec)_mm_unpackhi_epi16(low, zero));
    ew_vec_store(to + 8, (ew_vec)_mm_unpacklo_epi16(high, zero));
    ew_vec_store(to + 12, (ew_vec)_mm_unpackhi_epi16(high, zero));
#else
    const uint16x8_t low = vmovl_u8(vget_low_u8((uint8x16_t)v));
    const uint16x8_t high = vmovl_high_u8((uint8x16_t)v);
    vst1q_u32(to, vmovl_u16(vget_low_u16(low)));
    vst1q_u32(to + 4, vmovl_high_u16(low));
    vst1q_u32(to + 8, vmovl_u16(vget_low_u16(high)));
    vst1q_u32(to + 12, vmovl_high_u16(high));
#endif
}

#endif
#endif
