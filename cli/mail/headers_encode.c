/* enc-word headers encode. Its output is sent as mail, so it prints all of it or nothing. */
#include "cli/io/input.h"
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/mail/mail.h"
#include "cli/mail/mailboxes.h"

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

/* A piece at a time, so that a large body is not copied once more. */
static void print_bytes(ew_str bytes)
{
    enum { PIECE = 64 * 1024 };
    for (size_t at = 0; at < bytes.len; at += PIECE) {
        cli_put(&cli_out, bytes.data + at, bytes.len - at < PIECE ? bytes.len - at : PIECE);
        cli_flush_if_full();
    }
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
        print_bytes((ew_str){sent.data, sent.len});
    ew_buf_free(&sent);
    return CLI_OK;
}

cli_exit cli_encode_header(char *const *paths, size_t count)
{
    if (count > 1) {
        cli_complain("headers encode takes one draft");
        return CLI_TROUBLE;
    }
    cli_input input = {0};
    if (cli_input_open(&input, count > 0 ? paths[0] : NULL) && cli_input_skip_bom(&input))
        while (cli_input_fill(&input))
            continue;
    const cli_message draft = {.path = count > 0 ? paths[0] : "-",
                               .bytes = {input.next, cli_input_len(&input)}};
    const cli_exit status = input.failed ? CLI_TROUBLE : encode(&draft);
    cli_input_free(&input);
    return status;
}
