/* enc-word css ...: the commands on whole style sheets. */
#include "cli/command.h"
#include "cli/io/input.h"
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/report.h"
#include "cli/selector/context.h"
#include "cli/selector/rules.h"

#include <string.h>

static uint32_t sheet_flags;

/* A sheet, and the line that was last reported. Reports come nearly in order, so finding the next
 * line from there takes linear time in all. */
typedef struct sheet {
    const char *path; /* NULL for standard input */
    ew_str text;
    size_t at;
    size_t line;
    size_t line_start;
    bool seems_attribute; /* it has no block, but is read as a sheet */
} sheet;

static void find_line(sheet *s, size_t offset)
{
    const char *const text = s->text.data;
    while (offset < s->line_start) {
        s->line--;
        s->at = --s->line_start;
        while (s->line_start > 0 && text[s->line_start - 1] != '\n')
            s->line_start--;
    }
    for (; s->at < offset; s->at++) {
        if (text[s->at] == '\n') {
            s->line++;
            s->line_start = s->at + 1;
        }
    }
}

/* `error`, with its range in its own line. `moved` receives the copy that the fault points to. */
static cli_fault fault_in(sheet *s, const ew_error *error, ew_error *moved)
{
    enum { MOST_SHOWN = 256 }; /* a minified sheet is one long line */
    find_line(s, error->offset);
    size_t end = error->offset;
    while (end < s->text.len && end - error->offset < MOST_SHOWN && s->text.data[end] != '\n' &&
           s->text.data[end] != '\r')
        end++;
    *moved = *error;
    moved->offset -= s->line_start;
    if (moved->length > end - error->offset)
        moved->length = end - error->offset;
    const bool has_place = error->offset > 0 || error->length > 0;
    return (cli_fault){
        .place = {s->path, has_place ? "line" : NULL, s->line},
        .error = moved,
        .input = {has_place ? s->text.data + s->line_start : NULL, end - s->line_start}};
}

static void warn(sheet *s, const ew_error *reason, const char *hint)
{
    ew_error moved;
    cli_fault fault = fault_in(s, reason, &moved);
    fault.hint = hint;
    cli_report_fault(&fault);
}

static void warn_of_left_out(const ew_error *reason, void *user)
{
    sheet *const s = user;
    const bool needs_hint = s->seems_attribute && strcmp(reason->rule, "invalid-css") == 0;
    warn(s, reason, needs_hint ? "for a style attribute, give --declarations" : NULL);
}

/* The reader takes them for U+FFFD without a word, as CSS says. The tokenizer finds the first. */
static void warn_of_malformed_bytes(sheet *s)
{
    ew_css_tokenizer tokenizer;
    ew_error error;
    if (ew_css_tokenize(s->text.data, s->text.len, &tokenizer, &error) != EW_ERR_UTF8)
        return;
    error.status = EW_OK;
    warn(s, &error, "such bytes are read as U+FFFD; convert the sheet with iconv");
}

static cli_exit fail(sheet *s, const ew_error *error)
{
    ew_error moved;
    const cli_fault fault = fault_in(s, error, &moved);
    if (cli_shared.flags & CLI_JSON) {
        cli_json_open_object(NULL);
        cli_json_put_fault(&fault);
        cli_json_close();
    }
    cli_report_fault(&fault);
    return CLI_FAILED;
}

/* Reads the one sheet that the operands name, and has `use` work on it. Of one that is too long it
 * reads only enough for the library to say so. */
static cli_exit with_sheet(cli_exit (*use)(sheet *), char *const *operands, size_t count)
{
    if (count > 1) {
        cli_complain("expected one style sheet, but got %zu", count);
        return CLI_TROUBLE;
    }
    const char *const path = count > 0 ? operands[0] : NULL;
    cli_input input = {0};
    cli_exit result = CLI_TROUBLE;
    if (cli_input_open(&input, path) && cli_input_skip_bom(&input))
        cli_input_want(&input, EW_CSS_MAX_LEN + 1);
    if (!input.failed) {
        sheet s = {.path = path, .text = cli_input_text(&input), .line = 1};
        if (s.text.len <= EW_CSS_MAX_LEN)
            warn_of_malformed_bytes(&s);
        result = use(&s);
    }
    cli_input_free(&input);
    return result;
}

static cli_exit show_rules(sheet *s)
{
    ew_css_reader reader;
    ew_error error;
    if (ew_css_read_sheet(s->text.data, s->text.len, &reader, &error) != EW_OK)
        return fail(s, &error);
    if (cli_shared.flags & CLI_JSON)
        cli_print_rules_json(&reader, s->text.data);
    else
        cli_print_rules(&reader);
    return CLI_OK;
}

static void print_confined(ew_str text, const ew_error *error)
{
    if (cli_shared.flags & CLI_JSON) {
        cli_json_open_object(NULL);
        cli_json_put_text("output", text);
        cli_json_put_defects(error->defects, ew_selector_defect_name);
        cli_json_close();
        return;
    }
    enum { PIECE = 64 * 1024 };
    for (size_t at = 0; at < text.len;) {
        const char *const line_end =
            text.len - at > PIECE ? memchr(text.data + at + PIECE, '\n', text.len - at - PIECE)
                                  : NULL;
        const size_t end = line_end ? (size_t)(line_end - text.data) : text.len;
        cli_put(&cli_out, text.data + at, end - at);
        cli_flush_if_full();
        at = end;
    }
    if (sheet_flags & EW_CSS_DECLARATIONS)
        cli_end_result('\n');
}

static cli_exit confine(sheet *s)
{
    const ew_css_scope_options options = {.flags = cli_context.flags | sheet_flags,
                                          .name_prefix = cli_context.scope.name_prefix,
                                          .left_out = warn_of_left_out,
                                          .user = s};
    s->seems_attribute =
        !(sheet_flags & EW_CSS_DECLARATIONS) && !memchr(s->text.data, '{', s->text.len);
    ew_buf confined = {0}; /* apart from cli_out, which a warning may flush */
    ew_error error;
    if (ew_css_scope_sheet(s->text.data, s->text.len, cli_context.selector, &options, &confined,
                           &error) == EW_OK)
        print_confined((ew_str){confined.data, confined.len}, &error);
    ew_buf_free(&confined);
    return error.status == EW_OK ? CLI_OK : fail(s, &error);
}

static cli_exit run_rules(char *const *operands, size_t count)
{
    return with_sheet(show_rules, operands, count);
}

static cli_exit run_scope(char *const *operands, size_t count)
{
    return with_sheet(confine, operands, count);
}

static const cli_option scope_options[] = {
    CLI_SCOPE_OPTIONS,
    {"keep-urls", .flags = &sheet_flags, .flag = EW_CSS_KEEP_URLS,
     .help = "let the sheet fetch images and fonts"},
    {"declarations", .flags = &sheet_flags, .flag = EW_CSS_DECLARATIONS,
     .help = "read a style attribute, which has no rules"},
    {0}};

const cli_command cli_css_commands[] = {
    {.name = "css rules",
     .operands = "[PATH]",
     .summary = "List the rules and declarations of a style sheet",
     .examples = "$ echo '@media print{p{color:red;*zoom:1}}' | enc-word css rules\n"
                 "@media print\n"
                 "  p\n"
                 "    color: red\n",
     .run = run_rules},
    {.name = "css scope",
     .operands = "[PATH]",
     .summary = "Confine a stranger's style sheet to a container",
     .examples = "$ echo 'p{color:red;b{top:0}}' | enc-word css scope --prefix '#mail'\n"
                 "#mail p{color:red;}\n"
                 "#mail :is(p) b{top:0;}\n",
     .options = scope_options,
     .prepare = cli_prepare_scope,
     .release = cli_release_context,
     .run = run_scope},
    {0}};
