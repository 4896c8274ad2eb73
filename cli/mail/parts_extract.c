/* `parts extract`: one part of one message, as it is. */
#include "cli/io/output.h"
#include "cli/mail/mail.h"
#include "cli/mail/parts.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static struct {
    const char *part;
    size_t message; /* from 1; 0 if the input should have only one */
    size_t messages_seen;
} wanted;

static bool print_chunk(const char *chunk, size_t len, void *user)
{
    (void)user;
    cli_put(&cli_out, chunk, len);
    cli_flush_if_full();
    return true;
}

static bool skip_chunk(const char *chunk, size_t len, void *user)
{
    (void)chunk, (void)len, (void)user;
    return true;
}

/* What has been printed cannot be taken back, so a strict run reads the part once beforehand. */
static ew_status check_strictly(const ew_part *part, ew_error *error)
{
    size_t size;
    return cli_parts.wants_text ? ew_part_text_chunked(part, &cli_reading, skip_chunk, NULL, error)
                                : ew_part_size(part, &cli_reading, &size, error);
}

static cli_exit print_part(const cli_message *source, const ew_message *message, uint32_t defects)
{
    (void)defects;
    const ew_part *const part = ew_message_part(message, wanted.part);
    if (!part) {
        cli_complain("the message has no part \"%s\"; `parts list` shows the numbers", wanted.part);
        return CLI_FAILED;
    }
    ew_error error;
    ew_status status = cli_reading.flags & EW_MIME_STRICT ? check_strictly(part, &error) : EW_OK;
    if (status == EW_OK)
        status = cli_parts.wants_text
                     ? ew_part_text_chunked(part, &cli_reading, print_chunk, NULL, &error)
                     : ew_part_bytes_chunked(part, print_chunk, NULL, &error);
    if (status != EW_OK)
        return cli_refuse_message(source, &error);
    cli_warn_of_body(source, &error);
    return CLI_OK;
}

static cli_exit extract_if_wanted(const cli_message *source)
{
    wanted.messages_seen++;
    if (wanted.message > 0)
        return source->number == wanted.message ? cli_parse_message(source, print_part) : CLI_OK;
    if (wanted.messages_seen > 1)
        return CLI_TROUBLE;
    if (!source->has_next)
        return cli_parse_message(source, print_part);
    cli_complain("the input has several messages; choose one with --message");
    return CLI_TROUBLE;
}

static bool read_message_number(const char *text)
{
    const bool is_digits = text[strspn(text, "0123456789")] == '\0';
    wanted.message = is_digits ? strtoul(text, NULL, 10) : 0;
    if (wanted.message == 0)
        cli_complain("--message needs a number from 1, not \"%s\"", text);
    return wanted.message > 0;
}

/* True if the operands and options can be used; false after a message. */
static bool accept_extraction(char *const *operands, size_t count)
{
    struct stat about;
    if (count == 0 || count > 2 || operands[0][strspn(operands[0], "0123456789.")] != '\0')
        cli_complain("expected the number of a part, and then at most one path");
    else if (count == 2 && stat(operands[1], &about) == 0 && S_ISDIR(about.st_mode))
        cli_complain("%s: expected one file, not a folder", operands[1]);
    else
        return !cli_parts.message_number || read_message_number(cli_parts.message_number);
    return false;
}

cli_exit cli_extract_part(char *const *operands, size_t count)
{
    if (!accept_extraction(operands, count))
        return CLI_TROUBLE;
    wanted.part = operands[0];
    const cli_exit status =
        cli_each_message(operands + 1, count - 1, CLI_WHOLE_MESSAGE, extract_if_wanted);
    if (status != CLI_OK || (wanted.messages_seen > 0 && wanted.messages_seen >= wanted.message))
        return status;
    cli_complain("the input has no message %zu", wanted.message > 0 ? wanted.message : 1);
    return CLI_FAILED;
}
