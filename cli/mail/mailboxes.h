/* The messages in the files, mboxes and folders that a command is given, one at a time. */
#ifndef CLI_MAIL_MAILBOXES_H
#define CLI_MAIL_MAILBOXES_H

#include "cli/io/report.h"

/* The start of a line of a message, and the number of lines before it. */
typedef struct cli_line_mark {
    size_t offset;
    size_t lines;
} cli_line_mark;

/* One message, which lasts for as long as it is being visited. */
typedef struct cli_message {
    const char *path;         /* of its file; "-" for standard input */
    size_t number;            /* in that file, from 1; 0 for a draft, which is all of its file */
    ew_str bytes;             /* without an mbox's separator or quoting */
    ew_str separator;         /* whose lines count as the message's first */
    cli_line_mark *last_line; /* optional: spares counting from the top for each of many faults */
    bool has_next;            /* another message follows it in its file */
} cli_message;

/* A header that is not ASCII comes with the start of its body even under CLI_HEADER_ONLY. */
typedef enum cli_extent { CLI_WHOLE_MESSAGE, CLI_HEADER_ONLY } cli_extent;

typedef cli_exit cli_message_visitor(const cli_message *message);

/* Calls `visit` on each message of the paths, or of standard input if there are none. Whatever
 * cannot be read, or is over a limit, is reported and ends nothing. The result is the worst status
 * that was met. Only one message is held at a time, and a long run shows its progress. */
cli_exit cli_each_message(char *const *paths, size_t count, cli_extent extent,
                          cli_message_visitor *visit);

/* Opens a message's line of JSON, and puts its "file" and "message" unless it is a draft. */
void cli_json_open_message(const cli_message *message);

/* Prints an error, or a warning if its status is EW_OK, with the message's file and number, and the
 * line of `bytes` that the error's offset lies in. `hint` is advice to add, or NULL. */
void cli_report_message(const cli_message *message, const ew_error *error, const char *hint);

/* Reports an error that costs the whole message, and under --json prints it as the message's line.
 * Returns CLI_FAILED. */
cli_exit cli_refuse_message(const cli_message *message, const ew_error *error);

/* An error in a message, as a fault in one of its lines. `fault` points at the other members. */
typedef struct cli_line_fault {
    cli_fault fault;
    ew_error error;
    char unit[sizeof "message 18446744073709551615, line"];
} cli_line_fault;

void cli_find_line(const cli_message *message, const ew_error *error, cli_line_fault *found);

#endif
