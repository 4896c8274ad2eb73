/* One call of ew_message_parse(). It works in three steps:
 * 1. split.c goes through the text once, and makes a node for each part. On the way content.c reads
 *    each header, as far as is needed to know where the parts lie.
 * 2. parse.c turns the nodes into parts, and has names.c read the rest of their headers. That must
 *    wait, since a file name may be in the charset of a later part.
 * 3. choose.c picks the parts of the body.
 */
#ifndef EW_MIME_MESSAGE_PARSER_H
#define EW_MIME_MESSAGE_PARSER_H

#include "mime/decode_call.h"
#include "mime/message/boundaries.h"

#include <encword/mime/date.h>
#include <encword/mime/params.h>

typedef enum ew_part_kind { EW_PART_LEAF, EW_PART_MULTIPART, EW_PART_MESSAGE } ew_part_kind;

/* The fields that say how to read a part. */
enum {
    EW_CONTENT_TYPE,
    EW_CONTENT_ENCODING,
    EW_CONTENT_DISPOSITION,
    EW_CONTENT_ID,
    EW_CONTENT_FIELDS
};

/* Where a field's body lies, counted from the start of its part. Both are 0 if there is none. */
typedef struct ew_part_node_field {
    uint32_t start;
    uint32_t end;
} ew_part_node_field;

/* A part as offsets, which outlast the growth of the buffers. */
typedef struct ew_part_node {
    size_t start; /* these three are in the input or, if `is_copy`, in the copies */
    size_t body;
    size_t end;
    size_t labels; /* where its type and charset are, each with a NUL after it */
    uint32_t type_len;
    uint32_t charset_len;
    ew_part_node_field fields[EW_CONTENT_FIELDS];
    uint32_t depth;
    uint32_t defects;
    ew_part_kind kind;
    ew_transfer_encoding encoding;
    bool is_copy;
    bool is_digest;
    bool is_open; /* a multipart that still waits for its closing delimiter */
    bool is_flowed;
    bool deletes_space;
    bool has_more_in_type; /* its Content-Type has a name or a defect, which are for names.c */
} ew_part_node;

/* What an ew_message keeps in its `storage`. */
enum {
    EW_MESSAGE_PARTS,
    EW_MESSAGE_NODES,
    EW_MESSAGE_LABELS,
    EW_MESSAGE_NAMES, /* each part's disposition, id and file name in turn, each with a NUL */
    EW_MESSAGE_BOUNDARIES,
    EW_MESSAGE_COPIES, /* the attached messages that had to be decoded */
    EW_MESSAGE_SCRATCH,
    EW_MESSAGE_PARAMS, /* two buffers, which are lent to the parser's `params` */
    EW_MESSAGE_BUFFERS = EW_MESSAGE_PARAMS + 2
};

typedef struct ew_message_parser {
    ew_decode_call call; /* a defect in a copy is blamed on the encoded text in the input */
    const char *fallback_charset;
    ew_buf *storage;
    ew_params params; /* of the field that was read last */
    ew_boundaries boundaries;
} ew_message_parser;

static inline bool ew_message_ok(const ew_message_parser *parser)
{
    return parser->call.status == EW_OK;
}

/* Ends the work with a breach of `rule` at `place`, unless it has ended already. */
EW_COLD void ew_message_fail(ew_message_parser *parser, const ew_rule *rule, ew_str place);

/* Records defects at `place`, in the call and in a part's `own`. */
EW_COLD void ew_message_note(ew_message_parser *parser, uint32_t *own, uint32_t defects,
                             ew_str place);

/* Takes over the failure or the defects of a call that read `text`. */
EW_COLD void ew_message_adopt(ew_message_parser *parser, uint32_t *own, const ew_error *error,
                              ew_str text);

/* The body of a node's field, given the text in which the node starts. */
static inline ew_str ew_part_node_field_body(const ew_part_node *node, const char *start,
                                             size_t field)
{
    const ew_part_node_field place = node->fields[field];
    return (ew_str){start + place.start, place.end - place.start};
}

static inline bool ew_part_node_has(const ew_part_node *node, size_t field)
{
    return node->fields[field].end > 0;
}

/* Fills the nodes, or leaves a failure in the call. */
void ew_split_message(ew_message_parser *parser);

/* Reads the header of a node whose `start` and `depth` are set, up to its `body`. The text ends
 * where its message does. A multipart's boundary is opened. */
void ew_read_content_fields(ew_message_parser *parser, ew_str text, const ew_part_node *parent,
                            ew_part_node *node);

/* Appends the part's names to the storage, and sets their lengths. */
void ew_read_part_names(ew_message_parser *parser, const ew_part_node *node, ew_part *part);

/* Sets `is_text_body`, `is_html_body` and `is_attachment`. */
void ew_choose_bodies(ew_part *parts, size_t count);

#endif
