/* The one vector layer: 16 bytes at a time on SSE2 or NEON, and 32 on AVX2.
 *
 * C's operators work lane by lane on these types. Only core/vector/ names an intrinsic. A kernel
 * stands under `#if EW_VECTOR` beside its plain version, which other CPUs use. A test yields 0xFF
 * in each lane where it holds, and 0 elsewhere.
 *
 * Vectors have 16 bytes, which suits short text, unless a file defines EW_WIDE_VECTORS before it
 * includes anything. core/kernel.h tells how a kernel for long text is compiled for both sizes.
 */
#ifndef EW_CORE_VECTOR_H
#define EW_CORE_VECTOR_H

#include "core/compiler.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(EW_NO_VECTOR)
#define EW_VECTOR 0
#elif defined(__SSE2__) || (defined(__AARCH64EL__) && !defined(EW_WIDE_VECTORS))
#define EW_VECTOR 1
#else
#define EW_VECTOR 0
#endif

/* EW_VEC_TABLE is the initialiser for the sixteen entries of a table for ew_vec_lookup(). Each half
 * of a wide vector looks in a copy of its own. */
/* clang-format off */
#ifdef EW_WIDE_VECTORS
enum { EW_VEC_SIZE = 32 };
#define EW_VEC_TABLE(...) {__VA_ARGS__, __VA_ARGS__}
#else
enum { EW_VEC_SIZE = 16 };
#define EW_VEC_TABLE(...) {__VA_ARGS__}
#endif
/* clang-format on */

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

/* x86 has table look-ups only from SSSE3 on. A function that uses one, or any wide vector, is
 * marked EW_USES_LOOKUP. With 16 bytes, it is called only if ew_has_lookup(). */
#if defined(EW_WIDE_VECTORS)
#define EW_USES_LOOKUP __attribute__((target("avx2")))
#define EW_VEC_INLINE EW_USES_LOOKUP EW_INLINE
#elif defined(__SSE2__)
#define EW_USES_LOOKUP __attribute__((target("ssse3")))
#define EW_VEC_INLINE EW_INLINE
#else
#define EW_USES_LOOKUP
#define EW_VEC_INLINE EW_INLINE
#endif

EW_INLINE bool ew_has_lookup(void)
{
#ifdef __SSE2__
    return __builtin_cpu_supports("ssse3");
#else
    return true;
#endif
}

typedef uint8_t ew_vec __attribute__((vector_size(EW_VEC_SIZE)));
typedef int8_t ew_vec_i8 __attribute__((vector_size(EW_VEC_SIZE)));
typedef uint16_t ew_vec_u16 __attribute__((vector_size(EW_VEC_SIZE)));
typedef uint32_t ew_vec_u32 __attribute__((vector_size(EW_VEC_SIZE)));
typedef int32_t ew_vec_i32 __attribute__((vector_size(EW_VEC_SIZE)));
typedef uint64_t ew_vec_u64 __attribute__((vector_size(EW_VEC_SIZE)));

EW_VEC_INLINE ew_vec ew_vec_load(const void *from)
{
    ew_vec v;
    memcpy(&v, from, sizeof v);
    return v;
}

EW_VEC_INLINE void ew_vec_store(void *to, ew_vec v)
{
    memcpy(to, &v, sizeof v);
}

EW_VEC_INLINE ew_vec ew_vec_splat(uint8_t byte)
{
    return (ew_vec){0} + byte;
}

EW_VEC_INLINE ew_vec ew_vec_equal(ew_vec v, uint8_t byte)
{
    return (ew_vec)(v == byte);
}

/* low <= v <= high, for a range of under 256 values. One addition moves it to the bottom of the
 * signed numbers, since SSE2 compares only those. */
EW_VEC_INLINE ew_vec ew_vec_between(ew_vec v, uint8_t low, uint8_t high)
{
    return (ew_vec)((ew_vec_i8)(v + (uint8_t)(0x80 - low)) < (int8_t)(high - low + 1 - 0x80));
}

#if defined(EW_WIDE_VECTORS)
#include "core/vector/avx2.inc"
#elif defined(__SSE2__)
#include "core/vector/sse.inc"
#else
#include "core/vector/neon.inc"
#endif

#ifndef EW_WIDE_VECTORS
#include "core/vector/narrow.inc"
#endif

EW_VEC_INLINE bool ew_vec_is_zero(ew_vec v)
{
    return ew_vec_mask(ew_vec_equal(v, 0)) == UINT32_MAX >> (32 - EW_VEC_SIZE);
}

/* For each mask of eight lanes: the places of its set bits, one to a byte, and how many
 * they are. */
EW_HIDDEN extern const uint64_t ew_kept_lanes[256];
EW_HIDDEN extern const uint8_t ew_kept_counts[256];

/* Stores the lanes that have a bit in `mask`, and returns their end. It may spoil EW_VEC_SIZE bytes
 * from `to` on. */
EW_USES_LOOKUP EW_INLINE char *ew_vec_store_kept(char *to, ew_vec v, unsigned mask)
{
    const ew_vec first_lanes = EW_VEC_TABLE(0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8);
    ew_vec_u64 places = {0};
#pragma GCC unroll 4
    for (unsigned i = 0; i < EW_VEC_SIZE / 8; i++)
        places[i] = ew_kept_lanes[mask >> 8 * i & 0xFF];
    const ew_vec_u64 kept = (ew_vec_u64)ew_vec_lookup(v, (ew_vec)places | first_lanes);
#pragma GCC unroll 4
    for (unsigned i = 0; i < EW_VEC_SIZE / 8; i++) {
        const uint64_t eight = kept[i];
        memcpy(to, &eight, sizeof eight);
        to += ew_kept_counts[mask >> 8 * i & 0xFF];
    }
    return to;
}

#endif

#ifndef EW_WIDE_VECTORS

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
#endif
