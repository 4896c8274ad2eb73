/* enc-word address and params, and the table row of headers encode. */
#include "cli/io/output.h"
#include "cli/io/report.h"
#include "cli/mail/headers.h"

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

static json_t *text_json(ew_str text)
{
    return cli_json_text(text.data, text.len);
}

static json_t *mailbox_json(const ew_mailbox *mailbox)
{
    json_t *const object = cli_must_json(json_object());
    cli_json_set(object, "name", text_json(mailbox->name));
    cli_json_set(object, "address", text_json(mailbox->address));
    if (mailbox->group_number > 0)
        cli_json_set(object, "group", text_json(mailbox->group));
    cli_add_defects(object, mailbox->defects, ew_mime_defect_name);
    return object;
}

/* Each mailbox repeats its group's name, so a short list could ask for terabytes. */
static bool repeats_too_much(void)
{
    size_t total = 0;
    for (size_t i = 0; i < mailboxes.count && total <= 4 * EW_MIME_MAX_BODY; i++)
        total += mailboxes.items[i].group.len;
    return total > 4 * EW_MIME_MAX_BODY;
}

static ew_status addresses_json(const char *body, size_t len, json_t **output, ew_error *error)
{
    if (ew_address_parse(body, len, &cli_reading, &mailboxes, error) != EW_OK)
        return error->status;
    if (repeats_too_much()) {
        *error = CLI_ERROR(EW_ERR_LIMIT, "groups-too-long",
                           "the group names, once for each mailbox, are over the limit of 64 MiB");
        return error->status;
    }
    *output = cli_must_json(json_array());
    for (size_t i = 0; i < mailboxes.count; i++)
        if (!mailboxes.items[i].is_empty_group)
            cli_json_append(*output, mailbox_json(&mailboxes.items[i]));
    return EW_OK;
}

/* A group without members has no mailbox to be named in. */
static void add_empty_groups(json_t *line)
{
    json_t *names = NULL;
    for (size_t i = 0; i < mailboxes.count; i++) {
        if (!mailboxes.items[i].is_empty_group)
            continue;
        if (!names)
            cli_json_set(line, "empty_groups", names = cli_must_json(json_array()));
        cli_json_append(names, text_json(mailboxes.items[i].group));
    }
}

static ew_status params_json(const char *body, size_t len, json_t **output, ew_error *error)
{
    if (ew_params_parse(body, len, &cli_reading, &params, error) != EW_OK)
        return error->status;
    json_t *const values = cli_must_json(json_object());
    *output = cli_must_json(json_object());
    cli_json_set(*output, "value", text_json(params.value));
    cli_json_set(*output, "params", values);
    json_t *const others = shows_all ? cli_must_json(json_array()) : NULL;
    if (others)
        cli_json_set(*output, "overridden", others);
    for (size_t i = 0; i < params.count; i++) {
        const ew_param *const p = &params.items[i];
        if (!p->is_overridden) {
            cli_json_set(values, p->name.data, text_json(p->value));
        } else if (shows_all) {
            cli_json_append(others, cli_field_json(p->name, p->value));
        }
    }
    return EW_OK;
}

static void release(void)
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
     address_decode_table, cli_prepare_reading, release, decode_addresses, addresses_json,
     CLI_JOIN_FOLDS, ew_mime_defect_name,
     .warn_defects = EW_MIME_DEFECT_UNCLOSED | EW_MIME_DEFECT_AMBIGUOUS,
     .annotate = add_empty_groups},
    {"address encode", "[LIST...]", "Write a typed address list as a field body",
     "$ enc-word address encode --field To 'Büro, Nord <info@bücher.example>'\n"
     "To: =?utf-8?B?QsO8cm8s?= Nord <info@xn--bcher-kva.example>\n",
     address_encode_table, cli_prepare_writing, .to_text = encode_addresses},
    {"params decode", "[BODY...]", "Read a Content-Type or Content-Disposition (RFC 2231)",
     "$ enc-word params decode \"attachment; filename*=iso-8859-1''%E9t%E9.txt\"\n"
     "attachment; filename=\"été.txt\"\n"
     "$ enc-word params decode --json 'TEXT/HTML; Charset=\"UTF-8\"'\n"
     "{\"output\": {\"value\": \"text/html\", \"params\": {\"charset\": \"UTF-8\"}}}\n",
     params_decode_table, cli_prepare_reading, release, decode_params, params_json, CLI_JOIN_FOLDS,
     ew_mime_defect_name, .warn_defects = EW_MIME_DEFECT_DUPLICATE},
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
