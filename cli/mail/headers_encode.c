/* enc-word headers encode. Its output is sent as mail, so it writes nothing until it has read all.
 */
#include "cli/io/input.h"
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/report.h"
#include "cli/mail/headers.h"

/* The length of the header with the empty line after it. */
static size_t header_len(ew_str draft)
{
    size_t at = 0;
    for (ew_field field; ew_header_next(draft.data, draft.len, &at, &field);)
        continue;
    return at;
}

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

/* A piece at a time, so that a large body is not held twice. */
static void print_bytes(const char *bytes, size_t len)
{
    enum { PIECE = 64 * 1024 };
    for (size_t at = 0; at < len; at += PIECE) {
        cli_put(&cli_out, bytes + at, len - at < PIECE ? len - at : PIECE);
        cli_flush_if_full();
    }
}

static cli_exit encode(const char *file, ew_str draft)
{
    const size_t len = header_len(draft);
    ew_buf header = {0};
    ew_error error;
    if (ew_header_encode(draft.data, len, &cli_writing, &header, &error) != EW_OK) {
        json_t *const fault = cli_report_in_message(file, 0, draft, &error);
        if (fault)
            cli_print_json(fault);
    } else if (cli_shared.flags & CLI_JSON) {
        print_json((ew_str){header.data, header.len});
    } else {
        print_bytes(header.data, header.len);
        print_bytes(draft.data + len, draft.len - len);
    }
    ew_buf_free(&header);
    return error.status == EW_OK ? CLI_OK : CLI_FAILED;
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
    const cli_exit status = input.failed
                                ? CLI_TROUBLE
                                : encode(input.name, (ew_str){input.next, cli_input_len(&input)});
    cli_input_free(&input);
    return status;
}
