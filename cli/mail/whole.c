#include "cli/mail/whole.h"

#include "cli/io/output.h"

ew_str cli_read_whole(cli_input *input)
{
    cli_input_read_all(input);
    const ew_str text = cli_input_text(input);
    if (!input->failed)
        cli_input_skip_bom(input);
    return text;
}

cli_exit cli_visit_whole(char *const *paths, size_t count, cli_message_visitor *visit)
{
    if (count > 1) {
        cli_complain("this command takes one file, not %zu", count);
        return CLI_TROUBLE;
    }
    cli_message message = {.path = count > 0 ? paths[0] : "-"};
    cli_input input = {0};
    if (cli_input_open(&input, message.path))
        message.bytes = cli_read_whole(&input);
    const cli_exit status = input.failed ? CLI_TROUBLE : visit(&message);
    cli_input_free(&input);
    return status;
}

void cli_print_bytes(ew_str bytes)
{
    enum { PIECE = 64 * 1024 };
    for (size_t at = 0; at < bytes.len; at += PIECE) {
        cli_put(&cli_out, bytes.data + at, bytes.len - at < PIECE ? bytes.len - at : PIECE);
        cli_flush_if_full();
    }
}
