/* enc-word headers encode. Its output is sent as mail, so it prints all of it or nothing. */
#include "cli/io/json.h"
#include "cli/mail/mail.h"
#include "cli/mail/whole.h"

static void print_json(ew_str header)
{
    cli_json_open_object(NULL);
    cli_json_open_array("output");
    ew_field field;
    for (size_t at = 0; ew_header_next(header.data, header.len, &at, &field);)
        cli_put_named_value(field.name, field.body);
    cli_json_close();
    cli_json_close();
}

static cli_exit encode(const cli_message *draft)
{
    ew_buf sent = {0};
    ew_error error;
    if (ew_header_encode(draft->bytes.data, draft->bytes.len, &cli_writing, &sent, &error) !=
        EW_OK) {
        ew_buf_free(&sent);
        return cli_refuse_message(draft, &error);
    }
    if (error.defects)
        cli_report_message(draft, &error, "quote the name, or put the user in angle brackets");
    if (cli_shared.flags & CLI_JSON)
        print_json((ew_str){sent.data, sent.len});
    else
        cli_print_bytes((ew_str){sent.data, sent.len});
    ew_buf_free(&sent);
    return CLI_OK;
}

cli_exit cli_encode_header(char *const *paths, size_t count)
{
    return cli_visit_whole(paths, count, encode);
}
