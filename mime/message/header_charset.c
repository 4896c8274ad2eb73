/* The charset of raw 8-bit text in a message's header. A multipart names none itself, so the answer
 * may lie in its parts. */
#include "mime/fields/lines.h"
#include "mime/message/part.h"

#include <encword/mime/header.h>

ew_status ew_header_charset(const char *message, size_t len, ew_mime_decode_options *options,
                            ew_error *error)
{
    if (!ew_begin_call((message || len == 0) && options, error))
        return EW_ERR_ARGUMENT;
    ew_message parsed = {0};
    ew_status status = ew_message_parse(message, len, NULL, &parsed, NULL);
    /* A body that is over a limit does not keep the header from being read. */
    if (status == EW_ERR_LIMIT)
        status =
            ew_message_parse(message, ew_header_end((ew_str){message, len}), NULL, &parsed, NULL);
    if (status == EW_OK)
        options->fallback_charset = ew_part_raw_charset(parsed.parts, options->fallback_charset);
    ew_message_free(&parsed);
    return status == EW_ERR_NO_MEMORY ? ew_fail(error, &ew_rule_no_memory, 0, 0) : EW_OK;
}
