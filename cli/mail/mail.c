#include "cli/mail/mail.h"

#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/report.h"

ew_mime_decode_options cli_reading;
ew_mime_encode_options cli_writing;
uint32_t cli_no_fold;

static bool is_accepted(const ew_error *error, const char *value)
{
    if (error->status != EW_OK)
        cli_complain("%s: \"%s\"", error->message, value);
    return error->status == EW_OK;
}

bool cli_prepare_reading(void)
{
    ew_error error;
    ew_mime_check_decode_options(&cli_reading, &error);
    return is_accepted(&error, cli_reading.fallback_charset);
}

bool cli_prepare_writing(void)
{
    cli_writing.folding = cli_shared.flags & CLI_CRLF ? EW_MIME_FOLD_CRLF : EW_MIME_FOLD_LF;
    if (cli_no_fold)
        cli_writing.folding = EW_MIME_FOLD_NONE;
    ew_error error;
    ew_mime_check_encode_options(&cli_writing, &error);
    return is_accepted(&error,
                       error.status == EW_ERR_ARGUMENT ? cli_writing.field : cli_writing.charset);
}

ew_status cli_encode_named(cli_encoder *encode, ew_str text, ew_buf *out, ew_error *error)
{
    const size_t mark = out->len;
    cli_put_string(out, cli_writing.field);
    cli_put_string(out, ": ");
    const ew_status status = encode(text.data, text.len, &cli_writing, out, error);
    if (status != EW_OK)
        out->len = mark;
    return status;
}

void cli_put_named_value(ew_str name, ew_str value)
{
    cli_json_open_object(NULL);
    cli_json_put_text("name", name);
    cli_json_put_text("value", value);
    cli_json_close();
}
