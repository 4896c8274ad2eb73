#include "cli/io/records.h"

#include "cli/io/output.h"
#include "cli/io/split.h"

#include <string.h>
#include <unistd.h>

cli_place cli_record_place;

typedef struct run {
    const cli_command *command;
    bool failed;
} run;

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
    cli_report(cli_record_place, error, record.data, record.len);
    if (cli_shared.flags & CLI_JSON) {
        cli_print_json(cli_error_json(cli_record_place.number, error, record.data, record.len));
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

static void print_json(const cli_command *command, ew_str record, ew_error *error)
{
    json_t *output = NULL;
    const ew_status status = command->to_json
                                 ? command->to_json(record.data, record.len, &output, error)
                                 : text_as_json(command, record, &output, error);
    if (status == EW_OK) {
        json_t *const line = cli_must_json(json_object());
        cli_json_set(line, "output", output);
        if (command->annotate)
            command->annotate(line);
        cli_add_defects(line, error->defects, command->defect_name);
        cli_print_json(line);
    }
}

/* Reports a failure, or the defects that the command warns of. */
static void follow_up(run *r, const ew_error *error, ew_str record)
{
    if (error->status != EW_OK)
        refuse(r, error, record);
    else if (error->defects & r->command->warn_defects && !(cli_shared.flags & CLI_JSON))
        cli_report(cli_record_place, error, record.data, record.len);
}

static void answer(run *r, ew_str record)
{
    ew_error error;
    if (cli_shared.flags & CLI_JSON)
        print_json(r->command, record, &error);
    else if (r->command->to_text(record.data, record.len, &cli_out, &error) == EW_OK)
        end_result();
    follow_up(r, &error, record);
}

static void refuse_as_too_long(run *r)
{
    refuse(r, &CLI_ERROR(EW_ERR_LIMIT, "record-too-long", "the record is over the limit of 16 MiB"),
           (ew_str){0});
}

/* A text without any LF, whose lines end in CR, would pass for one record. */
static bool refuse_cr_lines(run *r, ew_str text)
{
    const char *const cr = memchr(text.data, '\r', text.len - 1);
    if (!cr)
        return false;
    ew_error error = CLI_ERROR(EW_ERR_SYNTAX, "cr-line-ends",
                               "lines must end in LF or CRLF, but there is a CR alone");
    error.offset = (size_t)(cr - text.data);
    refuse(r, &error, text);
    return true;
}

static ew_str trimmed(ew_str line)
{
    while (line.len > 0 && cli_is_blank(line.data[line.len - 1]))
        line.len--;
    while (line.len > 0 && cli_is_blank(line.data[0]))
        line = (ew_str){line.data + 1, line.len - 1};
    return line;
}

/* Answers a record of standard input, by the rules for lines if it is one. */
static void answer_piece(run *r, const cli_splitter *s, ew_str record)
{
    const unsigned rules = s->separator == '\n' ? r->command->line_rules : 0;
    if (s->separator == '\n' && record.len > 0 && record.data[record.len - 1] == '\r')
        record.len--;
    if (record.len > CLI_MAX_RECORD)
        refuse_as_too_long(r);
    else if (!(rules & CLI_SKIP_BLANK_LINES) || trimmed(record).len > 0)
        answer(r, rules & CLI_TRIM_SPACES ? trimmed(record) : record);
}

/* The same, more quickly, for a line that is to be printed as text and needs no rule but CR's. */
static inline bool answer_bare_line(run *r, cli_converter *convert, ew_str line)
{
    if (line.len > 0 && line.data[line.len - 1] == '\r')
        line.len--;
    if (line.len - 1 >= CLI_MAX_RECORD || (unsigned char)line.data[0] <= ' ' ||
        (unsigned char)line.data[line.len - 1] <= ' ')
        return false;
    ew_error error;
    if (convert(line.data, line.len, &cli_out, &error) == EW_OK)
        cli_end_result('\n');
    if (error.status != EW_OK || error.defects)
        follow_up(r, &error, line);
    return true;
}

static void answer_all(run *r, const cli_splitter *s, ew_str records)
{
    const bool is_plain = s->separator == '\n' && !cli_shared.flags;
    cli_converter *const quick = is_plain ? r->command->to_text : NULL;
    const bool joins_folds = s->joins_folds;
    const char *const end = records.data + records.len;
    const char *start = records.data;
    size_t first_line = cli_record_place.number;
    size_t next_line = first_line;
    for (size_t at = 0; at < records.len && s->separator != CLI_NO_SEPARATOR; at += CLI_STRETCH) {
        uint16_t places[CLI_STRETCH + 4];
        const char *const stretch = records.data + at;
        const size_t count = cli_find_separators(
            stretch, records.len - at < CLI_STRETCH ? records.len - at : CLI_STRETCH,
            (char)s->separator, places);
        for (size_t i = 0; i < count; i++) {
            const char *const stop = stretch + places[i];
            next_line++;
            if (joins_folds && stop + 1 < end && cli_is_blank(stop[1]))
                continue;
            const ew_str record = {start, (size_t)(stop - start)};
            cli_record_place.number = first_line;
            if (!quick || !answer_bare_line(r, quick, record))
                answer_piece(r, s, record);
            start = stop + 1;
            first_line = next_line;
        }
    }
    cli_record_place.number = first_line;
    const ew_str last = {start, (size_t)(end - start)};
    if (last.len > 0 && !(s->separator == '\n' && next_line == 1 && refuse_cr_lines(r, last)))
        answer_piece(r, s, last);
}

static cli_exit answer_input(const cli_command *command)
{
    const bool has_lines = !(cli_shared.flags & (CLI_NUL | CLI_WHOLE));
    run r = {command, false};
    cli_record_place = (cli_place){.unit = has_lines ? "line" : "record", .number = 1};
    const int other_separator = cli_shared.flags & CLI_WHOLE ? CLI_NO_SEPARATOR : '\0';
    cli_splitter s = {.separator = has_lines ? '\n' : other_separator,
                      .joins_folds = has_lines && command->line_rules & CLI_JOIN_FOLDS &&
                                     !isatty(STDIN_FILENO)};
    cli_input_open(&s.input, NULL);
    if (has_lines)
        cli_input_skip_bom(&s.input);
    if (cli_shared.flags & CLI_WHOLE && !cli_input_want(&s.input, 1) && !s.input.failed)
        answer(&r, (ew_str){"", 0});
    for (ew_str records; !s.input.failed && (records = cli_take_records(&s)).len > 0;) {
        if (records.data)
            answer_all(&r, &s, records);
        else
            refuse_as_too_long(&r);
        cli_record_place.number += s.dropped_separators;
        s.dropped_separators = 0;
    }
    const bool unreadable = s.input.failed;
    cli_input_free(&s.input);
    return unreadable ? CLI_TROUBLE : r.failed ? CLI_FAILED : CLI_OK;
}

cli_exit cli_run_records(const cli_command *command, char *const *arguments, size_t count)
{
    if (count == 0)
        return answer_input(command);
    run r = {command, false};
    cli_record_place = (cli_place){.unit = "argument"};
    for (size_t i = 0; i < count; i++) {
        cli_record_place.number = i + 1;
        answer(&r, (ew_str){arguments[i], strlen(arguments[i])});
    }
    return r.failed ? CLI_FAILED : CLI_OK;
}
