/* The commands that read whole messages, their dates and their ids. */
#include "cli/mail/dates.h"
#include "cli/mail/mail.h"
#include "cli/mail/parts.h"

static const cli_option reading_table[] = {CLI_READING_OPTIONS, {0}};
static const cli_option extract_table[] = {
    {"text", 0, NULL, "print its text in UTF-8, not its bytes", .flags = &cli_parts.wants_text,
     .flag = 1},
    {"message", 0, "N", "take it from the Nth message of an mbox",
     .text = &cli_parts.message_number},
    CLI_READING_OPTIONS,
    {0}};
static const cli_option save_table[] = {
    {"to", 0, "FOLDER", "where to save; it is made if it is missing", .text = &cli_parts.folder},
    CLI_READING_OPTIONS,
    {0}};
static const cli_option body_table[] = {
    {"html", 0, NULL, "prefer HTML to plain text", .flags = &cli_parts.wants_html, .flag = 1},
    CLI_READING_OPTIONS,
    {0}};

const cli_command cli_message_commands[] = {
    {"parts list", "[PATH...]", "Show the parts of messages, with their numbers and file names",
     "$ printf 'Content-Type: application/pdf; name=plan.pdf\\n\\ndata' | enc-word parts list\n"
     "message 1\n"
     "└─ 1 application/pdf, 4 bytes, attachment: plan.pdf\n"
     "$ enc-word parts list --json ~/Maildir\n",
     reading_table, cli_prepare_reading, cli_release_parts, .run = cli_list_parts},
    {"parts extract", "NUMBER [PATH]", "Print one part of a message, decoded",
     "$ printf 'Content-Transfer-Encoding: base64\\n\\nSGVsbG8K' | enc-word parts extract 1\n"
     "Hello\n"
     "$ enc-word parts extract 2.1 message.eml > plan.pdf\n",
     extract_table, cli_prepare_reading, cli_release_parts, .run = cli_extract_part,
     .prints_bytes = true},
    {"parts save", "--to FOLDER [PATH...]", "Save the attachments of messages under safe names",
     "$ enc-word parts save --to attachments inbox.mbox\n", save_table, cli_prepare_reading,
     cli_release_parts, .run = cli_save_parts},
    {"body", "[PATH...]", "Print the text of messages, as a mail reader would show it",
     "$ printf 'Content-Type: text/plain; format=flowed\\n\\nOpen \\nat nine.' | enc-word body\n"
     "Open at nine.\n"
     "$ enc-word body --html message.eml\n",
     body_table, cli_prepare_reading, cli_release_parts, .run = cli_print_bodies},
    {"date decode", "[BODY...]", "Read the date of a message, and write it as RFC 3339 does",
     "$ enc-word date decode 'Fri, 15 Jan 2027 09:05:07 +0530 (IST)' '1 Jan 99 18:00 EST'\n"
     "2027-01-15T09:05:07+05:30\n"
     "1999-01-01T18:00:00-05:00\n",
     reading_table, cli_prepare_reading, .to_text = cli_decode_date,
     .line_rules = CLI_JOIN_FOLDS | CLI_SKIP_BLANK_LINES, .defect_name = ew_mime_defect_name},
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
