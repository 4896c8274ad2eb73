#include "mime/charset/convert.h"

#include "core/utf8.h"
#include "mime/charset/index.h"

enum { ASCII_MODE, DOUBLE_MODE, ROMAN_MODE, MODES };

/* A charset that writes the pairs of an EUC in seven bits, between shifts. */
typedef struct shifting {
    char announcement[5];
    char shifts[MODES][4];
} shifting;

static const shifting *shifting_of(const ew_charset *charset)
{
    static const shifting japanese = {"", {"\033(B", "\033$B", "\033(J"}}; /* RFC 1468 */
    static const shifting korean = {"\033$)C", {"\017", "\016"}};          /* RFC 1557 */
    static const shifting chinese = {"", {"~}", "~{"}};                    /* RFC 1842 */
    if (charset->scheme == EW_SCHEME_ISO_2022_JP)
        return &japanese;
    if (charset->scheme == EW_SCHEME_ISO_2022_KR)
        return &korean;
    return charset->scheme == EW_SCHEME_HZ ? &chinese : NULL;
}

bool ew_encoder_shifts(const ew_charset *charset)
{
    return shifting_of(charset);
}

static char *put_code(char *to, uint32_t code)
{
    for (int shift = (int)ew_last_bit(code | 1) / 8 * 8; shift >= 0; shift -= 8)
        *to++ = (char)(code >> shift);
    return to;
}

static uint32_t find_byte(const ew_charset *charset, uint32_t c, ew_status *status)
{
    const bool is_dos = charset->scheme == EW_SCHEME_DOS;
    for (unsigned i = 0x80; i-- > 0 && c != EW_REPLACEMENT_CHARACTER;)
        if (c == (is_dos ? ew_index_dos(charset, (unsigned char)(0x80 + i), status)
                         : ew_single_byte[charset->table][i]))
            return 0x80 + i;
    return EW_NO_CODE;
}

/* The big-endian bytes for a character beyond ASCII, in the 8-bit form of the charset. */
static uint32_t find_code(const ew_charset *charset, uint32_t c, ew_status *status)
{
    switch (charset->scheme) {
    case EW_SCHEME_SHIFT_JIS: return ew_index_reverse(EW_INDEX_SHIFT_JIS, c, status);
    case EW_SCHEME_EUC_JP:
    case EW_SCHEME_ISO_2022_JP: return ew_index_reverse(EW_INDEX_EUC_JP, c, status);
    case EW_SCHEME_GB18030:
    case EW_SCHEME_HZ: return ew_index_reverse(EW_INDEX_GB18030, c, status);
    case EW_SCHEME_BIG5: return ew_index_reverse(EW_INDEX_BIG5, c, status);
    case EW_SCHEME_EUC_KR:
    case EW_SCHEME_ISO_2022_KR: return ew_index_reverse(EW_INDEX_EUC_KR, c, status);
    default: return find_byte(charset, c, status);
    }
}

static bool is_euc_pair(uint32_t code)
{
    return ew_in_range(code, 0xA1A1, 0xFEFE) && (code & 0xFF) >= 0xA1;
}

/* Rows 1 to 8 and 16 to 84. The 8-bit forms also have half-width katakana, and EUC-JP has
 * JIS X 0212. */
static bool is_in_jis(ew_scheme scheme, uint32_t code)
{
    if (scheme == EW_SCHEME_SHIFT_JIS)
        return code <= 0x84FF || ew_in_range(code, 0x889F, 0xEAFF);
    if (!is_euc_pair(code))
        return scheme == EW_SCHEME_EUC_JP;
    return code <= 0xA8FE || ew_in_range(code, 0xB0A1, 0xF4FE);
}

/* GBK fills some gaps in GB 2312's rows. */
static bool is_in_gb_2312(uint32_t code)
{
    return is_euc_pair(code) && code <= 0xF7FE && !ew_in_range(code, 0xA2A1, 0xA2B0) &&
           code != 0xA2E3 && !ew_in_range(code, 0xA6D9, 0xA6FE) &&
           !ew_in_range(code, 0xA8BB, 0xA8C4);
}

static bool is_in_repertoire(const ew_charset *charset, uint32_t code, uint32_t c)
{
    if (ew_in_range(c, 0xE000, 0xF8FF))
        return charset->repertoire == EW_REPERTOIRE_ALL;
    switch (charset->repertoire) {
    case EW_REPERTOIRE_ISO_8859: return code >= 0xA0;
    case EW_REPERTOIRE_TIS_620: return code > 0xA0;
    case EW_REPERTOIRE_CP1255: /* unassigned in the registered set */ return code != 0xCA;
    case EW_REPERTOIRE_KOI8_U: /* KOI8-RU's letters, where RFC 2319 has box drawing */
        return code != 0xAE && code != 0xBE;
    case EW_REPERTOIRE_JIS_X_0208: return is_in_jis(charset->scheme, code);
    case EW_REPERTOIRE_GB_2312: return is_in_gb_2312(code);
    case EW_REPERTOIRE_GBK: /* without what GB18030 added */
        return code < 0xFE50 && code != 0xA2E3 && code != 0xA8BC && code != 0xA8BF &&
               !ew_in_range(code, 0xA989, 0xA995) && !ew_in_range(c, 0xFE10, 0xFE19);
    case EW_REPERTOIRE_BIG5:
        return ew_in_range(code, 0xA140, 0xA3BF) || ew_in_range(code, 0xA440, 0xC67E) ||
               ew_in_range(code, 0xC940, 0xF9D5);
    case EW_REPERTOIRE_KS_X_1001: return is_euc_pair(code);
    default: return charset->repertoire == EW_REPERTOIRE_ALL;
    }
}

static char *put_string(char *to, const char *string)
{
    while (*string)
        *to++ = *string++;
    return to;
}

static char *put_shifted(ew_encoder *e, const shifting *s, uint8_t mode, uint32_t code, char *to)
{
    if (e->charset->scheme != EW_SCHEME_HZ && (code == '\033' || code == '\016' || code == '\017'))
        return NULL; /* a reader would take ESC, SO or SI for a shift */
    if (!e->has_begun)
        to = put_string(to, s->announcement);
    if (mode != e->mode)
        to = put_string(to, s->shifts[mode]);
    e->has_begun = true;
    e->mode = mode;
    if (code == '~' && e->charset->scheme == EW_SCHEME_HZ)
        *to++ = '~';
    return put_code(to, code & 0x7F7F);
}

char *ew_encoder_write(ew_encoder *e, uint32_t c, char *to)
{
    const shifting *const s = shifting_of(e->charset);
    if (e->charset->scheme == EW_SCHEME_ISO_2022_JP && (c == 0xA5 || c == 0x203E))
        return put_shifted(e, s, ROMAN_MODE, c == 0xA5 ? '\\' : '~', to);
    const uint32_t code = c < 0x80 ? c : find_code(e->charset, c, &e->status);
    if (c >= 0x80 && (code == EW_NO_CODE || !is_in_repertoire(e->charset, code, c)))
        return NULL;
    return s ? put_shifted(e, s, c < 0x80 ? ASCII_MODE : DOUBLE_MODE, code, to)
             : put_code(to, code);
}

char *ew_encoder_finish(const ew_encoder *e, char *to)
{
    const shifting *const s = shifting_of(e->charset);
    return s && e->mode != ASCII_MODE ? put_string(to, s->shifts[ASCII_MODE]) : to;
}
