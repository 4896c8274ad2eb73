#include "bench.h"

#include <encword/selector.h>

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_LEXBOR
#include <lexbor/css/css.h>
#endif

static bool parses(ew_str record, ew_error *error)
{
    ew_selector *selector;
    const ew_status status = ew_selector_parse(record.data, record.len, NULL, &selector, error);
    ew_selector_free(selector);
    return status == EW_OK;
}

static bool tokenizes(ew_str record)
{
    ew_css_tokenizer tokenizer;
    ew_css_token token;
    const ew_status status = ew_css_tokenize(record.data, record.len, &tokenizer, NULL);
    while (ew_css_next(&tokenizer, &token))
        continue;
    return status == EW_OK;
}

/* The fault comes last, so all of the record is read. */
static bool refuses(ew_str record, ew_buf *out)
{
    ew_error error;
    return ew_buf_append(out, record.data, record.len) == EW_OK &&
           ew_buf_append(out, ":hovr", strlen(":hovr")) == EW_OK &&
           !parses((ew_str){out->data, out->len}, &error);
}

BENCH_PASS(parse, parses(record, NULL))
BENCH_PASS(tokenize, tokenizes(record))
BENCH_PASS(refuse, refuses(record, &out))
BENCH_PASS(escape, ew_css_escape(record.data, record.len, &out, NULL) == EW_OK)

static bool normalizes(ew_str record, ew_buf *out)
{
    ew_selector *selector;
    const bool is_done =
        ew_selector_parse(record.data, record.len, NULL, &selector, NULL) == EW_OK &&
        ew_selector_serialize(selector, 0, out) == EW_OK;
    ew_selector_free(selector);
    return is_done;
}

BENCH_PASS(normalize, normalizes(record, &out))

/* The writers and rewrites are timed on selectors that are already parsed. */
static ew_selector **parsed;
static size_t parsed_count;
static ew_selector *context;

static void parse_all_with(const bench_corpus *corpus, uint32_t flags)
{
    const ew_selector_options options = {.flags = flags};
    parsed = calloc(corpus->count, sizeof(ew_selector *));
    if (!parsed || ew_selector_parse("#mail", strlen("#mail"), NULL, &context, NULL) != EW_OK)
        abort();
    for (parsed_count = 0; parsed_count < corpus->count; parsed_count++) {
        const ew_str record = corpus->records[parsed_count];
        ew_selector_parse(record.data, record.len, &options, &parsed[parsed_count], NULL);
    }
}

static void parse_all(const bench_corpus *corpus)
{
    parse_all_with(corpus, 0);
}

static void parse_all_nested(const bench_corpus *corpus)
{
    parse_all_with(corpus, EW_SELECTOR_NESTED);
}

static void free_all(void)
{
    while (parsed_count > 0)
        ew_selector_free(parsed[--parsed_count]);
    free(parsed);
    ew_selector_free(context);
}

static bool scopes(const ew_selector *selector, ew_str name_prefix, ew_buf *out)
{
    const ew_selector_scope_options options = {.name_prefix = name_prefix};
    const ew_status status = ew_selector_scope(selector, context, &options, out, NULL);
    return status == EW_OK || status == EW_ERR_UNSUPPORTED;
}

/* Puts a class in place of the first compound. */
static bool edits(const ew_selector *selector)
{
    const ew_selector_change change = {.action = EW_SELECTOR_REPLACE,
                                       .node = 2,
                                       .text = {"new", strlen("new")},
                                       .kind = EW_SELECTOR_CLASS};
    ew_selector *edited;
    const ew_status status = ew_selector_edit(selector, &change, 1, &edited, NULL);
    ew_selector_free(edited);
    return status == EW_OK;
}

#define PARSED_PASS(name, succeeds) BENCH_PASS(name, ((void)record, succeeds))

PARSED_PASS(serialize, ew_selector_serialize(parsed[i], 0, &out) == EW_OK)
PARSED_PASS(specificity, ew_selector_specificity(parsed[i], 0).a < UINT32_MAX)
PARSED_PASS(resolve, ew_selector_resolve(parsed[i], context, &out, NULL) == EW_OK)
PARSED_PASS(scope, scopes(parsed[i], (ew_str){0}, &out))
PARSED_PASS(scope_names, scopes(parsed[i], (ew_str){"m-", 2}, &out))
PARSED_PASS(edit, edits(parsed[i]))

#ifdef HAVE_LEXBOR

/* lexbor at its best: one parser and one arena for the pass, emptied after each record. */
static size_t lexbor_parse(const bench_corpus *corpus)
{
    lxb_css_parser_t *const parser = lxb_css_parser_create();
    lxb_css_memory_t *const memory = lxb_css_memory_create();
    if (lxb_css_parser_init(parser, NULL) != LXB_STATUS_OK ||
        lxb_css_parser_selectors_init(parser) != LXB_STATUS_OK ||
        lxb_css_memory_init(memory, 128) != LXB_STATUS_OK)
        abort();
    lxb_css_parser_memory_set(parser, memory);
    size_t failures = 0;
    for (size_t i = 0; i < corpus->count; i++) {
        const ew_str record = corpus->records[i];
        failures += !lxb_css_selectors_parse(parser, (const lxb_char_t *)record.data, record.len);
        lxb_css_log_clean(lxb_css_parser_log(parser));
        lxb_css_memory_clean(memory);
    }
    lxb_css_parser_selectors_destroy(parser);
    lxb_css_parser_destroy(parser, true);
    lxb_css_memory_destroy(memory, true);
    return failures;
}

static size_t lexbor_tokenize(const bench_corpus *corpus)
{
    lxb_css_syntax_tokenizer_t *const tokenizer = lxb_css_syntax_tokenizer_create();
    if (lxb_css_syntax_tokenizer_init(tokenizer) != LXB_STATUS_OK)
        abort();
    for (size_t i = 0; i < corpus->count; i++) {
        const ew_str record = corpus->records[i];
        lxb_css_syntax_tokenizer_buffer_set(tokenizer, (const lxb_char_t *)record.data, record.len);
        for (const lxb_css_syntax_token_t *token;
             (token = lxb_css_syntax_token(tokenizer)) && token->type != LXB_CSS_SYNTAX_TOKEN__EOF;)
            lxb_css_syntax_token_consume(tokenizer);
        lxb_css_syntax_tokenizer_clean(tokenizer);
    }
    lxb_css_syntax_tokenizer_destroy(tokenizer);
    return 0;
}

#define LEXBOR(pass, target)                                                                       \
    {                                                                                              \
        "lexbor", pass, target                                                                     \
    }
#else
#define LEXBOR(pass, target)                                                                       \
    {                                                                                              \
        0                                                                                          \
    }
#endif

#define FRAMEWORK "selector/corpus/framework.txt"
#define UTILITY "selector/corpus/utility.txt"
#define MODERN "selector/corpus/modern.txt"

/* clang-format off */
#define PARSING .runners = {{"encword", parse, 0}, LEXBOR(lexbor_parse, 4)}
#define ON_PARSED(pass) .runners = {{"encword", pass, 0}}, .set_up = parse_all, .tear_down = free_all
/* clang-format on */

static const bench_workload workloads[] = {
    {"selector-framework", FRAMEWORK, PARSING, .two_threads = true},
    {"selector-utility", UTILITY, PARSING},
    {"selector-modern", MODERN, PARSING},
    {"selector-tokens", FRAMEWORK,
     .runners = {{"encword", tokenize, 0}, LEXBOR(lexbor_tokenize, 0)}},
    {"selector-errors", FRAMEWORK, .runners = {{"encword", refuse, 0}}},
    {"selector-escape", UTILITY, .runners = {{"encword", escape, 0}}},
    {"selector-normalize", FRAMEWORK, .runners = {{"encword", normalize, 0}}},
    {"selector-serialize", FRAMEWORK, ON_PARSED(serialize)},
    {"selector-serialize-escapes", UTILITY, ON_PARSED(serialize)},
    {"selector-specificity", MODERN, ON_PARSED(specificity)},
    {"selector-edit", FRAMEWORK, ON_PARSED(edit)},
    {"selector-scope", FRAMEWORK, ON_PARSED(scope), .two_threads = true},
    {"selector-scope-names", FRAMEWORK, ON_PARSED(scope_names)},
    {"selector-resolve", MODERN, .runners = {{"encword", resolve, 0}}, .set_up = parse_all_nested,
     .tear_down = free_all},
    {0}};

BENCH_WORKLOADS(workloads)
