/* What reading mail can repair. A lenient call sets these bits in ew_error.defects, and describes
 * the first in the error's other members. A strict call fails on it with EW_ERR_DEFECT. */
#ifndef ENCWORD_MIME_DEFECTS_H
#define ENCWORD_MIME_DEFECTS_H

#include <encword/core.h>

EW_BEGIN_C

enum {
    EW_MIME_DEFECT_MISPLACED_WORD = 1 << 0,  /* it touches text, or stands where none may */
    EW_MIME_DEFECT_LONG_WORD = 1 << 1,       /* over 75 characters */
    EW_MIME_DEFECT_WORD_TEXT = 1 << 2,       /* empty, or with a raw space, "?" or 8-bit byte */
    EW_MIME_DEFECT_BASE64 = 1 << 3,          /* wrong padding, spare bits, stray bytes or a cut */
    EW_MIME_DEFECT_ESCAPE = 1 << 4,          /* an escape is cut, or lacks its two hex digits */
    EW_MIME_DEFECT_SPLIT_CHARACTER = 1 << 5, /* a word ends inside a character or a shift */
    EW_MIME_DEFECT_BROKEN_WORD = 1 << 6,     /* unclosed, or neither B nor Q: left as written */
    EW_MIME_DEFECT_UNKNOWN_CHARSET = 1 << 7, /* read if it is ASCII, else left as written */
    EW_MIME_DEFECT_RAW_CHARSET = 1 << 8,     /* unlabelled ISO-2022-JP or fallback charset */
    EW_MIME_DEFECT_MALFORMED = 1 << 9,       /* bytes that became U+FFFD */
    EW_MIME_DEFECT_CONTROL = 1 << 10,        /* a control or line break that became a space */
    EW_MIME_DEFECT_BIDI_OVERRIDE = 1 << 11,  /* U+202A to U+202E or U+2066 to U+2069, kept */

    /* In address lists and parameters. */
    EW_MIME_DEFECT_UNCLOSED = 1 << 12,      /* a quote, comment or "<" */
    EW_MIME_DEFECT_AMBIGUOUS = 1 << 13,     /* a second address; a stray "@", ">" or "," */
    EW_MIME_DEFECT_NO_DOMAIN = 1 << 14,     /* "<>", "<root>", or a name alone */
    EW_MIME_DEFECT_BAD_ADDRESS = 1 << 15,   /* no addr-spec, even by the obsolete rules */
    EW_MIME_DEFECT_PUNCTUATION = 1 << 16,   /* quotes or a ";" are missing, or ";" stands for "," */
    EW_MIME_DEFECT_WORD_SPECIAL = 1 << 17,  /* a word in a phrase has a raw comma, dot or bracket */
    EW_MIME_DEFECT_BAD_PARAMETER = 1 << 18, /* text that is neither the type nor NAME=VALUE */
    EW_MIME_DEFECT_SECTIONS = 1 << 19,      /* misnumbered, repeated or without labels */
    EW_MIME_DEFECT_DUPLICATE = 1 << 20,     /* a parameter has two different values */

    EW_MIME_DEFECT_NOT_A_FIELD = 1 << 21, /* a line of a header has no name and colon */

    /* What may deceive a reader, even where the syntax is valid. */
    EW_MIME_DEFECT_ADDRESS_IN_NAME = 1 << 22, /* a name holds an address that is not its own */
    EW_MIME_DEFECT_WORD_IN_ADDRESS = 1 << 23, /* left as written, but other programs decode it */
    EW_MIME_DEFECT_AMBIGUOUS_PARAMETER = 1 << 24, /* other programs find a different value */

    /* In whole messages. */
    EW_MIME_DEFECT_BOUNDARY = 1 << 25, /* missing, never used, never closed, or used again inside */
    EW_MIME_DEFECT_BAD_TYPE = 1 << 26, /* no type and subtype: read as text/plain */
    EW_MIME_DEFECT_TRANSFER_ENCODING = 1 << 27, /* unknown, or not allowed for the type */
    EW_MIME_DEFECT_REPEATED_FIELD = 1 << 28,    /* a second Content-Type, or the like */
    EW_MIME_DEFECT_DATE = 1 << 29, /* not RFC 5322's form, though it has only one reading */
    EW_MIME_DEFECT_ID = 1 << 30    /* a message id lacks its brackets or its "@", or is broken */
};

/* The defects after which a mailbox should not be trusted: other programs may find a different
 * address in it, or a person may take it for somebody else's. */
enum {
    EW_MIME_UNTRUSTED_MAILBOX = EW_MIME_DEFECT_CONTROL | EW_MIME_DEFECT_UNCLOSED |
                                EW_MIME_DEFECT_AMBIGUOUS | EW_MIME_DEFECT_NO_DOMAIN |
                                EW_MIME_DEFECT_BAD_ADDRESS | EW_MIME_DEFECT_ADDRESS_IN_NAME |
                                EW_MIME_DEFECT_WORD_IN_ADDRESS
};

/* The name of one bit, such as "long-word", which is also its ew_error.rule; NULL if it
 * has none. */
EW_API const char *ew_mime_defect_name(uint32_t bit);

/* The error that a lenient call would give for one defect at `span`; zeroed if `bit` is none. With
 * it a caller can report the defects of one mailbox or parameter, or a line that is not a field. */
EW_API ew_error ew_mime_describe_defect(uint32_t bit, ew_span span);

EW_END_C

#endif
