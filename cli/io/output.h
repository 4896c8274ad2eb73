/* Standard output and standard error, buffered. A failed write or allocation ends the program. */
#ifndef CLI_IO_OUTPUT_H
#define CLI_IO_OUTPUT_H

#include <encword/core.h>

#include <string.h>

/* Results are appended here, by the library or by cli_put(). Whatever goes from here to a terminal
 * has its controls escaped, except TAB and line ends. */
extern ew_buf cli_out;

/* Messages, which their writer has made printable. */
extern ew_buf cli_err;

void cli_output_open(void);
void cli_output_close(void);
void cli_flush(void);

/* Follows each message, so that it appears in its place among the results. */
void cli_end_message(void);

/* Shows a line on standard error, which must be a terminal, until anything else is
 * written there. */
void cli_show_status(const char *line);
void cli_erase_status(void);

/* Follows a read or write of `fd` that failed. If it is worth trying again, this waits until `fd`
 * is ready for poll()'s `events`, and returns true. Any standard stream may be non-blocking. */
bool cli_wait_to_retry(int fd, short events);

_Noreturn void cli_out_of_memory(void);

/* Ends the program after a call failed that no input should make fail. */
_Noreturn void cli_give_up(ew_status status);

/* As realloc(), for a `size` above 0. */
void *cli_realloc(void *block, size_t size);

/* For a library call that can fail only for want of memory. */
static inline void cli_must(ew_status status)
{
    if (status != EW_OK)
        cli_give_up(status);
}

static inline void cli_put(ew_buf *buf, const char *bytes, size_t len)
{
    if (len > 0 &&
        len < buf->capacity - buf->len) { /* Most pieces are too short to be worth a call. */
        memcpy(buf->data + buf->len, bytes, len);
        buf->len += len;
        buf->data[buf->len] = '\0';
    } else {
        cli_must(ew_buf_append(buf, bytes, len));
    }
}

void cli_put_string(ew_buf *buf, const char *string);
__attribute__((format(printf, 2, 3))) void cli_printf(ew_buf *buf, const char *format, ...);

/* Follows each result: writes it out once enough has gathered. */
static inline void cli_flush_if_full(void)
{
    enum { FULL = 64 * 1024 };
    if (cli_out.len >= FULL)
        cli_flush();
}

/* Ends a result with the byte `end`. */
static inline void cli_end_result(char end)
{
    if (cli_out.len + 1 < cli_out.capacity)
        cli_out.data[cli_out.len++] = end;
    else
        cli_put(&cli_out, &end, 1);
    cli_flush_if_full();
}

#endif
