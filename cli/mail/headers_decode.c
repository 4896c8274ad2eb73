/* enc-word headers decode. */
#include "cli/io/output.h"
#include "cli/io/report.h"
#include "cli/mail/headers.h"
#include "cli/mail/maildir.h"
#include "cli/mail/mailfile.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

static ew_buf wanted; /* an ew_str for each --field */
static cli_input input;
static cli_exit outcome;
static bool has_printed;

/* One message on its way to the output. */
typedef struct message {
    ew_header header;
    size_t number;
    json_t *fields; /* NULL unless JSON is wanted */
    uint32_t defects;
    ew_error stray; /* the first line that is not a field, if `rule` is set */
} message;

static bool want_field(const char *name)
{
    const size_t len = strlen(name);
    const ew_str bare = {name, len > 0 && name[len - 1] == ':' ? len - 1 : len};
    if (!ew_field_name_is_valid(bare.data, bare.len) || memchr(name, ',', len)) {
        cli_complain("--field takes one field name, and may be repeated: \"%s\"", name);
        return false;
    }
    cli_put(&wanted, (const char *)&bare, sizeof bare);
    return true;
}

static void forget_fields(void)
{
    ew_buf_free(&wanted);
}

static bool is_wanted(ew_str name)
{
    const ew_str *const names = (const ew_str *)wanted.data;
    for (size_t i = 0; i < wanted.len / sizeof *names; i++)
        if (names[i].len == name.len && strncasecmp(names[i].data, name.data, name.len) == 0)
            return true;
    return wanted.len == 0;
}

static void worsen(cli_exit status)
{
    outcome = status > outcome ? status : outcome;
}

static ew_status put_field(message *m, const ew_field *f, ew_error *error)
{
    if (!m->fields) {
        cli_put(&cli_out, f->name.data, f->name.len);
        cli_put(&cli_out, ": ", 2);
    }
    const size_t mark = cli_out.len;
    const ew_status status = ew_header_decode(&m->header, f, &cli_reading, &cli_out, error);
    m->defects |= error->defects;
    if (!m->fields) {
        cli_put(&cli_out, "\n", 1);
    } else if (status == EW_OK) {
        json_t *const field =
            cli_field_json(f->name, (ew_str){cli_out.data + mark, cli_out.len - mark});
        cli_add_defects(field, error->defects, ew_mime_defect_name);
        cli_json_append(m->fields, field);
        cli_out.len = mark;
    }
    return status;
}

static void note_stray_line(message *m, const ew_field *f)
{
    m->defects |= EW_MIME_DEFECT_NOT_A_FIELD;
    if (m->stray.rule)
        return;
    const ew_span line = {(size_t)(f->body.data - m->header.message.data), f->body.len};
    m->stray = ew_mime_describe_defect(EW_MIME_DEFECT_NOT_A_FIELD, line);
    m->stray.status = EW_ERR_DEFECT;
}

static ew_status refuse(ew_error *error, ew_error reason)
{
    *error = reason;
    return reason.status;
}

static bool ends_lines_with_cr(ew_str header)
{
    const char *const feed = memchr(header.data, '\n', header.len);
    return header.len > 2 && (!feed || feed == header.data + header.len - 1) &&
           memchr(header.data, '\r', header.len - 2);
}

/* A line that is not a field does not cost the message its other fields, unless reading is strict.
 */
static ew_status put_fields(message *m, ew_error *error)
{
    const ew_str header = m->header.message;
    if (header.len > CLI_MAX_HEADER)
        return refuse(error, CLI_ERROR(EW_ERR_LIMIT, "header-too-long",
                                       "the header is over the limit of 64 MiB"));
    if (ends_lines_with_cr(header))
        return refuse(error, CLI_ERROR(EW_ERR_SYNTAX, "cr-line-ends",
                                       "lines end in CR alone; save the file with LF or CRLF"));
    bool has_field = false;
    ew_field field;
    for (size_t at = 0; ew_header_next(header.data, header.len, &at, &field);) {
        has_field |= field.name.len > 0;
        if (field.name.len == 0)
            note_stray_line(m, &field);
        else if (is_wanted(field.name) && put_field(m, &field, error) != EW_OK)
            return error->status;
    }
    if (m->stray.rule && (!has_field || cli_reading.flags & EW_MIME_STRICT)) {
        *error = m->stray;
        return error->status;
    }
    return has_field
               ? EW_OK
               : refuse(error, CLI_ERROR(EW_ERR_SYNTAX, "no-header", "the message has no header"));
}

/* Prints `line`, after the message's file and number. */
static void print_json(const message *m, const char *path, json_t *line)
{
    json_t *const whole = cli_must_json(json_pack(
        "{sosI}", "file", cli_json_bytes(path, strlen(path)), "message", (json_int_t)m->number));
    if (json_object_update_new(whole, cli_must_json(line)) != 0)
        cli_out_of_memory();
    cli_print_json(whole);
}

static void print_message(const char *path, size_t number, ew_str header)
{
    message m = {.header = {.message = header}, .number = number};
    const size_t mark = cli_out.len;
    if (cli_shared.flags & CLI_JSON)
        m.fields = cli_must_json(json_array());
    else if (has_printed)
        cli_put(&cli_out, "\n", 1);
    const size_t start = cli_out.len;
    ew_error error;
    const bool is_read = put_fields(&m, &error) == EW_OK;
    if (!is_read || cli_out.len == start)
        cli_out.len = mark;
    has_printed |= cli_out.len > mark;
    json_t *fault = NULL;
    if (!is_read || m.stray.rule) {
        fault = cli_report_in_message(input.name, number, header, is_read ? &m.stray : &error);
        worsen(CLI_FAILED);
    }
    if (m.fields) {
        json_t *const line =
            is_read ? cli_must_json(json_pack("{sO}", "output", m.fields)) : json_incref(fault);
        cli_add_defects(line, is_read ? m.defects : 0, ew_mime_defect_name);
        print_json(&m, path, line);
    }
    json_decref(fault);
    json_decref(m.fields);
    cli_flush_if_full();
}

static void print_messages(const char *path, bool may_be_mbox)
{
    cli_mailfile file = {.input = &input, .may_be_mbox = may_be_mbox};
    for (ew_str header; cli_next_header(&file, &header);)
        print_message(path, file.number, header);
    /* An mbox may be empty, but a maildir's file stands for a message. */
    if (file.number == 0 && !may_be_mbox && !input.failed)
        print_message(path, 1, (ew_str){"", 0});
    /* Whoever is writing the rest of the message would die of SIGPIPE. */
    while (input.fd == STDIN_FILENO && !isatty(STDIN_FILENO) && cli_input_fill(&input))
        input.next = input.end;
}

static void read_file(const char *path, bool may_be_mbox)
{
    if (cli_input_open(&input, path)) {
        char start[CLI_PEEK_SIZE];
        const ew_str header = may_be_mbox ? (ew_str){0} : cli_peek_header(&input, start);
        if (header.data)
            print_message(path, 1, header);
        else
            print_messages(path, may_be_mbox);
    }
    if (input.failed)
        worsen(CLI_TROUBLE);
    cli_input_close(&input);
}

static void read_message(const char *path)
{
    read_file(path, false);
}

static cli_exit decode_headers(char *const *paths, size_t count)
{
    outcome = CLI_OK;
    has_printed = false;
    if (count == 0)
        read_file("-", true);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(paths[i], "-") == 0 || !cli_is_folder(paths[i]))
            read_file(paths[i], true);
        else if (!cli_walk_maildir(paths[i], read_message))
            worsen(CLI_TROUBLE);
    }
    cli_input_free(&input);
    return outcome;
}

static const cli_option options[] = {
    {"field", 0, "NAME", "print only this field; may be repeated", .each = want_field},
    CLI_READING_OPTIONS,
    {0}};

const cli_command cli_header_commands[] = {
    {"headers decode", "[PATH...]", "Print the decoded fields of messages, mboxes and maildirs",
     "$ echo 'Subject: =?utf-8?Q?Caf=C3=A9?=' | enc-word headers decode\n"
     "Subject: Café\n"
     "$ enc-word headers decode --field From --field Subject ~/Maildir\n",
     options, cli_prepare_reading, forget_fields, .run = decode_headers},
    {0}};
