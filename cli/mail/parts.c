/* What the commands on parts share. */
#include "cli/mail/parts.h"

#include "cli/io/output.h"
#include "cli/mail/mail.h"

cli_part_settings cli_parts;

static ew_message parsed;
static cli_parts_visitor *visit_parsed;
static ew_buf number;

cli_exit cli_parse_message(const cli_message *source, cli_parts_visitor *visit)
{
    ew_error error;
    if (ew_message_parse(source->bytes.data, source->bytes.len, &cli_reading, &parsed, &error) !=
        EW_OK)
        return cli_refuse_message(source, &error);
    return visit(source, &parsed, error.defects);
}

static cli_exit parse_and_visit(const cli_message *source)
{
    return cli_parse_message(source, visit_parsed);
}

cli_exit cli_each_parsed_message(char *const *paths, size_t count, cli_parts_visitor *visit)
{
    visit_parsed = visit;
    return cli_each_message(paths, count, CLI_WHOLE_MESSAGE, parse_and_visit);
}

void cli_release_parts(void)
{
    ew_message_free(&parsed);
    ew_buf_free(&number);
}

ew_str cli_part_number(const ew_part *part)
{
    ew_buf_clear(&number);
    cli_must(ew_part_number(part, &number, NULL));
    return (ew_str){number.data, number.len};
}

void cli_warn_of_body(const cli_message *source, const ew_error *error)
{
    static const uint32_t serious[] = {EW_MIME_DEFECT_BASE64, EW_MIME_DEFECT_UNKNOWN_CHARSET,
                                       EW_MIME_DEFECT_MALFORMED};
    for (size_t i = 0; i < sizeof serious / sizeof *serious; i++) {
        if (error->defects & serious[i]) {
            const ew_error warning =
                ew_mime_describe_defect(serious[i], (ew_span){error->offset, error->length});
            cli_report_message(source, &warning, NULL);
        }
    }
}
