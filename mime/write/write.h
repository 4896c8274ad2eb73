/* Writing whole messages. edit.c changes a header. compose.c lays out a new message, whose pieces
 * header.c, text.c and file.c write. */
#ifndef EW_MIME_WRITE_WRITE_H
#define EW_MIME_WRITE_WRITE_H

#include "mime/charset/convert.h"
#include "mime/fields/lines.h"
#include "mime/words/encode.h"

#include <encword/mime.h>

/* The three pieces of a message or a draft, any of which may be empty, and its line ends. */
typedef struct ew_layout {
    ew_str header;
    ew_str empty_line;
    ew_str body;
    ew_str line_end; /* that of the first line; LF if there is none */
    ew_mime_folding folding;
} ew_layout;

/* Fails for a message whose lines end in CR alone, which would pass for a single field. */
ew_status ew_find_layout(ew_str message, ew_layout *layout, ew_error *error);

/* A boundary is the stem, a generation in hex, and a letter for its multipart. */
enum { EW_BOUNDARY_STEM = 26, EW_GENERATION_DIGITS = 4 };

/* One call of ew_compose(). Once `status` is not EW_OK, the rest of the work can be left undone. */
typedef struct ew_composer {
    const ew_compose_options *options;
    const ew_file *files;
    size_t count;
    ew_buf inline_names; /* content_id.c's index of the inline files */
    ew_layout draft;
    const char *charset; /* the name of that of the text */
    char stem[EW_BOUNDARY_STEM];
    uint32_t generation; /* above any that follows the stem in text that is sent as it is */
    ew_buf *out;
    size_t mark;
    ew_status status;
    ew_error *error;
    ew_error doubt; /* the first defect of the draft's header, which is the call's if it succeeds */
} ew_composer;

static inline bool ew_composer_ok(const ew_composer *c)
{
    return c->status == EW_OK && !c->out->failed;
}

static inline void ew_composer_refuse(ew_composer *c, const ew_rule *rule)
{
    c->status = ew_fail(c->error, rule, 0, 0);
}

static inline void ew_composer_end_line(ew_composer *c)
{
    ew_put_str(c->out, c->draft.line_end);
}

/* compose.c: hands the output so far to the caller's `write`, if there is one. */
void ew_composer_flush(ew_composer *c);

/* header.c: reads the draft's Content-Type, if it has one, and chooses the composer's charset. */
void ew_composer_read_type(ew_composer *c, ew_params *type);

enum { EW_ID_RANDOM_SIZE = 16 };

/* header.c: appends the fields of the message, up to those that describe its content. */
void ew_composer_put_header(ew_composer *c, const unsigned char random[EW_ID_RANDOM_SIZE]);

/* header.c: appends "NAME: TYPE; PARAMETERS" without a line end, and returns its last column. */
size_t ew_composer_put_params(ew_composer *c, const char *name, ew_str type, const ew_param *params,
                              size_t count);

/* header.c: ends a part's header with its transfer encoding and the empty line. */
void ew_composer_end_header(ew_composer *c, ew_transfer_encoding encoding);

/* layout.c: appends the text with each LF or CRLF as `line_end`. */
void ew_put_lines(ew_buf *out, ew_str text, ew_str line_end);

/* text.c: true if the line is 7bit data (RFC 2045 section 2.7). It also moves the composer's
 * generation past any boundary that the line holds. */
bool ew_composer_admit_line(ew_composer *c, ew_str line);

/* The text of a part, in its charset. */
typedef struct ew_text_part {
    ew_str bytes;
    ew_transfer_encoding encoding;
    ew_buf storage; /* for bytes that had to be changed */
} ew_text_part;

/* text.c: converts valid UTF-8, and chooses its transfer encoding. A part that `is_whole`
 * message has no boundary after it. The caller frees the part's storage. */
void ew_composer_prepare_text(ew_composer *c, ew_str text, bool is_whole, ew_text_part *part);

/* text.c: appends the part, with the type and parameters of `type` and the composer's charset. */
void ew_composer_put_text(ew_composer *c, const ew_params *type, const ew_text_part *part,
                          bool is_whole);

/* file.c: fails now for whatever would keep the file from being sent. */
void ew_composer_check_file(ew_composer *c, size_t index);

/* file.c: appends a file as a part. */
void ew_composer_put_file(ew_composer *c, size_t index);

/* file.c: the whole content of a file, which is read into `storage` if it is not in memory. */
ew_str ew_composer_load_file(ew_composer *c, const ew_file *file, ew_buf *storage);

/* content_id.c: fills `inline_names`, and fails if two inline files have one name. */
void ew_sort_inline_names(ew_composer *c);

/* content_id.c: appends the id, without brackets, of the inline file at `index`. */
void ew_put_content_id(const ew_composer *c, size_t index, ew_buf *out);

/* content_id.c: `html`, or a copy in `storage` in which each "cid:" names its file's id. */
ew_str ew_link_inline_files(const ew_composer *c, ew_str html, ew_buf *storage);

/* The name that is sent. */
static inline ew_str ew_base_name(const ew_file *file)
{
    size_t start = file->name.len;
    while (start > 0 && file->name.data[start - 1] != '/')
        start--;
    return start < file->name.len ? ew_slice_from(file->name, start) : EW_STR("");
}

/* Adds the parameters of `type` that count to `list`, but for the one called `left_out`. */
static inline void ew_copy_params(ew_buf *list, const ew_params *type, const char *left_out)
{
    for (size_t i = 0; i < type->count; i++)
        if (!ew_str_is(type->items[i].name, left_out))
            ew_put(list, &type->items[i], sizeof(ew_param));
}

#endif
