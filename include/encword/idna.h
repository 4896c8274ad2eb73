/* Domain names: UTS #46 ToASCII and ToUnicode, and raw Punycode. Needs only libc.
 *
 * The calls follow the convention in core.h. Time and memory are linear in the input, or n log n
 * for a label longer than DNS allows. A name of legal DNS length allocates nothing but what `out`
 * needs in order to hold it.
 */
#ifndef ENCWORD_IDNA_H
#define ENCWORD_IDNA_H

#include <encword/core.h>

EW_BEGIN_C

/* The most bytes in a name or a Punycode string that is given as input. More is EW_ERR_LIMIT. */
#define EW_IDNA_MAX_INPUT 65536

/* Every profile is nontransitional and has EW_IDNA_CHECK_BIDI and EW_IDNA_CHECK_JOINERS. */
typedef enum ew_idna_profile {
    /* For names in real use. Adds VERIFY_DNS_LENGTH and CHECK_FORBIDDEN. A root dot is kept, and
     * "*" and ASCII labels that start with "_" are exempt from the Bidi rule. */
    EW_IDNA_LOOKUP,
    /* The URL Standard. ToASCII adds CHECK_FORBIDDEN, and only lower-cases all-ASCII input.
     * ToUnicode gives an invalid name back unchanged, and reports its errors as defects. */
    EW_IDNA_URL,
    /* UTS #46 with every check: adds CHECK_HYPHENS, USE_STD3_RULES and VERIFY_DNS_LENGTH.
     * ToASCII refuses a root dot. */
    EW_IDNA_STRICT,
    /* IDNA2008 registration: as STRICT, but nothing is mapped or normalised, symbols are refused
     * and the ContextO rules apply. */
    EW_IDNA_REGISTER
} ew_idna_profile;

/* ew_idna_options.flags */
enum {
    /* The flags of UTS #46. */
    EW_IDNA_CHECK_HYPHENS = 1 << 0,
    EW_IDNA_CHECK_BIDI = 1 << 1,
    EW_IDNA_CHECK_JOINERS = 1 << 2,
    EW_IDNA_USE_STD3_RULES = 1 << 3,
    EW_IDNA_VERIFY_DNS_LENGTH = 1 << 4, /* in ToUnicode, only that no label is empty */
    EW_IDNA_TRANSITIONAL = 1 << 5,
    EW_IDNA_IGNORE_INVALID_PUNYCODE = 1 << 6,

    /* Refuses controls, space and # % / : < > ? @ [ \ ] ^ |, which UTS #46 calls valid. Under
     * EW_IDNA_LOOKUP it refuses all ASCII but letters, digits, "-", "_", "*" and the dots. */
    EW_IDNA_CHECK_FORBIDDEN = 1 << 7,
    /* Accepts and keeps one leading dot, as in the suffix rule ".example.com". */
    EW_IDNA_ALLOW_LEADING_DOT = 1 << 8,
    /* Accepts a root dot and leaves it out, so that a name has one spelling as a key. */
    EW_IDNA_DROP_ROOT_DOT = 1 << 9,
    /* Succeeds on an invalid name, with the standard's best-effort text and the errors as defects.
     * That text is for diagnosis: it may hold any character. ToASCII keeps a bad xn-- label. */
    EW_IDNA_BEST_EFFORT = 1 << 10
};

typedef struct ew_idna_options {
    ew_idna_profile profile;
    uint32_t flags;   /* switched on, beyond the profile's */
    uint32_t without; /* switched off; a flag cannot be in both */
    uintptr_t reserved[4];
} ew_idna_options;

/* The kinds of error, and the values of ew_error.rule under each. */
enum {
    EW_IDNA_DEFECT_PUNYCODE = 1 << 0,     /* P4, V4 */
    EW_IDNA_DEFECT_NOT_NFC = 1 << 1,      /* V1 */
    EW_IDNA_DEFECT_HYPHEN = 1 << 2,       /* V2, V3 */
    EW_IDNA_DEFECT_LEADING_MARK = 1 << 3, /* V6 */
    EW_IDNA_DEFECT_DISALLOWED = 1 << 4,   /* V7, not-idna2008 */
    EW_IDNA_DEFECT_FORBIDDEN = 1 << 5,    /* U1, forbidden-code-point */
    EW_IDNA_DEFECT_CONTEXT = 1 << 6,      /* C1, C2, context-o */
    EW_IDNA_DEFECT_BIDI = 1 << 7,         /* B1 to B6 */
    EW_IDNA_DEFECT_EMPTY = 1 << 8,        /* A4_1, A4_2, X4_2 */
    EW_IDNA_DEFECT_TOO_LONG = 1 << 9      /* A4_1, A4_2 */
};

/* Appends the name in lower-case ASCII, with each non-ASCII label as an A-label.
 *
 * Fails with EW_ERR_DOMAIN, EW_ERR_OVERFLOW, EW_ERR_UTF8 or EW_ERR_LIMIT. The error has the rule,
 * the label, and the character at fault as the caller wrote it, before mapping. For a character
 * encoded in an A-label it has the decoded character and the bytes of the whole label. */
EW_API ew_status ew_idna_to_ascii(const char *name, size_t len, const ew_idna_options *options,
                                  ew_buf *out, ew_error *error);

/* Appends the name mapped, normalised and with its A-labels decoded. Fails as ew_idna_to_ascii().
 * The result may imitate another name: to show one to a person, see display.h. */
EW_API ew_status ew_idna_to_unicode(const char *name, size_t len, const ew_idna_options *options,
                                    ew_buf *out, ew_error *error);

/* RFC 3492 alone: no "xn--", no mapping and no validation; ASCII letters keep their case.
 * Encoding fails with EW_ERR_UTF8, decoding with EW_ERR_SYNTAX, and either with EW_ERR_LIMIT or,
 * for a number past 32 bits, EW_ERR_OVERFLOW. */
EW_API ew_status ew_punycode_encode(const char *text, size_t len, ew_buf *out, ew_error *error);
EW_API ew_status ew_punycode_decode(const char *text, size_t len, ew_buf *out, ew_error *error);

/* A static name for one EW_IDNA_DEFECT_* bit, such as "bidi"; NULL for any other value. */
EW_API const char *ew_idna_defect_name(uint32_t bit);

/* The version of Unicode that the tables were made from, such as "18.0.0". */
EW_API const char *ew_idna_unicode_version(void);

EW_END_C

#endif
