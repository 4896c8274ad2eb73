/* Punycode for text of any length. A lack of memory is recorded in the buffer that is written. */
#ifndef EW_IDNA_PUNYCODE_H
#define EW_IDNA_PUNYCODE_H

#include "idna/deltas.h"

typedef struct ew_punycode_result {
    ew_punycode_fault fault;
    uint32_t count; /* non-basic characters; after a fault, the offset of its character or number */
} ew_punycode_result;

/* Appends the encoding of `len` code points. False if a number overflows. */
bool ew_put_punycode(ew_buf *out, const uint32_t *chars, size_t len);

/* Decodes `text` into a buffer of uint32_t, in place of what it held, unless there is a fault. */
ew_punycode_result ew_read_punycode(ew_str text, ew_buf *chars);

/* Appends `len` code points as UTF-8. */
void ew_put_code_points(ew_buf *out, const uint32_t *chars, size_t len);

#endif
