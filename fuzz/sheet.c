/* The reader and the confiner of sheets. The first byte chooses the options.
 *
 * The confined sheet is judged from its tokens alone: it parses, its selectors stay under the
 * prefix, its names are its own, and it fetches nothing. */
#include "selector.h"

#include "selector/sheet/components.h"
#include "selector/sheet/reader.h"

typedef struct judging {
    ew_str tag; /* what new names start with, after any hyphens */
    bool keeps_urls;
    bool is_attribute;
    ew_buf name;
} judging;

/* The end of some components, found from whole tokens. False if they are too deep. */
static bool pass_by_tokens(ew_str text, size_t at, ew_components *found)
{
    char closers[EW_CSS_MAX_DEPTH];
    size_t depth = 0;
    for (found->end = at;;) {
        const ew_css_token token = ew_token_at(text, at);
        const bool stops = token.type == EW_CSS_SEMICOLON || token.type == EW_CSS_CLOSE_CURLY;
        found->stop = at;
        if (token.type == EW_CSS_END || (stops && depth == 0))
            return true;
        const bool opens_paren = token.type == EW_CSS_FUNCTION || token.type == EW_CSS_OPEN_PAREN;
        if (opens_paren || token.type == EW_CSS_OPEN_SQUARE || token.type == EW_CSS_OPEN_CURLY) {
            if (depth == EW_CSS_MAX_DEPTH)
                return false;
            closers[depth++] = (char)(opens_paren ? ')' : text.data[at] + ']' - '[');
        } else if (depth > 0 && text.data[at] == closers[depth - 1]) {
            depth--;
        }
        at = ew_token_end(&token);
        found->end = ew_is_trivia(&token) ? found->end : at;
    }
}

/* Both of the reader's ways to skip text agree with the tokenizer. */
static void check_components(ew_str text)
{
    enum { STOPS = EW_STOP_AT_SEMICOLON | EW_STOP_AT_CLOSE_CURLY };
    ew_components wanted;
    for (size_t at = 0; at < text.len && pass_by_tokens(text, at, &wanted); at = wanted.stop + 1) {
        ew_components got[2];
        ew_pass_components(text, at, STOPS, &got[0]);
        ew_pass_any_components(text, at, STOPS, &got[1]);
        for (size_t i = 0; i < EW_COUNT(got); i++)
            REQUIRE(!got[i].is_too_deep && got[i].stop == wanted.stop && got[i].end == wanted.end);
        REQUIRE(got[0].bang == got[1].bang);
    }
}

static void check_items(ew_str text)
{
    ew_css_reader reader;
    ew_error error;
    require_sound_error(ew_css_read_sheet(text.data, text.len, &reader, &error), &error, text);
    ew_buf parts = {0};
    size_t depth = 0;
    size_t at = 0;
    for (ew_css_item item; ew_css_next_item(&reader, &item);) {
        depth -= item.kind == EW_CSS_BLOCK_END ? 1 : 0;
        REQUIRE(item.depth == depth && item.span.offset >= at);
        depth += item.has_block ? 1 : 0;
        at = item.span.offset + item.span.length;
        REQUIRE(at <= text.len && ew_css_item_name(&item, &parts) == EW_OK &&
                ew_css_item_text(&item, &parts) == EW_OK);
    }
    REQUIRE(depth == 0 && is_utf8(parts.data, parts.len));
    ew_buf_free(&parts);
}

static ew_str decoded(judging *j, const ew_css_token *token)
{
    ew_buf_clear(&j->name);
    REQUIRE(ew_css_value(token, &j->name) == EW_OK);
    return text_of(&j->name);
}

static bool is_new_name(const judging *j, ew_str name)
{
    return ew_str_starts_with(ew_slice_from(name, ew_str_has_at(name, 0, "--") ? 2 : 0), j->tag,
                              false);
}

static bool fetches(ew_str url)
{
    const ew_str trimmed = ew_slice_from(url, ew_skip_spaces(url, 0));
    return url.len > 0 && url.data[0] != '#' && !ew_str_is(url, "data:,") &&
           !ew_str_starts_with(trimmed, EW_STR("data:image/"), true) &&
           !ew_str_starts_with(trimmed, EW_STR("cid:"), true);
}

static bool is_one_of(ew_str name, const char *const *words)
{
    while (*words && !ew_str_is(name, *words))
        words++;
    return *words != NULL;
}

#define IS_ONE_OF(name, ...) is_one_of(name, (const char *const[]){__VA_ARGS__, NULL})

static void check_value(judging *j, ew_str value)
{
    bool takes_urls[EW_CSS_MAX_DEPTH + 1] = {false};
    size_t depth = 0;
    for (size_t at = 0; at < value.len;) {
        const ew_css_token token = ew_token_at(value, at);
        const ew_str name = decoded(j, &token);
        const bool is_url =
            token.type == EW_CSS_URL || (token.type == EW_CSS_STRING && takes_urls[depth]);
        REQUIRE(token.type != EW_CSS_BAD_STRING && token.type != EW_CSS_BAD_URL);
        REQUIRE(!(token.flags & EW_CSS_IS_UNCLOSED));
        REQUIRE(token.type != EW_CSS_COMMENT || token.span.length == strlen("/**/"));
        REQUIRE(!is_url || j->keeps_urls || !fetches(name));
        if (token.type == EW_CSS_IDENT || token.type == EW_CSS_FUNCTION)
            REQUIRE(!ew_str_has_at(name, 0, "--") || is_new_name(j, name));
        if (token.type == EW_CSS_FUNCTION) {
            REQUIRE(!takes_urls[depth] || j->keeps_urls ||
                    !IS_ONE_OF(name, "var", "env", "if", "attr"));
            takes_urls[depth + 1] =
                (takes_urls[depth] && !ew_str_is(name, "type")) ||
                IS_ONE_OF(name, "url", "src", "image", "image-set", "-webkit-image-set");
            depth++;
        } else if (strchr("([{", value.data[at])) {
            takes_urls[depth + 1] = takes_urls[depth];
            depth++;
        } else if (strchr(")]}", value.data[at])) {
            REQUIRE(depth-- > 0);
        }
        at = ew_token_end(&token);
    }
    REQUIRE(depth == 0);
}

/* Each member starts at the container, and does not go on to its siblings. */
static void check_selector(ew_str prelude)
{
    ew_selector *list;
    ew_error error;
    if (ew_selector_parse(prelude.data, prelude.len, NULL, &list, &error) == EW_ERR_LIMIT)
        return; /* confining adds a few levels */
    REQUIRE(error.status == EW_OK && error.defects == 0);
    FOR_CHILDREN (member, list, 0) {
        const ew_str first = ew_selector_source(list, member + 2);
        REQUIRE(ew_str_is(first, "#m") || ew_str_is(first, ":where(#m)"));
        const size_t next = ew_selector_node_at(list, member + 1).end;
        REQUIRE(next == ew_selector_node_at(list, member).end ||
                strchr(" >", ew_selector_node_at(list, next).op));
    }
    ew_selector_free(list);
}

/* Says whether the at-rule holds style rules. */
static bool check_at_rule(judging *j, const ew_css_item *item)
{
    const ew_css_token first = ew_token_at(item->text, 0);
    if (IS_ONE_OF(item->name, "media", "supports", "container", "starting-style", "layer"))
        return true;
    REQUIRE(ew_str_is(item->name, "font-face") || is_new_name(j, decoded(j, &first)));
    REQUIRE(IS_ONE_OF(item->name, "keyframes", "-webkit-keyframes", "-moz-keyframes",
                      "-o-keyframes", "font-face", "counter-style", "property", "position-try"));
    return false;
}

static void check_confined(judging *j, const ew_buf *out)
{
    require_no_markup(out);
    REQUIRE(!strchr(out->data, '&'));
    ew_css_reader reader;
    REQUIRE(ew_reader_start(&reader, text_of(out), j->is_attribute, NULL) == EW_OK);
    bool holds_style_rules[EW_CSS_MAX_DEPTH + 1] = {true};
    for (ew_css_item item; ew_css_next_item(&reader, &item);) {
        const bool is_outer = holds_style_rules[item.depth];
        REQUIRE(item.kind != EW_CSS_INVALID &&
                (!j->is_attribute || item.kind == EW_CSS_DECLARATION));
        REQUIRE(item.kind != EW_CSS_BLOCK_END || item.span.length == 1);
        REQUIRE(item.kind != EW_CSS_AT_RULE || is_outer);
        if (item.kind == EW_CSS_RULE && is_outer)
            check_selector(item.text);
        else
            check_value(j, item.text);
        if (item.kind == EW_CSS_DECLARATION)
            check_value(j, item.name);
        const bool is_group = item.kind == EW_CSS_AT_RULE && check_at_rule(j, &item);
        if (item.has_block)
            holds_style_rules[item.depth + 1] = is_group;
    }
    REQUIRE(ew_reader_status(&reader, NULL) == EW_OK);
}

static void check_report(const ew_error *reason, void *sheet)
{
    require_sound_error(EW_OK, reason, *(const ew_str *)sheet);
    REQUIRE(reason->defects == EW_SELECTOR_DEFECT_LEFT_OUT);
}

/* A careless caller, who hands back the stranger's own text with its escapes decoded. */
static ew_css_verdict decode_value(ew_str name, ew_str value, ew_buf *replacement, void *user)
{
    (void)user;
    REQUIRE(is_utf8(name.data, name.len) && is_utf8(value.data, value.len));
    ew_put_decoded(replacement, value);
    return EW_CSS_REWRITE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str text = {(const char *)data, size};
    const uint8_t choices = take_byte(&text);
    check_components(text);
    check_items(text);
    ew_css_scope_options options = {.flags = EW_CSS_DECLARATIONS,
                                    .name_prefix = choices & 8 ? EW_STR("1<") : EW_STR("")};
    ew_selector *prefix;
    ew_buf sample = {0};
    REQUIRE(ew_selector_parse("#m", 2, NULL, &prefix, NULL) == EW_OK);
    REQUIRE(ew_css_scope_sheet("--:a", 4, prefix, &options, &sample, NULL) == EW_OK);
    judging j = {.tag = ew_slice(text_of(&sample), strlen("--"), strcspn(sample.data, ":")),
                 .is_attribute = choices & 1,
                 .keeps_urls = choices & 2};
    options.flags = (j.is_attribute ? EW_CSS_DECLARATIONS : 0U) |
                    (j.keeps_urls ? EW_CSS_KEEP_URLS : 0U) |
                    (choices & 4 ? EW_SELECTOR_KEEP_STATES : 0U);
    options.judge_declaration = choices & 16 ? decode_value : NULL;
    options.left_out = check_report;
    options.user = &text;
    ew_buf out = {0};
    ew_error error;
    const ew_status status =
        ew_css_scope_sheet(text.data, text.len, prefix, &options, &out, &error);
    require_sound_result(status, &error, text, &out);
    REQUIRE(status == EW_OK || status == EW_ERR_LIMIT || status == EW_ERR_UTF8);
    if (status == EW_OK)
        check_confined(&j, &out);
    ew_buf_free(&out);
    ew_buf_free(&sample);
    ew_buf_free(&j.name);
    ew_selector_free(prefix);
    return 0;
}
