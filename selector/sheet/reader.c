/* CSS Syntax section 5.5, as a reader that gives one item at a time.
 *
 * The specification tries a declaration first, and goes back to read a rule if that fails. Here the
 * first "{" or ";" decides, so nothing is read twice. The reader keeps no stack, only its depth.
 * The outermost `rule_lists` levels hold nothing but rules: one in a sheet, none in an attribute.
 */
#include "selector/sheet/reader.h"

#include "core/utf8.h"
#include "selector/sheet/components.h"

static const ew_rule too_long =
    EW_RULE(EW_ERR_LIMIT, "sheet-too-long", "the style sheet is over the limit of 16 MiB");
static const ew_rule too_deep = EW_RULE(EW_ERR_LIMIT, "sheet-too-deep",
                                        "the style sheet is nested past the limit of 256 levels");
static const ew_rule in_utf16 =
    EW_RULE(EW_ERR_UTF8, "sheet-in-utf16", "the style sheet is in UTF-16, and must be in UTF-8");

static bool is_in_rule_list(const ew_css_reader *r)
{
    return r->depth < r->rule_lists;
}

static bool is_top_level(const ew_css_reader *r)
{
    return r->depth == 0 && is_in_rule_list(r);
}

/* Outside all blocks, "}" is a token like any other. */
static unsigned block_end(const ew_css_reader *r)
{
    return r->depth > 0 ? EW_STOP_AT_CLOSE_CURLY : 0;
}

/* As ew_skip_trivia(), with the commonest cases in line. */
EW_INLINE size_t skip_trivia(ew_str text, size_t at)
{
    unsigned c = ew_peek(text, at);
    while (c == ' ' || c == '\n')
        c = ew_peek(text, ++at);
    return c < ' ' || c == '/' ? ew_skip_trivia(text, at) : at;
}

/* Skips what may stand between two items. */
static size_t skip_to_item(const ew_css_reader *r)
{
    for (size_t at = r->at;;) {
        at = skip_trivia(r->text, at);
        const unsigned c = ew_peek(r->text, at);
        if (c == ';' && !is_in_rule_list(r))
            at++;
        else if (c == '<' && is_top_level(r) && ew_str_has_at(r->text, at, "<!--"))
            at += strlen("<!--");
        else if (c == '-' && is_top_level(r) && ew_str_has_at(r->text, at, "-->"))
            at += strlen("-->");
        else
            return at;
    }
}

EW_INLINE void pass(ew_css_reader *r, size_t start, unsigned stops, ew_components *found)
{
    ew_pass_components(r->text, start, stops, found);
    r->at = found->stop;
    if (found->is_too_deep)
        r->fault = &too_deep;
}

/* It sets each member, since a compiler clears a whole struct of this size slowly. */
EW_INLINE void start_item(const ew_css_reader *r, ew_css_item *item, size_t start)
{
    item->has_block = false;
    item->is_important = false;
    item->depth = r->depth;
    item->span.offset = start;
    item->name = ew_slice(r->text, start, start);
    item->text = item->name;
    memset(item->reserved, 0, sizeof item->reserved);
}

EW_INLINE void end_item(ew_css_item *item, ew_css_item_kind kind, size_t end)
{
    item->kind = kind;
    item->span.length = end - item->span.offset;
}

static void open_block(ew_css_reader *r, ew_css_item *item)
{
    if (r->depth == EW_CSS_MAX_DEPTH) {
        r->fault = &too_deep;
        return;
    }
    item->has_block = true;
    r->depth++;
    r->at++;
}

static bool close_block(ew_css_reader *r, ew_css_item *item)
{
    if (r->depth == 0)
        return false;
    r->at = ew_skip_byte(r->text, item->span.offset, '}');
    r->rule_lists = EW_MIN(r->rule_lists, r->depth);
    item->depth = --r->depth;
    end_item(item, EW_CSS_BLOCK_END, r->at);
    return true;
}

/* Section 5.5.2. */
static void read_at_rule(ew_css_reader *r, ew_css_item *item)
{
    bool escaped;
    const size_t name_end = ew_skip_name(r->text, item->span.offset + 1, &escaped);
    const size_t start = skip_trivia(r->text, name_end);
    ew_components prelude;
    pass(r, start, EW_STOP_AT_SEMICOLON | EW_STOP_AT_OPEN_CURLY | block_end(r), &prelude);
    item->name = ew_slice(r->text, item->span.offset + 1, name_end);
    item->text = ew_slice(r->text, start, prelude.end);
    end_item(item, EW_CSS_AT_RULE, item->text.len > 0 ? prelude.end : name_end);
    if (ew_peek(r->text, r->at) == '{')
        open_block(r, item);
    else
        r->at = ew_skip_byte(r->text, r->at, ';');
}

/* Ends an item whose prelude runs to `end`. It is a rule only if a block follows. */
static void end_rule(ew_css_reader *r, ew_css_item *item, size_t end)
{
    const bool has_block = ew_peek(r->text, r->at) == '{';
    item->text = ew_slice(r->text, item->span.offset, end);
    end_item(item, has_block ? EW_CSS_RULE : EW_CSS_INVALID, end);
    if (has_block)
        open_block(r, item);
}

/* Section 5.5.3. What starts like a custom property is no rule. */
static void read_rule(ew_css_reader *r, ew_css_item *item, bool is_like_custom_property)
{
    const unsigned semicolon = is_in_rule_list(r) ? 0 : EW_STOP_AT_SEMICOLON;
    ew_components prelude;
    pass(r, item->span.offset, EW_STOP_AT_OPEN_CURLY | semicolon | block_end(r), &prelude);
    if (is_like_custom_property && ew_peek(r->text, r->at) == '{') {
        pass(r, r->at, EW_STOP_AFTER_BLOCK, &prelude);
        item->text = ew_slice(r->text, item->span.offset, prelude.end);
        end_item(item, EW_CSS_INVALID, prelude.end);
    } else {
        end_rule(r, item, prelude.end);
    }
}

/* The end of the "!important" that starts at `at`, or `at` if there is none. */
static size_t skip_important(ew_str text, size_t at)
{
    if (ew_peek(text, at) != '!')
        return at;
    if (ew_str_has_at(text, at, "!important;") || ew_str_has_at(text, at, "!important}"))
        return at + strlen("!important");
    bool escaped = false;
    const size_t start = skip_trivia(text, at + 1);
    const ew_str name = ew_slice(text, start, ew_skip_name(text, start, &escaped));
    return ew_is_keyword(name, "important") ? start + name.len : at;
}

/* Reads a value that starts with "{", which may only be the whole of it. If more follows, the text
 * so far is a rule whose prelude ends in a colon. No such rule is valid, and it is not entered,
 * since that would read its block again for each level. */
EW_COLD static void read_block_value(ew_css_reader *r, ew_css_item *item, ew_str name, size_t start)
{
    ew_components block;
    pass(r, start, EW_STOP_AFTER_BLOCK, &block);
    const size_t bang = skip_trivia(r->text, r->at);
    const size_t end = skip_important(r->text, bang);
    const unsigned next = ew_peek(r->text, skip_trivia(r->text, end));
    if (r->fault || (next != ';' && next != EW_END_OF_TEXT && !(next == '}' && block_end(r)))) {
        item->text = ew_slice(r->text, item->span.offset, block.end);
        end_item(item, EW_CSS_INVALID, block.end);
        return;
    }
    item->name = name;
    item->text = ew_slice(r->text, start, block.end);
    item->is_important = end > bang;
    end_item(item, EW_CSS_DECLARATION, item->is_important ? end : block.end);
    r->at = end;
}

/* Section 5.5.6, from after the colon. It may turn out to be a rule, such as "a:hover {}". */
static void read_declaration(ew_css_reader *r, ew_css_item *item, ew_str name, size_t after_colon)
{
    const size_t start = skip_trivia(r->text, after_colon);
    const unsigned block = ew_is_dashed(name) ? 0 : EW_STOP_AT_OPEN_CURLY;
    if (block && ew_peek(r->text, start) == '{') {
        read_block_value(r, item, name, start);
        return;
    }
    ew_components value;
    pass(r, start, EW_STOP_AT_SEMICOLON | block | block_end(r), &value);
    if (ew_peek(r->text, r->at) == '{') {
        end_rule(r, item, value.end);
        return;
    }
    item->is_important = value.bang > 0 && value.end > value.bang + 1 &&
                         skip_important(r->text, value.bang) == value.end;
    item->name = name;
    item->text = ew_slice(r->text, start, item->is_important ? value.before_bang : value.end);
    end_item(item, EW_CSS_DECLARATION, value.end > start ? value.end : after_colon);
    r->at = ew_skip_byte(r->text, r->at, ';');
}

static void read_declaration_or_rule(ew_css_reader *r, ew_css_item *item)
{
    const size_t start = item->span.offset;
    bool escaped;
    const size_t name_end =
        ew_starts_ident(r->text, start) ? ew_skip_name(r->text, start, &escaped) : start;
    const ew_str name = ew_slice(r->text, start, name_end);
    const size_t colon = skip_trivia(r->text, name_end);
    const bool has_colon = name.len > 0 && ew_peek(r->text, colon) == ':';
    if (has_colon && !is_in_rule_list(r))
        read_declaration(r, item, name, colon + 1);
    else
        read_rule(r, item, has_colon && ew_is_dashed(name));
}

bool ew_css_next_item(ew_css_reader *reader, ew_css_item *item)
{
    if (reader->fault)
        return false;
    const size_t start = skip_to_item(reader);
    start_item(reader, item, start);
    const unsigned first = ew_peek(reader->text, start);
    if (first == EW_END_OF_TEXT || (first == '}' && block_end(reader)))
        return close_block(reader, item);
    if (first == '@' && ew_starts_ident(reader->text, start + 1))
        read_at_rule(reader, item);
    else
        read_declaration_or_rule(reader, item);
    return !reader->fault;
}

void ew_css_skip_block(ew_css_reader *reader)
{
    const size_t depth = reader->depth;
    ew_css_item item;
    while (depth > 0 && reader->depth >= depth && ew_css_next_item(reader, &item))
        continue;
}

ew_status ew_reader_start(ew_css_reader *reader, ew_str css, bool is_attribute, ew_error *error)
{
    const ew_str text = css.len > 0 ? css : EW_STR("");
    if (text.len > EW_CSS_MAX_LEN)
        return ew_fail(error, &too_long, 0, 0);
    if (ew_str_has_at(text, 0, "\xFF\xFE") || ew_str_has_at(text, 0, "\xFE\xFF"))
        return ew_fail(error, &in_utf16, 0, 0);
    *reader =
        (ew_css_reader){.text = text, .at = ew_bom_len(text), .rule_lists = is_attribute ? 0 : 1};
    return EW_OK;
}

ew_status ew_reader_status(const ew_css_reader *reader, ew_error *error)
{
    return reader->fault ? ew_fail(error, reader->fault, reader->at, 1) : EW_OK;
}

static ew_status start_checked(ew_str css, bool is_attribute, ew_css_reader *reader,
                               ew_error *error)
{
    if (reader)
        *reader = (ew_css_reader){.text = EW_STR("")};
    if (!ew_begin_call((css.data || css.len == 0) && reader, error))
        return EW_ERR_ARGUMENT;
    ew_css_reader start;
    const ew_status status = ew_reader_start(&start, css, is_attribute, error);
    if (status != EW_OK)
        return status;
    ew_css_reader ahead = start;
    for (ew_css_item item; ew_css_next_item(&ahead, &item);)
        continue;
    if (!ahead.fault)
        *reader = start;
    return ew_reader_status(&ahead, error);
}

ew_status ew_css_read_sheet(const char *css, size_t len, ew_css_reader *reader, ew_error *error)
{
    return start_checked((ew_str){css, len}, false, reader, error);
}

ew_status ew_css_read_declarations(const char *css, size_t len, ew_css_reader *reader,
                                   ew_error *error)
{
    return start_checked((ew_str){css, len}, true, reader, error);
}

ew_status ew_css_item_name(const ew_css_item *item, ew_buf *out)
{
    if (!item || !ew_begin(item->name.data, item->name.len, out, NULL))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    ew_put_decoded(out, item->name);
    if (item->kind != EW_CSS_DECLARATION || !ew_is_dashed(item->name))
        ew_lower_from(out, mark);
    return ew_end(out, mark, EW_OK, NULL);
}

ew_status ew_css_item_text(const ew_css_item *item, ew_buf *out)
{
    if (!item || !ew_begin(item->text.data, item->text.len, out, NULL))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    const ew_str text = item->text;
    if (text.len == 0 || (ew_is_utf8(text) && !memchr(text.data, '\0', text.len))) {
        ew_put_str(out, text);
    } else {
        for (size_t at = 0; at < text.len;)
            ew_put_code_point(out, ew_read_css_char(text, &at));
    }
    return ew_end(out, mark, EW_OK, NULL);
}
