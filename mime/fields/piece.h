/* The structure of a field with parameters: its type, and each NAME=VALUE as it was written. */
#ifndef EW_MIME_FIELDS_PIECE_H
#define EW_MIME_FIELDS_PIECE_H

#include "mime/fields/lexer.h"

/* In the order in which they count. */
typedef enum ew_form { EW_FORM_EXTENDED, EW_FORM_SECTION, EW_FORM_PLAIN } ew_form;

/* Places in a body fit 32 bits. */
typedef struct ew_piece {
    const char *name; /* without stars or a section number */
    uint32_t name_len;
    uint32_t start; /* of the value, with its quotes */
    uint32_t end;
    uint32_t section;
    uint32_t rank;    /* for ew_order_pieces() */
    uint32_t defects; /* of its structure; they have been noted */
    ew_form form;
    bool is_starred;
} ew_piece;

/* True for the parameters that programs match byte for byte, and that hold no encoded-word. */
static inline bool ew_is_fixed(ew_str name)
{
    return ew_is_named(name, "boundary") || ew_is_named(name, "charset");
}

/* Appends the type in lower case, and returns the place after it. */
size_t ew_read_type(ew_lexer *lexer, ew_buf *out);

/* Appends an ew_piece for each parameter from `at` on. False if it had to pass over some text. */
bool ew_read_pieces(ew_lexer *lexer, size_t at, ew_buf *pieces);

/* Brings the pieces of each name together, and gives them one rank. Names keep their order, and a
 * name's pieces go by form, section and place. */
void ew_order_pieces(ew_piece *pieces, size_t count);

void ew_put_lower(ew_buf *out, const char *text, size_t len);

#endif
