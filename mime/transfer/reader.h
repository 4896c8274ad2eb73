/* A body that is being decoded: the private side of ew_transfer_decoder. */
#ifndef EW_MIME_TRANSFER_READER_H
#define EW_MIME_TRANSFER_READER_H

#include "core/carry.h"
#include "mime/transfer/base64.h"

#include <encword/mime/transfer.h>

typedef struct ew_base64_reader {
    ew_carry carry;
    ew_base64_group group;
    size_t line_ends; /* since the last character that is not white space */
    bool has_begun;   /* a digit has been read */
    bool is_in_footer;
} ew_base64_reader;

/* Quoted-printable holds back the end of a chunk if its meaning depends on the next. That is "="
 * and one hex digit, or any of these in this order: "=", blanks, CR. */
typedef struct ew_qp_reader {
    size_t chunk_offset; /* of the chunk in hand, from the start of the first */
    size_t offset;       /* of what is held */
    char held[3];        /* with the first blank standing for the whole run */
    uint8_t held_len;
    size_t repeats;      /* how often that blank is repeated, */
    ew_buf mixed_blanks; /* and the rest of the run, from the first blank that differs */
} ew_qp_reader;

typedef struct ew_transfer_reader {
    ew_transfer_encoding encoding;
    bool is_open;
    bool is_strict;
    const ew_rule *first_defect;
    ew_span place; /* of that defect */
    ew_base64_reader base64;
    ew_qp_reader qp;
} ew_transfer_reader;

/* All the defects of one encoding share a bit, so only the first needs keeping. */
static inline void ew_transfer_note(ew_transfer_reader *reader, const ew_rule *rule, size_t offset,
                                    size_t length)
{
    if (!reader->first_defect) {
        reader->first_defect = rule;
        reader->place = (ew_span){offset, length};
    }
}

/* Each appends what one more chunk decodes to. Want of memory is left in `out`. */
void ew_base64_read_chunk(ew_transfer_reader *reader, ew_str chunk, bool is_last, ew_buf *out);
void ew_qp_read_chunk(ew_transfer_reader *reader, ew_str chunk, bool is_last, ew_buf *out);

#endif
