/* enc-word headers decode. Whatever costs a whole message is found before any of it is printed.
 * A fault that costs only one field is reported after the others have been printed. */
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/mail/dates.h"
#include "cli/mail/mail.h"
#include "cli/mail/mailboxes.h"

#include <string.h>
#include <strings.h>

/* An error or warning about one field. */
typedef struct remark {
    ew_field_kind kind;
    ew_error error;
} remark;

/* One message on its way to the output. */
typedef struct reading {
    const cli_message *message;
    ew_header header;
    ew_mime_decode_options options; /* with the message's own charset, if `knows_charset` */
    bool knows_charset;
    uint32_t defects;
    ew_error stray; /* the first line that is not a field, if `rule` is set */
} reading;

static uint32_t is_parsed;
static ew_buf wanted;  /* an ew_str for each --field */
static ew_buf fields;  /* an ew_field for each of the message's that is wanted */
static ew_buf remarks; /* a remark for each of those that needs one */
static ew_buf value;   /* a field's text, on its way into JSON */
static bool has_printed;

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

static bool is_wanted(ew_str name)
{
    const ew_str *const names = (const ew_str *)wanted.data;
    for (size_t i = 0; i < wanted.len / sizeof *names; i++)
        if (names[i].len == name.len && strncasecmp(names[i].data, name.data, name.len) == 0)
            return true;
    return wanted.len == 0;
}

static size_t field_count(void)
{
    return fields.len / sizeof(ew_field);
}

static const ew_field *field_at(size_t index)
{
    return (const ew_field *)fields.data + index;
}

static size_t offset_of(const reading *r, ew_str piece)
{
    return (size_t)(piece.data - r->message->bytes.data);
}

static void note_stray_line(reading *r, const ew_field *line)
{
    r->defects |= EW_MIME_DEFECT_NOT_A_FIELD;
    if (r->stray.rule)
        return;
    /* A line of spaces has no body, so the spaces themselves are shown. */
    const ew_str text = line->body.len > 0 ? line->body : line->raw;
    r->stray = ew_mime_describe_defect(EW_MIME_DEFECT_NOT_A_FIELD,
                                       (ew_span){offset_of(r, text), text.len});
    r->stray.status = EW_ERR_DEFECT;
}

/* Lists the fields that are wanted. A line that is not a field does not cost the message its other
 * fields, unless reading is strict. */
static ew_error find_fields(reading *r)
{
    const ew_str header = r->message->bytes;
    size_t count = 0;
    ew_field field;
    fields.len = 0;
    for (size_t at = 0; ew_header_next(header.data, header.len, &at, &field);) {
        if (field.name.len == 0)
            note_stray_line(r, &field);
        else if (++count > EW_MIME_MAX_ITEMS)
            return CLI_ERROR(EW_ERR_LIMIT, "too-many-fields",
                             "the header is over the limit of 100,000 fields");
        else if (is_wanted(field.name))
            cli_put(&fields, (const char *)&field, sizeof field);
    }
    if (r->stray.rule && (count == 0 || cli_reading.flags & EW_MIME_STRICT))
        return r->stray;
    if (count == 0)
        return CLI_ERROR(EW_ERR_SYNTAX, "no-header", "the message has no header");
    return (ew_error){0};
}

/* Under --strict one defect refuses the whole message, so every field is tried first. */
static ew_error try_fields(reading *r)
{
    for (size_t i = 0; i < field_count(); i++) {
        ew_error error;
        value.len = 0;
        if (ew_header_decode(&r->header, field_at(i), &cli_reading, &value, &error) ==
            EW_ERR_DEFECT)
            return error;
    }
    return (ew_error){0};
}

static void add_remark(const ew_field *field, const ew_error *error)
{
    const remark note = {ew_field_kind_of(field->name.data, field->name.len), *error};
    if (error->status != EW_OK || cli_serious_defects(note.kind, error->defects))
        cli_put(&remarks, (const char *)&note, sizeof note);
}

/* Gives an error that has no place of its own, such as a limit, that of its field. */
static ew_status decode(reading *r, const ew_field *field, ew_buf *out, ew_error *error)
{
    if (ew_header_decode(&r->header, field, &cli_reading, out, error) == EW_ERR_NO_MEMORY)
        cli_out_of_memory();
    if (error->status != EW_OK && error->offset < offset_of(r, field->raw))
        error->offset = offset_of(r, field->body);
    return error->status;
}

static void print_text(reading *r)
{
    bool needs_gap = has_printed;
    for (size_t i = 0; i < field_count(); i++) {
        const ew_field *const field = field_at(i);
        const size_t mark = cli_out.len;
        if (needs_gap)
            cli_put(&cli_out, "\n", 1);
        cli_put(&cli_out, field->name.data, field->name.len);
        cli_put(&cli_out, ": ", 2);
        ew_error error;
        if (decode(r, field, &cli_out, &error) == EW_OK) {
            cli_end_result('\n');
            needs_gap = false;
            has_printed = true;
        } else {
            cli_out.len = mark;
        }
        if (error.rule)
            add_remark(field, &error);
    }
}

/* Puts what the field's own command would give. The error's offset is in the field's body. */
static ew_status put_parsed(reading *r, const ew_field *field, ew_error *error)
{
    /* Raw 8-bit text is read as it was for the field's value. */
    if (error->defects & EW_MIME_DEFECT_RAW_CHARSET && !r->knows_charset) {
        cli_must(
            ew_header_charset(r->message->bytes.data, r->message->bytes.len, &r->options, NULL));
        r->knows_charset = true;
    }
    switch (ew_field_kind_of(field->name.data, field->name.len)) {
    case EW_FIELD_ADDRESSES: return cli_put_addresses("addresses", field->body, &r->options, error);
    case EW_FIELD_PARAMETERS: return cli_put_params("params", field->body, &r->options, error);
    case EW_FIELD_DATE: return cli_put_date("date", field->body, error);
    case EW_FIELD_IDS: return cli_put_ids("ids", field->body, error);
    default: return EW_OK;
    }
}

static void put_field(reading *r, const ew_field *field)
{
    ew_error error;
    value.len = 0;
    cli_json_open_object(NULL);
    cli_json_put_text("name", field->name);
    if (decode(r, field, &value, &error) == EW_OK)
        cli_json_put_text("value", (ew_str){value.data, value.len});
    uint32_t defects = error.defects;
    if (error.status == EW_OK && is_parsed) {
        if (put_parsed(r, field, &error) != EW_OK)
            error.offset += offset_of(r, field->body);
        defects |= error.defects;
    }
    if (error.status != EW_OK) {
        cli_line_fault found;
        cli_find_line(r->message, &error, &found);
        cli_json_put_fault(&found.fault);
        add_remark(field, &error);
    }
    cli_json_put_defects(defects, ew_mime_defect_name);
    cli_json_close();
    r->defects |= defects;
}

static void print_json(reading *r)
{
    cli_json_open_message(r->message);
    cli_json_open_array("output");
    for (size_t i = 0; i < field_count(); i++)
        put_field(r, field_at(i));
    cli_json_close();
    cli_json_put_defects(r->defects, ew_mime_defect_name);
    cli_json_close();
}

static cli_exit report_remarks(const reading *r)
{
    cli_exit status = r->stray.rule ? CLI_FAILED : CLI_OK;
    if (r->stray.rule)
        cli_report_message(r->message, &r->stray, NULL);
    const remark *const notes = (const remark *)remarks.data;
    for (size_t i = 0; i < remarks.len / sizeof *notes; i++) {
        if (notes[i].error.status != EW_OK) {
            cli_report_message(r->message, &notes[i].error, NULL);
            status = CLI_FAILED;
        } else {
            cli_line_fault found;
            cli_find_line(r->message, &notes[i].error, &found);
            cli_warn_of_defects(found.fault.place, notes[i].kind, &found.error, found.fault.input);
        }
    }
    return status;
}

static cli_exit print_header(const cli_message *message)
{
    reading r = {.message = message, .header = {.message = message->bytes}, .options = cli_reading};
    ew_error refusal = find_fields(&r);
    if (refusal.status == EW_OK && cli_reading.flags & EW_MIME_STRICT)
        refusal = try_fields(&r);
    if (refusal.status != EW_OK)
        return cli_refuse_message(message, &refusal);
    remarks.len = 0;
    if (cli_shared.flags & CLI_JSON)
        print_json(&r);
    else
        print_text(&r);
    return report_remarks(&r);
}

static cli_exit decode_headers(char *const *paths, size_t count)
{
    return cli_each_message(paths, count, CLI_HEADER_ONLY, print_header);
}

/* What --parsed adds has no form but JSON. */
static bool prepare(void)
{
    if (is_parsed)
        cli_shared.flags |= CLI_JSON;
    return cli_prepare_reading();
}

static void release(void)
{
    ew_buf_free(&wanted);
    ew_buf_free(&fields);
    ew_buf_free(&remarks);
    ew_buf_free(&value);
    cli_release_fields();
    cli_release_ids();
}

static const cli_option options[] = {
    {"field", 0, "NAME", "print only this field; may be repeated", .each = want_field},
    {"parsed", 0, NULL, "print JSON that has each field's addresses, params, date or ids",
     .flags = &is_parsed, .flag = 1},
    CLI_READING_OPTIONS,
    {0}};

const cli_command cli_header_commands[] = {
    {.name = "headers decode",
     .operands = "[PATH...]",
     .summary = "Print the decoded fields of messages, mboxes and maildirs",
     .examples = "$ echo 'Subject: =?utf-8?Q?Caf=C3=A9?=' | enc-word headers decode\n"
                 "Subject: Café\n"
                 "$ enc-word headers decode --field From --field Subject ~/Maildir\n",
     .options = options,
     .prepare = prepare,
     .release = release,
     .run = decode_headers},
    {0}};
