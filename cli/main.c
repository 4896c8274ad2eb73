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

/* Answers a `word`, which may be missing, that names no command in `group`. */
static cli_exit show_commands(const char *group, const char *word)
{
    if (word && is_help(word)) {
        cli_put_overview(&cli_out, group);
        return CLI_OK;
    }
    if (word)
        cli_complain("unknown command \"%s%s%s\"", group, *group ? " " : "", word);
    cli_put_overview(&cli_err, group);
    return CLI_TROUBLE;
}

static cli_exit dispatch(int argc, char **argv)
{
    if (argc < 2)
        return show_commands("", NULL);
    if (strcmp(argv[1], "--version") == 0) {
        cli_put_version(&cli_out);
        return CLI_OK;
    }
    bool is_group = false;
    const cli_command *command;
    for (size_t i = 0; (command = cli_command_at(i)); i++) {
        if (!starts_with_word(command->name, argv[1]))
            continue;
        const char *const space = strchr(command->name, ' ');
        if (!space)
            return run(command, argc - 1, argv + 1);
        if (argc > 2 && strcmp(space + 1, argv[2]) == 0)
            return run(command, argc - 2, argv + 2);
        is_group = true;
    }
    return is_group ? show_commands(argv[1], argv[2]) : show_commands("", argv[1]);
}

int main(int argc, char **argv)
{
    cli_output_open();
    cli_json_prepare();
    const cli_exit status = dispatch(argc, argv);
    cli_json_release();
    cli_output_close();
    return (int)status;
}
