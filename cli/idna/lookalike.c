/* `idna lookalike`: reading the protected names, and printing those that a name imitates. */
#include "cli/idna/names.h"
#include "cli/io/input.h"
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/records.h"
#include "cli/io/report.h"
#include "cli/io/split.h"

#include <encword/display.h>

#include <string.h>

static const char *path;
static cli_input file; /* held whole, since results quote its names as they are written */
static ew_buf names;   /* of ew_str */
static ew_watch_list *list;

const cli_option cli_lookalike_options[] = {
    {.name = "protect",
     .argument = "FILE",
     .text = &path,
     .help = "the names to protect, one on a line; # starts a comment (required)"},
    {0}};

static const ew_str *protected_names(void)
{
    return (const ew_str *)(const void *)names.data;
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

/* A CR alone ends a line too, or else a comment would swallow the names after it. */
static void gather_names(void)
{
    for (const char *at = file.next; at < file.end;) {
        const char *end = at;
        while (end < file.end && !is_line_end(*end))
            end++;
        const char *const comment = memchr(at, '#', (size_t)(end - at));
        const ew_str name = cli_trimmed((ew_str){at, (size_t)((comment ? comment : end) - at)});
        if (name.len > 0)
            cli_put(&names, (const char *)&name, sizeof name);
        at = end < file.end ? end + 1 : end;
    }
}

static size_t line_of(ew_str name)
{
    size_t line = 1;
    for (const char *at = file.next; at < name.data; at++)
        if (at[0] == '\n' || (at[0] == '\r' && at[1] != '\n'))
            line++;
    return line;
}

/* The list's error has only the name's index, so the name is converted again to place the fault. */
static void report_bad_name(ew_str name)
{
    ew_buf unwanted = {0};
    ew_error error;
    ew_idna_to_ascii(name.data, name.len, NULL, &unwanted, &error);
    ew_buf_free(&unwanted);
    const cli_place place = {file.name, "line", line_of(name)};
    cli_report_fault(&(cli_fault){place, &error, name, cli_name_hint(name, &error)});
}

bool cli_lookalike_prepare(void)
{
    if (!path) {
        cli_complain("--protect FILE is required");
        return false;
    }
    if (!cli_input_open(&file, path) || !cli_input_skip_bom(&file) || !cli_input_read_all(&file))
        return false;
    gather_names();
    if (names.len == 0)
        cli_complain("%s: warning: it has no names, so nothing is protected", file.name);
    ew_error error;
    if (ew_watch_list_new(protected_names(), names.len / sizeof(ew_str), &list, &error) == EW_OK)
        return true;
    if (error.has_item)
        report_bad_name(protected_names()[error.item]);
    else
        cli_complain("%s: %s", file.name, error.message);
    return false;
}

void cli_lookalike_release(void)
{
    ew_watch_list_free(list);
    ew_buf_free(&names);
    cli_input_free(&file);
}

static bool print_pair(size_t index, void *record)
{
    const ew_str *const name = record;
    cli_put(&cli_out, name->data, name->len);
    cli_put(&cli_out, "\t", 1);
    cli_put(&cli_out, protected_names()[index].data, protected_names()[index].len);
    cli_end_record();
    return true;
}

ew_status cli_lookalike_print_text(const char *name, size_t len, ew_error *error)
{
    return ew_watch_list_find(list, name, len, print_pair, &(ew_str){name, len}, error);
}

/* The line is opened only once the name is known to be valid. */
static void open_line(bool *is_open)
{
    if (!*is_open) {
        cli_json_open_object(NULL);
        cli_json_open_array("output");
    }
    *is_open = true;
}

static bool put_item(size_t index, void *is_open)
{
    open_line(is_open);
    cli_json_put_text(NULL, protected_names()[index]);
    return true;
}

ew_status cli_lookalike_print_json(const char *name, size_t len, ew_error *error)
{
    bool is_open = false;
    const ew_status status = ew_watch_list_find(list, name, len, put_item, &is_open, error);
    if (status == EW_OK) {
        open_line(&is_open);
        cli_json_close();
    }
    return status;
}
