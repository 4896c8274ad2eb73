#include "mime/charset/index.h"

#include "core/utf8.h"
#include "mime/charset/convert.h"

enum { GB18030_BMP_POINTERS = 39420, GB18030_FIRST_ASTRAL_POINTER = 189000 };

_Atomic uint32_t ew_index_memo[EW_INDEX_COUNT][0x8000];
_Atomic uint32_t ew_reverse_memo[EW_INDEX_JIS_X_0212][EW_BMP];
static _Atomic uint32_t ranges_memo[GB18030_BMP_POINTERS];
static _Atomic uint32_t dos_memo[EW_DOS_PAGES][0x80];

/* The converters nearest to the indexes. Those that ICU has under the labels' own names are not. */
static const char converters[EW_INDEX_COUNT][12] = {"Shift_JIS",  "EUC-JP",      "gb18030",
                                                    "Big5-HKSCS", "windows-949", "EUC-JP"};

/* Keeps `value` unless the call that found it had the failure `outcome`. */
static uint32_t remember(_Atomic uint32_t *slot, uint32_t value, ew_status outcome,
                         ew_status *status)
{
    if (outcome != EW_OK)
        *status = outcome;
    else if (slot)
        atomic_store_explicit(slot, value, memory_order_relaxed);
    return value;
}

static uint32_t fetch(_Atomic uint32_t *slot, const char *converter, uint32_t code,
                      ew_status *status)
{
    uint32_t c = atomic_load_explicit(slot, memory_order_relaxed);
    if (c)
        return c;
    const ew_status outcome = ew_icu_decode_char(converter, code, &c);
    return remember(slot, c, outcome, status);
}

uint32_t ew_index_fetch(ew_charset_index index, uint32_t pair, ew_status *status)
{
    uint32_t c;
    const ew_status outcome = ew_icu_decode_char(
        converters[index], index == EW_INDEX_JIS_X_0212 ? 0x8F0000 | pair : pair, &c);
    const bool has_private_use = index == EW_INDEX_SHIFT_JIS || index == EW_INDEX_GB18030;
    if (ew_in_range(c, 0xE000, 0xF8FF) && !has_private_use)
        c = EW_REPLACEMENT_CHARACTER;
    for (const ew_correction *fix = ew_corrections; fix->index != EW_INDEX_COUNT; fix++)
        if (fix->pair == pair && fix->index == index)
            c = fix->code_point;
    return remember(&ew_index_memo[index][pair & 0x7FFF], c, outcome, status);
}

uint32_t ew_index_gb18030_ranges(uint32_t code, ew_status *status)
{
    const uint32_t digits = code - 0x81308130;
    const uint32_t pointer =
        (((digits >> 24) * 10 + (digits >> 16 & 0xFF)) * 126 + (digits >> 8 & 0xFF)) * 10 +
        (digits & 0xFF);
    if (pointer < GB18030_BMP_POINTERS)
        return fetch(&ranges_memo[pointer], converters[EW_INDEX_GB18030], code, status);
    const uint32_t astral = pointer - GB18030_FIRST_ASTRAL_POINTER;
    return astral <= EW_MAX_CODE_POINT - EW_BMP ? EW_BMP + astral : EW_REPLACEMENT_CHARACTER;
}

uint32_t ew_index_dos(const ew_charset *page, unsigned char byte, ew_status *status)
{
    return fetch(&dos_memo[page->table][byte & 0x7F], page->icu_name, byte, status);
}

static bool reads_back(ew_charset_index index, uint32_t code, uint32_t c, ew_status *status)
{
    if (code > 0xFFFFFF)
        return ew_index_gb18030_ranges(code, status) == c;
    if (c == EW_REPLACEMENT_CHARACTER) /* it also stands for an empty entry */
        return false;
    if (code >> 16 == 0x8F)
        return ew_index_lookup(EW_INDEX_JIS_X_0212, code & 0xFFFF, status) == c;
    if (ew_in_range(code, 0x8100, 0xFFFF))
        return ew_index_lookup(index, code, status) == c;
    return index == EW_INDEX_SHIFT_JIS && ew_in_range(code, 0xA1, 0xDF) &&
           ew_katakana((unsigned char)code) == c;
}

uint32_t ew_index_fetch_reverse(ew_charset_index index, uint32_t code_point, ew_status *status)
{
    if (code_point >= EW_BMP && index == EW_INDEX_GB18030) {
        const uint32_t n = code_point - EW_BMP + GB18030_FIRST_ASTRAL_POINTER;
        return 0x81308130 + (n / 12600 << 24 | n / 1260 % 10 << 16 | n / 10 % 126 << 8 | n % 10);
    }
    uint32_t code;
    ew_status outcome = ew_icu_encode_char(converters[index], code_point, &code);
    code = reads_back(index, code, code_point, &outcome) ? code : EW_NO_CODE;
    return remember(code_point < EW_BMP ? &ew_reverse_memo[index][code_point] : NULL, code, outcome,
                    status);
}
