/* enc-word select: reads each page in turn. A page that is refused does not stop the rest. */
#include "cli/io/input.h"
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/report.h"
#include "cli/select/search.h"

#include <stdio.h>
#include <string.h>

static const cli_request *const request = &cli_select_request;

/* What is kept from one page to the next. */
typedef struct batch {
    cli_input input;
    ew_page page;
    cli_match_printer printer;
} batch;

/* What --charset could do about a page whose charset is refused. The message names the form. */
static const char *charset_advice(const ew_error *error)
{
    if (error->status != EW_ERR_CHARSET || strstr(error->message, "UTF-32"))
        return "";
    if (strstr(error->message, "UTF-16LE"))
        return "; give --charset utf-16le";
    return strstr(error->message, "UTF-16BE") ? "; give --charset utf-16be" : "; see --charset";
}

static void report_refusal(const batch *b, const ew_error *error)
{
    char message[2048];
    snprintf(message, sizeof message, "%s%s", b->page.detail ? b->page.detail : error->message,
             charset_advice(error));
    if (cli_shared.flags & CLI_JSON) {
        cli_json_open_object(NULL);
        cli_json_open_object("error");
        cli_json_put_string("code", error->rule);
        cli_json_put_bytes("message", (ew_str){message, strlen(message)});
        cli_json_put_integer("line", (int64_t)b->page.line);
        cli_json_put_integer("offset", 0);
        cli_json_put_bytes("file", (ew_str){b->printer.path, strlen(b->printer.path)});
        cli_json_close();
        cli_json_close();
    }
    if (b->page.line > 0)
        cli_complain("%s: line %zu: %s", b->input.name, b->page.line, message);
    else
        cli_complain("%s: %s", b->input.name, message);
}

static void report_defects(const batch *b, uint32_t defects)
{
    if (defects & EW_PAGE_DEFECT_MALFORMED)
        cli_complain("%s: warning: bytes that are not valid %s were read as U+FFFD; see --charset",
                     b->input.name, b->page.charset);
    if (defects & EW_PAGE_DEFECT_XML)
        cli_complain("%s: warning: the page looks like XML, but was read as HTML; see --xml",
                     b->input.name);
}

/* Of a page that is too long it reads only enough for the library to say so. */
static bool read_page(cli_input *input, const char *path)
{
    if (cli_input_open(input, path))
        cli_input_want(input, EW_PAGE_MAX_BYTES + 1);
    else if (strstr(path, "://"))
        cli_complain("select fetches nothing; save the page, or pipe it in");
    if (cli_input_len(input) >= 2 && memcmp(input->next, "\x1F\x8B", 2) == 0)
        cli_input_fail(input, "the page is compressed with gzip; pipe it through gunzip");
    cli_input_close(input);
    return !input->failed;
}

static cli_exit search_file(batch *b, const char *path)
{
    if (!read_page(&b->input, path))
        return CLI_TROUBLE;
    b->printer.path = path;

    const char *const label = request->charset ? request->charset : "";
    const ew_page_options options = {.syntax = request->flags & CLI_SELECT_XML ? EW_PAGE_XML
                                                                               : EW_PAGE_HTML,
                                     .charset = {label, strlen(label)}};
    const size_t len = cli_input_len(&b->input);
    ew_error error;
    cli_exit status = CLI_TROUBLE;
    if (ew_page_parse(b->input.next, len, &options, &b->page, &error) == EW_OK) {
        report_defects(b, error.defects);
        status = cli_search_page(&b->page, len, &b->printer, &error);
    }
    if (status == CLI_TROUBLE)
        report_refusal(b, &error);
    return status;
}

static cli_exit run(char *const *operands, size_t count)
{
    if (count == 0) {
        cli_complain("select needs a selector; see \"enc-word select --help\"");
        return CLI_TROUBLE;
    }
    if (cli_operands_seem_swapped(operands, count)) {
        cli_complain("\"%s\" is a file, but the selector comes before the files", operands[0]);
        return CLI_TROUBLE;
    }
    if (!cli_parse_queries(operands[0]))
        return CLI_TROUBLE;
    batch b = {.printer = {.page = &b.page, .shows_path = count > 2}};
    if (request->flags & CLI_SELECT_CSV)
        cli_print_header(b.printer.shows_path);

    /* As in grep, trouble with any page outranks a match, and a match in any outranks none. */
    cli_exit status = count == 1 ? search_file(&b, "-") : CLI_FAILED;
    for (size_t i = 1; i < count; i++) {
        const cli_exit own = search_file(&b, operands[i]);
        if (status != CLI_TROUBLE && own != CLI_FAILED)
            status = own;
    }
    cli_input_free(&b.input);
    ew_page_free(&b.page);
    ew_buf_free(&b.printer.piece);
    return status;
}

const cli_command cli_select_commands[] = {
    {.name = "select",
     .operands = "SELECTOR [PATH...]",
     .summary = "Print the elements of HTML or XML pages that match",
     .examples =
         "$ echo '<ul><li>Tea<li><a href=/c>Coffee</a></ul>' | enc-word select 'li:has(a)'\n"
         "<li><a href=\"/c\">Coffee</a></li>\n"
         "$ echo '<a href=/1>Back</a> <a href=/3>Next</a>' | enc-word select --attr href "
         "'a:contains(Next)'\n"
         "/3\n"
         "$ enc-word select --text --remove 'nav, .ad' article page.html\n"
         "$ enc-word select --csv --field name=h2 --field url=a@href .product shop.html\n"
         "$ enc-word select --xml --text 'item > title' feed.xml\n",
     .options = cli_select_options,
     .prepare = cli_check_request,
     .release = cli_release_request,
     .run = run},
    {0}};
