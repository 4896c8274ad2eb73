/* enc-word address and params, and the table of all commands on whole fields. */
#include "headers.h"
#include "output.h"
#include "report.h"

#include <string.h>

ew_mime_decode_options cli_field_reading;
ew_mime_encode_options cli_field_writing;

static ew_address_list mailboxes;
static ew_params params;
static uint32_t no_fold;
static uint32_t shows_all;

typedef ew_status encoder(const char *, size_t, const ew_mime_encode_options *, ew_buf *,
                          ew_error *);

static ew_status encode_with(encoder *encode, ew_str text, ew_buf *out, ew_error *error)
{
    const char *const field = cli_field_writing.field;
    const size_t mark = out->len;
    if (field && *field) {
        cli_put_string(out, field);
        cli_put_string(out, ": ");
    }
    const ew_status status = encode(text.data, text.len, &cli_field_writing, out, error);
    if (status != EW_OK)
        out->len = mark;
    return status;
}

static ew_status encode_addresses(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    return encode_with(ew_address_encode, (ew_str){text, len}, out, error);
}

static ew_status encode_params(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    return encode_with(ew_params_encode, (ew_str){text, len}, out, error);
}

static ew_status decode_addresses(const char *body, size_t len, ew_buf *out, ew_error *error)
{
    return ew_field_decode("To", strlen("To"), body, len, &cli_field_reading, out, error);
}

static ew_status decode_params(const char *body, size_t len, ew_buf *out, ew_error *error)
{
    return ew_field_decode("Content-Type", strlen("Content-Type"), body, len, &cli_field_reading,
                           out, error);
}

static void set(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new_nocheck(object, key, value) != 0)
        cli_out_of_memory();
}

static void append(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) != 0)
        cli_out_of_memory();
}

static json_t *text_json(ew_str text)
{
    return cli_json_text(text.data, text.len);
}

static json_t *mailbox_json(const ew_mailbox *mailbox)
{
    json_t *const object = cli_must_json(json_object());
    set(object, "name", text_json(mailbox->name));
    set(object, "address", text_json(mailbox->address));
    if (mailbox->group_number > 0)
        set(object, "group", text_json(mailbox->group));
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
    if (ew_address_parse(body, len, &cli_field_reading, &mailboxes, error) != EW_OK)
        return error->status;
    if (repeats_too_much()) {
        *error = (ew_error){
            .status = EW_ERR_LIMIT,
            .rule = "groups-too-long",
            .message = "the group names, once for each mailbox, are over the limit of 64 MiB"};
        return error->status;
    }
    *output = cli_must_json(json_array());
    for (size_t i = 0; i < mailboxes.count; i++)
        if (!mailboxes.items[i].is_empty_group)
            append(*output, mailbox_json(&mailboxes.items[i]));
    return EW_OK;
}

static ew_status params_json(const char *body, size_t len, json_t **output, ew_error *error)
{
    if (ew_params_parse(body, len, &cli_field_reading, &params, error) != EW_OK)
        return error->status;
    json_t *const values = cli_must_json(json_object());
    *output = cli_must_json(json_object());
    set(*output, "value", text_json(params.value));
    set(*output, "params", values);
    json_t *const others = shows_all ? cli_must_json(json_array()) : NULL;
    if (others)
        set(*output, "overridden", others);
    for (size_t i = 0; i < params.count; i++) {
        const ew_param *const p = &params.items[i];
        if (!p->is_overridden) {
            set(values, p->name.data, text_json(p->value));
        } else if (shows_all) {
            append(others, cli_field_json(p->name, p->value));
        }
    }
    return EW_OK;
}

static void release(void)
{
    ew_address_list_free(&mailboxes);
    ew_params_free(&params);
    cli_forget_fields();
}

/* The library judges the options, on an empty address list. */
static bool accepts_options(ew_status (*call)(const char *, size_t, ew_buf *, ew_error *),
                            const char *charset)
{
    ew_buf out = {0};
    ew_error error;
    const ew_status status = call(NULL, 0, &out, &error);
    ew_buf_free(&out);
    if (status != EW_OK)
        cli_complain("%s: \"%s\"", error.message,
                     status == EW_ERR_ARGUMENT ? cli_field_writing.field : charset);
    return status == EW_OK;
}

static bool prepare_reading(void)
{
    return accepts_options(decode_addresses, cli_field_reading.fallback_charset);
}

static bool prepare_writing(void)
{
    cli_field_writing.folding = no_fold                       ? EW_MIME_FOLD_NONE
                                : cli_shared.flags & CLI_CRLF ? EW_MIME_FOLD_CRLF
                                                              : EW_MIME_FOLD_LF;
    return accepts_options(encode_addresses, cli_field_writing.charset);
}

/* clang-format off */
#define READING_OPTIONS \
    {"strict", 0, NULL, "refuse what would otherwise be repaired or flagged", \
     .flags = &cli_field_reading.flags, .flag = EW_MIME_STRICT}, \
    {"fallback-charset", 0, "LABEL", "the charset of unencoded text that is not UTF-8", \
     .text = &cli_field_reading.fallback_charset}
#define CHARSET_OPTION \
    {"charset", 0, "LABEL", "the charset of encoded text, by default UTF-8", \
     .text = &cli_field_writing.charset}
#define WRITING_OPTIONS \
    {"field", 0, "NAME", "print \"NAME: \" first", .text = &cli_field_writing.field}, \
    CHARSET_OPTION, \
    {"crlf", 0, NULL, "end lines with CRLF, as on the wire", \
     .flags = &cli_shared.flags, .flag = CLI_CRLF}, \
    {"no-fold", 0, NULL, "write one line, however long", .flags = &no_fold, .flag = 1}, \
    {"keep-words", 0, NULL, "take encoded-words for what they encode, not for text", \
     .flags = &cli_field_writing.flags, .flag = EW_MIME_KEEP_WORDS}
#define SMTPUTF8_OPTION \
    {"smtputf8", 0, NULL, "leave in UTF-8 what has no ASCII form, such as a local part", \
     .flags = &cli_field_writing.flags, .flag = EW_MIME_SMTPUTF8}
/* clang-format on */

static const cli_option address_decode_table[] = {READING_OPTIONS, {0}};
static const cli_option address_encode_table[] = {WRITING_OPTIONS, SMTPUTF8_OPTION, {0}};
static const cli_option params_decode_table[] = {
    READING_OPTIONS,
    {"all", 0, NULL, "in JSON, also list the values that another overrides", .flags = &shows_all,
     .flag = 1},
    {0}};
static const cli_option params_encode_table[] = {WRITING_OPTIONS, {0}};
static const cli_option headers_decode_table[] = {
    {"field", 0, "NAME", "print only this field; may be repeated", .each = cli_want_field},
    READING_OPTIONS,
    {0}};
static const cli_option headers_encode_table[] = {CHARSET_OPTION, SMTPUTF8_OPTION, {0}};

const cli_command cli_field_commands[] = {
    {"address decode", "[BODY...]", "Read an address list, such as the body of To",
     "$ enc-word address decode '=?utf-8?Q?B=C3=BCro=2C_Nord?= <info@example.org>'\n"
     "\"Büro, Nord\" <info@example.org>\n"
     "$ enc-word address decode --json 'Crew: Desk <a@example.org>;'\n"
     "{\"output\": [{\"name\": \"Desk\", \"address\": \"a@example.org\", \"group\": \"Crew\"}]}\n",
     address_decode_table, prepare_reading, release, decode_addresses, addresses_json,
     CLI_JOIN_FOLDS, ew_mime_defect_name,
     .warn_defects = EW_MIME_DEFECT_UNCLOSED | EW_MIME_DEFECT_AMBIGUOUS},
    {"address encode", "[LIST...]", "Write a typed address list as a field body",
     "$ enc-word address encode --field To 'Büro, Nord <info@bücher.example>'\n"
     "To: =?utf-8?B?QsO8cm8s?= Nord <info@xn--bcher-kva.example>\n",
     address_encode_table, prepare_writing, .to_text = encode_addresses},
    {"params decode", "[BODY...]", "Read a Content-Type or Content-Disposition (RFC 2231)",
     "$ enc-word params decode \"attachment; filename*=iso-8859-1''%E9t%E9.txt\"\n"
     "attachment; filename=\"été.txt\"\n"
     "$ enc-word params decode --json 'TEXT/HTML; Charset=\"UTF-8\"'\n"
     "{\"output\": {\"value\": \"text/html\", \"params\": {\"charset\": \"UTF-8\"}}}\n",
     params_decode_table, prepare_reading, release, decode_params, params_json, CLI_JOIN_FOLDS,
     ew_mime_defect_name, .warn_defects = EW_MIME_DEFECT_DUPLICATE},
    {"params encode", "[TEXT...]", "Write a typed Content-Type or Content-Disposition",
     "$ enc-word params encode 'attachment; filename=\"Résumé.pdf\"'\n"
     "attachment; filename*=utf-8''R%C3%A9sum%C3%A9.pdf\n",
     params_encode_table, prepare_writing, .to_text = encode_params},
    {"headers decode", "[PATH...]", "Print the decoded fields of messages, mboxes and maildirs",
     "$ echo 'Subject: =?utf-8?Q?Caf=C3=A9?=' | enc-word headers decode\n"
     "Subject: Café\n"
     "$ enc-word headers decode --field From --field Subject ~/Maildir\n",
     headers_decode_table, prepare_reading, release, .run = cli_decode_headers},
    {"headers encode", "[PATH]", "Write a UTF-8 draft with a 7-bit header",
     "$ printf 'To: info@bücher.example\\n\\nHello\\n' | enc-word headers encode\n"
     "To: info@xn--bcher-kva.example\n"
     "\n"
     "Hello\n"
     "$ enc-word headers encode draft.eml | sendmail -t\n",
     headers_encode_table, prepare_writing, .run = cli_encode_header},
    {0}};
