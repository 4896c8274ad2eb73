#include "cli/io/records.h"

#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/split.h"

#include <string.h>
#include <unistd.h>

cli_place cli_record_place;

typedef struct run {
    const cli_command *command;
    bool failed;
} run;

void cli_end_record(void)
{
    if ((cli_shared.flags & (CLI_NUL | CLI_CRLF)) == CLI_CRLF)
        cli_put(&cli_out, "\r", 1);
    cli_end_result(cli_shared.flags & CLI_NUL ? '\0' : '\n');
}

static ew_buf result; /* a record's text, on its way into JSON */

/* Stands in the output for a record that has no result, if --on-error asks for that. */
static void print_stand_in(ew_str record)
{
    if (cli_shared.on_error == CLI_ON_ERROR_KEEP)
        cli_put(&cli_out, record.data, record.len);
    if (cli_shared.on_error != CLI_ON_ERROR_SKIP)
        cli_end_record();
}

static cli_fault fault_in(const run *r, const ew_error *error, ew_str record)
{
    const char *const hint = r->command->hint ? r->command->hint(record, error) : NULL;
    return (cli_fault){cli_record_place, error, record, hint};
}

static void refuse(run *r, const ew_error *error, ew_str record)
{
    if (error->status == EW_ERR_NO_MEMORY)
        cli_out_of_memory();
    r->failed = true;
    const cli_fault fault = fault_in(r, error, record);
    cli_report_fault(&fault);
    if (cli_shared.flags & CLI_JSON) {
        cli_json_open_object(NULL);
        cli_json_put_fault(&fault);
        cli_json_close();
    } else {
        print_stand_in(record);
    }
}

/* Opens the line of JSON and puts the output in it, unless the record fails. */
static ew_status put_output(const cli_command *command, ew_str record, ew_error *error)
{
    if (command->print_json)
        return command->print_json(record.data, record.len, error);
    result.len = 0;
    if (command->to_text(record.data, record.len, &result, error) != EW_OK)
        return error->status;
    cli_json_open_object(NULL);
    cli_json_put_text("output", (ew_str){result.data, result.len});
    return EW_OK;
}

static void print_json(const cli_command *command, ew_str record, ew_error *error)
{
    if (put_output(command, record, error) == EW_OK) {
        cli_json_put_defects(error->defects, command->defect_name);
        cli_json_close();
    }
}

/* Reports a failure, or the defects that the command warns of. */
static void follow_up(run *r, const ew_error *error, ew_str record)
{
    if (error->status != EW_OK) {
        refuse(r, error, record);
    } else if (error->defects == 0 || cli_shared.flags & CLI_JSON) {
        return;
    } else if (r->command->warn) {
        r->command->warn(error, record);
    } else if (error->defects & r->command->warn_defects) {
        const cli_fault fault = fault_in(r, error, record);
        cli_report_fault(&fault);
    }
}

static void answer(run *r, ew_str record)
{
    ew_error error;
    if (cli_shared.flags & CLI_JSON)
        print_json(r->command, record, &error);
    else if (r->command->print_text)
        r->command->print_text(record.data, record.len, &error);
    else if (r->command->to_text(record.data, record.len, &cli_out, &error) == EW_OK)
        cli_end_record();
    follow_up(r, &error, record);
}

/* A blank line is no record. But with --on-error the output must stay line for line with the input,
 * so that the two can be pasted together. */
static void pass_blank_line(ew_str line)
{
    if (!(cli_shared.flags & CLI_JSON)) {
        print_stand_in(line);
    } else if (cli_shared.on_error != CLI_ON_ERROR_SKIP) {
        cli_json_open_object(NULL);
        cli_json_put("output", json_null());
        cli_json_close();
    }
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

/* Blank lines may have been joined, as if one continued another. */
static bool is_all_blank(ew_str record)
{
    for (size_t i = 0; i < record.len; i++)
        if (!cli_is_blank(record.data[i]) && record.data[i] != '\r' && record.data[i] != '\n')
            return false;
    return true;
}

/* Answers a record of standard input, by the rules for lines if it is one. */
static void answer_piece(run *r, const cli_splitter *s, ew_str record)
{
    const unsigned rules = s->separator == '\n' ? r->command->line_rules : 0;
    if (s->separator == '\n' && record.len > 0 && record.data[record.len - 1] == '\r')
        record.len--;
    if (record.len > CLI_MAX_RECORD)
        refuse_as_too_long(r);
    else if (rules & CLI_SKIP_BLANK_LINES && is_all_blank(record))
        pass_blank_line(record);
    else
        answer(r, rules & CLI_TRIM_SPACES ? cli_trimmed(record) : record);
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

static cli_exit answer_arguments(const cli_command *command, char *const *arguments, size_t count)
{
    run r = {command, false};
    cli_record_place = (cli_place){.unit = "argument"};
    for (size_t i = 0; i < count; i++) {
        cli_record_place.number = i + 1;
        answer(&r, (ew_str){arguments[i], strlen(arguments[i])});
    }
    return r.failed ? CLI_FAILED : CLI_OK;
}

cli_exit cli_run_records(const cli_command *command, char *const *arguments, size_t count)
{
    const cli_exit status =
        count > 0 ? answer_arguments(command, arguments, count) : answer_input(command);
    ew_buf_free(&result);
    return status;
}
