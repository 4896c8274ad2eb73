/* The charsets and their labels. data/charsets/mail.tsv describes each. */
#ifndef EW_MIME_CHARSET_CHARSET_H
#define EW_MIME_CHARSET_CHARSET_H

#include "core/call.h"

/* How bytes are grouped into characters. */
typedef enum ew_scheme {
    EW_SCHEME_UTF8,
    EW_SCHEME_SINGLE_BYTE,
    EW_SCHEME_DOS,
    EW_SCHEME_USER_DEFINED,
    EW_SCHEME_SHIFT_JIS,
    EW_SCHEME_EUC_JP,
    EW_SCHEME_GB18030,
    EW_SCHEME_BIG5,
    EW_SCHEME_EUC_KR,
    EW_SCHEME_ISO_2022_JP,
    EW_SCHEME_ISO_2022_KR,
    EW_SCHEME_OTHER, /* read by ICU alone */
    EW_SCHEME_HZ,
    EW_SCHEME_UTF7,
    EW_SCHEME_UTF16BE,
    EW_SCHEME_UTF16LE,
    EW_SCHEME_REPLACEMENT
} ew_scheme;

/* The part of a scheme that a label names. Reading takes all of it, and writing only this. */
typedef enum ew_repertoire {
    EW_REPERTOIRE_NONE,
    EW_REPERTOIRE_ALL,
    EW_REPERTOIRE_ASCII,
    EW_REPERTOIRE_ISO_8859,
    EW_REPERTOIRE_TIS_620,
    EW_REPERTOIRE_CP1255,
    EW_REPERTOIRE_KOI8_U,
    EW_REPERTOIRE_JIS_X_0208,
    EW_REPERTOIRE_GB_2312,
    EW_REPERTOIRE_GBK,
    EW_REPERTOIRE_BIG5,
    EW_REPERTOIRE_KS_X_1001
} ew_repertoire;

typedef struct ew_charset {
    char name[16];
    char icu_name[16];
    uint8_t name_len;
    uint8_t table; /* its row in ew_single_byte, or its place among the DOS pages */
    ew_scheme scheme;
    ew_repertoire repertoire;
} ew_charset;

/* A slot of an open hash table. */
typedef struct ew_charset_label {
    char text[21];
    uint8_t len;  /* 0 in an empty slot */
    uint8_t mail; /* places in ew_charsets */
    uint8_t web;
} ew_charset_label;

enum {
    EW_LABEL_BITS = 10,
    EW_LABEL_SLOTS = 1 << EW_LABEL_BITS,
    EW_MIN_LABEL = 2,
    EW_NO_CHARSET = 0xFF,
    EW_DOS_PAGES = 16
};

extern const ew_charset ew_charsets[];
extern const ew_charset_label ew_labels[EW_LABEL_SLOTS];
extern const uint16_t ew_single_byte[][128]; /* for bytes 80 to FF; U+FFFD where there is none */

#define EW_UTF8 (&ew_charsets[0])

/* Labels differ mostly at their ends. */
static inline size_t ew_label_hash(const char *label, size_t len)
{
    const unsigned char *const p = (const unsigned char *)label;
    const uint32_t ends =
        (uint32_t)p[0] << 24 | (uint32_t)p[len / 2] << 16 | (uint32_t)p[len - 2] << 8 | p[len - 1];
    return ((ends | 0x20202020U) + ((uint32_t)len << 12)) * 0x9E3779B1U >> (32 - EW_LABEL_BITS);
}

/* True if every byte of printable ASCII starts out as itself. */
static inline bool ew_extends_ascii(const ew_charset *charset)
{
    const unsigned others = 1U << EW_SCHEME_HZ | 1U << EW_SCHEME_UTF7 | 1U << EW_SCHEME_UTF16BE |
                            1U << EW_SCHEME_UTF16LE | 1U << EW_SCHEME_REPLACEMENT;
    return !(others >> charset->scheme & 1);
}

extern const ew_rule ew_rule_unknown_charset;
extern const ew_rule ew_rule_malformed_bytes;

/* What `label` means in mail, in any letter case; NULL if nothing. */
const ew_charset *ew_charset_find(const char *label, size_t len);

/* The same for a label that a caller gives, which may have white space round it. */
const ew_charset *ew_charset_named(const char *label, size_t len, bool on_web);

#endif
