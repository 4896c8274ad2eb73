/* The commands on the parts of messages, and what they share. */
#ifndef CLI_MAIL_PARTS_H
#define CLI_MAIL_PARTS_H

#include "cli/mail/mailboxes.h"

#include <encword/mime.h>

/* What their options have set. */
typedef struct cli_part_settings {
    uint32_t wants_html;
    uint32_t wants_text;
    const char *message_number;
    const char *folder;
} cli_part_settings;
extern cli_part_settings cli_parts;

cli_exit cli_list_parts(char *const *paths, size_t count);
cli_exit cli_extract_part(char *const *operands, size_t count);
cli_exit cli_save_parts(char *const *paths, size_t count);
cli_exit cli_print_bodies(char *const *paths, size_t count);

/* Works on a message that has been parsed with these `defects`. */
typedef cli_exit cli_parts_visitor(const cli_message *source, const ew_message *message,
                                   uint32_t defects);

/* Parses a message and visits it, or else refuses it. */
cli_exit cli_parse_message(const cli_message *source, cli_parts_visitor *visit);

/* The same for each message that cli_each_message() finds. */
cli_exit cli_each_parsed_message(char *const *paths, size_t count, cli_parts_visitor *visit);

/* Frees the storage that the calls here keep. */
void cli_release_parts(void);

/* The part's IMAP number, which lasts until the next call. */
ew_str cli_part_number(const ew_part *part);

/* Warns if decoding a body has met a defect that may have changed or lost some of it. */
void cli_warn_of_body(const cli_message *source, const ew_error *error);

#endif
