/* What all the commands on mail share: their options, and printing a field. */
#ifndef CLI_MAIL_MAIL_H
#define CLI_MAIL_MAIL_H

#include "cli/io/report.h"

#include <encword/mime.h>

/* What the options have set. */
extern ew_mime_decode_options cli_reading;
extern ew_mime_encode_options cli_writing;
extern uint32_t cli_no_fold;

/* Each has the library judge the options. False after a message. */
bool cli_prepare_reading(void);
bool cli_prepare_writing(void);

/* Those of the `defects` that deserve a warning in a field of this kind, because text was lost or
 * the field is ambiguous. The others are harmless repairs. */
uint32_t cli_serious_defects(ew_field_kind kind, uint32_t defects);

/* Prints a warning for each of them. `error` is from a call that decoded a field successfully, and
 * its offset is in `input`. */
void cli_warn_of_defects(cli_place place, ew_field_kind kind, const ew_error *error, ew_str input);

/* Each parses a field's body and, if that succeeds, puts it under `key` in the JSON that is open,
 * as `address decode` and `params decode` give it. cli_release_fields() frees their storage. */
ew_status cli_put_addresses(const char *key, ew_str body, const ew_mime_decode_options *options,
                            ew_error *error);
ew_status cli_put_params(const char *key, ew_str body, const ew_mime_decode_options *options,
                         ew_error *error);
void cli_release_fields(void);

/* Puts {"name", "value"} in the array that is open. */
void cli_put_named_value(ew_str name, ew_str value);

/* The command `headers encode`. */
cli_exit cli_encode_header(char *const *paths, size_t count);

typedef ew_status cli_encoder(const char *text, size_t len, const ew_mime_encode_options *options,
                              ew_buf *out, ew_error *error);

ew_status cli_encode_named(cli_encoder *encode, ew_str text, ew_buf *out, ew_error *error);

/* Appends the body for `text`, after "NAME: " if --field gave one. */
static inline ew_status cli_encode(cli_encoder *encode, ew_str text, ew_buf *out, ew_error *error)
{
    return cli_writing.field && *cli_writing.field
               ? cli_encode_named(encode, text, out, error)
               : encode(text.data, text.len, &cli_writing, out, error);
}

/* clang-format off */
#define CLI_READING_OPTIONS \
    {"strict", 0, NULL, "refuse what would otherwise be repaired or flagged", \
     .flags = &cli_reading.flags, .flag = EW_MIME_STRICT}, \
    {"fallback-charset", 0, "LABEL", "the charset of unencoded text that is not UTF-8", \
     .text = &cli_reading.fallback_charset}
#define CLI_CHARSET_OPTION \
    {"charset", 0, "LABEL", "the charset of encoded text, by default UTF-8", \
     .text = &cli_writing.charset}
#define CLI_WRITING_OPTIONS \
    {"field", 0, "NAME", "print \"NAME: \" first", .text = &cli_writing.field}, \
    CLI_CHARSET_OPTION, \
    {"crlf", 0, NULL, "end lines with CRLF, as on the wire", \
     .flags = &cli_shared.flags, .flag = CLI_CRLF}, \
    {"no-fold", 0, NULL, "write one line, however long", .flags = &cli_no_fold, .flag = 1}, \
    {"keep-words", 0, NULL, "take encoded-words for what they encode, not for text", \
     .flags = &cli_writing.flags, .flag = EW_MIME_KEEP_WORDS}
/* clang-format on */

#endif
