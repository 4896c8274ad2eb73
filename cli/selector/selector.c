/* enc-word selector ... */
#include "cli/command.h"
#include "cli/io/output.h"
#include "cli/io/records.h"
#include "cli/io/report.h"
#include "cli/selector/namespaces.h"
#include "cli/selector/show.h"

#include <string.h>

static const char *context_text; /* --prefix or --parent */
static ew_selector *context;
static const char *name_prefix_text = "";
static ew_str name_prefix;

static ew_status tokens_text(const char *record, size_t len, ew_buf *out, ew_error *error)
{
    ew_css_tokenizer tokenizer;
    const ew_status status = ew_css_tokenize(record, len, &tokenizer, error);
    cli_draw_tokens(&tokenizer, record, out);
    return status;
}

static ew_status tokens_json(const char *record, size_t len, json_t **output, ew_error *error)
{
    ew_css_tokenizer tokenizer;
    const ew_status status = ew_css_tokenize(record, len, &tokenizer, error);
    if (status == EW_OK)
        *output = cli_tokens_json(&tokenizer, record);
    return status;
}

/* Parses a record and has `write` append something about it. */
static inline ew_status as_text(void (*write)(const ew_selector *, ew_buf *), const char *record,
                                size_t len, ew_buf *out, ew_error *error)
{
    ew_selector *selector;
    const ew_status status = ew_selector_parse(record, len, &cli_parsing, &selector, error);
    if (status == EW_OK)
        write(selector, out);
    ew_selector_free(selector);
    return status;
}

static ew_status as_json(json_t *(*convert)(const ew_selector *), const char *record, size_t len,
                         json_t **output, ew_error *error)
{
    ew_selector *selector;
    const ew_status status = ew_selector_parse(record, len, &cli_parsing, &selector, error);
    if (status == EW_OK)
        *output = convert(selector);
    ew_selector_free(selector);
    return status;
}

static ew_status tree_text(const char *record, size_t len, ew_buf *out, ew_error *error)
{
    return as_text(cli_draw_tree, record, len, out, error);
}

static ew_status tree_json(const char *record, size_t len, json_t **output, ew_error *error)
{
    return as_json(cli_tree_json, record, len, output, error);
}

static void put_serialized(const ew_selector *selector, ew_buf *out)
{
    cli_must(ew_selector_serialize(selector, 0, out));
}

static ew_status normalize(const char *record, size_t len, ew_buf *out, ew_error *error)
{
    return as_text(put_serialized, record, len, out, error);
}

static void put_specificities(const ew_selector *selector, ew_buf *out)
{
    const size_t end = ew_selector_node_at(selector, 0).end;
    for (size_t member = 1; member < end; member = ew_selector_node_at(selector, member).end) {
        const ew_specificity specificity = ew_selector_specificity(selector, member);
        char text[sizeof " 4294967295,4294967295,4294967295"];
        char *start = cli_digits_before(text + sizeof text, specificity.c);
        *--start = ',';
        start = cli_digits_before(start, specificity.b);
        *--start = ',';
        start = cli_digits_before(start, specificity.a);
        if (member > 1)
            *--start = ' ';
        cli_put(out, start, (size_t)(text + sizeof text - start));
    }
}

static json_t *specificities_json(const ew_selector *selector)
{
    json_t *const list = cli_must_json(json_array());
    const size_t end = ew_selector_node_at(selector, 0).end;
    for (size_t member = 1; member < end; member = ew_selector_node_at(selector, member).end) {
        const ew_specificity s = ew_selector_specificity(selector, member);
        cli_json_append(list,
                        json_pack("[III]", (json_int_t)s.a, (json_int_t)s.b, (json_int_t)s.c));
    }
    return list;
}

static ew_status specificity_text(const char *record, size_t len, ew_buf *out, ew_error *error)
{
    return as_text(put_specificities, record, len, out, error);
}

static ew_status specificity_json(const char *record, size_t len, json_t **output, ew_error *error)
{
    return as_json(specificities_json, record, len, output, error);
}

/* Parses a record and rewrites it. What the parser reported stands unless `rewrite` says more. */
static inline ew_status rewritten(ew_status (*rewrite)(const ew_selector *, ew_buf *, ew_error *),
                                  const char *record, size_t len, ew_buf *out, ew_error *error)
{
    ew_selector *selector;
    ew_status status = ew_selector_parse(record, len, &cli_parsing, &selector, error);
    ew_error later;
    if (status == EW_OK && ((status = rewrite(selector, out, &later)) != EW_OK || later.rule)) {
        later.defects |= error->defects;
        *error = later;
    }
    ew_selector_free(selector);
    return status;
}

static ew_status resolve_one(const ew_selector *selector, ew_buf *out, ew_error *error)
{
    return ew_selector_resolve(selector, context, out, error);
}

static ew_status resolve(const char *record, size_t len, ew_buf *out, ew_error *error)
{
    return rewritten(resolve_one, record, len, out, error);
}

/* A record's own report has room for one fault. It gets the last member that is left out, and each
 * earlier one is reported when the next is found. */
typedef struct left_out {
    ew_str record;
    ew_error last;
} left_out;

static void note_left_out(const ew_error *reason, void *user)
{
    left_out *const so_far = user;
    if (so_far->last.rule && !(cli_shared.flags & CLI_JSON))
        cli_report(cli_record_place, &so_far->last, so_far->record.data, so_far->record.len);
    so_far->last = *reason;
}

static ew_status scope_one(const ew_selector *selector, ew_buf *out, ew_error *error)
{
    char stack[1024];
    ew_buf result = EW_BUF_ON(stack); /* apart from `out`, which a message may flush */
    left_out members = {.record = ew_selector_source(selector, 0)};
    const ew_selector_scope_options options = {
        .name_prefix = name_prefix, .left_out = note_left_out, .user = &members};
    const ew_status status = ew_selector_scope(selector, context, &options, &result, error);
    if (members.last.rule && (status == EW_OK || status == EW_ERR_UNSUPPORTED)) {
        *error = members.last;
        error->status = status;
    }
    cli_put(out, result.data, result.len);
    ew_buf_free(&result);
    return status;
}

static ew_status scope(const char *record, size_t len, ew_buf *out, ew_error *error)
{
    return rewritten(scope_one, record, len, out, error);
}

/* Parses --prefix or --parent. */
static bool parse_context(const char *option)
{
    if (!context_text) {
        cli_complain("%s is required", option);
        return false;
    }
    ew_selector_options outermost = cli_parsing;
    outermost.flags &= ~(uint32_t)EW_SELECTOR_NESTED;
    ew_error error;
    ew_selector_parse(context_text, strlen(context_text), &outermost, &context, &error);
    if (error.status != EW_OK || error.defects & EW_SELECTOR_DEFECT_FORGIVEN)
        cli_report((cli_place){.unit = option}, &error, context_text, strlen(context_text));
    return context != NULL;
}

static bool prepare_resolve(void)
{
    cli_parsing.flags |= EW_SELECTOR_NESTED;
    return parse_context("--parent");
}

static bool prepare_scope(void)
{
    name_prefix = (ew_str){name_prefix_text, strlen(name_prefix_text)};
    if (!parse_context("--prefix"))
        return false;
    ew_error error;
    if (ew_selector_check_scope(context, &(ew_selector_scope_options){.name_prefix = name_prefix},
                                &error) != EW_OK)
        cli_report((cli_place){0}, &error, NULL, 0);
    return error.status == EW_OK;
}

static void release_context(void)
{
    ew_selector_free(context);
}

/* clang-format off */
#define PARSING_OPTIONS                                                                            \
    {"nested", .flags = &cli_parsing.flags, .flag = EW_SELECTOR_NESTED,                            \
     .help = "read the selectors of nested rules, where \"> a\" means \"& > a\""},                 \
    {"lenient", .flags = &cli_parsing.flags, .flag = EW_SELECTOR_LENIENT,                          \
     .help = "pass unknown pseudos and undeclared namespace prefixes"},                            \
    CLI_NAMESPACE_OPTION
/* clang-format on */

static const cli_option parsing_options[] = {PARSING_OPTIONS, {0}};

static const cli_option scope_options[] = {{"prefix", .argument = "SELECTOR", .text = &context_text,
                                            .help = "the scope's root element; required"},
                                           {"name-prefix", .argument = "TEXT",
                                            .text = &name_prefix_text,
                                            .help = "put this before each id and class"},
                                           PARSING_OPTIONS,
                                           {0}};

static const cli_option resolve_options[] = {
    {"parent", .argument = "SELECTOR", .text = &context_text,
     .help = "the parent rule's selector; required, and implies --nested"},
    PARSING_OPTIONS,
    {0}};

#define ON_SELECTORS                                                                               \
    .operands = "[SELECTOR...]", .line_rules = CLI_SKIP_BLANK_LINES,                               \
    .defect_name = ew_selector_defect_name,                                                        \
    .warn_defects = EW_SELECTOR_DEFECT_FORGIVEN | EW_SELECTOR_DEFECT_LEFT_OUT

const cli_command cli_selector_commands[] = {
    {.name = "selector tokens",
     .operands = "[CSS...]",
     .summary = "Split CSS into tokens",
     .examples = "$ enc-word selector tokens 'a>#top'\n"
                 "0-1       ident \"a\"\n"
                 "1-2       delim \">\"\n"
                 "2-6       hash \"#top\"\n",
     .to_text = tokens_text,
     .to_json = tokens_json,
     .line_rules = CLI_SKIP_BLANK_LINES},
    {.name = "selector parse",
     .summary = "Draw the tree of a selector list",
     .examples = "$ enc-word selector parse li.done\n"
                 "0-7       list\n"
                 "0-7       └ complex\n"
                 "0-7         └ compound\n"
                 "0-2           ├ type \"li\"\n"
                 "2-7           └ class \"done\"\n",
     .options = parsing_options,
     .to_text = tree_text,
     .to_json = tree_json,
     ON_SELECTORS},
    {.name = "selector normalize",
     .summary = "Check selector lists, and write them as a browser would",
     .examples = "$ enc-word selector normalize 'ul>li:NTH-CHILD(odd),a[rel=next]'\n"
                 "ul > li:nth-child(2n+1), a[rel=\"next\"]\n",
     .options = parsing_options,
     .to_text = normalize,
     ON_SELECTORS},
    {.name = "selector specificity",
     .summary = "Give the specificity of each member of a selector list",
     .examples = "$ enc-word selector specificity '#top a:hover, :where(.x) p'\n"
                 "1,1,1 0,0,1\n",
     .options = parsing_options,
     .to_text = specificity_text,
     .to_json = specificity_json,
     ON_SELECTORS},
    {.name = "selector escape",
     .operands = "[TEXT...]",
     .summary = "Write text as a CSS identifier, as CSS.escape() does",
     .examples = "$ enc-word selector escape 2xl:w-1/2\n"
                 "\\32 xl\\:w-1\\/2\n",
     .to_text = ew_css_escape,
     .line_rules = CLI_SKIP_BLANK_LINES},
    {.name = "selector scope",
     .summary = "Confine selector lists to an element and its descendants",
     .examples = "$ enc-word selector scope --prefix '#mail' --name-prefix m- 'body > .note, p'\n"
                 "#mail > .m-note, #mail p\n",
     .options = scope_options,
     .prepare = prepare_scope,
     .release = release_context,
     .to_text = scope,
     ON_SELECTORS},
    {.name = "selector resolve",
     .summary = "Flatten the selectors of nested rules against their parent's",
     .examples = "$ enc-word selector resolve --parent '.card, .tile' '&:hover, > img'\n"
                 ":is(.card, .tile):hover, :is(.card, .tile) > img\n",
     .options = resolve_options,
     .prepare = prepare_resolve,
     .release = release_context,
     .to_text = resolve,
     ON_SELECTORS},
    {0}};
