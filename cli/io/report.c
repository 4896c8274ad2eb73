#include "cli/io/report.h"

#include "cli/io/json.h"
#include "cli/io/output.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

enum { CONTEXT_BYTES = 40, MAX_MESSAGE = 4096 };

static void put_colour(const char *escape)
{
    static int wanted = -1;
    if (wanted < 0) {
        const char *const refusal = getenv("NO_COLOR");
        wanted = isatty(STDERR_FILENO) && !(refusal && *refusal);
    }
    if (wanted)
        cli_put_string(&cli_err, escape);
}

void cli_complain(const char *format, ...)
{
    char message[MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cli_put_string(&cli_err, "enc-word: ");
    cli_must(ew_printable(message, strlen(message), &cli_err));
    cli_put_string(&cli_err, "\n");
    cli_end_message();
}

/* Shows the bytes from `start` to `end`, and returns the columns that they take. */
static size_t put_piece(const char *input, size_t start, size_t end)
{
    size_t at = cli_err.len;
    size_t columns = 0;
    cli_must(ew_printable(input + start, end - start, &cli_err));
    while (at < cli_err.len) {
        utf8proc_int32_t c;
        at += (size_t)utf8proc_iterate((const utf8proc_uint8_t *)cli_err.data + at, -1, &c);
        columns += (size_t)utf8proc_charwidth(c);
    }
    return columns;
}

/* `at`, or the end of the input if that comes first, moved on to the start of a character. */
static size_t boundary(const char *input, size_t len, size_t at)
{
    const size_t most = at + 3;
    while (at < len && at < most && (input[at] & 0xC0) == 0x80)
        at++;
    return at < len ? at : len;
}

static void put_repeated(char c, size_t count)
{
    while (count-- > 0)
        cli_put(&cli_err, &c, 1);
}

static void put_excerpt(const char *input, size_t len, size_t offset, size_t length)
{
    const size_t start =
        offset > CONTEXT_BYTES ? boundary(input, offset, offset - CONTEXT_BYTES) : 0;
    const size_t end = boundary(input, len, offset + CONTEXT_BYTES);
    const size_t fault_end = length < end - offset ? offset + length : end;
    const char *const lead = start > 0 ? "  ..." : "  ";
    cli_put_string(&cli_err, lead);
    const size_t indent = strlen(lead) + put_piece(input, start, offset);
    const size_t width = put_piece(input, offset, fault_end);
    put_piece(input, fault_end, end);
    cli_put_string(&cli_err, end < len ? "...\n" : "\n");
    put_repeated(' ', indent);
    put_colour("\033[1;31m");
    put_repeated('^', width > 0 ? width : 1);
    put_colour("\033[0m");
    cli_put_string(&cli_err, "\n");
}

static void put_place(cli_place place)
{
    if (place.file) {
        cli_must(ew_printable(place.file, strlen(place.file), &cli_err));
        cli_put_string(&cli_err, ": ");
    }
    if (place.unit && place.number > 0)
        cli_printf(&cli_err, "%s %zu: ", place.unit, place.number);
    else if (place.unit)
        cli_printf(&cli_err, "%s: ", place.unit);
}

static void put_cause(ew_buf *out, const cli_fault *fault)
{
    const ew_str input = fault->input;
    cli_must(ew_error_format(fault->error, input.data, input.data ? input.len : 0, out));
    if (fault->hint) {
        cli_put_string(out, "; ");
        cli_put_string(out, fault->hint);
    }
}

void cli_report_fault(const cli_fault *fault)
{
    const ew_error *const error = fault->error;
    const ew_str input = fault->input;
    cli_put_string(&cli_err, "enc-word: ");
    put_place(fault->place);
    if (error->status == EW_OK)
        cli_put_string(&cli_err, "warning: ");
    put_colour("\033[1m");
    put_cause(&cli_err, fault);
    put_colour("\033[0m");
    cli_put_string(&cli_err, "\n");
    if (input.data && input.len > 0 && error->offset <= input.len)
        put_excerpt(input.data, input.len, error->offset, error->length);
    cli_end_message();
}

void cli_report(cli_place place, const ew_error *error, const char *input, size_t len)
{
    cli_report_fault(&(cli_fault){.place = place, .error = error, .input = {input, len}});
}

void cli_json_put_fault(const cli_fault *fault)
{
    char stack[256];
    ew_buf message = EW_BUF_ON(stack);
    put_cause(&message, fault);
    cli_json_open_object("error");
    cli_json_put_string("code", fault->error->rule);
    cli_json_put_text("message", (ew_str){message.data, message.len});
    cli_json_put_integer("line", (int64_t)fault->place.number);
    cli_json_put_integer("offset", (int64_t)fault->error->offset);
    cli_json_close();
    ew_buf_free(&message);
}
