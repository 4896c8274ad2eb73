#include "mail.h"

#include "output.h"
#include "report.h"

ew_mime_decode_options cli_reading;
ew_mime_encode_options cli_writing;
uint32_t cli_no_fold;

static bool is_accepted(const ew_error *error, const char *value)
{
    if (error->status != EW_OK)
        cli_complain("%s: \"%s\"", error->message, value);
    return error->status == EW_OK;
}

/* An empty record adds nothing to the output. */
bool cli_prepare_reading(void)
{
    ew_error error;
    ew_mime_decode(NULL, 0, &cli_reading, &cli_out, &error);
    return is_accepted(&error, cli_reading.fallback_charset);
}

bool cli_prepare_writing(void)
{
    cli_writing.folding = cli_no_fold                   ? EW_MIME_FOLD_NONE
                          : cli_shared.flags & CLI_CRLF ? EW_MIME_FOLD_CRLF
                                                        : EW_MIME_FOLD_LF;
    const ew_mime_encode_options given = {.charset = cli_writing.charset,
                                          .field = cli_writing.field};
    ew_error error;
    ew_mime_encode(NULL, 0, &given, &cli_out, &error);
    return is_accepted(&error, error.status == EW_ERR_ARGUMENT ? given.field : given.charset);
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
