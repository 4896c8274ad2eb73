/* What the two commands on whole headers share. */
#include "cli/mail/headers.h"

#include "cli/io/output.h"
#include "cli/io/report.h"

#include <stdio.h>
#include <string.h>

json_t *cli_field_json(ew_str name, ew_str value)
{
    json_t *const object = cli_must_json(json_object());
    cli_json_set(object, "name", cli_json_text(name.data, name.len));
    cli_json_set(object, "value", cli_json_text(value.data, value.len));
    return object;
}

json_t *cli_report_in_message(const char *file, size_t number, ew_str message,
                              const ew_error *error)
{
    if (error->status == EW_ERR_NO_MEMORY)
        cli_out_of_memory();
    size_t line = 1;
    size_t start = 0;
    size_t end = 0;
    for (; end < message.len && (message.data[end] != '\n' || end < error->offset); end++) {
        if (message.data[end] == '\n') {
            line++;
            start = end + 1;
        }
    }
    if (end > error->offset && message.data[end - 1] == '\r')
        end--;
    ew_error in_line = *error;
    in_line.offset -= start;
    if (in_line.length > end - error->offset)
        in_line.length = end - error->offset;

    char unit[64] = "line";
    if (number > 0)
        snprintf(unit, sizeof unit, "message %zu, line", number);
    cli_report((cli_place){file, unit, line}, &in_line, message.data + start, end - start);
    return cli_shared.flags & CLI_JSON
               ? cli_error_json(line, &in_line, message.data + start, end - start)
               : NULL;
}
