/* The WHATWG Encoding Standard's multi-byte indexes, and the DOS code pages.
 *
 * ICU supplies each entry on first use, and a static table remembers it. Threads that race write
 * the same value, so there is no lock; pages of the tables that are never used take no memory.
 */
#ifndef EW_MIME_CHARSET_INDEX_H
#define EW_MIME_CHARSET_INDEX_H

#include "mime/charset/charset.h"

#include <stdatomic.h>

typedef enum ew_charset_index {
    EW_INDEX_SHIFT_JIS,
    EW_INDEX_EUC_JP,
    EW_INDEX_GB18030,
    EW_INDEX_BIG5,
    EW_INDEX_EUC_KR,
    EW_INDEX_JIS_X_0212, /* keyed by the two bytes after EUC-JP's 8F; only read */
    EW_INDEX_COUNT
} ew_charset_index;

enum { EW_BMP = 0x10000, EW_NO_CODE = 1 /* since 0 in a table is "not asked yet" */ };

/* The half-width katakana of JIS X 0201, for a byte in seven or eight bits. */
EW_INLINE uint32_t ew_katakana(unsigned char byte)
{
    return 0xFF61U + (byte & 0x7FU) - 0x21;
}

/* An entry that ICU may have wrong. */
typedef struct ew_correction {
    ew_charset_index index; /* EW_INDEX_COUNT ends the list */
    uint16_t pair;
    uint16_t code_point;
} ew_correction;

extern const ew_correction ew_corrections[];
extern _Atomic uint32_t ew_index_memo[EW_INDEX_COUNT][0x8000];
extern _Atomic uint32_t ew_reverse_memo[EW_INDEX_JIS_X_0212][EW_BMP];

/* Each look-up gives U+FFFD for an empty entry, and also if ICU fails, which sets `status`. */
EW_COLD uint32_t ew_index_fetch(ew_charset_index index, uint32_t pair, ew_status *status);

/* The character for two bytes, big-endian, of which the first is at least 0x80. */
EW_INLINE uint32_t ew_index_lookup(ew_charset_index index, uint32_t pair, ew_status *status)
{
    const uint32_t known =
        atomic_load_explicit(&ew_index_memo[index][pair & 0x7FFF], memory_order_relaxed);
    return EW_LIKELY(known) ? known : ew_index_fetch(index, pair, status);
}

/* The character for four bytes of GB18030, big-endian. */
uint32_t ew_index_gb18030_ranges(uint32_t code, ew_status *status);

/* The character for a byte from 0x80 on. */
uint32_t ew_index_dos(const ew_charset *page, unsigned char byte, ew_status *status);

uint32_t ew_index_fetch_reverse(ew_charset_index index, uint32_t code_point, ew_status *status);

/* The big-endian bytes for a character beyond ASCII, which read back as it; or EW_NO_CODE. */
EW_INLINE uint32_t ew_index_reverse(ew_charset_index index, uint32_t code_point, ew_status *status)
{
    const uint32_t known =
        code_point < EW_BMP
            ? atomic_load_explicit(&ew_reverse_memo[index][code_point], memory_order_relaxed)
            : 0;
    return EW_LIKELY(known) ? known : ew_index_fetch_reverse(index, code_point, status);
}

#endif
