/* A part's header: where it ends, and what its type and transfer encoding are (RFC 2045). */
#include "mime/fields/field.h"
#include "mime/fields/lines.h"
#include "mime/message/parser.h"
#include "mime/transfer/names.h"

typedef struct header_reader {
    ew_message_parser *parser;
    ew_str text;
    ew_part_node *node;
    bool is_global; /* RFC 6532's message/global, the one container that may be encoded */
} header_reader;

static void note(header_reader *r, uint32_t defect, ew_str place)
{
    ew_message_note(r->parser, &r->node->defects, defect, ew_trim(place.data, place.len));
}

static ew_str field_body(const header_reader *r, size_t field)
{
    return ew_part_node_field_body(r->node, r->text.data + r->node->start, field);
}

/* Reads a field into the parser's `params`, and returns its defects. */
static uint32_t read_params(header_reader *r, size_t field)
{
    const ew_str body = field_body(r, field);
    ew_error error;
    if (ew_params_parse(body.data, body.len, NULL, &r->parser->params, &error) != EW_OK)
        ew_message_adopt(r->parser, &r->node->defects, &error, body);
    return error.defects;
}

static ew_str without_quotes(ew_str text)
{
    const bool is_quoted = text.len >= 2 && text.data[0] == '"' && text.data[text.len - 1] == '"';
    return is_quoted ? ew_slice(text, 1, text.len - 1) : text;
}

/* The transfer encoding. */

static bool take_encoding(ew_part_node *node, ew_str name)
{
    if (ew_str_is(name, EW_BASE64_NAME))
        node->encoding = EW_TRANSFER_BASE64;
    else if (ew_str_is(name, EW_QUOTED_PRINTABLE_NAME))
        node->encoding = EW_TRANSFER_QUOTED_PRINTABLE;
    else
        return ew_is_identity_name(name);
    return true;
}

/* The name nearly always stands alone. Otherwise it is read as a type is, past any comments. Some
 * mailers put it in quotes. */
static void read_encoding(header_reader *r)
{
    const ew_str body = field_body(r, EW_CONTENT_ENCODING);
    const ew_str name = ew_trim(body.data, body.len);
    if (take_encoding(r->node, name))
        return;
    take_encoding(r->node, without_quotes(name));
    const bool is_sound = read_params(r, EW_CONTENT_ENCODING) == 0;
    if (!take_encoding(r->node, r->parser->params.value) || !is_sound)
        note(r, EW_MIME_DEFECT_TRANSFER_ENCODING, body);
}

/* The type. */

static void set_type(header_reader *r, ew_str type, ew_str charset)
{
    ew_buf *const labels = &r->parser->storage[EW_MESSAGE_LABELS];
    charset = ew_trim(charset.data, charset.len);
    r->node->labels = labels->len;
    r->node->type_len = (uint32_t)type.len;
    r->node->charset_len = (uint32_t)charset.len;
    ew_put_str(labels, type);
    ew_put_byte(labels, '\0');
    ew_put_lower(labels, charset.data, charset.len);
    ew_put_byte(labels, '\0');
    r->is_global = ew_str_equal(type, EW_STR("message/global"));
    if (r->is_global || ew_str_equal(type, EW_STR("message/rfc822")))
        r->node->kind = EW_PART_MESSAGE;
}

static ew_str param_value(const header_reader *r, const char *name)
{
    const ew_param *const param = ew_params_find(&r->parser->params, name);
    return param ? param->value : EW_STR("");
}

/* Delimiters are matched byte for byte, so a boundary that is not clean text is taken as it was
 * sent. Blanks at its end could not be told from padding. */
static ew_str boundary_of(const header_reader *r)
{
    enum {
        REPAIRS_OF_TEXT =
            EW_MIME_DEFECT_MALFORMED | EW_MIME_DEFECT_CONTROL | EW_MIME_DEFECT_RAW_CHARSET
    };
    const ew_param *const param = ew_params_find(&r->parser->params, "boundary");
    if (!param)
        return EW_STR("");
    const ew_str sent = {field_body(r, EW_CONTENT_TYPE).data + param->span.offset,
                         param->span.length};
    const ew_str boundary = param->defects & REPAIRS_OF_TEXT ? without_quotes(sent) : param->value;
    return ew_slice(boundary, 0, ew_trim_end(boundary.data, 0, boundary.len));
}

static void open_multipart(header_reader *r, ew_str type)
{
    ew_part_node *const node = r->node;
    const ew_str boundary = boundary_of(r);
    node->kind = EW_PART_MULTIPART;
    node->is_digest = ew_str_equal(type, EW_STR("multipart/digest"));
    node->is_open = boundary.len > 0;
    if (node->is_open && !ew_boundaries_open(&r->parser->boundaries, boundary, node->depth))
        note(r, EW_MIME_DEFECT_BOUNDARY, field_body(r, EW_CONTENT_TYPE));
}

static bool is_media_type(ew_str type)
{
    return memchr(type.data, '/', type.len) && type.data[type.len - 1] != '/';
}

static void read_type(header_reader *r)
{
    ew_part_node *const node = r->node;
    const bool has_defects = read_params(r, EW_CONTENT_TYPE) != 0;
    node->has_more_in_type = has_defects || ew_params_find(&r->parser->params, "name");
    ew_str type = r->parser->params.value;
    if (!is_media_type(type)) {
        note(r, EW_MIME_DEFECT_BAD_TYPE, field_body(r, EW_CONTENT_TYPE));
        type = EW_STR("text/plain");
    }
    set_type(r, type, param_value(r, "charset"));
    if (ew_str_has_at(type, 0, "multipart/")) {
        open_multipart(r, type);
    } else if (ew_str_is(param_value(r, "format"), "flowed")) {
        node->is_flowed = ew_str_equal(type, EW_STR("text/plain"));
        node->deletes_space = ew_str_is(param_value(r, "delsp"), "yes");
    }
}

/* Reads the Content-Type field, if there has been one and it is still unread. */
static void read_any_type(header_reader *r)
{
    if (r->node->type_len == 0 && ew_part_node_has(r->node, EW_CONTENT_TYPE))
        read_type(r);
}

/* The lines. */

/* True if `len` bytes of a field's name are `lower`, in any letter case. Of the visible characters
 * only a letter's capital differs from it, or from "-", in the case bit alone. */
EW_INLINE bool starts_as(const char *name, const char *lower, size_t len)
{
    const uint64_t case_bits = ew_load64("        ");
    uint64_t differences = 0;
    for (size_t at = 0; at < len; at += sizeof case_bits) {
        const size_t from = EW_MIN(at, len - sizeof case_bits);
        differences |= (ew_load64(name + from) | case_bits) ^ ew_load64(lower + from);
    }
    return differences == 0;
}

EW_INLINE bool is_named(ew_str name, const char *lower)
{
    return name.len == strlen(lower) && starts_as(name.data, lower, strlen(lower));
}

/* The field's place in a node's `fields`, or EW_CONTENT_FIELDS. */
EW_INLINE size_t content_field(ew_str name)
{
    if (is_named(name, "content-type"))
        return EW_CONTENT_TYPE;
    if (is_named(name, "content-transfer-encoding"))
        return EW_CONTENT_ENCODING;
    if (is_named(name, "content-disposition"))
        return EW_CONTENT_DISPOSITION;
    return is_named(name, "content-id") ? EW_CONTENT_ID : EW_CONTENT_FIELDS;
}

/* Of two fields with one name the first counts, as it does of two parameters. */
static void keep_field(header_reader *r, ew_str name, size_t body, size_t end)
{
    ew_part_node *const node = r->node;
    const size_t field = content_field(name);
    if (field == EW_CONTENT_FIELDS)
        return;
    if (!ew_part_node_has(node, field)) {
        end = ew_trim_end(r->text.data, body, end);
        node->fields[field] =
            (ew_part_node_field){(uint32_t)(body - node->start), (uint32_t)(end - node->start)};
    } else if (field != EW_CONTENT_ID) {
        note(r, EW_MIME_DEFECT_REPEATED_FIELD, name);
    }
}

EW_INLINE bool is_delimiter(const header_reader *r, size_t at)
{
    ew_delimiter unused;
    return EW_UNLIKELY(ew_peek(r->text, at) == '-') &&
           ew_read_delimiter(&r->parser->boundaries, r->text, at, &unused);
}

/* The next field after lines that are none; 0 if the header ends first. A multipart may lack its
 * empty line, so its own boundary is opened now, lest its first part be taken for its header. */
EW_COLD static size_t skip_stray_lines(header_reader *r, size_t at)
{
    read_any_type(r);
    ew_str name;
    for (; !ew_ends_header(r->text, at) && !is_delimiter(r, at); at = ew_field_end(r->text, at))
        if (ew_field_body_start(r->text, at, &name))
            return at;
    return 0;
}

/* Keeps the fields that matter, and returns where the body starts. A line that is no field starts
 * the body, unless a field follows it. A multipart's part need have no header, so there its first
 * line always does. */
static size_t scan_fields(header_reader *r, bool is_message)
{
    const ew_str text = r->text;
    size_t at = is_message ? ew_first_field(text, r->node->start) : r->node->start;
    for (size_t count = 0; !ew_ends_header(text, at);) {
        if (is_delimiter(r, at))
            return at;
        ew_str name;
        const size_t body = ew_field_body_start(text, at, &name);
        if (EW_UNLIKELY(!body)) {
            note(r, EW_MIME_DEFECT_NOT_A_FIELD, ew_slice(text, at, ew_next_line(text, at)));
            const size_t next = is_message || count > 0 ? skip_stray_lines(r, at) : 0;
            if (!next)
                return at;
            at = next;
            continue;
        }
        if (EW_UNLIKELY(++count > EW_MIME_MAX_ITEMS)) {
            ew_message_fail(r->parser, &ew_rule_too_many_fields, name);
            return at;
        }
        at = ew_field_end(text, at);
        if ((name.data[0] | ' ') == 'c')
            keep_field(r, name, body, at);
    }
    return ew_skip_byte(text, ew_skip_byte(text, at, '\r'), '\n');
}

void ew_read_content_fields(ew_message_parser *parser, ew_str text, const ew_part_node *parent,
                            ew_part_node *node)
{
    header_reader r = {.parser = parser, .text = text, .node = node};
    node->body = scan_fields(&r, !parent || parent->kind == EW_PART_MESSAGE);
    read_any_type(&r);
    if (node->type_len == 0)
        set_type(&r, parent && parent->is_digest ? EW_STR("message/rfc822") : EW_STR("text/plain"),
                 EW_STR(""));
    if (ew_part_node_has(node, EW_CONTENT_ENCODING))
        read_encoding(&r);
    if (node->kind != EW_PART_LEAF && node->encoding != EW_TRANSFER_IDENTITY && !r.is_global)
        note(&r, EW_MIME_DEFECT_TRANSFER_ENCODING, field_body(&r, EW_CONTENT_ENCODING));
}
