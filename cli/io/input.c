#include "cli/io/input.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 128 * 1024 };

static void fail(cli_input *input, const char *cause)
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
        char *const storage =
            input->capacity > len ? realloc(input->storage, input->capacity) : NULL;
        if (!storage)
            cli_out_of_memory();
        input->storage = storage;
    }
    input->next = input->storage;
    input->end = input->storage + len;
}

bool cli_input_open(cli_input *input, const char *path)
{
    const bool is_standard = !path || strcmp(path, "-") == 0;
    input->name = is_standard ? "standard input" : path;
    input->next = input->end = "";
    input->at_end = input->failed = false;
    input->fd = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (input->fd < 0)
        fail(input, strerror(errno));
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
    while (got < 0 && errno == EINTR);
    if (got < 0)
        fail(input, strerror(errno));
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
             starts_with(input, "\0\0\xFE\xFF", 4))
        fail(input, "the text is UTF-16 or UTF-32; save it as UTF-8, or convert it with iconv");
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
