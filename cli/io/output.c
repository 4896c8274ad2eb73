#include "cli/io/output.h"

#include "cli/command.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_HELD_MESSAGES = 16 * 1024 };

ew_buf cli_out;
ew_buf cli_err;

static bool to_terminal;
static bool messages_in_order; /* stderr is a terminal, or the same file as stdout */

static bool write_all(int fd, const ew_buf *buf)
{
    for (size_t at = 0; at < buf->len;) {
        const ssize_t written = write(fd, buf->data + at, buf->len - at);
        if (written < 0 && errno != EINTR)
            return false;
        at += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static _Noreturn void give_up(const char *what, int number)
{
    write_all(STDERR_FILENO, &cli_err);
    if (number != EPIPE) /* the reader has all that it wanted, as `head` does */
        fprintf(stderr, "enc-word: %s: %s\n", what, strerror(number));
    _Exit(CLI_TROUBLE);
}

void cli_out_of_memory(void)
{
    give_up("cannot go on", ENOMEM);
}

static bool is_layout(const ew_buf *text, size_t at)
{
    const char c = text->data[at];
    return c == '\n' || c == '\t' ||
           (c == '\r' && at + 1 < text->len && text->data[at + 1] == '\n');
}

static void escape_controls(ew_buf *text)
{
    ew_buf safe = {0};
    for (size_t start = 0, at = 0; start < text->len; start = ++at) {
        while (at < text->len && !is_layout(text, at))
            at++;
        cli_must(ew_printable(text->data + start, at - start, &safe));
        if (at < text->len)
            cli_put(&safe, text->data + at, 1);
    }
    ew_buf_free(text);
    *text = safe;
}

void cli_flush(void)
{
    if (to_terminal)
        escape_controls(&cli_out);
    if (!write_all(STDOUT_FILENO, &cli_out))
        give_up("cannot write the output", errno);
    write_all(STDERR_FILENO, &cli_err);
    ew_buf_clear(&cli_out);
    ew_buf_clear(&cli_err);
}

void cli_end_message(void)
{
    if (messages_in_order || cli_err.len >= MAX_HELD_MESSAGES)
        cli_flush();
}

void cli_output_open(void)
{
    struct stat out;
    struct stat err;
    signal(SIGPIPE, SIG_IGN);
    to_terminal = isatty(STDOUT_FILENO);
    messages_in_order =
        isatty(STDERR_FILENO) ||
        (fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
         !S_ISCHR(out.st_mode) && out.st_dev == err.st_dev && out.st_ino == err.st_ino);
}

void cli_output_close(void)
{
    cli_flush();
    if (close(STDOUT_FILENO) != 0 && errno != EBADF)
        give_up("cannot write the output", errno);
    ew_buf_free(&cli_out);
    ew_buf_free(&cli_err);
}

void cli_put_string(ew_buf *buf, const char *string)
{
    cli_put(buf, string, strlen(string));
}

void cli_printf(ew_buf *buf, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int len = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (len < 0)
        cli_out_of_memory();
    cli_put(buf, text, (size_t)len);
    free(text);
}

static int put_json_piece(const char *piece, size_t len, void *buf)
{
    return ew_buf_append(buf, piece, len) == EW_OK ? 0 : -1;
}

void cli_print_json(json_t *value)
{
    if (json_dump_callback(cli_must_json(value), put_json_piece, &cli_out, 0) != 0)
        cli_out_of_memory();
    json_decref(value);
    cli_end_result('\n');
}
