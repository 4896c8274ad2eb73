/* The rows of the commands that write whole messages. */
#include "cli/mail/writing.h"

const cli_command cli_writing_commands[] = {
    {.name = "headers edit",
     .operands = "[PATH]",
     .summary = "Change some fields of a message, and no other byte",
     .examples = "$ echo 'Subject: Prize' | enc-word headers edit --prefix 'Subject: [SPAM] '\n"
                 "Subject: [SPAM] Prize\n"
                 "$ enc-word headers edit --remove X-Spam --add 'X-Spam: no' message.eml\n",
     .options = cli_edit_options,
     .prepare = cli_prepare_writing,
     .release = cli_release_edit,
     .run = cli_edit_header,
     .prints_bytes = true},
    {.name = "compose",
     .operands = "[DRAFT]",
     .summary = "Make a message from a draft, HTML and files",
     .examples = "$ enc-word compose --attach report.pdf draft.txt | sendmail -t -i\n"
                 "$ enc-word compose --html letter.html --inline logo.png draft.txt\n",
     .options = cli_compose_options,
     .prepare = cli_prepare_writing,
     .release = cli_release_compose,
     .run = cli_compose,
     .prints_bytes = true},
    {0}};
