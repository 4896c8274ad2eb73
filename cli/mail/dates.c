#include "cli/mail/dates.h"

#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/mail/mail.h"

static ew_ids ids;

ew_status cli_decode_date(const char *body, size_t len, ew_buf *out, ew_error *error)
{
    ew_date date;
    const ew_status status = ew_date_parse(body, len, &cli_reading, &date, error);
    if (status == EW_OK)
        cli_must(ew_date_write_rfc3339(&date, out, NULL));
    return status;
}

ew_status cli_encode_date(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    ew_date date;
    const ew_status status = ew_date_parse_rfc3339(text, len, &date, error);
    return status == EW_OK ? ew_date_write(&date, out, error) : status;
}

ew_status cli_put_date(const char *key, ew_str body, ew_error *error)
{
    char stack[sizeof "2027-01-15T09:05:07+05:30"];
    ew_buf text = EW_BUF_ON(stack);
    const ew_status status = cli_decode_date(body.data, body.len, &text, error);
    if (status == EW_OK)
        cli_json_put_text(key, (ew_str){text.data, text.len});
    ew_buf_free(&text);
    return status;
}

/* A body's ids go on one line, so that lines of output still match lines of input. */
ew_status cli_decode_ids(const char *body, size_t len, ew_buf *out, ew_error *error)
{
    const ew_status status = ew_ids_parse(body, len, &cli_reading, &ids, error);
    for (size_t i = 0; i < ids.count; i++) {
        if (i > 0)
            cli_put_string(out, " ");
        cli_put(out, ids.items[i].data, ids.items[i].len);
    }
    return status;
}

static void put_id_list(const char *key)
{
    cli_json_open_array(key);
    for (size_t i = 0; i < ids.count; i++)
        cli_json_put_text(NULL, ids.items[i]);
    cli_json_close();
}

ew_status cli_put_ids(const char *key, ew_str body, ew_error *error)
{
    const ew_status status = ew_ids_parse(body.data, body.len, &cli_reading, &ids, error);
    if (status == EW_OK)
        put_id_list(key);
    return status;
}

ew_status cli_print_ids_json(const char *body, size_t len, ew_error *error)
{
    const ew_status status = ew_ids_parse(body, len, &cli_reading, &ids, error);
    if (status == EW_OK) {
        cli_json_open_object(NULL);
        put_id_list("output");
    }
    return status;
}

void cli_release_ids(void)
{
    ew_ids_free(&ids);
}
