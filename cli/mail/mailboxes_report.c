/* Saying which message something is about, and which of its lines. */
#include "cli/io/input.h"
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/mail/mailboxes.h"

#include <stdio.h>
#include <string.h>

/* Moves `mark` on to the line that `offset` lies in. */
static void count_lines(ew_str text, size_t offset, cli_line_mark *mark)
{
    while (mark->offset < offset) {
        const char *const feed = memchr(text.data + mark->offset, '\n', offset - mark->offset);
        if (!feed)
            return;
        *mark = (cli_line_mark){(size_t)(feed + 1 - text.data), mark->lines + 1};
    }
}

/* The rest of the line at `offset`, without its line end. No more of it is ever shown than this. */
static size_t rest_of_line(ew_str text, size_t offset)
{
    enum { MOST_SHOWN = 1024 };
    size_t len = 0;
    while (len < MOST_SHOWN && offset + len < text.len && text.data[offset + len] != '\n')
        len++;
    return len > 0 && text.data[offset + len - 1] == '\r' ? len - 1 : len;
}

void cli_find_line(const cli_message *message, const ew_error *error, cli_line_fault *found)
{
    const ew_str text = message->bytes.len > 0 ? message->bytes : (ew_str){"", 0};
    const size_t offset = error->offset < text.len ? error->offset : text.len;
    cli_line_mark before = {0};
    count_lines(message->separator, message->separator.len, &before);
    cli_line_mark line = {0};
    if (message->last_line && message->last_line->offset <= offset)
        line = *message->last_line;
    count_lines(text, offset, &line);
    if (message->last_line)
        *message->last_line = line;

    const size_t rest = rest_of_line(text, offset);
    found->error = *error;
    found->error.offset = offset - line.offset;
    found->error.length = error->length < rest ? error->length : rest;
    if (message->number > 0)
        snprintf(found->unit, sizeof found->unit, "message %zu, line", message->number);
    else
        snprintf(found->unit, sizeof found->unit, "line");
    found->fault = (cli_fault){
        .place = {cli_input_name(message->path), found->unit, before.lines + line.lines + 1},
        .error = &found->error,
        .input = {text.data + line.offset, found->error.offset + rest}};
}

void cli_json_open_message(const cli_message *message)
{
    cli_json_open_object(NULL);
    if (message->number > 0) {
        cli_json_put_bytes("file", (ew_str){message->path, strlen(message->path)});
        cli_json_put_integer("message", (int64_t)message->number);
    }
}

void cli_report_message(const cli_message *message, const ew_error *error, const char *hint)
{
    if (error->status == EW_ERR_NO_MEMORY)
        cli_out_of_memory();
    cli_line_fault found;
    cli_find_line(message, error, &found);
    found.fault.hint = hint;
    cli_report_fault(&found.fault);
}

cli_exit cli_refuse_message(const cli_message *message, const ew_error *error)
{
    cli_report_message(message, error, NULL);
    if (cli_shared.flags & CLI_JSON) {
        cli_line_fault found;
        cli_find_line(message, error, &found);
        cli_json_open_message(message);
        cli_json_put_fault(&found.fault);
        cli_json_close();
    }
    return CLI_FAILED;
}
