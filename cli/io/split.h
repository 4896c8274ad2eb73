/* Cutting standard input into records. */
#ifndef CLI_IO_SPLIT_H
#define CLI_IO_SPLIT_H

#include "cli/io/input.h"

#include <encword/core.h>

enum {
    CLI_MAX_RECORD = 16 * 1024 * 1024,
    CLI_NO_SEPARATOR = -1,
    CLI_STRETCH = 4096 /* bytes that are searched at a time */
};

typedef struct cli_splitter {
    cli_input input;
    int separator;
    bool joins_folds; /* a separator before a space or TAB ends no record */
    size_t dropped_separators;
} cli_splitter;

static inline bool cli_is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline ew_str cli_trimmed(ew_str line)
{
    while (line.len > 0 && cli_is_blank(line.data[line.len - 1]))
        line.len--;
    while (line.len > 0 && cli_is_blank(line.data[0]))
        line = (ew_str){line.data + 1, line.len - 1};
    return line;
}

/* Consumes as many whole records as have arrived, each with its separator unless it is the last.
 * They stay valid until the next call. The result is empty at the end of the input. A record that
 * is far past the limit is dropped: it comes alone, with `data` NULL. */
ew_str cli_take_records(cli_splitter *splitter);

/* Lists the places of `separator` in up to CLI_STRETCH bytes of records; returns their number. */
size_t cli_find_separators(const char *text, size_t len, char separator,
                           uint16_t places[CLI_STRETCH + 4]);

#endif
