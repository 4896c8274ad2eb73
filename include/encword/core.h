/* What every part of encword shares: the output buffer and the error.
 *
 * All calls follow one convention.
 * - Input is a pointer and a length. It need not end in NUL, may hold NUL, and may be (NULL, 0).
 * - Output is valid UTF-8, appended to the caller's ew_buf and followed by a NUL. A call that fails
 *   leaves the buffer's text as it was. Input that lies inside the output buffer is refused.
 * - Options may be NULL or zeroed, which is the safe default. An unknown flag or a non-zero
 *   reserved word is EW_ERR_ARGUMENT. No two flags of the library share a bit, so a flag that is
 *   meant for another call is unknown too.
 * - The error may be NULL. If it is not, every call overwrites it.
 * - Nothing needs initialising, and any call may run on any thread with its own buffer and error.
 */
#ifndef ENCWORD_CORE_H
#define ENCWORD_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EW_VERSION "0.2.0"

#if defined(_WIN32) && defined(EW_BUILDING_DLL)
#define EW_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32) && !defined(EW_NO_EXPORTS)
#define EW_API __attribute__((visibility("default")))
#else
#define EW_API
#endif

/* clang-format off */
#ifdef __cplusplus
#define EW_BEGIN_C extern "C" {
#define EW_END_C }
#else
#define EW_BEGIN_C
#define EW_END_C
#endif
/* clang-format on */

EW_BEGIN_C

/* The kind of a failure. ew_error.rule says exactly which rule was broken. */
typedef enum ew_status {
    EW_OK = 0,
    EW_ERR_NO_MEMORY,   /* an allocation failed */
    EW_ERR_ARGUMENT,    /* the call is wrong: a NULL, a bad option, input inside the output */
    EW_ERR_LIMIT,       /* the input or its result is past a documented limit */
    EW_ERR_UTF8,        /* the input is not UTF-8 */
    EW_ERR_SYNTAX,      /* the input breaks its grammar */
    EW_ERR_CONTROL,     /* a control or line break where only text may stand */
    EW_ERR_CHARSET,     /* an unknown charset, or one that cannot be written */
    EW_ERR_UNMAPPABLE,  /* the charset lacks a character */
    EW_ERR_DEFECT,      /* strict mode met something that lenient mode repairs */
    EW_ERR_SMTPUTF8,    /* an address can be sent only with SMTPUTF8 */
    EW_ERR_DOMAIN,      /* a domain name breaks a rule of its profile */
    EW_ERR_OVERFLOW,    /* a Punycode number is too large */
    EW_ERR_UNSUPPORTED, /* a valid selector that the matcher cannot judge */
    EW_ERR_BUDGET,      /* a query spent its work budget */
    EW_ERR_SYSTEM       /* the caller's callback, or the system, could not read or write */
} ew_status;

/* Borrowed bytes, not NUL-terminated unless a call says so. */
typedef struct ew_str {
    const char *data;
    size_t len;
} ew_str;

/* A range of bytes in the caller's input. */
typedef struct ew_span {
    size_t offset;
    size_t length;
} ew_span;

/* A growing string. Zeroed is valid, and `len` may be lowered to drop text from the end. */
typedef struct ew_buf {
    char *data;
    size_t len;
    size_t capacity; /* bytes at `data`; above `len` unless it is 0. Read only. */
    bool on_heap;    /* private from here on */
    bool failed;
    uint32_t array_size;
    char *array;
    uintptr_t reserved[1];
} ew_buf;

/* An initialiser for a buffer that starts in `array`. The text stays there for as long as it fits
 * with its NUL, and then moves to the heap. A call may borrow heap memory while it works. */
/* clang-format off */
#define EW_BUF_ON(array) {(array), 0, sizeof(array), false, false, 0, NULL, {0}}
/* clang-format on */

/* Empties the buffer and keeps its storage. */
EW_API void ew_buf_clear(ew_buf *buf);

/* Releases the storage and leaves a zeroed buffer. `buf` may be NULL. */
EW_API void ew_buf_free(ew_buf *buf);

/* Appends any bytes. Fails with EW_ERR_NO_MEMORY or EW_ERR_ARGUMENT. */
EW_API ew_status ew_buf_append(ew_buf *buf, const char *bytes, size_t len);

/* What a call has to say about its input. It owns nothing: the strings are static.
 *
 * `defects` has a bit for each kind of defect that the call met before it ended, whether it then
 * succeeded or failed. The other members describe the failure if there was one, and otherwise the
 * first defect. So `rule` is NULL only after a success without any defect. */
typedef struct ew_error {
    ew_status status;
    uint32_t defects;    /* the called part's EW_*_DEFECT_* */
    const char *rule;    /* a stable name, such as "invalid-utf8"; docs/errors.md lists them all */
    const char *message; /* a whole phrase in English, which can be printed alone */
    size_t offset;       /* the bytes at fault, in the caller's input */
    size_t length;
    uint32_t code_point; /* the character at fault, if `has_code_point` */
    uint32_t label;      /* the domain label at fault, counted from 1; 0 if none */
    uint32_t item;       /* the index of the item at fault in the caller's array, if `has_item` */
    bool has_code_point;
    bool has_item;      /* then `offset` and `length` are 0 */
    const char *joiner; /* private: what ew_error_format() puts before the input that it quotes */
    uintptr_t reserved[2];
} ew_error;

/* Appends a sentence for `error`, such as `unknown pseudo-class ":hovr" at byte 1`. `input` is what
 * the failed call was given; a short piece of it is quoted, as ew_printable() writes it. */
EW_API ew_status ew_error_format(const ew_error *error, const char *input, size_t len, ew_buf *out);

/* Appends any bytes in a form that is safe for a terminal or a log: controls, line separators and
 * bidi overrides become \uXXXX, and bytes that are not UTF-8 become \xXX. */
EW_API ew_status ew_printable(const char *text, size_t len, ew_buf *out);

/* The EW_VERSION that the library was built with. */
EW_API const char *ew_version(void);

EW_END_C

#endif
