/* The header of a new message: the draft's fields, and those that every message needs. */
#include "mime/transfer/names.h"
#include "mime/write/write.h"

#include <time.h>

static const ew_rule not_text =
    EW_RULE(EW_ERR_SYNTAX, "draft-not-text",
            "a draft's body must be unencoded text, but its header says otherwise", .joiner = ":");

static void choose_charset(ew_composer *c, const ew_params *type)
{
    const ew_param *const own = ew_params_find(type, "charset");
    const char *label = c->options->charset;
    if (!label)
        label = own ? own->value.data : EW_UTF8->name;
    c->status = ew_mime_check_encode_options(&(ew_mime_encode_options){.charset = label}, c->error);
    c->charset = ew_charset_name(label, strlen(label), NULL);
}

void ew_composer_read_type(ew_composer *c, ew_params *type)
{
    const ew_str header = c->draft.header;
    ew_field field;
    for (size_t at = 0;
         c->status == EW_OK && ew_header_next(header.data, header.len, &at, &field);) {
        const ew_str body = field.body;
        bool is_text =
            !ew_str_is(field.name, "content-transfer-encoding") || ew_is_identity_name(body);
        if (ew_str_is(field.name, "content-type")) {
            c->status = ew_params_parse(body.data, body.len, NULL, type, c->error);
            is_text = c->status != EW_OK ||
                      (ew_str_has_at(type->value, 0, "text/") && type->value.len > strlen("text/"));
        }
        if (!is_text)
            c->status = ew_fail(c->error, &not_text, (size_t)(body.data - header.data), body.len);
    }
    if (c->status == EW_OK)
        choose_charset(c, type);
}

static void put_date(ew_composer *c)
{
    const ew_date now = {.seconds = c->options->date ? 0 : time(NULL)};
    ew_put_string(c->out, "Date: ");
    c->status = ew_date_write(c->options->date ? c->options->date : &now, c->out, c->error);
    ew_composer_end_line(c);
}

/* The id ends in the sender's domain, which the message shows anyway, and never in
 * the machine's. */
static void put_message_id(ew_composer *c, ew_str from, const unsigned char *random)
{
    ew_address_list senders = {0};
    c->out->failed |=
        ew_address_parse(from.data, from.len, NULL, &senders, NULL) == EW_ERR_NO_MEMORY;
    ew_str domain = senders.count > 0 ? senders.items[0].domain : EW_STR("");
    if (domain.len == 0 || domain.len > EW_MIME_MAX_TOKEN ||
        ew_skip_dot_atom(domain.data, 0, domain.len, EW_CHAR_ATEXT) < domain.len)
        domain = EW_STR("message.invalid");
    ew_put_string(c->out, "Message-ID: <");
    for (size_t i = 0; i < EW_ID_RANDOM_SIZE; i++)
        ew_put_number(c->out, random[i], 16, 2);
    ew_put_byte(c->out, '@');
    ew_put_str(c->out, domain);
    ew_put_byte(c->out, '>');
    ew_composer_end_line(c);
    ew_address_list_free(&senders);
}

/* What the draft's own fields have supplied. */
typedef struct supplied {
    bool date;
    bool id;
    bool version;
    ew_str from;
} supplied;

/* False for a field that is written later, or that a template has left empty to be filled in. */
static bool take_field(const ew_field *field, supplied *has)
{
    const bool has_body = field->body.len > 0;
    bool *needed = NULL;
    if (ew_str_is(field->name, "date"))
        needed = &has->date;
    else if (ew_str_is(field->name, "message-id"))
        needed = &has->id;
    else if (ew_str_is(field->name, "mime-version"))
        needed = &has->version;
    else if (ew_str_is(field->name, "from"))
        has->from = field->body;
    if (needed) {
        *needed |= has_body;
        return has_body;
    }
    /* RFC 5322 section 3.6 gives such a field as Cc or References at least one item. */
    const ew_field_kind kind = ew_field_kind_of(field->name.data, field->name.len);
    if (!has_body && (kind == EW_FIELD_ADDRESSES || kind == EW_FIELD_IDS))
        return false;
    return !ew_str_is(field->name, "content-type") &&
           !ew_str_is(field->name, "content-transfer-encoding");
}

void ew_composer_put_header(ew_composer *c, const unsigned char random[EW_ID_RANDOM_SIZE])
{
    EW_SCRATCH(encoded, char, 2048);
    const ew_mime_encode_options options = {.charset = c->charset};
    c->status =
        ew_header_encode(c->draft.header.data, c->draft.header.len, &options, &encoded, c->error);
    if (c->error)
        c->doubt = *c->error;
    supplied has = {0};
    ew_field field;
    for (size_t at = 0; ew_header_next(encoded.data, encoded.len, &at, &field);) {
        if (take_field(&field, &has)) {
            ew_put_lines(c->out,
                         ew_slice(field.raw, 0, ew_trim_end(field.raw.data, 0, field.raw.len)),
                         c->draft.line_end);
            ew_composer_end_line(c);
        }
    }
    if (!has.date && c->status == EW_OK)
        put_date(c);
    if (!has.id)
        put_message_id(c, has.from, random);
    if (!has.version) {
        ew_put_string(c->out, "MIME-Version: 1.0");
        ew_composer_end_line(c);
    }
    ew_scratch_release(&encoded);
}

size_t ew_composer_put_params(ew_composer *c, const char *name, ew_str type, const ew_param *params,
                              size_t count)
{
    if (!ew_composer_ok(c))
        return 0;
    const size_t start = c->out->len;
    const ew_mime_encode_options options = {.field = name, .folding = c->draft.folding};
    ew_put_string(c->out, name);
    ew_put_string(c->out, ": ");
    c->status = ew_params_write(type.data, type.len, params, count, &options, c->out, c->error);
    size_t line = c->out->len;
    while (line > start && c->out->data[line - 1] != '\n')
        line--;
    return c->out->len - line;
}

void ew_composer_end_header(ew_composer *c, ew_transfer_encoding encoding)
{
    if (encoding != EW_TRANSFER_IDENTITY) {
        ew_put_string(c->out, "Content-Transfer-Encoding: ");
        ew_put_string(c->out,
                      encoding == EW_TRANSFER_BASE64 ? EW_BASE64_NAME : EW_QUOTED_PRINTABLE_NAME);
        ew_composer_end_line(c);
    }
    ew_composer_end_line(c);
}
