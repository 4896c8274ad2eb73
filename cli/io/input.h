/* A window on a file or standard input, which holds only what its reader has not consumed. */
#ifndef CLI_IO_INPUT_H
#define CLI_IO_INPUT_H

#include <stdbool.h>
#include <stddef.h>

/* This many bytes past what has been read can be loaded, though they mean nothing. */
enum { CLI_INPUT_PADDING = 64 };

/* Zeroed is closed. One window can be opened on many files in turn, and keeps its storage. */
typedef struct cli_input {
    const char *next; /* the bytes read and not yet consumed; the reader advances this */
    const char *end;
    const char *name; /* the path, or "standard input" */
    bool at_end;      /* there is nothing beyond `end` */
    bool failed;      /* a read failed, and a message has been printed */
    int fd;
    char *storage;
    size_t capacity;
} cli_input;

/* Opens `path`, or standard input for NULL or "-". False after a message. */
bool cli_input_open(cli_input *input, const char *path);

/* Reads more, which may move the window. False if there is no more. */
bool cli_input_fill(cli_input *input);

/* Reads until the window holds `len` bytes. False if the input ends first. */
bool cli_input_want(cli_input *input, size_t len);

/* Consumes a UTF-8 byte order mark. False after a message if the text is UTF-16 or UTF-32. */
bool cli_input_skip_bom(cli_input *input);

void cli_input_close(cli_input *input);
void cli_input_free(cli_input *input);

static inline size_t cli_input_len(const cli_input *input)
{
    return (size_t)(input->end - input->next);
}

#endif
