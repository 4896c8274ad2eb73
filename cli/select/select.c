/* enc-word select. */
#include "cli/io/input.h"
#include "cli/io/output.h"
#include "cli/io/report.h"
#include "cli/select/matches.h"
#include "cli/selector/namespaces.h"

#include <encword/mime.h>

#include <string.h>

enum { TEXT = 1, COUNT = 2, XML = 4 };

/* Matches that lie inside each other repeat their content, so what is printed needs a limit. */
enum { BASE_OUTPUT = 64 * 1024 * 1024, OUTPUT_PER_BYTE = 64 };

static uint32_t flags;
static const char *attribute;
static const char *charset;

static bool prepare(void)
{
    cli_parsing.flags |= EW_SELECTOR_ALLOW_CONTAINS;
    if ((flags & TEXT && flags & COUNT) || (attribute && flags & (TEXT | COUNT))) {
        cli_complain("give only one of --text, --attr and --count");
        return false;
    }
    const ew_charset_options web = {.flags = EW_CHARSET_WEB};
    if (charset && !ew_charset_name(charset, strlen(charset), &web)) {
        cli_complain("unknown charset: \"%s\"", charset);
        return false;
    }
    return true;
}

static ew_status find(const cli_format *format, const cli_page *page, const ew_selector *selector,
                      cli_matches *matches, ew_error *error)
{
    ew_matcher *matcher;
    cli_must(ew_matcher_new(format->tree(), page->root, NULL, &matcher, NULL));
    const ew_status status = ew_matcher_find(matcher, selector, cli_print_match, matches, error);
    ew_matcher_free(matcher);
    return status;
}

/* NULL after a message. */
static ew_selector *parse(const char *text)
{
    const cli_place place = {.unit = "selector"};
    ew_selector *selector;
    ew_error error;
    ew_status status = ew_selector_parse(text, strlen(text), &cli_parsing, &selector, &error);
    if (status == EW_OK && error.defects & EW_SELECTOR_DEFECT_FORGIVEN)
        cli_report(place, &error, text, strlen(text));
    if (status == EW_OK && ew_matcher_supports(selector, &error) == EW_OK)
        return selector;
    if (cli_shared.flags & CLI_JSON)
        cli_print_json(cli_error_json(1, &error, text, strlen(text)));
    cli_report(place, &error, text, strlen(text));
    ew_selector_free(selector);
    return NULL;
}

static void report_refusal(const cli_page *page, const char *path)
{
    if (cli_shared.flags & CLI_JSON)
        cli_print_json(json_pack("{s{sssosIsIso}}", "error", "code", page->rule, "message",
                                 cli_json_bytes(page->message, strlen(page->message)), "line",
                                 (json_int_t)page->line, "offset", (json_int_t)0, "file",
                                 cli_json_bytes(path, strlen(path))));
    if (page->line > 0)
        cli_complain("%s: line %zu: %s", page->name, page->line, page->message);
    else
        cli_complain("%s: %s", page->name, page->message);
}

/* False if the page is refused. */
static bool search(cli_page *page, const ew_selector *selector, cli_matches *matches)
{
    if (page->bytes.len > CLI_MAX_PAGE)
        return cli_refuse_page(page, "page-too-long", "the page is over the limit of 32 MiB");
    if (!matches->format->load(page))
        return false;
    if (page->misread_as)
        cli_complain("%s: warning: bytes that are not valid %s were read as U+FFFD; see --charset",
                     page->name, page->misread_as);
    ew_error error;
    matches->most_work = BASE_OUTPUT + (uint64_t)page->bytes.len * OUTPUT_PER_BYTE;
    if (find(matches->format, page, selector, matches, &error) != EW_OK)
        return cli_refuse_page(page, error.rule, "%s", error.message);
    if (matches->work > matches->most_work)
        return cli_refuse_page(page, "output-limit",
                               "the matches are over the limit on output; the rest are left out");
    if (matches->view == CLI_VIEW_COUNT)
        cli_print_count(matches);
    return true;
}

static cli_exit search_file(cli_input *input, const char *path, bool shows_path,
                            const ew_selector *selector)
{
    if (cli_input_open(input, path))
        cli_input_want(input, CLI_MAX_PAGE + 1);
    cli_input_close(input);
    if (input->failed)
        return CLI_TROUBLE;
    cli_page page = {input->name, {input->next, cli_input_len(input)}, .charset = charset};
    cli_matches matches = {.format = flags & XML ? &cli_xml : &cli_html,
                           .view = flags & TEXT    ? CLI_VIEW_TEXT
                                   : flags & COUNT ? CLI_VIEW_COUNT
                                   : attribute     ? CLI_VIEW_ATTRIBUTE
                                                   : CLI_VIEW_MARKUP,
                           .attribute = attribute,
                           .path = path,
                           .shows_path = shows_path};
    const bool is_answered = search(&page, selector, &matches);
    if (!is_answered)
        report_refusal(&page, path);
    matches.format->free(&page);
    cli_matches_free(&matches);
    return !is_answered ? CLI_TROUBLE : matches.count > 0 ? CLI_OK : CLI_FAILED;
}

static cli_exit run(char *const *operands, size_t count)
{
    if (count == 0) {
        cli_complain("select needs a selector; see \"enc-word select --help\"");
        return CLI_TROUBLE;
    }
    ew_selector *const selector = parse(operands[0]);
    if (!selector)
        return CLI_TROUBLE;
    cli_input input = {0};
    cli_exit status = count == 1 ? search_file(&input, "-", false, selector) : CLI_FAILED;
    for (size_t i = 1; i < count; i++) {
        const cli_exit own = search_file(&input, operands[i], count > 2, selector);
        status = status == CLI_TROUBLE || own == CLI_FAILED ? status : own;
    }
    cli_input_free(&input);
    ew_selector_free(selector);
    return status;
}

static const cli_option options[] = {
    {"text", 0, NULL, "print each match's text on one line", .flags = &flags, .flag = TEXT},
    {"attr", 0, "NAME", "print this attribute of each match that has it", .text = &attribute},
    {"count", 0, NULL, "print how many elements match", .flags = &flags, .flag = COUNT},
    {"xml", 0, NULL, "read XML, not HTML", .flags = &flags, .flag = XML},
    {"charset", 0, "LABEL", "the charset of pages that have no byte order mark", .text = &charset},
    CLI_NAMESPACE_OPTION,
    {0}};

const cli_command cli_select_commands[] = {
    {"select", "SELECTOR [PATH...]", "Print the elements of HTML or XML pages that match",
     "$ echo '<ul><li>Tea<li><a href=/c>Coffee</a></ul>' | enc-word select 'li:has(a)'\n"
     "<li><a href=\"/c\">Coffee</a></li>\n"
     "$ echo '<a href=/1>Back</a> <a href=/3>Next</a>' | enc-word select --attr href "
     "'a:contains(Next)'\n"
     "/3\n"
     "$ enc-word select --xml --text 'item > title' feed.xml\n",
     options, prepare, .run = run},
    {0}};
