/* Splitting a message into its parts, in one pass (RFC 2046 section 5).
 *
 * The parts that have begun and not yet ended are a stack. A delimiter ends all that lie inside its
 * multipart, and begins the next. An attached message in base64 or quoted-printable is decoded to
 * the end of the copies, and the same loop goes on there until that copy is used up.
 */
#include "mime/message/parser.h"

/* A part that has not ended. */
typedef struct level {
    size_t node;
    /* For an attached message that was decoded: how to go on in the text that it came from. */
    size_t resume_at;
    size_t outer_len;
    size_t outer_min_depth;
} level;

typedef struct splitter {
    ew_message_parser *parser;
    ew_buf *nodes;
    ew_buf *copies;
    ew_str text;  /* the input, or the copies up to the end of the one that is being read */
    size_t at;    /* the start of a line, or the end of the text */
    size_t depth; /* how many parts are open */
    level open[EW_MESSAGE_MAX_DEPTH + 1];
} splitter;

static ew_part_node *node_at(const splitter *s, size_t depth)
{
    return &EW_ITEMS(s->nodes, ew_part_node)[s->open[depth].node];
}

static bool is_in_copy(const splitter *s)
{
    return s->parser->boundaries.min_depth > 0;
}

/* Goes on at `at` in the input or in the copies, of which the first `len` bytes are to be read. */
static void switch_text(splitter *s, size_t min_depth, size_t at, size_t len)
{
    s->parser->boundaries.min_depth = min_depth;
    s->text = (ew_str){is_in_copy(s) ? s->copies->data : s->parser->call.input.data, len};
    s->at = at;
}

/* Base64 shrinks from level to level, but quoted-printable need not, so copies have a budget. */
static bool is_within_budget(const splitter *s, size_t more)
{
    enum { TIMES_THE_INPUT = 8, ALLOWANCE = 4 * 1024 * 1024 };
    const uint64_t budget = (uint64_t)s->parser->call.input.len * TIMES_THE_INPUT + ALLOWANCE;
    return (uint64_t)s->copies->len + more <= budget;
}

/* Appends the decoded body of an attached message to the copies. The body may lie in them itself,
 * so it goes by way of the scratch buffer. */
static void copy_decoded(splitter *s, ew_part_node *node, ew_str body)
{
    static const ew_rule over_budget =
        EW_RULE(EW_ERR_LIMIT, "too-many-copies",
                "encoded messages inside each other are over the limit of 8 times the message");
    ew_buf *const decoded = &s->parser->storage[EW_MESSAGE_SCRATCH];
    ew_error error;
    decoded->len = 0;
    ew_transfer_decode(node->encoding, body.data, body.len, NULL, decoded, &error);
    ew_message_adopt(s->parser, &node->defects, &error, body);
    if (!is_within_budget(s, decoded->len))
        ew_message_fail(s->parser, &over_budget, body);
    if (!ew_message_ok(s->parser))
        return;
    ew_put_str(s->copies, ew_buf_text(decoded));
    if (s->copies->failed)
        ew_message_fail(s->parser, &ew_rule_no_memory, body);
}

static void enter_copy(splitter *s, ew_part_node *node)
{
    ew_delimiter next = {.start = s->text.len, .line = s->text.len};
    ew_find_delimiter(&s->parser->boundaries, s->text, s->at, &next);
    const ew_str body = ew_slice(s->text, EW_MIN(node->body, next.start), next.start);
    level *const own = &s->open[node->depth];
    own->resume_at = next.line;
    own->outer_len = s->text.len;
    own->outer_min_depth = s->parser->boundaries.min_depth;
    if (!is_in_copy(s))
        s->parser->call.blamed_for_copy = (ew_span){next.start - body.len, body.len};
    const size_t start = s->copies->len;
    copy_decoded(s, node, body);
    switch_text(s, s->depth, start, s->copies->len);
}

static void leave_copy(splitter *s)
{
    const level *const own = &s->open[s->depth - 1];
    switch_text(s, own->outer_min_depth, own->resume_at, own->outer_len);
}

/* Makes room for one more part, within the limits. */
static ew_part_node *add_node(splitter *s)
{
    static const ew_rule too_deep =
        EW_RULE(EW_ERR_LIMIT, "parts-too-deep", "parts are nested past the limit of 256");
    static const ew_rule too_many =
        EW_RULE(EW_ERR_LIMIT, "too-many-parts", "the message is over the limit of 100,000 parts");
    const size_t count = EW_ITEM_COUNT(s->nodes, ew_part_node);
    const ew_str here = {s->text.data + s->at, 0};
    if (s->depth > EW_MESSAGE_MAX_DEPTH || count > EW_MESSAGE_MAX_PARTS) {
        ew_message_fail(s->parser, count > EW_MESSAGE_MAX_PARTS ? &too_many : &too_deep, here);
        return NULL;
    }
    ew_part_node *const node = (ew_part_node *)(void *)ew_room(s->nodes, sizeof *node);
    if (!node) {
        ew_message_fail(s->parser, &ew_rule_no_memory, here);
        return NULL;
    }
    s->nodes->len += sizeof *node;
    *node = (ew_part_node){.start = s->at, .depth = (uint32_t)s->depth, .is_copy = is_in_copy(s)};
    s->open[s->depth++] = (level){.node = count};
    return node;
}

/* Begins the part at the current place and, if it is an attached message, the message in it. */
static void begin_part(splitter *s)
{
    while (ew_message_ok(s->parser)) {
        ew_part_node *const node = add_node(s);
        if (!node)
            return;
        const ew_part_node *const parent = node->depth > 0 ? node_at(s, node->depth - 1) : NULL;
        ew_read_content_fields(s->parser, s->text, parent, node);
        s->at = node->body;
        if (node->kind != EW_PART_MESSAGE)
            return;
        if (node->encoding != EW_TRANSFER_IDENTITY)
            enter_copy(s, node);
    }
}

static void close_boundary(splitter *s, ew_part_node *multipart)
{
    multipart->is_open = false;
    ew_boundaries_close(&s->parser->boundaries, multipart->depth);
}

/* A multipart without parts is read as text, so that what it holds is not lost. */
static void end_multipart(splitter *s, ew_part_node *node)
{
    const bool has_parts = (char *)(node + 1) < s->nodes->data + s->nodes->len;
    if (!has_parts)
        node->kind = EW_PART_LEAF;
    if (!has_parts || node->is_open)
        ew_message_note(s->parser, &node->defects, EW_MIME_DEFECT_BOUNDARY,
                        ew_part_node_field_body(node, s->text.data + node->start, EW_CONTENT_TYPE));
    if (node->is_open)
        close_boundary(s, node);
}

/* Ends parts at `end` until only `depth` are open. The line break before a delimiter may already
 * have been read as the end of a header, or of the delimiter before. */
static void end_parts(splitter *s, size_t depth, size_t end)
{
    while (s->depth > depth) {
        ew_part_node *const node = node_at(s, --s->depth);
        if (node->kind == EW_PART_MULTIPART)
            end_multipart(s, node);
        node->start = EW_MIN(node->start, end);
        node->body = EW_MIN(node->body, end);
        node->end = end;
    }
}

static void pass_delimiter(splitter *s, const ew_delimiter *delimiter)
{
    end_parts(s, delimiter->depth + 1, delimiter->start);
    s->at = delimiter->end;
    if (delimiter->is_closing)
        close_boundary(s, node_at(s, delimiter->depth));
    else
        begin_part(s);
}

void ew_split_message(ew_message_parser *parser)
{
    splitter s; /* its stack is large, so that is not cleared */
    s.parser = parser;
    s.nodes = &parser->storage[EW_MESSAGE_NODES];
    s.copies = &parser->storage[EW_MESSAGE_COPIES];
    s.depth = 0;
    switch_text(&s, 0, 0, parser->call.input.len);
    begin_part(&s);
    while (s.depth > 0 && ew_message_ok(parser)) {
        ew_delimiter delimiter;
        if (ew_find_delimiter(&parser->boundaries, s.text, s.at, &delimiter)) {
            pass_delimiter(&s, &delimiter);
            continue;
        }
        end_parts(&s, parser->boundaries.min_depth, s.text.len);
        if (is_in_copy(&s))
            leave_copy(&s);
    }
}
