/* A subcommand as data. Option parsing, help, the man page and completions all read
 * these tables. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <encword/core.h>

typedef enum cli_exit { CLI_OK, CLI_FAILED, CLI_TROUBLE /* usage or I/O */ } cli_exit;

/* An option, and where it is stored: exactly one of `flags`, `text`, `choice` and `each`. */
typedef struct cli_option {
    const char *name;
    char letter;
    const char *argument; /* "NAME"; for a choice, "first|second|third"; NULL for a flag */
    const char *help;
    uint32_t *flags; /* gets `flag` set in it */
    uint32_t flag;
    const char **text;
    unsigned *choice;                /* gets the place of the word in `argument` */
    bool (*each)(const char *value); /* for one that repeats; false after its own message */
} cli_option;

/* How lines of standard input become records. */
enum { CLI_SKIP_BLANK_LINES = 1, CLI_TRIM_SPACES = 2, CLI_JOIN_FOLDS = 4 };

typedef ew_status cli_converter(const char *record, size_t len, ew_buf *out, ew_error *error);
typedef ew_status cli_printer(const char *record, size_t len, ew_error *error);

typedef struct cli_command {
    const char *name;          /* "encode", or a group and a name: "idna to-ascii" */
    const char *operands;      /* "[TEXT...]" */
    const char *summary;       /* one line, without a full stop */
    const char *examples;      /* LF-ended shell lines, each after "$ ", and what they print */
    const cli_option *options; /* ends with a zeroed one; may be NULL */
    bool (*prepare)(void);     /* optional: checks the options; false after its own message */
    void (*release)(void);     /* optional: frees what `prepare` made, even if it failed */

    /* A command on records has `to_text`, which appends its one result. Or it has `print_text`,
     * which prints any number of results, each ended by cli_end_record(), or fails before any. */
    cli_converter *to_text;
    cli_printer *print_text;

    /* Needed unless the JSON output is the string that `to_text` gives. It makes the library's
     * call, and returns at once if that fails. Otherwise it calls cli_json_open_object(NULL), and
     * puts "output" and any members beside it. The defects are then added, and the line
     * is closed. */
    cli_printer *print_json;

    unsigned line_rules;
    const char *(*defect_name)(uint32_t bit);

    /* Unless --json has them, any of `warn_defects` prints the error's message as a warning. A
     * command whose defects need more care has `warn`, which follows each result that has any. */
    uint32_t warn_defects;
    void (*warn)(const ew_error *error, ew_str record);

    /* Optional: advice to follow the message of an error or warning, as a static phrase,
     * or NULL. */
    const char *(*hint)(ew_str record, const ew_error *error);

    /* A command on files has `run` instead. */
    cli_exit (*run)(char *const *operands, size_t count);
    bool prints_bytes; /* its output is a message or a part, so it has no --json */
} cli_command;

/* Each part's commands, ending with a zeroed one. */
extern const cli_command cli_word_commands[];
extern const cli_command cli_field_commands[];
extern const cli_command cli_header_commands[];
extern const cli_command cli_message_commands[];
extern const cli_command cli_writing_commands[];
extern const cli_command cli_idna_commands[];
extern const cli_command cli_selector_commands[];
extern const cli_command cli_css_commands[];
extern const cli_command cli_select_commands[];

/* The command at `index` among them all, or NULL past the last. */
const cli_command *cli_command_at(size_t index);

/* The option at `index` of those that `command` takes, shared ones included, or NULL. */
const cli_option *cli_option_at(const cli_command *command, size_t index);

/* What the options that commands share have set. */
enum { CLI_JSON = 1, CLI_NUL = 2, CLI_WHOLE = 4, CLI_CRLF = 8, CLI_HELP = 16 };
enum { CLI_ON_ERROR_SKIP, CLI_ON_ERROR_EMPTY, CLI_ON_ERROR_KEEP };
typedef struct cli_settings {
    uint32_t flags;
    unsigned on_error;
} cli_settings;
extern cli_settings cli_shared;

#endif
