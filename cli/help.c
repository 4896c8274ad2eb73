#include "cli/help.h"

#include "cli/io/output.h"

#include <encword/encword.h>

#include <string.h>

enum { NAME_COLUMNS = 26 };

static const char overview_examples[] =
    "$ enc-word headers decode --field From --field Subject ~/Maildir\n"
    "$ enc-word parts save --to attachments message.eml\n"
    "$ enc-word headers edit --prefix 'Subject: [SPAM] ' message.eml\n"
    "$ enc-word compose --attach report.pdf draft.txt\n"
    "$ enc-word idna lookalike --protect ours.txt <senders.txt\n"
    "$ enc-word css scope --prefix '#mail' message.css\n"
    "$ enc-word select --attr href 'nav a' page.html\n";

/* Finishes a line of a two-column list, which began at `start`. */
static void put_description(ew_buf *out, size_t start, const char *description)
{
    const size_t used = out->len - start;
    if (used + 2 > NAME_COLUMNS)
        cli_printf(out, "\n%*s%s\n", NAME_COLUMNS, "", description);
    else
        cli_printf(out, "%*s%s\n", (int)(NAME_COLUMNS - used), "", description);
}

static void put_examples(ew_buf *out, const char *lines)
{
    cli_put_string(out, "\nExamples:\n");
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        cli_printf(out, "  %.*s\n", (int)(end - lines), lines);
}

void cli_put_overview(ew_buf *out, const char *prefix)
{
    cli_put_string(
        out, "Usage: enc-word COMMAND [OPTION...] [ARGUMENT...]\n"
             "Read and write mail, check domain names, confine style sheets and scrape pages.\n"
             "\nCommands:\n");
    const cli_command *command;
    for (size_t i = 0; (command = cli_command_at(i)); i++) {
        if (strncmp(command->name, prefix, strlen(prefix)) != 0)
            continue;
        const size_t start = out->len;
        cli_printf(out, "  %s", command->name);
        put_description(out, start, command->summary);
    }
    if (!*prefix)
        put_examples(out, overview_examples);
    cli_put_string(out, "\nSee \"enc-word COMMAND --help\" for a command's options.\n");
}

static void put_option(ew_buf *out, const cli_option *option)
{
    const size_t start = out->len;
    if (option->letter)
        cli_printf(out, "  -%c, --%s", option->letter, option->name);
    else
        cli_printf(out, "  --%s", option->name);
    if (option->argument)
        cli_printf(out, " %s", option->argument);
    put_description(out, start, option->help);
}

void cli_put_help(ew_buf *out, const cli_command *command)
{
    cli_printf(out, "Usage: enc-word %s [OPTION...] %s\n%s.\n", command->name, command->operands,
               command->summary);
    if (!command->run)
        cli_put_string(out,
                       "Each argument is a record; with none, each line of standard input is.\n");
    else
        cli_put_string(out, "Without a file, it reads standard input.\n");
    if (command->line_rules & CLI_JOIN_FOLDS)
        cli_put_string(
            out,
            "In a file or a pipe a line may be continued, so it is answered when the next starts.\n"
            "With -z each record is answered at once.\n");
    cli_put_string(out, "\nOptions:\n");
    const cli_option *option;
    for (size_t i = 0; (option = cli_option_at(command, i)); i++)
        put_option(out, option);
    put_examples(out, command->examples);
}

void cli_put_version(ew_buf *out)
{
    cli_printf(out, "enc-word %s (Unicode %s, ICU ", ew_version(), ew_idna_unicode_version());
    cli_must(ew_charset_icu_version(out));
    cli_put_string(out, ")\n");
}
