#include "cli/io/input.h"

#include "cli/io/output.h"
#include "cli/io/report.h"
#include "cli/io/utf16.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_SIZE = 128 * 1024 };

void cli_input_fail(cli_input *input, const char *cause)
{
    cli_complain("%s: %s", input->name, cause);
    input->failed = input->at_end = true;
}

/* Moves the unread bytes to the front, and leaves room for a read after them. */
static void make_room(cli_input *input)
{
    const size_t len = cli_input_len(input);
    if (len > 0 && input->next != input->storage)
        memmove(input->storage, input->next, len);
    if (input->capacity - len < READ_SIZE + CLI_INPUT_PADDING) {
        input->capacity += input->capacity / 2 + 2 * READ_SIZE;
        if (input->capacity <= len) /* the sum has wrapped round */
            cli_out_of_memory();
        input->storage = cli_realloc(input->storage, input->capacity);
    }
    input->next = input->storage;
    input->end = input->storage + len;
}

static bool is_standard(const char *path)
{
    return !path || strcmp(path, "-") == 0;
}

const char *cli_input_name(const char *path)
{
    return is_standard(path) ? "standard input" : path;
}

void cli_input_attach(cli_input *input, const char *path, int fd)
{
    input->name = cli_input_name(path);
    input->next = input->end = "";
    input->at_end = input->failed = false;
    input->fd = fd;
}

bool cli_input_open(cli_input *input, const char *path)
{
    cli_input_attach(input, path,
                     is_standard(path) ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC));
    if (input->fd < 0)
        cli_input_fail(input, strerror(errno));
    return !input->failed;
}

bool cli_input_fill(cli_input *input)
{
    if (input->at_end)
        return false;
    if (input->fd == STDIN_FILENO) /* whoever is writing may be waiting for the answers so far */
        cli_flush();
    make_room(input);
    ssize_t got;
    do
        got = read(input->fd, input->storage + cli_input_len(input), READ_SIZE);
    while (got < 0 && cli_wait_to_retry(input->fd, POLLIN));
    if (got < 0)
        cli_input_fail(input, strerror(errno));
    input->at_end = got <= 0;
    input->end += got > 0 ? got : 0;
    return got > 0;
}

bool cli_input_want(cli_input *input, size_t len)
{
    while (cli_input_len(input) < len)
        if (!cli_input_fill(input))
            return false;
    return true;
}

bool cli_input_read_all(cli_input *input)
{
    cli_input_want(input, SIZE_MAX);
    return !input->failed;
}

/* The size of an ordinary file, or -1. */
static off_t file_size(const cli_input *input)
{
    struct stat status;
    return fstat(input->fd, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : -1;
}

off_t cli_input_offset(const cli_input *input)
{
    if (file_size(input) < 0)
        return -1;
    return lseek(input->fd, 0, SEEK_CUR) - (off_t)cli_input_len(input);
}

bool cli_input_has_more_than(const cli_input *input, size_t len)
{
    const off_t size = input->at_end ? -1 : file_size(input);
    return size > (off_t)len && size - cli_input_offset(input) > (off_t)len;
}

void cli_input_peek(cli_input *input, size_t distance, char *to, size_t len)
{
    const off_t offset = cli_input_offset(input);
    if (offset >= 0) {
        if (pread(input->fd, to, len, offset + (off_t)distance) < 0)
            cli_input_fail(input, strerror(errno));
    } else if (cli_input_want(input, distance + len)) {
        memcpy(to, input->next + distance, len);
    } else if (cli_input_len(input) > distance) {
        memcpy(to, input->next + distance, cli_input_len(input) - distance);
    }
}

/* Reads no further than it must to tell, so that a short first line is answered at once. */
static bool starts_with(cli_input *input, const char *mark, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if (!cli_input_want(input, i + 1) || input->next[i] != mark[i])
            return false;
    return true;
}

bool cli_input_skip_bom(cli_input *input)
{
    if (starts_with(input, "\xEF\xBB\xBF", 3))
        input->next += 3;
    else if (starts_with(input, "\xFF\xFE", 2) || starts_with(input, "\xFE\xFF", 2) ||
             starts_with(input, "\0\0\xFE\xFF", 4) || cli_looks_like_utf16(cli_input_text(input)))
        cli_input_fail(input,
                       "the text is UTF-16 or UTF-32; save it as UTF-8, or convert it with iconv");
    return !input->failed;
}

void cli_input_close(cli_input *input)
{
    if (input->fd > STDIN_FILENO)
        close(input->fd);
    input->fd = STDIN_FILENO;
}

void cli_input_free(cli_input *input)
{
    cli_input_close(input);
    free(input->storage);
    *input = (cli_input){0};
}
