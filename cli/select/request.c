#include "cli/select/request.h"

#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/report.h"
#include "cli/selector/namespaces.h"

#include <encword/mime/charset.h>

#include <stdlib.h>
#include <string.h>

cli_request cli_select_request;

static cli_request *const request = &cli_select_request;

static bool set_attribute(const char *name)
{
    if (request->attribute) {
        cli_complain("give --attr only once; for several values, give a --field for each");
        return false;
    }
    request->attribute = name;
    return true;
}

static bool add_removal(const char *selector)
{
    const size_t count = request->removal_count++;
    request->removals = cli_realloc(request->removals, (count + 1) * sizeof(cli_query));
    request->removals[count] = (cli_query){.text = {selector, strlen(selector)}};
    return true;
}

/* The length of a field's selector: up to the first "@" that is not quoted or escaped. */
static size_t selector_length(const char *text)
{
    char quote = '\0';
    size_t at = 0;
    for (; text[at] != '\0' && (quote || text[at] != '@'); at++) {
        if (text[at] == '\\' && text[at + 1] != '\0')
            at++;
        else if (text[at] == quote)
            quote = '\0';
        else if (!quote && (text[at] == '"' || text[at] == '\''))
            quote = text[at];
    }
    return at;
}

/* The name is a key in JSON, and a heading in CSV. */
static bool check_last_name(void)
{
    const char *const name = request->columns[request->column_count - 1].name;
    json_t *const as_utf8 = json_string(name);
    if (!as_utf8) {
        cli_complain("the name of a --field must be UTF-8");
        return false;
    }
    json_decref(as_utf8);
    for (size_t i = 0; i + 1 < request->column_count; i++) {
        if (strcmp(request->columns[i].name, name) == 0) {
            cli_complain("more than one --field is called \"%s\"", name);
            return false;
        }
    }
    return true;
}

static bool add_column(const char *field)
{
    const size_t name_len = strcspn(field, "=");
    const bool has_name = name_len > 0 && field[name_len] == '=';
    const char *const selector = has_name ? field + name_len + 1 : "";
    const size_t len = selector_length(selector);
    if (!has_name || strcmp(selector + len, "@") == 0) {
        cli_complain("--field takes NAME=SELECTOR or NAME=SELECTOR@ATTRIBUTE, not \"%s\"", field);
        return false;
    }
    const size_t count = request->column_count++;
    request->columns = cli_realloc(request->columns, (count + 1) * sizeof(cli_column));
    char *const name = strndup(field, name_len);
    if (!name)
        cli_out_of_memory();
    request->columns[count] =
        (cli_column){.name = name,
                     .query = {.text = {selector, len}},
                     .attribute = selector[len] == '@' ? selector + len + 1 : NULL};
    return check_last_name();
}

#define FLAG(bit) .flags = &cli_select_request.flags, .flag = (bit)

const cli_option cli_select_options[] = {
    {"text", .help = "print each match's readable text on one line", FLAG(CLI_SELECT_TEXT)},
    {"raw-text", .help = "print each match's text exactly as it stands", FLAG(CLI_SELECT_RAW_TEXT)},
    {"attr", .argument = "NAME", .help = "print this attribute of each match that has it",
     .each = set_attribute},
    {"count", .help = "print how many elements match", FLAG(CLI_SELECT_COUNT)},
    {"field", .argument = "NAME=SELECTOR[@ATTRIBUTE]",
     .help = "print a row for each match, with this column; repeats", .each = add_column},
    {"csv", .help = "print the rows for a spreadsheet, under a header", FLAG(CLI_SELECT_CSV)},
    {"remove", .argument = "SELECTOR", .help = "leave these elements out; repeats",
     .each = add_removal},
    {"first", .help = "keep only the first match in each page", FLAG(CLI_SELECT_FIRST)},
    {"null", 'z', .help = "end each result with NUL", .flags = &cli_shared.flags, .flag = CLI_NUL},
    {"xml", .help = "read XML, not HTML", FLAG(CLI_SELECT_XML)},
    {"charset", .argument = "LABEL", .help = "the charset of pages that have no byte order mark",
     .text = &cli_select_request.charset},
    CLI_NAMESPACE_OPTION,
    {0}};

/* Why the options do not go together, or NULL. */
static const char *find_conflict(void)
{
    const uint32_t views =
        request->flags & (CLI_SELECT_TEXT | CLI_SELECT_RAW_TEXT | CLI_SELECT_COUNT);
    const bool has_two_views = (views & (views - 1)) != 0;
    if (has_two_views || (views != 0 && request->attribute))
        return "give only one of --text, --raw-text, --attr and --count";
    if (request->column_count > 0 && (request->attribute || views == CLI_SELECT_COUNT))
        return "--field does not go with --attr or --count";
    if (request->flags & CLI_SELECT_CSV && request->column_count == 0)
        return "--csv needs a --field for each column";
    if (request->flags & CLI_SELECT_CSV && cli_shared.flags & (CLI_JSON | CLI_NUL))
        return "--csv does not go with --json or -z";
    return NULL;
}

bool cli_check_request(void)
{
    const char *const conflict = find_conflict();
    if (conflict) {
        cli_complain("%s", conflict);
        return false;
    }
    const char *const label = request->charset;
    if (label &&
        !ew_charset_name(label, strlen(label), &(ew_charset_options){.flags = EW_CHARSET_WEB})) {
        cli_complain("unknown charset: \"%s\"", label);
        return false;
    }
    return true;
}

static void report(const char *unit, const cli_query *query, const ew_error *error)
{
    cli_fault fault = {{.unit = unit}, error, query->text, cli_selector_hint(query->text, error)};
    cli_report_fault(&fault);
    if (error->status != EW_OK && cli_shared.flags & CLI_JSON) {
        fault.place.number = 1;
        cli_json_open_object(NULL);
        cli_json_put_fault(&fault);
        cli_json_close();
    }
}

static bool parse(const char *unit, cli_query *query)
{
    ew_error error;
    const ew_status status = ew_selector_parse(query->text.data, query->text.len, &cli_parsing,
                                               &query->selector, &error);
    if (status == EW_OK && error.defects & EW_SELECTOR_DEFECT_FORGIVEN)
        report(unit, query, &error);
    if (status == EW_OK && ew_matcher_supports(query->selector, &error) == EW_OK)
        return true;
    report(unit, query, &error);
    return false;
}

bool cli_parse_queries(const char *selector)
{
    cli_parsing.flags |= EW_SELECTOR_ALLOW_CONTAINS;
    request->query.text = (ew_str){selector, strlen(selector)};
    if (!parse("selector", &request->query))
        return false;
    for (size_t i = 0; i < request->removal_count; i++)
        if (!parse("--remove", &request->removals[i]))
            return false;
    for (size_t i = 0; i < request->column_count; i++) {
        cli_query *const query = &request->columns[i].query;
        const bool is_blank = strspn(query->text.data, " ") == query->text.len;
        if (!is_blank && !parse("--field", query))
            return false;
    }
    return true;
}

void cli_release_request(void)
{
    ew_selector_free(request->query.selector);
    for (size_t i = 0; i < request->removal_count; i++)
        ew_selector_free(request->removals[i].selector);
    for (size_t i = 0; i < request->column_count; i++) {
        ew_selector_free(request->columns[i].query.selector);
        free(request->columns[i].name);
    }
    free(request->removals);
    free(request->columns);
    *request = (cli_request){0};
}
