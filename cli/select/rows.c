/* The rows of --field: as JSON, as tab-separated values for a pipe, or as CSV for a spreadsheet. */
#include "cli/select/print.h"

#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/records.h"

#include <string.h>

static const cli_request *const request = &cli_select_request;

/* The text or attribute in one cell, which ends in NUL. If there is none, `data` is NULL. */
static ew_str value_of(cli_match_printer *printer, const cli_column *column, void *element)
{
    if (!element)
        return (ew_str){NULL, 0};
    if (!column->attribute)
        return cli_match_text(printer, element);
    const ew_str value =
        ew_page_attribute(printer->page, element, column->attribute, strlen(column->attribute));
    if (!value.data)
        return value;
    printer->work += value.len;
    ew_buf_clear(&printer->piece);
    cli_put(&printer->piece, value.data, value.len);
    return (ew_str){printer->piece.data, value.len};
}

/* Such as "-3.5", which is a number to a spreadsheet and should stay one. */
static bool is_negative_number(const char *text)
{
    return text[0] == '-' && text[1] != '\0' && text[1 + strspn(text + 1, "0123456789.,")] == '\0';
}

/* Spreadsheets pass over white space before a formula, and some take the full-width signs too. */
static bool could_be_formula(const char *text)
{
    static const char *const signs[] = {"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    if (text[0] == '\t' || text[0] == '\r')
        return true;
    const char *const start = text + strspn(text, " \t\n\f\r");
    for (size_t i = 0; i < sizeof signs / sizeof signs[0]; i++)
        if (strncmp(start, signs[i], strlen(signs[i])) == 0)
            return !is_negative_number(start);
    return false;
}

/* RFC 4180. A semicolon or TAB is quoted too, since some spreadsheets split at those. */
static void put_csv_cell(const char *text)
{
    const bool would_be_blank_line = text[0] == '\0' && request->column_count == 1;
    const bool needs_quotes = would_be_blank_line || strpbrk(text, ",;\t\"\r\n");
    if (needs_quotes)
        cli_put_string(&cli_out, "\"");
    if (could_be_formula(text))
        cli_put_string(&cli_out, "'");
    for (const char *quote = strchr(text, '"'); quote; quote = strchr(text, '"')) {
        cli_put(&cli_out, text, (size_t)(quote - text));
        cli_put_string(&cli_out, "\"\"");
        text = quote + 1;
    }
    cli_put_string(&cli_out, text);
    if (needs_quotes)
        cli_put_string(&cli_out, "\"");
}

/* `text` ends in NUL, or is missing. */
static void put_cell(ew_str text, bool is_last)
{
    if (request->flags & CLI_SELECT_CSV) {
        put_csv_cell(text.data ? text.data : "");
        cli_put_string(&cli_out, is_last ? "\r" : ",");
    } else {
        cli_put_flattened(text, "\t\r\n");
        cli_put_string(&cli_out, is_last ? "" : "\t");
    }
    if (is_last)
        cli_end_record();
}

void cli_print_header(bool shows_path)
{
    if (shows_path)
        put_cell((ew_str){"file", strlen("file")}, false);
    for (size_t i = 0; i < request->column_count; i++) {
        const char *const name = request->columns[i].name;
        put_cell((ew_str){name, strlen(name)}, i + 1 == request->column_count);
    }
}

static void print_json(cli_match_printer *printer, void *const *cells)
{
    cli_open_match_json(printer);
    cli_json_open_object("fields");
    for (size_t i = 0; i < request->column_count; i++) {
        const cli_column *const column = &request->columns[i];
        const ew_str value = value_of(printer, column, cells[i]);
        if (value.data)
            cli_json_put_text(column->name, value);
        else
            cli_json_put(column->name, json_null());
    }
    cli_json_close();
    cli_close_match_json();
}

void cli_print_row(cli_match_printer *printer, void *const *cells)
{
    if (cli_shared.flags & CLI_JSON) {
        print_json(printer, cells);
        return;
    }
    if (printer->shows_path) {
        ew_buf_clear(&printer->piece);
        cli_must(ew_printable(printer->path, strlen(printer->path), &printer->piece));
        put_cell((ew_str){printer->piece.data, printer->piece.len}, false);
    }
    for (size_t i = 0; i < request->column_count; i++)
        put_cell(value_of(printer, &request->columns[i], cells[i]), i + 1 == request->column_count);
}
