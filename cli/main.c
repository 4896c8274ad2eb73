/* enc-word: finds the command that the arguments name, and runs it. */
#include "cli/help.h"
#include "cli/io/json.h"
#include "cli/io/output.h"
#include "cli/io/records.h"
#include "cli/io/report.h"
#include "cli/options.h"

#include <string.h>

/* True if `name` is `word`, or is in the group `word`. */
static bool starts_with_word(const char *name, const char *word)
{
    const size_t len = strcspn(name, " ");
    return strlen(word) == len && memcmp(name, word, len) == 0;
}

/* What follows the group in a command's name, or NULL if it is in none. */
static const char *name_in_group(const cli_command *command)
{
    const char *const space = strchr(command->name, ' ');
    return space ? space + 1 : NULL;
}

/* The command that the first one or two of `words` name, or NULL. The words end with a NULL. */
static const cli_command *find_command(char *const *words)
{
    const cli_command *command;
    for (size_t i = 0; words[0] && (command = cli_command_at(i)); i++) {
        if (!starts_with_word(command->name, words[0]))
            continue;
        const char *const second = name_in_group(command);
        if (!second || (words[1] && strcmp(second, words[1]) == 0))
            return command;
    }
    return NULL;
}

static bool is_group(const char *word)
{
    const cli_command *command;
    for (size_t i = 0; (command = cli_command_at(i)); i++)
        if (name_in_group(command) && starts_with_word(command->name, word))
            return true;
    return false;
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
}

static cli_exit run_prepared(const cli_command *command, char *const *operands, size_t count)
{
    if (command->prepare && !command->prepare())
        return CLI_TROUBLE;
    return command->run ? command->run(operands, count) : cli_run_records(command, operands, count);
}

/* argv[0] is the last word of the command's name. */
static cli_exit run(const cli_command *command, int argc, char **argv)
{
    cli_exit status = CLI_OK;
    const int first = cli_parse_options(command, argc, argv);
    if (first < 0)
        status = CLI_TROUBLE;
    else if (cli_shared.flags & CLI_HELP)
        cli_put_help(&cli_out, command);
    else
        status = run_prepared(command, argv + first, (size_t)(argc - first));
    if (command->release)
        command->release();
    return status;
}

/* Reports a `word` that names no command in `group`, and any command whose name ends in it. */
static void reject(const char *group, const char *word)
{
    cli_complain("unknown command \"%s%s%s\"; %s", group, *group ? " " : "", word,
                 word[0] == '-' ? "options come after the command" : "see \"enc-word --help\"");
    const cli_command *command;
    for (size_t i = 0; (command = cli_command_at(i)); i++)
        if (name_in_group(command) && strcmp(name_in_group(command), word) == 0)
            cli_complain("did you mean \"%s\"?", command->name);
}

/* Answers `words` that name no command: at most a group, and then perhaps a word that is wrong. */
static cli_exit show_commands(char *const *words, bool wants_help)
{
    const bool has_group = words[0] && is_group(words[0]);
    const char *const group = has_group ? words[0] : "";
    const char *const word = has_group ? words[1] : words[0];
    if (word ? is_help(word) : wants_help) {
        cli_put_overview(&cli_out, group);
        return CLI_OK;
    }
    if (word)
        reject(group, word);
    /* The list of all commands would push that message off the screen. */
    if (has_group || !word)
        cli_put_overview(&cli_err, group);
    return CLI_TROUBLE;
}

/* Answers "enc-word help", which `words` follow. */
static cli_exit show_help(char *const *words)
{
    const cli_command *const command = find_command(words);
    if (!command)
        return show_commands(words, true);
    cli_put_help(&cli_out, command);
    return CLI_OK;
}

/* `words` are the `count` arguments after the program's name. */
static cli_exit dispatch(int count, char **words)
{
    if (count > 0 && strcmp(words[0], "--version") == 0) {
        cli_put_version(&cli_out);
        return CLI_OK;
    }
    if (count > 0 && is_help(words[0]))
        return show_help(words + 1);
    const cli_command *const command = find_command(words);
    if (!command)
        return show_commands(words, false);
    return name_in_group(command) ? run(command, count - 1, words + 1) : run(command, count, words);
}

int main(int argc, char **argv)
{
    cli_output_open();
    cli_json_prepare();
    const cli_exit status = argc > 0 ? dispatch(argc - 1, argv + 1) : CLI_TROUBLE;
    cli_json_release();
    cli_output_close();
    return (int)status;
}
