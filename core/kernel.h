/* Kernels for long text, which are written once and compiled for each size of vector.
 *
 * Such kernels stand in a folder's kernels.inc, and speak of EW_VEC_SIZE, never of 16 or 32. Two
 * files include it: kernels_16.c, and kernels_32.c, which first defines EW_WIDE_VECTORS. So
 *
 *     EW_KERNEL(ew_skip_ascii, ew_str text) { ... }
 *
 * defines ew_skip_ascii_16() and ew_skip_ascii_32(). A header declares both with EW_DECLARE_KERNEL,
 * and EW_RUN_KERNEL(ew_skip_ascii, text) calls the one that suits the CPU.
 *
 * A kernel takes the start of its text for as long as that is easy, and returns how many bytes that
 * was. The caller's plain code goes on from there. It must cope with 0, which is also the answer on
 * a CPU without vectors, so the plain code alone defines the result.
 */
#ifndef EW_CORE_KERNEL_H
#define EW_CORE_KERNEL_H

#include "core/str.h"
#include "core/vector.h"

/* Shorter text is not worth the call of a kernel. */
enum { EW_LONG_TEXT = 64 };

/* Kernels use no larger vectors than this. Only tests change it, to compare 32, 16 and 0. */
EW_HIDDEN extern unsigned ew_max_vector_size;

/* Where a size is not compiled its test is a constant, so that no call of its kernels is linked. */
#if EW_VECTOR && defined(__SSE2__)
EW_INLINE bool ew_can_run_32(void)
{
    return ew_max_vector_size >= 32 && __builtin_cpu_supports("avx2");
}
#define EW_CAN_RUN_32 ew_can_run_32()
#else
#define EW_CAN_RUN_32 false
#endif

#if EW_VECTOR
EW_INLINE bool ew_can_run_16(void)
{
    return ew_max_vector_size >= 16 && ew_has_lookup();
}
#define EW_CAN_RUN_16 ew_can_run_16()
#else
#define EW_CAN_RUN_16 false
#endif

#ifdef EW_WIDE_VECTORS
#define EW_KERNEL(name, ...) EW_USES_LOOKUP size_t name##_32(__VA_ARGS__)
#else
#define EW_KERNEL(name, ...) EW_USES_LOOKUP size_t name##_16(__VA_ARGS__)
#endif

#define EW_DECLARE_KERNEL(name, ...)                                                               \
    size_t name##_16(__VA_ARGS__);                                                                 \
    size_t name##_32(__VA_ARGS__)

#define EW_RUN_KERNEL_16(name, ...) (EW_CAN_RUN_16 ? name##_16(__VA_ARGS__) : 0)
#define EW_RUN_KERNEL(name, ...)                                                                   \
    (EW_CAN_RUN_32 ? name##_32(__VA_ARGS__) : EW_RUN_KERNEL_16(name, __VA_ARGS__))

#endif
