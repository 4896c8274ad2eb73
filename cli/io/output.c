#include "cli/io/output.h"

#include "cli/command.h"

#include <errno.h>
#include <poll.h>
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
static bool shows_status;

bool cli_wait_to_retry(int fd, short events)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    return poll(&(struct pollfd){.fd = fd, .events = events}, 1, -1) >= 0 || errno == EINTR;
}

static bool write_all(int fd, const char *bytes, size_t len)
{
    for (size_t at = 0; at < len;) {
        const ssize_t written = write(fd, bytes + at, len - at);
        if (written >= 0)
            at += (size_t)written;
        else if (!cli_wait_to_retry(fd, POLLOUT))
            return false;
    }
    return true;
}

static void write_error(const char *string)
{
    write_all(STDERR_FILENO, string, strlen(string));
}

void cli_erase_status(void)
{
    if (shows_status)
        write_error("\r\033[K");
    shows_status = false;
}

void cli_show_status(const char *line)
{
    cli_flush(); /* so that the cursor is at the start of a line */
    write_error("\r");
    write_error(line);
    shows_status = true;
}

/* `cause` is NULL to go quietly. */
static _Noreturn void stop(const char *what, const char *cause)
{
    cli_erase_status();
    write_all(STDERR_FILENO, cli_err.data, cli_err.len);
    if (cause) {
        char line[256];
        snprintf(line, sizeof line, "enc-word: %s: %s\n", what, cause);
        write_error(line);
    }
    _Exit(CLI_TROUBLE);
}

/* A reader that has closed the pipe has all that it wanted, as `head` does. */
static _Noreturn void fail_to_write(void)
{
    stop("cannot write the output", errno == EPIPE ? NULL : strerror(errno));
}

void cli_out_of_memory(void)
{
    stop("cannot go on", strerror(ENOMEM));
}

void cli_give_up(ew_status status)
{
    if (status == EW_ERR_NO_MEMORY)
        cli_out_of_memory();
    stop("cannot go on", "a library refused a call, which is a fault in enc-word");
}

void *cli_realloc(void *block, size_t size)
{
    void *const moved = realloc(block, size);
    if (!moved)
        cli_out_of_memory();
    return moved;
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
    if (cli_err.len > 0 || (to_terminal && cli_out.len > 0))
        cli_erase_status();
    if (to_terminal)
        escape_controls(&cli_out);
    if (!write_all(STDOUT_FILENO, cli_out.data, cli_out.len))
        fail_to_write();
    write_all(STDERR_FILENO, cli_err.data, cli_err.len);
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
        fail_to_write();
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
    const int len = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (len < 0)
        cli_give_up(EW_ERR_ARGUMENT);
    char *const text = cli_realloc(NULL, (size_t)len + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)len + 1, format, arguments);
    va_end(arguments);
    cli_put(buf, text, (size_t)len);
    free(text);
}
