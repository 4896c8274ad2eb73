#include "cli/mail/writing.h"

static bool prepare(void)
{
    if (cli_shared.flags & CLI_JSON) {
        cli_complain("this command prints a message, which has no form in JSON");
        return false;
    }
    return cli_prepare_writing();
}

const cli_command cli_writing_commands[] = {
    {.name = "headers edit",
     .operands = "[PATH]",
     .summary = "Change some fields of a message, and no other byte",
     .examples = "$ echo 'Subject: Prize' | enc-word headers edit --prefix 'Subject: [SPAM] '\n"
                 "Subject: [SPAM] Prize\n"
                 "$ enc-word headers edit --remove X-Spam --add 'X-Spam: no' message.eml\n",
     .options = cli_edit_options,
     .prepare = prepare,
     .release = cli_release_edit,
     .run = cli_edit_header},
    {.name = "compose",
     .operands = "[DRAFT]",
     .summary = "Make a message from a draft, HTML and files",
     .examples = "$ enc-word compose --attach report.pdf draft.txt | sendmail -t -i\n"
                 "$ enc-word compose --html letter.html --inline logo.png draft.txt\n",
     .options = cli_compose_options,
     .prepare = prepare,
     .release = cli_release_compose,
     .run = cli_compose},
    {0}};
