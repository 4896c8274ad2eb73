/* Telling the user what went wrong: on stderr, and as JSON. */
#ifndef CLI_IO_REPORT_H
#define CLI_IO_REPORT_H

#include "cli/command.h"

/* An error of the command's own. scripts/rules.py lists these in docs/errors.md. */
#define CLI_ERROR(kind, name, phrase)                                                              \
    ((ew_error){.status = (kind), .rule = (name), .message = (phrase)})

/* Where some input came from. */
typedef struct cli_place {
    const char *file; /* NULL if there is none to name */
    const char *unit; /* "line", "argument"; or alone with number 0, "--prefix" */
    size_t number;
} cli_place;

/* Prints "enc-word: " and the message, with any controls in it escaped. */
__attribute__((format(printf, 1, 2))) void cli_complain(const char *format, ...);

/* Something wrong with some input. */
typedef struct cli_fault {
    cli_place place;
    const ew_error *error; /* one whose status is EW_OK is a warning */
    ew_str input;          /* `data` may be NULL, to leave the excerpt out */
    const char *hint;      /* advice to follow the message, or NULL */
} cli_fault;

/* Prints the place, the cause, and the input with a caret under the fault. */
void cli_report_fault(const cli_fault *fault);

/* The same, for a fault that needs no advice. */
void cli_report(cli_place place, const ew_error *error, const char *input, size_t len);

/* Puts "error": {"code", "message", "line", "offset"} in the line of JSON that is open. */
void cli_json_put_fault(const cli_fault *fault);

#endif
