/* The part of core/vector.h for ARM. The operations are documented in sse.inc. */
#ifndef EW_CORE_VECTOR_NEON_INC
#define EW_CORE_VECTOR_NEON_INC

#include <arm_neon.h>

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

EW_INLINE void ew_vec_store_low_bytes(char *to, ew_vec_u16 v)
{
    vst1_u8((uint8_t *)to, vmovn_u16((uint16x8_t)v));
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
