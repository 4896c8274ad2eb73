/* What a part is called: its disposition and file name (RFC 2183), and its Content-ID. */
#include "mime/fields/params/params.h"
#include "mime/message/parser.h"
#include "mime/message/part.h"

typedef struct name_reader {
    ew_message_parser *parser;
    const ew_part_node *node;
    ew_part *part;
    ew_buf *names;
} name_reader;

static ew_str field_body(const name_reader *r, size_t field)
{
    return ew_part_node_field_body(r->node, r->part->header.data, field);
}

/* Reads a field into the parser's `params`. Few have raw 8-bit text, which needs a second try. */
static void read_params(name_reader *r, ew_str body, ew_error *error)
{
    ew_params *const params = &r->parser->params;
    ew_params_parse(body.data, body.len, NULL, params, error);
    if (error->status == EW_OK && error->defects & EW_MIME_DEFECT_MALFORMED) {
        const ew_mime_decode_options options = {
            .fallback_charset = ew_part_raw_charset(r->part, r->parser->fallback_charset)};
        ew_params_parse(body.data, body.len, &options, params, error);
    }
}

/* Appends the disposition, and leaves the sender's file name in `filename`. */
static void read_disposition(name_reader *r, ew_buf *filename)
{
    const ew_str body = field_body(r, EW_CONTENT_DISPOSITION);
    ew_error error;
    read_params(r, body, &error);
    if (error.rule)
        ew_message_adopt(r->parser, &r->part->defects, &error, body);
    ew_put_str(r->names, r->parser->params.value);
    const ew_param *const param = ew_params_find(&r->parser->params, "filename");
    if (param)
        ew_put_str(filename, param->value);
}

/* RFC 2047 forbids encoded-words in a parameter. But mailers repeat the file name in that form, for
 * readers that lack RFC 2231, and then nothing is in doubt. */
static void forgive_words(const ew_params *params, const ew_param *name, ew_error *error)
{
    uint32_t forgiven = EW_MIME_DEFECT_MISPLACED_WORD;
    for (size_t i = 0; i < params->count; i++)
        if (&params->items[i] != name)
            forgiven &= ~params->items[i].defects;
    error->defects &= ~forgiven;
}

/* Content-Type's `name` counts only if there is no `filename`. */
static void read_type(name_reader *r, ew_buf *filename)
{
    const ew_str body = field_body(r, EW_CONTENT_TYPE);
    ew_error error;
    read_params(r, body, &error);
    const ew_param *const name = ew_params_find(&r->parser->params, "name");
    if (name && filename->len == 0)
        ew_put_str(filename, name->value);
    else if (name && ew_str_equal(name->value, ew_buf_text(filename)))
        forgive_words(&r->parser->params, name, &error);
    if (error.rule)
        ew_message_adopt(r->parser, &r->part->defects, &error, body);
}

/* Mailers write all sorts of things here, and links still find them, so defects are
 * not reported. */
static void read_content_id(name_reader *r)
{
    const ew_str field = field_body(r, EW_CONTENT_ID);
    const ew_str body = ew_trim(field.data, field.len);
    /* The parameters are done with, so the ids can borrow their storage. */
    ew_buf *const storage = r->parser->params.storage;
    ew_ids ids = {.storage = {storage[0], storage[1]}};
    ew_error error;
    if (ew_ids_parse(body.data, body.len, NULL, &ids, &error) != EW_OK)
        ew_message_adopt(r->parser, &r->part->defects, &error, body);
    else if (ids.count > 0)
        ew_put_str(r->names, ids.items[0]);
    else if (ew_is_all(body, EW_CHAR_DTEXT))
        ew_put_str(r->names, body);
    memcpy(storage, ids.storage, sizeof ids.storage);
}

void ew_read_part_names(ew_message_parser *parser, const ew_part_node *node, ew_part *part)
{
    name_reader r = {parser, node, part, &parser->storage[EW_MESSAGE_NAMES]};
    ew_buf *const filename = &parser->storage[EW_MESSAGE_SCRATCH];
    filename->len = 0;

    size_t mark = r.names->len;
    if (ew_part_node_has(node, EW_CONTENT_DISPOSITION))
        read_disposition(&r, filename);
    part->disposition.len = ew_end_string(r.names, mark);

    mark = r.names->len;
    if (ew_part_node_has(node, EW_CONTENT_ID))
        read_content_id(&r);
    part->content_id.len = ew_end_string(r.names, mark);

    mark = r.names->len;
    if (node->has_more_in_type)
        read_type(&r, filename);
    if (filename->len > 0)
        ew_put_safe_file_name(r.names, ew_buf_text(filename));
    part->filename.len = ew_end_string(r.names, mark);
}
