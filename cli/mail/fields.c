/* enc-word address and params, and the table row of headers encode. */
#include "cli/io/json.h"
#include "cli/io/records.h"
#include "cli/mail/mail.h"

#include <string.h>

static ew_address_list mailboxes;
static ew_params params;
static uint32_t shows_all;

static ew_status encode_addresses(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    return cli_encode(ew_address_encode, (ew_str){text, len}, out, error);
}

static ew_status encode_params(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    return cli_encode(ew_params_encode, (ew_str){text, len}, out, error);
}

static ew_status decode_addresses(const char *body, size_t len, ew_buf *out, ew_error *error)
{
    return ew_field_decode("To", strlen("To"), body, len, &cli_reading, out, error);
}

static ew_status decode_params(const char *body, size_t len, ew_buf *out, ew_error *error)
{
    return ew_field_decode("Content-Type", strlen("Content-Type"), body, len, &cli_reading, out,
                           error);
}

static void warn_of_addresses(const ew_error *error, ew_str body)
{
    cli_warn_of_defects(cli_record_place, EW_FIELD_ADDRESSES, error, body);
}

static void warn_of_params(const ew_error *error, ew_str body)
{
    cli_warn_of_defects(cli_record_place, EW_FIELD_PARAMETERS, error, body);
}

static void put_mailbox(const ew_mailbox *mailbox)
{
    cli_json_open_object(NULL);
    cli_json_put_text("name", mailbox->name);
    cli_json_put_text("address", mailbox->address);
    if (mailbox->group_number > 0)
        cli_json_put_text("group", mailbox->group);
    cli_json_put_defects(mailbox->defects, ew_mime_defect_name);
    cli_json_close();
}

/* Each mailbox repeats its group's name, so a short list could ask for terabytes. */
static bool repeats_too_much(void)
{
    size_t total = 0;
    for (size_t i = 0; i < mailboxes.count && total <= 4 * EW_MIME_MAX_BODY; i++)
        total += mailboxes.items[i].group.len;
    return total > 4 * EW_MIME_MAX_BODY;
}

static ew_status parse_addresses(ew_str body, const ew_mime_decode_options *options,
                                 ew_error *error)
{
    if (ew_address_parse(body.data, body.len, options, &mailboxes, error) == EW_OK &&
        repeats_too_much())
        *error = CLI_ERROR(EW_ERR_LIMIT, "groups-too-long",
                           "the group names, once for each mailbox, are over the limit of 64 MiB");
    return error->status;
}

static void put_mailboxes(const char *key)
{
    cli_json_open_array(key);
    for (size_t i = 0; i < mailboxes.count; i++)
        if (!mailboxes.items[i].is_empty_group)
            put_mailbox(&mailboxes.items[i]);
    cli_json_close();
}

/* A group without members has no mailbox to be named in. */
static void put_empty_groups(void)
{
    bool is_open = false;
    for (size_t i = 0; i < mailboxes.count; i++) {
        if (!mailboxes.items[i].is_empty_group)
            continue;
        if (!is_open)
            cli_json_open_array("empty_groups");
        is_open = true;
        cli_json_put_text(NULL, mailboxes.items[i].group);
    }
    if (is_open)
        cli_json_close();
}

ew_status cli_put_addresses(const char *key, ew_str body, const ew_mime_decode_options *options,
                            ew_error *error)
{
    if (parse_addresses(body, options, error) == EW_OK)
        put_mailboxes(key);
    return error->status;
}

static ew_status print_addresses(const char *body, size_t len, ew_error *error)
{
    if (parse_addresses((ew_str){body, len}, &cli_reading, error) != EW_OK)
        return error->status;
    cli_json_open_object(NULL);
    put_mailboxes("output");
    put_empty_groups();
    return EW_OK;
}

static void put_overridden(void)
{
    cli_json_open_array("overridden");
    for (size_t i = 0; i < params.count; i++)
        if (params.items[i].is_overridden)
            cli_put_named_value(params.items[i].name, params.items[i].value);
    cli_json_close();
}

static void put_params(const char *key)
{
    cli_json_open_object(key);
    cli_json_put_text("value", params.value);
    cli_json_open_object("params");
    for (size_t i = 0; i < params.count; i++)
        if (!params.items[i].is_overridden)
            cli_json_put_text(params.items[i].name.data, params.items[i].value);
    cli_json_close();
    if (shows_all)
        put_overridden();
    cli_json_close();
}

ew_status cli_put_params(const char *key, ew_str body, const ew_mime_decode_options *options,
                         ew_error *error)
{
    if (ew_params_parse(body.data, body.len, options, &params, error) == EW_OK)
        put_params(key);
    return error->status;
}

static ew_status print_params(const char *body, size_t len, ew_error *error)
{
    if (ew_params_parse(body, len, &cli_reading, &params, error) != EW_OK)
        return error->status;
    cli_json_open_object(NULL);
    put_params("output");
    return EW_OK;
}

void cli_release_fields(void)
{
    ew_address_list_free(&mailboxes);
    ew_params_free(&params);
}

/* clang-format off */
#define SMTPUTF8_OPTION \
    {"smtputf8", 0, NULL, "leave in UTF-8 what has no ASCII form, such as a local part", \
     .flags = &cli_writing.flags, .flag = EW_MIME_SMTPUTF8}
/* clang-format on */

static const cli_option address_decode_table[] = {CLI_READING_OPTIONS, {0}};
static const cli_option address_encode_table[] = {CLI_WRITING_OPTIONS, SMTPUTF8_OPTION, {0}};
static const cli_option params_decode_table[] = {
    CLI_READING_OPTIONS,
    {"all", 0, NULL, "in JSON, also list the values that another overrides", .flags = &shows_all,
     .flag = 1},
    {0}};
static const cli_option params_encode_table[] = {CLI_WRITING_OPTIONS, {0}};
static const cli_option headers_encode_table[] = {CLI_CHARSET_OPTION, SMTPUTF8_OPTION, {0}};

const cli_command cli_field_commands[] = {
    {"address decode", "[BODY...]", "Read an address list, such as the body of To",
     "$ enc-word address decode '=?utf-8?Q?B=C3=BCro=2C_Nord?= <info@example.org>'\n"
     "\"Büro, Nord\" <info@example.org>\n"
     "$ enc-word address decode --json 'Crew: Desk <a@example.org>;'\n"
     "{\"output\": [{\"name\": \"Desk\", \"address\": \"a@example.org\", \"group\": \"Crew\"}]}\n"
     "$ enc-word address decode --json 'Undisclosed recipients:;'\n"
     "{\"output\": [], \"empty_groups\": [\"Undisclosed recipients\"]}\n",
     address_decode_table, cli_prepare_reading, cli_release_fields, .to_text = decode_addresses,
     .print_json = print_addresses, .line_rules = CLI_JOIN_FOLDS,
     .defect_name = ew_mime_defect_name, .warn = warn_of_addresses},
    {"address encode", "[LIST...]", "Write a typed address list as a field body",
     "$ enc-word address encode --field To 'Büro, Nord <info@bücher.example>'\n"
     "To: =?utf-8?B?QsO8cm8s?= Nord <info@xn--bcher-kva.example>\n",
     address_encode_table, cli_prepare_writing, .to_text = encode_addresses},
    {"params decode", "[BODY...]", "Read a Content-Type or Content-Disposition (RFC 2231)",
     "$ enc-word params decode \"attachment; filename*=iso-8859-1''%E9t%E9.txt\"\n"
     "attachment; filename=\"été.txt\"\n"
     "$ enc-word params decode --json 'TEXT/HTML; Charset=\"UTF-8\"'\n"
     "{\"output\": {\"value\": \"text/html\", \"params\": {\"charset\": \"UTF-8\"}}}\n",
     params_decode_table, cli_prepare_reading, cli_release_fields, .to_text = decode_params,
     .print_json = print_params, .line_rules = CLI_JOIN_FOLDS, .defect_name = ew_mime_defect_name,
     .warn = warn_of_params},
    {"params encode", "[TEXT...]", "Write a typed Content-Type or Content-Disposition",
     "$ enc-word params encode 'attachment; filename=\"Résumé.pdf\"'\n"
     "attachment; filename*=utf-8''R%C3%A9sum%C3%A9.pdf\n",
     params_encode_table, cli_prepare_writing, .to_text = encode_params},
    {"headers encode", "[PATH]", "Write a UTF-8 draft with a 7-bit header",
     "$ printf 'To: info@bücher.example\\n\\nHello\\n' | enc-word headers encode\n"
     "To: info@xn--bcher-kva.example\n"
     "\n"
     "Hello\n"
     "$ enc-word headers encode draft.eml | sendmail -t\n",
     headers_encode_table, cli_prepare_writing, .run = cli_encode_header},
    {0}};
