#include "cli/select/print.h"

#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/records.h"

#include <string.h>

static const cli_request *const request = &cli_select_request;

static ew_str piece_of(const cli_match_printer *printer)
{
    return (ew_str){printer->piece.data, printer->piece.len};
}

static void put_text(cli_match_printer *printer, void *element, ew_buf *out)
{
    const ew_text_options options = {
        .flags = request->flags & CLI_SELECT_RAW_TEXT ? EW_TEXT_RAW : 0, .work = &printer->work};
    cli_must(ew_page_text(printer->page, element, &options, out, NULL));
}

ew_str cli_match_text(cli_match_printer *printer, void *element)
{
    ew_buf_clear(&printer->piece);
    put_text(printer, element, &printer->piece);
    return piece_of(printer);
}

static void put_markup(cli_match_printer *printer, void *element, ew_buf *out)
{
    const size_t start = out->len;
    cli_must(ew_page_markup(printer->page, element, out, NULL));
    printer->work += out->len - start;
}

void cli_put_flattened(ew_str text, const char *separators)
{
    const size_t start = cli_out.len;
    cli_put(&cli_out, text.data, text.len);
    /* A page's text holds no NUL, and the buffer's ends in one. */
    for (char *at = strpbrk(cli_out.data + start, separators); at; at = strpbrk(at, separators))
        *at = ' ';
}

void cli_open_match_json(const cli_match_printer *printer)
{
    cli_json_open_object(NULL);
    cli_json_open_object("output");
    cli_json_put_bytes("file", (ew_str){printer->path, strlen(printer->path)});
}

void cli_close_match_json(void)
{
    cli_json_close();
    cli_json_close();
}

/* The name with its prefix, which lasts until the printer's next piece. */
static const char *as_written(cli_match_printer *printer, ew_qualified_name name)
{
    ew_buf_clear(&printer->piece);
    if (name.prefix.len > 0) {
        cli_put(&printer->piece, name.prefix.data, name.prefix.len);
        cli_put_string(&printer->piece, ":");
    }
    cli_put(&printer->piece, name.local.data, name.local.len);
    return printer->piece.data;
}

static void print_json(cli_match_printer *printer, void *element)
{
    cli_open_match_json(printer);
    cli_json_put_string("tag", as_written(printer, ew_page_name(printer->page, element)));
    cli_json_open_object("attrs");
    for (ew_attribute each = {0}; ew_page_next_attribute(printer->page, element, &each);)
        cli_json_put_text(as_written(printer, each.name), each.value);
    cli_json_close();
    cli_json_put_text("text", cli_match_text(printer, element));
    ew_buf_clear(&printer->piece);
    put_markup(printer, element, &printer->piece);
    cli_json_put_text("html", piece_of(printer));
    cli_close_match_json();
}

static void put_path(const cli_match_printer *printer)
{
    if (printer->shows_path) {
        cli_must(ew_printable(printer->path, strlen(printer->path), &cli_out));
        cli_put_string(&cli_out, ":");
    }
}

void cli_print_match(cli_match_printer *printer, void *element)
{
    const char *const name = request->attribute;
    ew_str value = {0};
    if (name) {
        value = ew_page_attribute(printer->page, element, name, strlen(name));
        if (!value.data)
            return;
    }
    if (cli_shared.flags & CLI_JSON) {
        print_json(printer, element);
        return;
    }
    put_path(printer);
    if (name) /* a line break in the value would pass for the start of another match */
        cli_put_flattened(value, cli_shared.flags & CLI_NUL ? "" : "\r\n");
    else if (request->flags & (CLI_SELECT_TEXT | CLI_SELECT_RAW_TEXT))
        put_text(printer, element, &cli_out);
    else
        put_markup(printer, element, &cli_out);
    cli_end_record();
}

void cli_print_count(const cli_match_printer *printer, size_t count)
{
    if (cli_shared.flags & CLI_JSON) {
        cli_open_match_json(printer);
        cli_json_put_integer("count", (int64_t)count);
        cli_close_match_json();
        return;
    }
    put_path(printer);
    cli_printf(&cli_out, "%zu", count);
    cli_end_record();
}
