/* `body`: the text that a reader would show. */
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/mail/mail.h"
#include "cli/mail/parts.h"

/* A line of JSON cannot be taken back, so all the texts of a message are decoded first. */
static ew_buf texts;
static ew_buf ends; /* of each in `texts`, as size_t */

static bool is_wanted(const ew_part *part)
{
    return cli_parts.wants_html ? part->is_html_body : part->is_text_body;
}

static void put_texts(const ew_message *message)
{
    const size_t *end = (const size_t *)(void *)ends.data;
    size_t start = 0;
    cli_json_open_array("output");
    for (const ew_part *part = message->parts; part < message->parts + message->count; part++) {
        if (!is_wanted(part))
            continue;
        cli_json_open_object(NULL);
        cli_json_put_text("number", cli_part_number(part));
        cli_json_put_text("type", part->type);
        cli_json_put_text("text", (ew_str){texts.data + start, *end - start});
        cli_json_close();
        start = *end++;
    }
    cli_json_close();
}

static cli_exit print_json(const cli_message *source, const ew_message *message, uint32_t defects)
{
    ew_buf_clear(&texts);
    ew_buf_clear(&ends);
    for (const ew_part *part = message->parts; part < message->parts + message->count; part++) {
        if (!is_wanted(part))
            continue;
        ew_error error;
        if (ew_part_display_text(part, &cli_reading, &texts, &error) != EW_OK)
            return cli_refuse_message(source, &error);
        defects |= error.defects;
        cli_put(&ends, (const char *)&texts.len, sizeof texts.len);
    }
    cli_json_open_message(source);
    put_texts(message);
    cli_json_put_defects(defects, ew_mime_defect_name);
    cli_json_close();
    return CLI_OK;
}

/* A line that is no field, but has one after it, is in a header and so in no text. */
static void warn_of_stray_line(const cli_message *source, const ew_message *message)
{
    for (const ew_part *part = message->parts; part < message->parts + message->count; part++) {
        ew_field line;
        for (size_t at = 0; ew_header_next(part->header.data, part->header.len, &at, &line);) {
            if (line.name.len > 0)
                continue;
            /* The parts of an encoded message lie in a copy, and have no place in the input. */
            const size_t offset = (uintptr_t)line.raw.data - (uintptr_t)source->bytes.data;
            const ew_span place =
                offset < source->bytes.len ? (ew_span){offset, line.raw.len} : (ew_span){0};
            const ew_error warning = ew_mime_describe_defect(EW_MIME_DEFECT_NOT_A_FIELD, place);
            cli_report_message(source, &warning, "it is left out");
            return;
        }
    }
}

static cli_exit print_text(const cli_message *source, const ew_message *message, uint32_t defects)
{
    if (defects & EW_MIME_DEFECT_NOT_A_FIELD)
        warn_of_stray_line(source, message);
    const ew_body_kind kind = cli_parts.wants_html ? EW_BODY_HTML : EW_BODY_TEXT;
    ew_error error;
    if (ew_message_body(message, kind, &cli_reading, &cli_out, &error) != EW_OK)
        return cli_refuse_message(source, &error);
    cli_warn_of_body(source, &error);
    cli_flush_if_full();
    return CLI_OK;
}

cli_exit cli_print_bodies(char *const *paths, size_t count)
{
    const cli_exit status = cli_each_parsed_message(
        paths, count, cli_shared.flags & CLI_JSON ? print_json : print_text);
    ew_buf_free(&texts);
    ew_buf_free(&ends);
    return status;
}
