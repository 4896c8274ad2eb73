/* enc-word selector ... */
#include "cli/command.h"
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/records.h"
#include "cli/io/report.h"
#include "cli/selector/context.h"
#include "cli/selector/namespaces.h"
#include "cli/selector/show.h"

static ew_status tokens_text(const char *record, size_t len, ew_error *error)
{
    ew_css_tokenizer tokenizer;
    if (ew_css_tokenize(record, len, &tokenizer, error) == EW_OK) {
        cli_draw_tokens(&tokenizer, record);
        cli_end_record();
    }
    return error->status;
}

static ew_status tokens_json(const char *record, size_t len, ew_error *error)
{
    ew_css_tokenizer tokenizer;
    if (ew_css_tokenize(record, len, &tokenizer, error) == EW_OK) {
        cli_json_open_object(NULL);
        cli_json_put_tokens("output", &tokenizer, record);
    }
    return error->status;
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

static ew_status as_json(void (*put)(const char *key, const ew_selector *), const char *record,
                         size_t len, ew_error *error)
{
    ew_selector *selector;
    if (ew_selector_parse(record, len, &cli_parsing, &selector, error) == EW_OK) {
        cli_json_open_object(NULL);
        put("output", selector);
    }
    ew_selector_free(selector);
    return error->status;
}

static ew_status tree_text(const char *record, size_t len, ew_error *error)
{
    ew_selector *selector;
    if (ew_selector_parse(record, len, &cli_parsing, &selector, error) == EW_OK) {
        cli_draw_tree(selector);
        cli_end_record();
    }
    ew_selector_free(selector);
    return error->status;
}

static ew_status tree_json(const char *record, size_t len, ew_error *error)
{
    return as_json(cli_json_put_tree, record, len, error);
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

static void put_specificities_json(const char *key, const ew_selector *selector)
{
    const size_t end = ew_selector_node_at(selector, 0).end;
    cli_json_open_array(key);
    for (size_t member = 1; member < end; member = ew_selector_node_at(selector, member).end) {
        const ew_specificity specificity = ew_selector_specificity(selector, member);
        cli_json_open_array(NULL);
        cli_json_put_integer(NULL, specificity.a);
        cli_json_put_integer(NULL, specificity.b);
        cli_json_put_integer(NULL, specificity.c);
        cli_json_close();
    }
    cli_json_close();
}

static ew_status specificity_text(const char *record, size_t len, ew_buf *out, ew_error *error)
{
    return as_text(put_specificities, record, len, out, error);
}

static ew_status specificity_json(const char *record, size_t len, ew_error *error)
{
    return as_json(put_specificities_json, record, len, error);
}

/* Parses a record and rewrites it. What the parser reported stands unless `rewrite` says more. */
static inline ew_status rewritten(ew_status (*rewrite)(const ew_selector *, ew_buf *, ew_error *),
                                  const char *record, size_t len, ew_buf *out, ew_error *error)
{
    ew_selector *selector;
    ew_status status = ew_selector_parse(record, len, &cli_parsing, &selector, error);
    if (status != EW_OK)
        return status;
    ew_error later;
    status = rewrite(selector, out, &later);
    if (later.rule) {
        later.defects |= error->defects;
        *error = later;
    }
    ew_selector_free(selector);
    return status;
}

static ew_status resolve_one(const ew_selector *selector, ew_buf *out, ew_error *error)
{
    return ew_selector_resolve(selector, cli_context.selector, out, error);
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
    ew_selector_scope_options options = cli_context.scope;
    options.left_out = note_left_out;
    options.user = &members;
    const ew_status status =
        ew_selector_scope(selector, cli_context.selector, &options, &result, error);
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

static bool prepare_resolve(void)
{
    cli_parsing.flags |= EW_SELECTOR_NESTED;
    return cli_parse_context("--parent", ".card");
}

/* clang-format off */
#define PARSING_OPTIONS                                                                            \
    {"nested", .flags = &cli_parsing.flags, .flag = EW_SELECTOR_NESTED,                            \
     .help = "read the selectors of nested rules, where \"> a\" means \"& > a\""},                 \
    {"lenient", .flags = &cli_parsing.flags, .flag = EW_SELECTOR_LENIENT,                          \
     .help = "pass unknown pseudos, undeclared prefixes, >>> and /deep/"},                            \
    CLI_NAMESPACE_OPTION
/* clang-format on */

static const cli_option parsing_options[] = {PARSING_OPTIONS, {0}};

static const cli_option scope_options[] = {CLI_SCOPE_OPTIONS, PARSING_OPTIONS, {0}};

static const cli_option resolve_options[] = {
    {"parent", .argument = "SELECTOR", .text = &cli_context.text,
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
     .print_text = tokens_text,
     .print_json = tokens_json,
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
     .print_text = tree_text,
     .print_json = tree_json,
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
     .print_json = specificity_json,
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
     .examples = "$ enc-word selector scope --prefix '#mail' --name-prefix m- 'body > p, .note'\n"
                 "#mail:is(*,body) > p, #mail .m-note, #mail.m-note\n",
     .options = scope_options,
     .prepare = cli_prepare_scope,
     .release = cli_release_context,
     .to_text = scope,
     ON_SELECTORS},
    {.name = "selector resolve",
     .summary = "Flatten the selectors of nested rules against their parent's",
     .examples = "$ enc-word selector resolve --parent '.card, .tile' '&:hover, > img'\n"
                 ":is(.card, .tile):hover, :is(.card, .tile) > img\n",
     .options = resolve_options,
     .prepare = prepare_resolve,
     .release = cli_release_context,
     .to_text = resolve,
     ON_SELECTORS},
    {0}};
