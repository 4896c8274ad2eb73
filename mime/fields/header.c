/* Walking the fields of a message (RFC 5322 section 2.2). */
#include "mime/fields/params.h"
#include "mime/scan.h"

#include <encword/mime/header.h>

/* The place after the next LF, or `len`. */
static size_t line_end(const char *text, size_t len, size_t at)
{
    const char *const found = memchr(text + at, '\n', len - at);
    return found ? (size_t)(found + 1 - text) : len;
}

/* The place after the colon of the field at `at`, or 0. Section 4.5 allows blanks before it. */
static size_t read_name(const char *text, size_t len, size_t at, ew_str *name)
{
    size_t end = at;
    while (end < len && ew_is_in((unsigned char)text[end], EW_VISIBLE) && text[end] != ':')
        end++;
    *name = (ew_str){text + at, end - at};
    while (end < len && ew_is_blank((unsigned char)text[end]))
        end++;
    return name->len > 0 && end < len && text[end] == ':' ? end + 1 : 0;
}

static size_t first_field(const char *text, size_t len)
{
    const size_t at = ew_bom_len(text, len);
    ew_str name;
    const bool is_postmark =
        len - at >= 5 && memcmp(text + at, "From ", 5) == 0 && !read_name(text, len, at, &name);
    return is_postmark ? line_end(text, len, at) : at;
}

bool ew_header_next(const char *message, size_t len, size_t *offset, ew_field *field)
{
    if (!message || !offset || !field || *offset >= len)
        return false;
    const size_t at = *offset > 0 ? *offset : first_field(message, len);
    size_t end = *offset = line_end(message, len, at);
    const size_t feed = at + (at < len && message[at] == '\r');
    if (feed == len || message[feed] == '\n')
        return false;
    while (end < len && ew_is_blank((unsigned char)message[end]))
        end = line_end(message, len, end);
    ew_str name;
    const size_t colon = read_name(message, len, at, &name);
    const size_t body = colon ? colon : at;
    *field = (ew_field){{name.data, colon ? name.len : 0},
                        ew_trim(message + body, end - body),
                        {message + at, end - at},
                        {0}};
    *offset = end;
    return true;
}

static void take_charset(const ew_param *label, ew_mime_decode_options *options)
{
    const ew_charset *const charset =
        label ? ew_charset_named(label->value.data, label->value.len, false) : NULL;
    if (charset && charset != EW_UTF8 && ew_extends_ascii(charset) &&
        (charset->repertoire != EW_REPERTOIRE_ASCII || !options->fallback_charset))
        options->fallback_charset = charset->name;
}

ew_status ew_header_charset(const char *message, size_t len, ew_mime_decode_options *options,
                            ew_error *error)
{
    if (ew_begin_reading(message, len, error) != EW_OK || !options)
        return ew_fail(error, &ew_rule_null_argument, 0, 0);
    ew_field field;
    for (size_t at = 0; ew_header_next(message, len, &at, &field);) {
        if (!ew_is_named(field.name, "content-type"))
            continue;
        ew_local_params local;
        ew_params *const params = ew_params_on(&local);
        const ew_status status =
            ew_params_parse(field.body.data, field.body.len, NULL, params, NULL);
        take_charset(ew_params_find(params, "charset"), options);
        ew_params_free(params);
        return status == EW_ERR_NO_MEMORY ? ew_fail(error, &ew_rule_no_memory, 0, 0) : EW_OK;
    }
    return EW_OK;
}
