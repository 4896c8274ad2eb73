/* Finding a part by its number, and a field by its name. */
#include "mime/message/part.h"

#include "mime/fields/field.h"
#include "mime/message/find.h"

void ew_place_in_message(const ew_part *part, ew_str text, ew_error *error)
{
    if (!error || !error->rule || error->status == EW_ERR_NO_MEMORY ||
        error->status == EW_ERR_ARGUMENT)
        return;
    if (part->is_copy) {
        error->offset = part->span.offset;
        error->length = part->span.length;
    } else {
        error->offset += part->span.offset + (size_t)(text.data - part->header.data);
    }
}

/* Numbers (RFC 3501 section 6.4.5). A part keeps only the last figure of its own, which is 0 if it
 * has none. Whole numbers could take a thousand times the bytes of the parts that have them. */

/* NOLINTNEXTLINE(misc-no-recursion): the depth of parts is limited */
static void put_number(const ew_part *part, size_t mark, ew_buf *out)
{
    if (part->parent)
        put_number(part->parent, mark, out);
    if (part->index == 0)
        return;
    if (out->len > mark)
        ew_put_byte(out, '.');
    ew_put_number(out, part->index, 10, 1);
}

ew_status ew_part_number(const ew_part *part, ew_buf *out, ew_error *error)
{
    if (!ew_begin_on_part(part, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    if (part->index > 0)
        put_number(part, mark, out);
    return ew_end(out, mark, EW_OK, error);
}

/* The nearest part round this one that has a number, or NULL. */
static const ew_part *numbered_parent(const ew_part *part)
{
    const ew_part *const parent = part->parent;
    return parent && parent->index == 0 ? parent->parent : parent;
}

/* Reads the figure at `*at`. It is 0 if there is none, or no part could have it. */
static uint32_t read_figure(ew_str number, size_t *at)
{
    uint32_t figure = 0;
    for (; ew_is_digit(ew_peek(number, *at)) && figure <= EW_MESSAGE_MAX_PARTS; ++*at)
        figure = figure * 10 + ew_peek(number, *at) - '0';
    return figure <= EW_MESSAGE_MAX_PARTS ? figure : 0;
}

const ew_part *ew_message_part(const ew_message *message, const char *number)
{
    if (!message || !number)
        return NULL;
    const ew_str text = ew_str_of(number);
    const ew_part *found = NULL; /* the part with the figures that have been read before */
    size_t at = 0;
    uint32_t figure = read_figure(text, &at);
    for (size_t i = 0; i < message->count && figure > 0; i++) {
        const ew_part *const part = &message->parts[i];
        if (part->index != figure || numbered_parent(part) != found)
            continue;
        if (at == text.len)
            return part;
        found = part;
        figure = text.data[at++] == '.' ? read_figure(text, &at) : 0;
    }
    return NULL;
}

/* Fields. */

/* UTF-8 cannot explain text that is not UTF-8, and US-ASCII says less than a fallback does. */
static const char *raw_charset_of(const ew_part *part, const char *fallback)
{
    const ew_charset *const charset = ew_charset_find(part->charset.data, part->charset.len);
    if (!charset || charset == EW_UTF8 || !ew_extends_ascii(charset))
        return fallback;
    return charset->repertoire == EW_REPERTOIRE_ASCII && fallback ? fallback : charset->name;
}

const char *ew_part_raw_charset(const ew_part *part, const char *fallback)
{
    if (part->first_text)
        fallback = raw_charset_of(part->first_text, fallback);
    return raw_charset_of(part, fallback);
}

ew_str ew_part_raw_field(const ew_part *part, const char *name)
{
    ew_field field;
    return part && name && ew_header_find(part->header, name, &field) ? field.body : (ew_str){0};
}

ew_status ew_part_field(const ew_part *part, const char *name,
                        const ew_mime_decode_options *options, ew_buf *out, ew_error *error)
{
    if (!ew_begin_call(name != NULL, error) || !ew_begin_on_part(part, out, error))
        return EW_ERR_ARGUMENT;
    ew_status status = options ? ew_mime_check_decode_options(options, error) : EW_OK;
    ew_field field;
    if (status != EW_OK || !ew_header_find(part->header, name, &field))
        return ew_end(out, out->len, status, error);
    ew_mime_decode_options own = options ? *options : (ew_mime_decode_options){0};
    own.fallback_charset =
        ew_is_utf8(field.body) ? NULL : ew_part_raw_charset(part, own.fallback_charset);
    status = ew_field_decode(field.name.data, field.name.len, field.body.data, field.body.len, &own,
                             out, error);
    ew_place_in_message(part, field.body, error);
    return status;
}
