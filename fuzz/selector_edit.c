/* Edits, resolve, scope and escape. The input is a byte of options, three bytes for each of three
 * changes, and three texts with 0xFF between them: two selectors and a name. */
#include "selector.h"

#include "core/ascii.h"

enum { MAX_CHANGES = 3 };

typedef struct plan {
    const ew_selector_options *options;
    ew_selector_change changes[MAX_CHANGES];
    size_t count;
} plan;

static ew_str take_text(ew_str *input)
{
    const char *const end = input->len > 0 ? memchr(input->data, 0xFF, input->len) : NULL;
    const ew_str text = {input->data, end ? (size_t)(end - input->data) : input->len};
    *input = end ? (ew_str){end + 1, input->len - text.len - 1} : (ew_str){0};
    return text;
}

/* A plain name as it reads back. */
static void put_plain(ew_buf *out, ew_str text, bool in_lower_case)
{
    for (size_t i = 0; i < text.len; i++) {
        const char c = (char)(in_lower_case ? ew_lower((unsigned char)text.data[i]) : text.data[i]);
        ew_buf_append(out, c ? &c : "\xEF\xBF\xBD", c ? 1 : 3);
    }
}

static const ew_selector_change *find(const plan *p, size_t node, ew_selector_action action)
{
    for (size_t i = 0; i < p->count; i++)
        if (p->changes[i].node == node && p->changes[i].action == action)
            return &p->changes[i];
    return NULL;
}

static void put_head(ew_buf *out, ew_selector_kind kind, char op)
{
    const char head[] = {'\0', (char)(kind == EW_SELECTOR_IDENT ? EW_SELECTOR_STRING : kind), op};
    ew_buf_append(out, head, sizeof head);
}

static void put_tail(ew_buf *out)
{
    ew_buf_append(out, "\0\xFF", 2);
}

static void put_combinator(ew_buf *out, char op)
{
    put_head(out, EW_SELECTOR_COMBINATOR, (char)(op ? op : ' '));
}

/* The model: it writes out a tree as the changes should leave it, and never looks at the text. */
/* NOLINTBEGIN(misc-no-recursion) */
static void put_children(const ew_selector *selector, size_t parent, const plan *p, ew_buf *out);

static void put_node(const ew_selector *selector, size_t index, const plan *p, ew_buf *out)
{
    const ew_selector_node node = ew_selector_node_at(selector, index);
    const ew_selector_change *const name = find(p, index, EW_SELECTOR_RENAME);
    const ew_selector_change *const value = find(p, index, EW_SELECTOR_SET_VALUE);
    const bool is_attribute = node.kind == EW_SELECTOR_ATTRIBUTE;
    if (node.kind == EW_SELECTOR_FORGIVEN)
        return;
    put_head(out, node.kind, (char)(is_attribute && value && !node.op ? '=' : node.op));
    if (name)
        put_plain(out, name->text,
                  node.kind == EW_SELECTOR_PSEUDO_CLASS || node.kind == EW_SELECTOR_PSEUDO_ELEMENT);
    else
        ew_selector_name(selector, index, out);
    if (is_attribute && value) {
        if (ew_selector_node_at(selector, index + 1).kind == EW_SELECTOR_NAMESPACE)
            put_node(selector, index + 1, p, out);
        put_head(out, EW_SELECTOR_STRING, 0);
    }
    if (value)
        put_plain(out, value->text, false);
    else if (node.kind == EW_SELECTOR_IDENT || node.kind == EW_SELECTOR_STRING)
        ew_selector_value(selector, index, out);
    if (is_attribute && value)
        put_tail(out);
    else
        put_children(selector, index, p, out);
    put_tail(out);
}

/* Writes the new nodes of `change`, which will be children of a node of the kind `parent`. */
static void put_new(const ew_selector_change *change, ew_selector_kind parent, const plan *p,
                    ew_buf *out)
{
    if (change->kind) {
        const size_t wrappers = parent == EW_SELECTOR_COMPOUND  ? 0
                                : parent == EW_SELECTOR_COMPLEX ? 1
                                                                : 2;
        for (size_t i = wrappers; i > 0; i--)
            put_head(out, i == 2 ? EW_SELECTOR_COMPLEX : EW_SELECTOR_COMPOUND, 0);
        put_head(out, change->kind, 0);
        put_plain(out, change->text, false);
        for (size_t i = 0; i <= wrappers; i++)
            put_tail(out);
        return;
    }
    ew_selector_options options = *p->options;
    options.flags |= EW_SELECTOR_NESTED;
    ew_selector *parsed;
    REQUIRE(ew_selector_parse(change->text.data, change->text.len, &options, &parsed, NULL) ==
            EW_OK);
    put_children(parsed, parent == EW_SELECTOR_COMPOUND ? 2 : parent == EW_SELECTOR_COMPLEX,
                 &(plan){.options = &options}, out);
    ew_selector_free(parsed);
}

static void put_inserted(size_t node, ew_selector_action side, ew_selector_kind parent,
                         const plan *p, ew_buf *out)
{
    for (const ew_selector_change *change = p->changes; change < p->changes + p->count; change++) {
        if (change->node != node || change->action != side)
            continue;
        if (parent == EW_SELECTOR_COMPLEX && side == EW_SELECTOR_INSERT_AFTER)
            put_combinator(out, change->combinator);
        put_new(change, parent, p, out);
        if (parent == EW_SELECTOR_COMPLEX && side == EW_SELECTOR_INSERT_BEFORE)
            put_combinator(out, change->combinator);
    }
}

static void put_children(const ew_selector *selector, size_t parent, const plan *p, ew_buf *out)
{
    const ew_selector_kind kind = ew_selector_node_at(selector, parent).kind;
    bool has_child = false;
    char op = 0;
    FOR_CHILDREN (child, selector, parent) {
        const ew_selector_change *const replacement = find(p, child, EW_SELECTOR_REPLACE);
        if (ew_selector_node_at(selector, child).kind == EW_SELECTOR_COMBINATOR) {
            op = (char)(replacement ? replacement->combinator
                                    : ew_selector_node_at(selector, child).op);
            if (child == parent + 1)
                put_combinator(out, op);
        } else if (!find(p, child, EW_SELECTOR_REMOVE)) {
            if (has_child && kind == EW_SELECTOR_COMPLEX)
                put_combinator(out, op);
            put_inserted(child, EW_SELECTOR_INSERT_BEFORE, kind, p, out);
            if (replacement)
                put_new(replacement, kind, p, out);
            else
                put_node(selector, child, p, out);
            put_inserted(child, EW_SELECTOR_INSERT_AFTER, kind, p, out);
            has_child = true;
        }
    }
    if (!has_child && kind == EW_SELECTOR_COMPOUND) {
        put_head(out, EW_SELECTOR_UNIVERSAL, 0);
        put_tail(out);
    }
}
/* NOLINTEND(misc-no-recursion) */

/* True for a change that no selector has a reason to refuse. */
static bool is_harmless(const ew_selector *selector, const ew_selector_change *change)
{
    const ew_selector_kind kind = ew_selector_node_at(selector, change->node).kind;
    if (change->text.len == 0 || !is_utf8(change->text.data, change->text.len))
        return false;
    if (change->action == EW_SELECTOR_SET_VALUE)
        return kind == EW_SELECTOR_ATTRIBUTE;
    if (change->action == EW_SELECTOR_RENAME)
        return kind == EW_SELECTOR_TYPE || kind == EW_SELECTOR_ID || kind == EW_SELECTOR_CLASS ||
               kind == EW_SELECTOR_ATTRIBUTE;
    return change->kind == EW_SELECTOR_CLASS &&
           (kind == EW_SELECTOR_ID || kind == EW_SELECTOR_ATTRIBUTE);
}

static void check_other_bytes(const ew_selector *selector, const ew_selector *edited, size_t node)
{
    const ew_str old = ew_selector_source(selector, 0);
    const ew_str new = ew_selector_source(edited, 0);
    const ew_span span = ew_selector_node_at(selector, node).span;
    const size_t rest = old.len - span.offset - span.length;
    REQUIRE(new.len >= span.offset + rest &&memcmp(old.data, new.data, span.offset) == 0);
    REQUIRE(memcmp(old.data + old.len - rest, new.data + new.len - rest, rest) == 0);
}

static void check_edit(const ew_selector *selector, bool is_closed, const plan *p)
{
    ew_selector *edited;
    ew_error error;
    const ew_status status = ew_selector_edit(selector, p->changes, p->count, &edited, &error);
    require_sound_error(status, &error, ew_selector_source(selector, 0));
    REQUIRE((status == EW_OK) == (edited != NULL));
    if (!edited) {
        REQUIRE(p->count > 1 || (p->count == 1 && !is_harmless(selector, p->changes)));
        return;
    }
    ew_buf wanted = {0};
    ew_buf got = {0};
    put_node(selector, 0, p, &wanted);
    put_node(edited, 0, &(plan){.options = p->options}, &got);
    REQUIRE(same_text(text_of(&wanted), text_of(&got)));
    if (is_closed && p->count == 1 && p->changes[0].action != EW_SELECTOR_REMOVE)
        check_other_bytes(selector, edited, p->changes[0].node);
    ew_buf_free(&wanted);
    ew_buf_free(&got);
    ew_selector_free(edited);
}

static size_t count_members(const ew_selector *selector)
{
    size_t count = 0;
    FOR_CHILDREN (member, selector, 0)
        count++;
    return count;
}

static ew_selector_options outermost(const ew_selector_options *options)
{
    ew_selector_options result = *options;
    result.flags &= ~(uint32_t)EW_SELECTOR_NESTED;
    return result;
}

static bool has_ampersand(const ew_selector *selector)
{
    const ew_str text = ew_selector_source(selector, 0);
    return memchr(text.data, '&', text.len) != NULL;
}

static void check_resolve(const ew_selector *selector, const ew_selector *parent,
                          const ew_selector_options *options)
{
    ew_buf out = {0};
    ew_error error;
    const ew_status status = ew_selector_resolve(selector, parent, &out, &error);
    require_sound_result(status, &error, ew_selector_source(selector, 0), &out);
    REQUIRE(status == EW_OK || status == EW_ERR_LIMIT);
    if (status == EW_OK) {
        require_no_markup(&out);
        REQUIRE(has_ampersand(parent) || !strchr(out.data, '&'));
        ew_selector *const flat = parse_output(&out, options);
        REQUIRE(count_members(flat) == count_members(selector));
        REQUIRE(count_kind(parent, EW_SELECTOR_NESTING) || !count_kind(flat, EW_SELECTOR_NESTING));
        REQUIRE(count_kind(flat, EW_SELECTOR_CLASS) >= count_kind(selector, EW_SELECTOR_CLASS));
        REQUIRE(count_kind(flat, EW_SELECTOR_FORGIVEN) >=
                count_kind(selector, EW_SELECTOR_FORGIVEN));
        ew_selector_free(flat);
    }
    ew_buf_free(&out);
}

static void count_left_out(const ew_error *reason, void *count)
{
    REQUIRE(reason->rule && reason->length > 0);
    ++*(size_t *)count;
}

/* Each member starts with the prefix, and nothing is left that a browser might read another way. */
static void check_scoped(const ew_selector *scoped, const ew_selector *prefix,
                         const ew_selector_options *options)
{
    ew_buf start = {0};
    ew_selector *type;
    REQUIRE(ew_selector_parse("a", 1, options, &type, NULL) == EW_OK);
    REQUIRE(ew_selector_scope(type, prefix, NULL, &start, NULL) == EW_OK);
    start.len -= strlen(" a");
    FOR_CHILDREN (member, scoped, 0) {
        const ew_str text = ew_selector_source(scoped, member);
        REQUIRE(
            ew_str_starts_with(text, text_of(&start), false) ||
            (ew_str_has_at(text, 0, ":where(") &&
             ew_str_starts_with(ew_slice_from(text, strlen(":where(")), text_of(&start), false)));
    }
    ew_selector_free(type);
    ew_buf_free(&start);
    REQUIRE(!count_kind(scoped, EW_SELECTOR_FORGIVEN) && !count_kind(scoped, EW_SELECTOR_NESTING));
    if (count_kind(prefix, EW_SELECTOR_RAW))
        return;
    ew_css_tokenizer tokenizer;
    ew_css_tokenize(ew_selector_source(scoped, 0).data, ew_selector_source(scoped, 0).len,
                    &tokenizer, NULL);
    for (ew_css_token token; ew_css_next(&tokenizer, &token);)
        REQUIRE(token.type != EW_CSS_COMMENT && token.type != EW_CSS_SEMICOLON &&
                token.type < EW_CSS_OPEN_CURLY);
}

/* Dropping comments and closing must not change the meaning, so the normal form scopes alike. */
static void check_normal_form_agrees(const ew_selector *selector, const ew_selector *prefix,
                                     const ew_selector_scope_options *how,
                                     const ew_selector *scoped, const ew_selector_options *options)
{
    ew_buf wanted = {0};
    ew_buf got = {0};
    REQUIRE(ew_selector_serialize(selector, 0, &wanted) == EW_OK);
    ew_selector *const normal = parse_output(&wanted, options);
    REQUIRE(ew_selector_scope(normal, prefix, how, &got, NULL) == EW_OK);
    ew_selector *const scoped_normal = parse_output(&got, options);
    ew_buf_clear(&wanted);
    ew_buf_clear(&got);
    ew_selector_serialize(scoped_normal, 0, &wanted);
    ew_selector_serialize(scoped, 0, &got);
    REQUIRE(same_text(text_of(&wanted), text_of(&got)));
    ew_selector_free(normal);
    ew_selector_free(scoped_normal);
    ew_buf_free(&wanted);
    ew_buf_free(&got);
}

static void check_scope(const ew_selector *selector, const ew_selector *prefix, ew_str name_prefix,
                        const ew_selector_options *options)
{
    size_t left_out = 0;
    const ew_selector_scope_options how = {
        .name_prefix = name_prefix, .left_out = count_left_out, .user = &left_out};
    ew_buf out = {0};
    ew_error error;
    const ew_status status = ew_selector_scope(selector, prefix, &how, &out, &error);
    require_sound_result(status, &error, ew_selector_source(selector, 0), &out);
    REQUIRE(status != EW_ERR_UNSUPPORTED || left_out == count_members(selector));
    if (status == EW_OK) {
        ew_selector *const scoped = parse_output(&out, options);
        require_no_markup(&out);
        REQUIRE(!strchr(out.data, '&') &&
                count_members(scoped) + left_out >= count_members(selector));
        REQUIRE(!left_out == !(error.defects & EW_SELECTOR_DEFECT_LEFT_OUT));
        check_scoped(scoped, prefix, options);
        check_normal_form_agrees(selector, prefix, &how, scoped, options);
        ew_selector_free(scoped);
    }
    ew_buf_free(&out);
}

static void check_escape(ew_str name)
{
    ew_buf escaped = {0};
    ew_error error;
    const ew_status status = ew_css_escape(name.data, name.len, &escaped, &error);
    require_sound_result(status, &error, name, &escaped);
    if (status == EW_OK && name.len > 0) {
        ew_selector *const type = parse_output(&escaped, NULL);
        ew_buf wanted = {0};
        put_plain(&wanted, name, false);
        ew_buf_clear(&escaped);
        ew_selector_name(type, 3, &escaped);
        REQUIRE(ew_selector_node_at(type, 0).end == 4 &&
                same_text(text_of(&escaped), text_of(&wanted)));
        ew_buf_free(&wanted);
        ew_selector_free(type);
    }
    ew_buf_free(&escaped);
}

static void add_change(plan *p, const uint8_t bytes[3], size_t nodes, ew_str source, ew_str name)
{
    static const ew_selector_kind kinds[] = {0, 0, EW_SELECTOR_TYPE, EW_SELECTOR_ID,
                                             EW_SELECTOR_CLASS};
    const ew_selector_action action = bytes[0] % 8;
    const ew_selector_kind kind = kinds[bytes[2] % 5];
    if (action <= EW_SELECTOR_REMOVE)
        p->changes[p->count++] =
            (ew_selector_change){.action = action,
                                 .node = bytes[1] % nodes,
                                 .text = kind || action <= EW_SELECTOR_SET_VALUE ? name : source,
                                 .kind = kind,
                                 .combinator = " >+~|"[bytes[2] / 5 % 6]};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const ew_selector_options options = take_parse_options(&input);
    const ew_selector_options outer = outermost(&options);
    uint8_t choices[MAX_CHANGES][3];
    for (size_t i = 0; i < sizeof choices; i++)
        choices[i / 3][i % 3] = take_byte(&input);
    const ew_str first = take_text(&input);
    const ew_str second = take_text(&input);
    check_escape(input);
    ew_selector *selector;
    ew_selector *context;
    ew_error error;
    if (ew_selector_parse(first.data, first.len, &options, &selector, &error) != EW_OK)
        return 0;
    plan p = {.options = &options};
    for (size_t i = 0; i < MAX_CHANGES; i++)
        add_change(&p, choices[i], ew_selector_node_at(selector, 0).end, second, input);
    check_edit(selector, !(error.defects & EW_SELECTOR_DEFECT_UNCLOSED), &p);
    if (ew_selector_parse(second.data, second.len, &outer, &context, NULL) == EW_OK) {
        check_resolve(selector, context, &outer);
        check_scope(selector, context, input, &outer);
    }
    ew_selector_free(context);
    ew_selector_free(selector);
    return 0;
}
