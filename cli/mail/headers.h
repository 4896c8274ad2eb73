/* What enc-word headers decode and encode share. */
#ifndef CLI_MAIL_HEADERS_H
#define CLI_MAIL_HEADERS_H

#include "cli/mail/mail.h"

cli_exit cli_encode_header(char *const *paths, size_t count);

/* {"name", "value"} */
json_t *cli_field_json(ew_str name, ew_str value);

/* Reports an error whose offset is in `message`, with its line. Returns it as JSON, if that is
 * wanted, and otherwise NULL. `number` is that of the message in its file, or 0. */
json_t *cli_report_in_message(const char *file, size_t number, ew_str message,
                              const ew_error *error);

#endif
