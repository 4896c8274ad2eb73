/* The decoders of the WHATWG Encoding Standard. Each step reads one character or escape. */
#include "mime/charset/convert.h"

#include "core/utf8.h"
#include "mime/charset/index.h"
#include "mime/charset/kernels.h"

/* What a step can give besides a character and EW_MALFORMED. A length of 0 asks for more bytes. */
enum {
    NOTHING = EW_MALFORMED + 1,
    /* Big5 has four entries of two characters: this, a mark << 8, and a letter. */
    TWO_CHARACTERS = 1 << 24
};

enum { ESC = 0x1B, SHIFT_OUT = 0x0E, SHIFT_IN = 0x0F };
enum { JIS_ASCII, JIS_ROMAN, JIS_KATAKANA, JIS_X_0208, JIS_X_0212 };

typedef ew_char step(ew_decoder *d, const unsigned char *p, size_t len);

static const ew_char incomplete = {EW_MALFORMED, 0};
static const ew_char bad_byte = {EW_MALFORMED, 1};

EW_INLINE bool is_visible(unsigned char c)
{
    return ew_in_range(c, '!', '~');
}

EW_INLINE uint32_t checked(uint32_t entry)
{
    return entry == EW_REPLACEMENT_CHARACTER ? EW_MALFORMED : entry;
}

/* A bad pair never swallows ASCII, which could hide a quote or a delimiter. */
EW_INLINE ew_char read_pair(ew_decoder *d, ew_charset_index index, const unsigned char *p,
                            size_t len)
{
    if (len < 2)
        return incomplete;
    const uint32_t c = ew_index_lookup(index, (uint32_t)p[0] << 8 | p[1], &d->status);
    if (EW_LIKELY(c != EW_REPLACEMENT_CHARACTER))
        return (ew_char){c, 2};
    return (ew_char){EW_MALFORMED, p[1] < 0x80 ? 1 : 2};
}

EW_INLINE ew_char read_utf8(ew_decoder *d, const unsigned char *p, size_t len)
{
    (void)d;
    const ew_char c = ew_utf8_read((const char *)p, len);
    const bool is_cut =
        c.code_point == EW_MALFORMED && c.len == len && ew_in_range(p[0], 0xC2, 0xF4);
    return is_cut ? incomplete : c;
}

EW_INLINE ew_char read_single_byte(ew_decoder *d, const unsigned char *p, size_t len)
{
    (void)len;
    return (ew_char){p[0] < 0x80 ? p[0] : checked(ew_single_byte[d->charset->table][p[0] - 0x80]),
                     1};
}

/* The single-byte charsets that are too rare to have a loop of their own. */
EW_INLINE ew_char read_rare_byte(ew_decoder *d, const unsigned char *p, size_t len)
{
    (void)len;
    if (p[0] >= 0x80 && d->charset->scheme == EW_SCHEME_DOS)
        return (ew_char){checked(ew_index_dos(d->charset, p[0], &d->status)), 1};
    return (ew_char){p[0] < 0x80 ? p[0] : 0xF700U + p[0], 1}; /* x-user-defined */
}

EW_INLINE ew_char read_shift_jis(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (p[0] <= 0x80)
        return (ew_char){p[0], 1};
    if (ew_in_range(p[0], 0xA1, 0xDF))
        return (ew_char){ew_katakana(p[0]), 1};
    return p[0] == 0xA0 || p[0] > 0xFC ? bad_byte : read_pair(d, EW_INDEX_SHIFT_JIS, p, len);
}

EW_INLINE ew_char read_euc_jp(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (p[0] < 0x80)
        return (ew_char){p[0], 1};
    if (p[0] == 0x8F && len > 1 && ew_in_range(p[1], 0xA1, 0xFE)) {
        const ew_char c = read_pair(d, EW_INDEX_JIS_X_0212, p + 1, len - 1);
        return (ew_char){c.code_point, c.len > 0 ? c.len + 1 : 0};
    }
    const bool is_lead = ew_in_range(p[0], 0xA1, 0xFE) || ew_in_range(p[0], 0x8E, 0x8F);
    return is_lead ? read_pair(d, EW_INDEX_EUC_JP, p, len) : bad_byte;
}

static ew_char read_four_bytes(ew_decoder *d, const unsigned char *p, size_t len)
{
    if ((len > 2 && !ew_in_range(p[2], 0x81, 0xFE)) || (len > 3 && !ew_in_range(p[3], '0', '9')))
        return bad_byte;
    if (len < 4)
        return incomplete;
    const uint32_t code = (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
    const uint32_t c = ew_index_gb18030_ranges(code, &d->status);
    return (ew_char){code == 0x8431A437 /* U+FFFD itself */ ? c : checked(c), 4};
}

EW_INLINE ew_char read_gb18030(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (p[0] <= 0x80)
        return (ew_char){p[0] < 0x80 ? p[0] : 0x20AC, 1};
    if (p[0] == 0xFF)
        return bad_byte;
    if (len > 1 && ew_in_range(p[1], '0', '9'))
        return read_four_bytes(d, p, len);
    return read_pair(d, EW_INDEX_GB18030, p, len);
}

EW_INLINE ew_char read_big5(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (p[0] < 0x80)
        return (ew_char){p[0], 1};
    if (p[0] == 0x88 && len > 1 && (p[1] == 0x62 || p[1] == 0x64 || p[1] == 0xA3 || p[1] == 0xA5)) {
        const uint32_t mark = p[1] == 0x62 || p[1] == 0xA3 ? 0x304 : 0x30C;
        return (ew_char){TWO_CHARACTERS | mark << 8 | (p[1] < 0x80 ? 0xCAU : 0xEAU), 2};
    }
    return ew_in_range(p[0], 0x81, 0xFE) ? read_pair(d, EW_INDEX_BIG5, p, len) : bad_byte;
}

EW_INLINE ew_char read_euc_kr(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (p[0] < 0x80)
        return (ew_char){p[0], 1};
    return ew_in_range(p[0], 0x81, 0xFE) ? read_pair(d, EW_INDEX_EUC_KR, p, len) : bad_byte;
}

/* A pair of an EUC, written in seven bits. */
EW_INLINE ew_char read_shifted(ew_decoder *d, ew_charset_index index, const unsigned char *p,
                               size_t len)
{
    if (!is_visible(p[0]) || (len > 1 && p[1] == ESC))
        return bad_byte;
    if (len < 2 || !is_visible(p[1]))
        return len < 2 ? incomplete : (ew_char){EW_MALFORMED, 2};
    return (ew_char){
        checked(ew_index_lookup(index, ((uint32_t)p[0] << 8 | p[1]) | 0x8080, &d->status)), 2};
}

/* RFC 1557. */
EW_INLINE ew_char read_iso_2022_kr(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (p[0] == ESC && memcmp(p, "\033$)C", len < 4 ? len : 4) == 0)
        return len < 4 ? incomplete : (ew_char){NOTHING, 4};
    if (p[0] == SHIFT_OUT || p[0] == SHIFT_IN) {
        d->state = p[0] == SHIFT_OUT;
        return (ew_char){NOTHING, 1};
    }
    return d->state && is_visible(p[0]) ? read_shifted(d, EW_INDEX_EUC_KR, p, len)
                                        : read_euc_kr(d, p, len);
}

/* RFC 1843. */
EW_INLINE ew_char read_hz(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (p[0] != '~')
        return d->state && is_visible(p[0]) ? read_shifted(d, EW_INDEX_GB18030, p, len)
                                            : read_gb18030(d, p, len);
    if (len < 2)
        return incomplete;
    if (p[1] == '{' || p[1] == '}')
        d->state = p[1] == '{';
    else if (p[1] != '\n')
        return p[1] == '~' ? (ew_char){'~', 2} : bad_byte;
    return (ew_char){NOTHING, 2};
}

/* Two escapes in a row are an error on the web, and in mail the place where two words meet. */
static ew_char read_jis_escape(ew_decoder *d, const unsigned char *p, size_t len)
{
    static const struct {
        char text[4];
        uint8_t len;
        uint8_t state;
    } escapes[] = {{"(B", 2, JIS_ASCII},  {"$B", 2, JIS_X_0208},   {"(J", 2, JIS_ROMAN},
                   {"$@", 2, JIS_X_0208}, {"(I", 2, JIS_KATAKANA}, {"$(D", 3, JIS_X_0212}};
    /* The last escape, to JIS X 0212, is known only in mail. */
    const size_t count = d->on_web ? EW_COUNT(escapes) - 1 : EW_COUNT(escapes);
    for (size_t i = 0; i < count; i++) {
        size_t same = 0;
        while (same < escapes[i].len && same + 1 < len &&
               p[same + 1] == (unsigned char)escapes[i].text[same])
            same++;
        if (same == escapes[i].len) {
            const bool is_refused = d->on_web && d->after_escape;
            d->state = escapes[i].state;
            d->after_escape = true;
            return (ew_char){is_refused ? EW_MALFORMED : NOTHING, 1U + escapes[i].len};
        }
        if (same + 1 == len && !d->is_last)
            return incomplete;
    }
    d->after_escape = false;
    return bad_byte;
}

/* What Japanese mailers add: katakana in 8 bits or between shifts, and spaces in any state. */
static ew_char read_jis_extension(ew_decoder *d, unsigned char byte)
{
    if (byte == SHIFT_OUT || byte == SHIFT_IN) {
        d->state = byte == SHIFT_OUT ? JIS_KATAKANA : JIS_ASCII;
        return (ew_char){NOTHING, 1};
    }
    if (byte < 0x80)
        return (ew_char){byte, 1};
    return ew_in_range(byte, 0xA1, 0xDF) ? (ew_char){ew_katakana(byte), 1} : bad_byte;
}

EW_INLINE ew_char read_iso_2022_jp(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (p[0] == ESC)
        return read_jis_escape(d, p, len);
    d->after_escape = false;
    if (!is_visible(p[0]) && !d->on_web)
        return read_jis_extension(d, p[0]);
    if (d->state == JIS_X_0208)
        return read_shifted(d, EW_INDEX_EUC_JP, p, len);
    if (d->state == JIS_X_0212)
        return read_shifted(d, EW_INDEX_JIS_X_0212, p, len);
    if (d->state == JIS_KATAKANA)
        return ew_in_range(p[0], 0x21, 0x5F) ? (ew_char){ew_katakana(p[0]), 1} : bad_byte;
    if (d->state == JIS_ROMAN && (p[0] == '\\' || p[0] == '~'))
        return (ew_char){p[0] == '~' ? 0x203E : 0xA5, 1};
    return p[0] >= 0x80 || p[0] == SHIFT_OUT || p[0] == SHIFT_IN ? bad_byte : (ew_char){p[0], 1};
}

/* A byte order mark at the start overrules the label (RFC 2781 section 4.3). */
EW_INLINE ew_char read_utf16(ew_decoder *d, const unsigned char *p, size_t len)
{
    if (len < 2)
        return incomplete;
    if (d->state == EW_UTF16_START) {
        const bool is_mark = ew_is_utf16_mark((const char *)p);
        const bool is_big = is_mark ? p[0] == 0xFE : d->charset->scheme == EW_SCHEME_UTF16BE;
        d->state = is_big ? EW_UTF16_BIG : EW_UTF16_LITTLE;
        if (is_mark)
            return (ew_char){NOTHING, 2};
    }
    const uint32_t lead = ew_utf16_unit(p, d->state == EW_UTF16_BIG);
    if (!ew_in_range(lead, 0xD800, 0xDBFF))
        return (ew_char){ew_is_surrogate(lead) ? EW_MALFORMED : lead, 2};
    if (len < 4)
        return incomplete;
    const uint32_t c = ew_utf16_pair(lead, ew_utf16_unit(p + 2, d->state == EW_UTF16_BIG));
    return (ew_char){c, c == EW_MALFORMED ? 2 : 4};
}

/* The charsets that browsers refuse: everything is one error. */
EW_INLINE ew_char read_replacement(ew_decoder *d, const unsigned char *p, size_t len)
{
    (void)p, (void)len;
    const bool is_first = d->state == 0;
    d->state = 1;
    return (ew_char){is_first ? EW_MALFORMED : NOTHING, 1};
}

static char *put_special(ew_decoder *d, uint32_t value, const unsigned char *p, char *to)
{
    if (value >= TWO_CHARACTERS)
        return ew_utf8_write(ew_utf8_write(to, value & 0xFF), value >> 8 & 0xFFFF);
    if (value == NOTHING)
        return to;
    if (!d->malformed)
        d->malformed = (const char *)p;
    return ew_utf8_write(to, EW_REPLACEMENT_CHARACTER);
}

EW_INLINE size_t convert(ew_decoder *d, step *read, const char *bytes, size_t len, char **output)
{
    const unsigned char *p = (const unsigned char *)bytes;
    char *to = *output;
    while (len > 0) {
        ew_char c = read(d, p, len);
        if (EW_LIKELY(c.code_point <= EW_MAX_CODE_POINT)) {
            to = ew_utf8_write(to, c.code_point);
        } else {
            if (c.len == 0 && !d->is_last)
                break;
            c.len = c.len > 0 ? c.len : (uint32_t)len;
            to = put_special(d, c.code_point, p, to);
        }
        p += c.len;
        len -= c.len;
    }
    *output = to;
    return len;
}

static size_t convert_by_icu(ew_decoder *d, const char *bytes, size_t len, char **to)
{
    const ew_status status =
        ew_icu_convert(&d->icu, d->charset, (ew_str){bytes, len}, d->is_last, to);
    if (status != EW_OK)
        d->status = status;
    if (d->icu.met_malformed && !d->malformed)
        d->malformed = bytes;
    return 0;
}

size_t ew_decoder_run(ew_decoder *d, const char *bytes, size_t len, bool is_last, char **to)
{
    d->is_last = is_last;
    switch (d->charset->scheme) {
    case EW_SCHEME_UTF8: return convert(d, read_utf8, bytes, len, to);
    case EW_SCHEME_SINGLE_BYTE: return convert(d, read_single_byte, bytes, len, to);
    case EW_SCHEME_DOS:
    case EW_SCHEME_USER_DEFINED: return convert(d, read_rare_byte, bytes, len, to);
    case EW_SCHEME_SHIFT_JIS: return convert(d, read_shift_jis, bytes, len, to);
    case EW_SCHEME_EUC_JP: return convert(d, read_euc_jp, bytes, len, to);
    case EW_SCHEME_GB18030: return convert(d, read_gb18030, bytes, len, to);
    case EW_SCHEME_BIG5: return convert(d, read_big5, bytes, len, to);
    case EW_SCHEME_EUC_KR: return convert(d, read_euc_kr, bytes, len, to);
    case EW_SCHEME_ISO_2022_JP: return convert(d, read_iso_2022_jp, bytes, len, to);
    case EW_SCHEME_ISO_2022_KR: return convert(d, read_iso_2022_kr, bytes, len, to);
    case EW_SCHEME_HZ: return convert(d, read_hz, bytes, len, to);
    case EW_SCHEME_UTF16BE:
    case EW_SCHEME_UTF16LE: return convert(d, read_utf16, bytes, len, to);
    case EW_SCHEME_REPLACEMENT: return convert(d, read_replacement, bytes, len, to);
    default: return convert_by_icu(d, bytes, len, to);
    }
}

bool ew_decoder_is_inside(const ew_decoder *d)
{
    if (d->charset->scheme == EW_SCHEME_ISO_2022_JP)
        return d->state != JIS_ASCII && d->state != JIS_ROMAN;
    if (d->charset->scheme == EW_SCHEME_ISO_2022_KR || d->charset->scheme == EW_SCHEME_HZ)
        return d->state;
    return d->icu.converter && ew_icu_is_inside(&d->icu);
}

ew_status ew_fail_conversion(ew_error *error, ew_status status)
{
    static const ew_rule no_converter = EW_RULE(EW_ERR_CHARSET, "no-converter",
                                                "this system's ICU lacks the converter data for "
                                                "the charset (on Alpine, install icu-data-full)");
    return ew_fail(error, status == EW_ERR_NO_MEMORY ? &ew_rule_no_memory : &no_converter, 0, 0);
}
