/* A window on a file or standard input, which holds only what its reader has not consumed. */
#ifndef CLI_IO_INPUT_H
#define CLI_IO_INPUT_H

#include <encword/core.h>

#include <sys/types.h>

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

/* The same for a file that is open already, which the window takes over. */
void cli_input_attach(cli_input *input, const char *path, int fd);

/* What messages call the file at `path`. */
const char *cli_input_name(const char *path);

/* Prints the file's name and the cause, and reads no more of it. */
void cli_input_fail(cli_input *input, const char *cause);

/* Reads more, which may move the window. False if there is no more. */
bool cli_input_fill(cli_input *input);

/* Reads until the window holds `len` bytes. False if the input ends first. */
bool cli_input_want(cli_input *input, size_t len);

/* Reads to the end of the input. False if a read failed. */
bool cli_input_read_all(cli_input *input);

/* Where `next` is in its file, or -1 for a pipe or anything else that must be read in order. */
off_t cli_input_offset(const cli_input *input);

/* True if it is known, without reading, that over `len` bytes are left. */
bool cli_input_has_more_than(const cli_input *input, size_t len);

/* Copies up to `len` bytes from `distance` past `next`. It consumes nothing, and unless the input
 * is a pipe it does not read what lies between. */
void cli_input_peek(cli_input *input, size_t distance, char *to, size_t len);

/* Consumes a UTF-8 byte order mark. False after a message if the text is UTF-16 or UTF-32. */
bool cli_input_skip_bom(cli_input *input);

void cli_input_close(cli_input *input);
void cli_input_free(cli_input *input);

static inline size_t cli_input_len(const cli_input *input)
{
    return (size_t)(input->end - input->next);
}

static inline ew_str cli_input_text(const cli_input *input)
{
    return (ew_str){input->next, cli_input_len(input)};
}

#endif
