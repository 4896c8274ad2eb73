/* The commands that read whole messages, their dates and their ids. */
#include "cli/mail/dates.h"
#include "cli/mail/mail.h"

static const cli_option reading_table[] = {CLI_READING_OPTIONS, {0}};

const cli_command cli_message_commands[] = {
    {"date decode", "[BODY...]", "Read the date of a message, and write it as RFC 3339 does",
     "$ enc-word date decode 'Fri, 15 Jan 2027 09:05:07 +0530 (IST)' '1 Jan 99 18:00 EST'\n"
     "2027-01-15T09:05:07+05:30\n"
     "1999-01-01T18:00:00-05:00\n",
     reading_table, cli_prepare_reading, .to_text = cli_decode_date, .line_rules = CLI_JOIN_FOLDS,
     .defect_name = ew_mime_defect_name},
    {"date encode", "[TIME...]", "Write a time of RFC 3339 as the date of a message",
     "$ enc-word date encode 2027-01-15T09:05:07+05:30\n"
     "Fri, 15 Jan 2027 09:05:07 +0530\n",
     .to_text = cli_encode_date, .line_rules = CLI_SKIP_BLANK_LINES},
    {"ids decode", "[BODY...]", "Read the ids in a Message-ID, In-Reply-To or References",
     "$ enc-word ids decode '<a1@example.org> (the first) <b2@example.net>'\n"
     "a1@example.org b2@example.net\n"
     "$ enc-word ids decode --json 'Your message of Friday <a1@example.org>'\n"
     "{\"output\": [\"a1@example.org\"]}\n",
     reading_table, cli_prepare_reading, cli_release_ids, .to_text = cli_decode_ids,
     .print_json = cli_print_ids_json, .line_rules = CLI_JOIN_FOLDS,
     .defect_name = ew_mime_defect_name},
    {0}};
