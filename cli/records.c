#include "records.h"

#include "input.h"
#include "output.h"
#include "report.h"

#include <string.h>
#include <unistd.h>

enum {
    MAX_RECORD = 16 * 1024 * 1024,
    MAX_HELD = MAX_RECORD + 2, /* with its line end */
    NO_SEPARATOR = -1
};

typedef struct run {
    const cli_command *command;
    cli_place place;
    bool failed;
} run;

typedef struct splitter {
    cli_input input;
    int separator;
    unsigned line_rules;
    size_t lines; /* separators passed */
} splitter;

static void end_result(void)
{
    if ((cli_shared.flags & (CLI_NUL | CLI_CRLF)) == CLI_CRLF)
        cli_put(&cli_out, "\r", 1);
    cli_end_result(cli_shared.flags & CLI_NUL ? '\0' : '\n');
}

static void refuse(run *r, const ew_error *error, ew_str record)
{
    if (error->status == EW_ERR_NO_MEMORY)
        cli_out_of_memory();
    r->failed = true;
    cli_report(r->place, error, record.data, record.len);
    if (cli_shared.flags & CLI_JSON) {
        cli_print_json(cli_error_json(r->place.number, error, record.data, record.len));
    } else if (cli_shared.on_error != CLI_ON_ERROR_SKIP) {
        if (cli_shared.on_error == CLI_ON_ERROR_KEEP)
            cli_put(&cli_out, record.data, record.len);
        end_result();
    }
}

static ew_status text_as_json(const cli_command *command, ew_str record, json_t **output,
                              ew_error *error)
{
    const size_t mark = cli_out.len;
    const ew_status status = command->to_text(record.data, record.len, &cli_out, error);
    if (status == EW_OK)
        *output = cli_json_text(cli_out.data + mark, cli_out.len - mark);
    cli_out.len = mark;
    return status;
}

static ew_status print_json(const cli_command *command, ew_str record, ew_error *error)
{
    json_t *output = NULL;
    const ew_status status = command->to_json
                                 ? command->to_json(record.data, record.len, &output, error)
                                 : text_as_json(command, record, &output, error);
    if (status == EW_OK) {
        json_t *const line = cli_must_json(json_pack("{so}", "output", output));
        cli_add_defects(line, error->defects, command->defect_name);
        cli_print_json(line);
    }
    return status;
}

static inline void answer(run *r, ew_str record)
{
    ew_error error;
    ew_status status;
    if (cli_shared.flags & CLI_JSON)
        status = print_json(r->command, record, &error);
    else if ((status = r->command->to_text(record.data, record.len, &cli_out, &error)) == EW_OK)
        end_result();
    if (status != EW_OK)
        refuse(r, &error, record);
    else if (error.defects & r->command->warn_defects && !(cli_shared.flags & CLI_JSON))
        cli_report(r->place, &error, record.data, record.len);
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* Finds the next record and consumes it. Of one past the limit it keeps only the length. */
static inline ew_str split(splitter *s)
{
    cli_input *const in = &s->input;
    size_t dropped = 0;
    size_t len = 0;
    bool separated = false;
    while (!separated) {
        if (len > MAX_HELD) {
            in->next += len;
            dropped = MAX_HELD;
            len = 0;
        }
        const char *const found =
            s->separator == NO_SEPARATOR
                ? NULL
                : memchr(in->next + len, s->separator, cli_input_len(in) - len);
        len = found ? (size_t)(found + 1 - in->next) : cli_input_len(in);
        if (!found && !cli_input_fill(in))
            break;
        s->lines += found != NULL;
        separated =
            found && !(s->line_rules & CLI_JOIN_FOLDS &&
                       (len < cli_input_len(in) || cli_input_fill(in)) && is_blank(in->next[len]));
    }
    ew_str record = {in->next, len - separated};
    in->next += len;
    if (s->separator == '\n' && record.len > 0 && record.data[record.len - 1] == '\r')
        record.len--;
    record.len += dropped;
    return record;
}

static inline ew_str trimmed(ew_str line)
{
    while (line.len > 0 && is_blank(line.data[line.len - 1]))
        line.len--;
    while (line.len > 0 && is_blank(line.data[0]))
        line = (ew_str){line.data + 1, line.len - 1};
    return line;
}

static inline void answer_next(run *r, splitter *s)
{
    static const ew_error too_long = {.status = EW_ERR_LIMIT,
                                      .rule = "record-too-long",
                                      .message = "the record is over the limit of 16 MiB"};
    r->place.number = s->lines + 1;
    const ew_str record = split(s);
    if (s->input.failed)
        return;
    if (record.len > MAX_RECORD) {
        refuse(r, &too_long, (ew_str){0});
        return;
    }
    const ew_str bare =
        s->line_rules & (CLI_SKIP_BLANK_LINES | CLI_TRIM_SPACES) ? trimmed(record) : record;
    if (bare.len > 0 || !(s->line_rules & CLI_SKIP_BLANK_LINES))
        answer(r, s->line_rules & CLI_TRIM_SPACES ? bare : record);
}

static cli_exit answer_input(const cli_command *command)
{
    run r = {
        command, {.unit = cli_shared.flags & (CLI_NUL | CLI_WHOLE) ? "record" : "line"}, false};
    splitter s = {.separator = cli_shared.flags & CLI_WHOLE ? NO_SEPARATOR : '\0'};
    cli_input_open(&s.input, NULL);
    if (!(cli_shared.flags & (CLI_NUL | CLI_WHOLE)) && cli_input_skip_bom(&s.input)) {
        s.separator = '\n';
        s.line_rules = command->line_rules & ~(isatty(STDIN_FILENO) ? (unsigned)CLI_JOIN_FOLDS : 0);
    }
    bool is_owed = cli_shared.flags & CLI_WHOLE; /* even empty input is a record */
    while (!s.input.failed &&
           (is_owed || cli_input_len(&s.input) > 0 || cli_input_fill(&s.input))) {
        answer_next(&r, &s);
        is_owed = false;
    }
    const bool unreadable = s.input.failed;
    cli_input_free(&s.input);
    return unreadable ? CLI_TROUBLE : r.failed ? CLI_FAILED : CLI_OK;
}

cli_exit cli_run_records(const cli_command *command, char *const *arguments, size_t count)
{
    if (count == 0)
        return answer_input(command);
    run r = {command, {.unit = "argument"}, false};
    for (size_t i = 0; i < count; i++) {
        r.place.number = i + 1;
        answer(&r, (ew_str){arguments[i], strlen(arguments[i])});
    }
    return r.failed ? CLI_FAILED : CLI_OK;
}
