/* Every entry point in one shape, for the tests that put them all through the same thing. */
#ifndef TESTS_FIELDS_CALLS_H
#define TESTS_FIELDS_CALLS_H

#include "core/call.h"
#include "fields.h"

typedef ew_status field_call(const char *input, size_t len, ew_buf *out);

static inline ew_status parse_addresses(const char *input, size_t len, ew_buf *out)
{
    ew_address_list list = {0};
    ew_status status = ew_address_parse(input, len, NULL, &list, NULL);
    if (status == EW_OK && list.count > 0)
        status = ew_buf_append(out, list.items[list.count - 1].name.data,
                               list.items[list.count - 1].name.len);
    ew_address_list_free(&list);
    return status;
}

static inline ew_status rewrite_addresses(const char *input, size_t len, ew_buf *out)
{
    ew_address_list list = {0};
    ew_status status = ew_address_parse(input, len, NULL, &list, NULL);
    if (status == EW_OK)
        status = ew_address_write(list.items, list.count, NULL, out, NULL);
    ew_address_list_free(&list);
    return status;
}

static inline ew_status rewrite_params(const char *input, size_t len, ew_buf *out)
{
    ew_params params = {0};
    ew_status status = ew_params_parse(input, len, NULL, &params, NULL);
    if (status == EW_OK)
        status = ew_params_write(params.value.data, params.value.len, params.items, params.count,
                                 NULL, out, NULL);
    ew_params_free(&params);
    return status;
}

static inline ew_status decode_header(const char *input, size_t len, ew_buf *out)
{
    ew_mime_decode_options options = {0};
    ew_buf values = {0};
    ew_status status = ew_header_charset(input, len, &options, NULL);
    ew_field f;
    for (size_t at = 0; status == EW_OK && ew_header_next(input, len, &at, &f);)
        status = ew_field_decode(f.name.data, f.name.len, f.body.data, f.body.len, &options,
                                 &values, NULL);
    if (status == EW_OK)
        status = ew_buf_append(out, values.data, values.len);
    ew_buf_free(&values);
    return status;
}

static inline ew_status decode_each_field(const char *input, size_t len, ew_buf *out)
{
    ew_header header = {.message = {input, len}};
    const size_t mark = out->len;
    ew_status status = EW_OK;
    ew_field field;
    for (size_t at = 0; status == EW_OK && ew_header_next(input, len, &at, &field);)
        status = ew_header_decode(&header, &field, NULL, out, NULL);
    return ew_end(out, mark, status, NULL);
}

#define FIELD_CALL(name, call)                                                                     \
    static inline ew_status name(const char *input, size_t len, ew_buf *out)                       \
    {                                                                                              \
        return call;                                                                               \
    }

FIELD_CALL(show_addresses, ew_field_decode(LITERAL("To"), input, len, NULL, out, NULL))
FIELD_CALL(show_params, ew_field_decode(LITERAL("Content-Type"), input, len, NULL, out, NULL))
FIELD_CALL(show_verbatim, ew_field_decode(LITERAL("Date"), input, len, NULL, out, NULL))
FIELD_CALL(type_addresses, ew_address_encode(input, len, NULL, out, NULL))
FIELD_CALL(type_params, ew_params_encode(input, len, NULL, out, NULL))
FIELD_CALL(type_legacy_params,
           ew_params_encode(input, len, &(ew_mime_encode_options){.charset = "iso-2022-jp"}, out,
                            NULL))
FIELD_CALL(type_verbatim, ew_field_encode(LITERAL("Date"), input, len, NULL, out, NULL))
FIELD_CALL(show_keywords, ew_field_decode(LITERAL("Keywords"), input, len, NULL, out, NULL))
FIELD_CALL(type_keywords, ew_field_encode(LITERAL("Keywords"), input, len, NULL, out, NULL))
FIELD_CALL(show_list_id, ew_field_decode(LITERAL("List-Id"), input, len, NULL, out, NULL))
FIELD_CALL(type_list_id, ew_field_encode(LITERAL("List-Id"), input, len, NULL, out, NULL))
FIELD_CALL(show_uri, ew_field_decode(LITERAL("Content-Location"), input, len, NULL, out, NULL))
FIELD_CALL(type_path, ew_field_encode(LITERAL("Return-Path"), input, len, NULL, out, NULL))
FIELD_CALL(compare_address, ew_address_comparable(input, len, out, NULL))
FIELD_CALL(encode_header, ew_header_encode(input, len, NULL, out, NULL))

FIELD_CALL(encode_header_in_utf8,
           ew_header_encode(input, len, &(ew_mime_encode_options){.flags = EW_MIME_SMTPUTF8}, out,
                            &(ew_error){0}))

/* A call, and an input of `prefix`, many times `unit`, and `suffix`. */
typedef struct field_job {
    field_call *call;
    const char *prefix;
    const char *unit;
    const char *suffix;
} field_job;

/* Between them these take every path that allocates, once the unit is repeated enough. */
static const field_job field_jobs[] = {
    {rewrite_addresses, "", "G: =?koi8-r?Q?=C1?= <a@bücher.example>;, H:;, ", "a@b (c)"},
    {rewrite_addresses, "\"", "Büro \\\"Nord\\\" ", "\" <a@b>"},
    {show_addresses, "", "Büro (Nord) \"x\" ", "<a@b> (c)"},
    {type_addresses, "G: ", "Büro, Nord ", "<a@b> (ü);"},
    {type_addresses, "a@", "\u00AD\u00AD\u00AD\u00AD", "ü.example"},
    {rewrite_params, "a", "; b*=koi8-r''%C1; c=\"=?utf-8?Q?d?=\"; e*0=f", ""},
    {rewrite_params, "a;b=1;c=1;d=1;e=1;f=1;g=1;h=1;i=1;j=1;k=1;l=1;m=1;n=1;o=1;p=1;q=1;r*=\"nil''",
     "%E9 %E9 ", "\""},
    {rewrite_params, "a; b*=\"utf-8''", "%C3%A9 abc", "\""},
    {show_params, "a; b=\"", "Büro \\\"Nord\\\" ", "\""},
    {type_params, "a; b=", "Büro Nord ", ""},
    {type_legacy_params, "a; b=", "見積書", ""},
    {type_verbatim, "", "<a@example.org> ", ""},
    {type_verbatim, "(", "Büro Nord ", ")"},
    {show_verbatim, "(", "=?utf-8?Q?B=C3=BCro?= Nord ", ")"},
    {show_keywords, "a, ", "Büro (Nord) ", ", b"},
    {type_keywords, "a, ", "Büro (Nord) ", ", b"},
    {show_list_id, "", "Büro, Nord ", "<a.b>"},
    {type_list_id, "", "Büro, Nord ", "<a.b>"},
    {show_uri, "", "folder/\r\n ", "a"},
    {type_path, "", "<a@bücher.example> ", ""},
    {compare_address, "\"", "Büro Nord", "\"@bücher.example"},
    {parse_addresses, "\"", "a@Bücher.example ", "\" <a@xn--bcher-kva.example>"},
    {show_params, "a; name*=''; name*0*=''", "%3D%3F%C3%A9", "; name=b"},
    {encode_header, "Content-Location: é", "\n =?utf-8?B?w6nDqcOpw6k?=", "\n\né"},
    {encode_header, "Subject: é", " =?utf-8?B?w6nDqcO?= =?utf-8?B?pw6nD?= =?utf-8?B?qcOp?=", "\n"},
    {decode_header, "Content-Type: a; charset=koi8-r\nSubject: =?x-unknown?Q?", "=C1=C1=C1=C1",
     "?="},
    {decode_header, "Subject: \xC1\nDate: \xC1\nContent-Type: a; charset=koi8-r", ";\n b=cdefgh",
     ""},
    {decode_each_field, "Content-Type: a/b; charset=koi8-r\nTo: ", "\xC1\xC1\xC1\xC1 \xC1 ",
     "<a@b>\nA: \xC1"},
    {encode_header_in_utf8, "Return-Path: ", "<é@bücher.example>\n ", "(é)\nDate: é\n"},
    {encode_header, "Subject: ü\nTo: a@b", ",\n Büro <a@b>", "\n\nBody"},
    {encode_header, "To: a@b", ",\n Desk <a@b>", "\n\nBody"},
};

#endif
