/* The structure of a field with parameters: its type, and each NAME=VALUE as it was written. */
#ifndef EW_MIME_FIELDS_PARAMS_PARAMS_H
#define EW_MIME_FIELDS_PARAMS_PARAMS_H

#include "mime/fields/lexer.h"

#include <encword/mime/params.h>

/* In the order in which they count. */
typedef enum ew_param_form { EW_PARAM_EXTENDED, EW_PARAM_SECTION, EW_PARAM_PLAIN } ew_param_form;

/* Places in a body fit 32 bits. */
typedef struct ew_raw_param {
    const char *name; /* without stars or a section number */
    uint32_t name_len;
    uint32_t start; /* of the value, with its quotes */
    uint32_t end;
    uint32_t section;
    uint32_t rank;    /* for ew_order_raw_params() */
    uint32_t defects; /* of its structure; they have been noted */
    ew_param_form form;
    bool is_starred;
} ew_raw_param;

/* True for the parameters that programs match byte for byte, and that hold no encoded-word. */
static inline bool ew_is_opaque_param(ew_str name)
{
    return ew_str_is(name, "boundary") || ew_str_is(name, "charset");
}

static inline bool ew_is_file_name_param(ew_str name)
{
    return ew_str_is(name, "filename") || ew_str_is(name, "name");
}

extern const ew_rule ew_rule_too_many_params;

/* Appends the token at `at` in lower case. */
EW_INLINE void ew_put_mime_token(const ew_lexer *lexer, size_t at, size_t len, ew_buf *out)
{
    char *const room = ew_room(out, len + EW_VEC_SIZE);
    if (room) {
        ew_lower_padded(room, lexer->masked + at, len);
        out->len += len;
    }
}

/* Appends the type in lower case, and returns the place after it. */
size_t ew_read_type(ew_lexer *lexer, ew_buf *out);

/* Appends an ew_raw_param for each parameter from `at` on. False if it had to pass over
 * some text. */
bool ew_read_raw_params(ew_lexer *lexer, size_t at, ew_buf *raws);

/* Brings the raw parameters of each name together, and gives them one rank. Names keep their order,
 * and a name's raw parameters go by form, section and place. */
void ew_order_raw_params(ew_raw_param *raws, size_t count);

/* The percent escapes of RFC 2231 section 7. */

/* For each octet: itself or its escape, and in the last byte the length of that. It is made in
 * chars.c, beside the classes. */
EW_HIDDEN extern const uint8_t ew_percent_forms[256][4];

/* Writes an octet or its escape, and returns the end. It writes four bytes in any case, to spare a
 * branch that could not be predicted. */
EW_INLINE char *ew_percent_write(char *to, char octet)
{
    const uint8_t *const form = ew_percent_forms[(unsigned char)octet];
    memcpy(to, form, sizeof ew_percent_forms[0]);
    return to + form[3];
}

static inline char *ew_percent_encode(char *to, const char *octets, const char *end)
{
    while (octets < end)
        to = ew_percent_write(to, *octets++);
    return to;
}

enum { EW_PERCENT_SLACK = 2 * EW_VEC_SIZE };

/* Writes the octets and returns their end. A "%" without two hex digits stands for itself, and
 * clears `is_sound`. No hex digit may follow the text. EW_PERCENT_SLACK bytes after it may be read,
 * and as many after the octets spoilt. */
char *ew_percent_decode(char *to, const char *text, size_t len, bool *is_sound);
char *ew_percent_decode_plain(char *to, const char *text, size_t len, bool *is_sound);

/* One parameter's value: joining its raw parameters, and decoding it (RFC 2231). */

/* The raw parameters of one value, in order. */
typedef struct ew_param_value {
    const ew_raw_param *raws;
    size_t count;
} ew_param_value;

/* A section that repeats the number before it is not part of the value. */
static inline bool ew_is_repeat(const ew_raw_param *raws, size_t i)
{
    return i > 0 && raws[i].section == raws[i - 1].section;
}

/* Ends the string that starts at `mark`, and returns its length. */
static inline size_t ew_end_string(ew_buf *text, size_t mark)
{
    const size_t len = text->len - mark;
    ew_put_byte(text, '\0');
    return len;
}

static inline void ew_note_value(ew_lexer *lexer, uint32_t defects, const ew_param *item)
{
    ew_lexer_note(lexer, defects, item->span.offset, item->span.offset + item->span.length);
}

/* Appends the charset, language and value to `text`, each with a NUL after it. The item gets their
 * lengths and its span, and the call's defects become its own. False if the value is empty, or some
 * of it could not be read. */
bool ew_read_value(ew_lexer *lexer, ew_param_value value, ew_param *item, ew_buf *text);

/* Parameters, for the calls that read them on the way to something else. */

/* Parameters that start on the stack. It points into itself, so it is never copied. */
typedef struct ew_local_params {
    ew_params params;
    ew_param items[8];
    char strings[EW_LEXER_STACK];
} ew_local_params;

/* An empty list, which ew_params_free() releases. */
static inline ew_params *ew_params_on(ew_local_params *local)
{
    local->params =
        (ew_params){.storage = {EW_BUF_ON_ITEMS(local->items), EW_BUF_ON(local->strings)}};
    return &local->params;
}

/* Fills `params`, whose storage is empty, and leaves any failure in the lexer. Returns false if the
 * body has text that is in no parameter. */
bool ew_read_params(ew_lexer *lexer, ew_params *params);

/* The same for a simple body, which has no defect. False, with nothing read, for any other. */
bool ew_read_simple_params(ew_str body, ew_params *params);

#endif
