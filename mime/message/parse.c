/* ew_message_parse(): its frame, and the step from nodes to parts. parser.h has the plan. */
#include "mime/message/parser.h"
#include "mime/message/part.h"

_Static_assert(EW_MESSAGE_BUFFERS <= EW_COUNT(((ew_message *)0)->storage),
               "a message has room for the parser's buffers");

static ew_span span_of(const ew_message_parser *parser, ew_str place)
{
    const size_t offset = (uintptr_t)place.data - (uintptr_t)parser->call.input.data;
    return offset <= parser->call.input.len ? (ew_span){offset, place.len}
                                            : parser->call.blamed_for_copy;
}

void ew_message_fail(ew_message_parser *parser, const ew_rule *rule, ew_str place)
{
    const ew_span span = rule == &ew_rule_no_memory ? (ew_span){0} : span_of(parser, place);
    if (ew_message_ok(parser))
        parser->call.status = ew_fail(parser->call.error, rule, span.offset, span.length);
}

void ew_message_note(ew_message_parser *parser, uint32_t *own, uint32_t defects, ew_str place)
{
    *own |= defects;
    ew_note_defects(&parser->call, defects, place.data, place.len);
}

void ew_message_adopt(ew_message_parser *parser, uint32_t *own, const ew_error *error, ew_str text)
{
    const ew_str place = {text.data + error->offset, error->length};
    if (error->status == EW_ERR_NO_MEMORY) {
        ew_message_fail(parser, &ew_rule_no_memory, place);
    } else if (error->status != EW_OK) {
        const ew_rule broken = {error->status, error->rule, error->message, error->joiner, 0};
        ew_message_fail(parser, &broken, place);
    } else if (error->defects) {
        ew_message_note(parser, own, error->defects, place);
    }
}

/* Sets the parent, and the last figure of the IMAP number (RFC 3501 section 6.4.5). */
static void link_part(ew_part *part)
{
    const ew_part *sibling = NULL;
    const ew_part *parent = part->depth > 0 ? part - 1 : NULL;
    for (; parent && parent->depth >= part->depth; parent = parent->parent)
        sibling = parent;
    part->parent = parent;
    if (sibling)
        part->index = sibling->index + 1;
    else
        part->index = ew_is_multipart(part) && ew_is_message(part) ? 0 : 1;
}

/* Where in the input a part lies that is a copy: in the body of the nearest that is not. */
static ew_span span_of_copy(const ew_part *parent)
{
    if (parent->is_copy)
        return parent->span;
    return (ew_span){parent->span.offset + parent->header.len, parent->body.len};
}

static void make_part(const ew_message_parser *parser, const ew_part_node *node, ew_part *part)
{
    const ew_str text =
        node->is_copy ? ew_buf_text(&parser->storage[EW_MESSAGE_COPIES]) : parser->call.input;
    const char *const labels = parser->storage[EW_MESSAGE_LABELS].data + node->labels;
    /* Member by member, since compilers clear a struct this large with a slow loop. */
    part->type = (ew_str){labels, node->type_len};
    part->charset = (ew_str){labels + node->type_len + 1, node->charset_len};
    part->header = ew_slice(text, node->start, node->body);
    part->body = ew_slice(text, node->body, node->end);
    part->depth = node->depth;
    part->defects = node->defects;
    part->encoding = node->kind == EW_PART_MULTIPART ? EW_TRANSFER_IDENTITY : node->encoding;
    part->is_container = node->kind != EW_PART_LEAF;
    part->is_copy = node->is_copy;
    part->is_text_body = part->is_html_body = part->is_attachment = false;
    part->is_flowed = node->is_flowed;
    part->deletes_space = node->deletes_space;
    part->first_text = NULL;
    memset(part->reserved, 0, sizeof part->reserved);
    if (!part->is_container && ew_part_is(part, "multipart/"))
        part->type = EW_STR("text/plain");
    link_part(part);
    part->span = part->parent && node->is_copy ? span_of_copy(part->parent)
                                               : (ew_span){node->start, node->end - node->start};
}

/* Gives a text part to each container round it in its own message, if that has none yet. */
static void offer_as_first_text(ew_part *parts, const ew_part *text)
{
    for (const ew_part *part = text; !part->first_text; part = part->parent) {
        parts[part - parts].first_text = text;
        if (ew_is_message(part))
            return;
    }
}

/* A part shares the first text of its own message, or else of the message round that. */
static void share_first_text(ew_part *part)
{
    if (part->parent && (!ew_is_message(part) || !part->first_text))
        part->first_text = part->parent->first_text;
}

static void point_at_names(ew_part *parts, size_t count, const char *text)
{
    for (ew_part *part = parts; part < parts + count; part++) {
        part->disposition.data = text;
        part->content_id.data = part->disposition.data + part->disposition.len + 1;
        part->filename.data = part->content_id.data + part->content_id.len + 1;
        text = part->filename.data + part->filename.len + 1;
    }
}

/* True if the work can go on: it has not failed, and no write has been lost. */
static bool check_storage(ew_message_parser *parser)
{
    bool has_failed = false;
    for (size_t i = 0; i < EW_MESSAGE_PARAMS; i++)
        has_failed |= parser->storage[i].failed;
    if (EW_UNLIKELY(has_failed))
        parser->call.status = ew_fail(parser->call.error, &ew_rule_no_memory, 0, 0);
    return ew_message_ok(parser);
}

static void make_parts(ew_message_parser *parser, ew_message *out)
{
    const ew_part_node *const nodes = EW_ITEMS(&parser->storage[EW_MESSAGE_NODES], ew_part_node);
    const size_t count = EW_ITEM_COUNT(&parser->storage[EW_MESSAGE_NODES], ew_part_node);
    ew_part *const parts =
        ew_scratch_room(&parser->storage[EW_MESSAGE_PARTS], count, sizeof *parts);
    if (!check_storage(parser))
        return;
    for (size_t i = 0; i < count; i++) {
        make_part(parser, &nodes[i], &parts[i]);
        if (ew_part_is(&parts[i], "text/"))
            offer_as_first_text(parts, &parts[i]);
    }
    for (size_t i = 0; i < count && ew_message_ok(parser); i++) {
        share_first_text(&parts[i]);
        parser->call.blamed_for_copy = parts[i].span;
        ew_read_part_names(parser, &nodes[i], &parts[i]);
    }
    if (!check_storage(parser))
        return;
    point_at_names(parts, count, parser->storage[EW_MESSAGE_NAMES].data);
    ew_choose_bodies(parts, count);
    out->parts = parts;
    out->count = count;
}

/* Empties the storage. False if the input lies in it, as the body of an earlier copy does. */
static bool reset_storage(ew_message *message, const char *bytes)
{
    for (size_t i = 0; i < EW_MESSAGE_PARAMS; i++) {
        message->storage[i].len = 0;
        message->storage[i].failed = false;
    }
    return !ew_overlaps(&message->storage[EW_MESSAGE_COPIES], bytes);
}

ew_status ew_message_parse(const char *bytes, size_t len, const ew_mime_decode_options *options,
                           ew_message *out, ew_error *error)
{
    static const ew_rule too_long =
        EW_RULE(EW_ERR_LIMIT, "message-too-long", "the message is over the limit of 2 GiB");
    if (out)
        out->count = 0;
    if (!ew_begin_call((bytes || len == 0) && out, error))
        return EW_ERR_ARGUMENT;
    if (!EW_RESERVED_OK(out))
        return ew_fail(error, &ew_rule_bad_option, 0, 0);
    if (!reset_storage(out, bytes))
        return ew_fail(error, &ew_rule_overlap, 0, 0);
    if (len > EW_MESSAGE_MAX_LEN)
        return ew_fail(error, &too_long, 0, 0);

    ew_message_parser parser; /* its boundaries are large, so they are not cleared */
    const ew_status status = ew_decode_call_begin(&parser.call, NULL, 0, options, error);
    if (status != EW_OK)
        return status;
    ew_buf *const lent = &out->storage[EW_MESSAGE_PARAMS];
    parser.call.input = (ew_str){bytes ? bytes : "", len};
    parser.fallback_charset = options ? options->fallback_charset : NULL;
    parser.storage = out->storage;
    parser.params = (ew_params){.storage = {lent[0], lent[1]}};
    parser.boundaries.text = &out->storage[EW_MESSAGE_BOUNDARIES];
    parser.boundaries.count = 0;

    ew_split_message(&parser);
    if (ew_message_ok(&parser))
        make_parts(&parser, out);
    memcpy(lent, parser.params.storage, sizeof parser.params.storage);
    return parser.call.status;
}

void ew_message_free(ew_message *message)
{
    if (!message)
        return;
    for (size_t i = 0; i < EW_MESSAGE_BUFFERS; i++)
        ew_buf_free(&message->storage[i]);
    *message = (ew_message){0};
}
