#include "cli/command.h"

cli_settings cli_shared;

static const cli_option record_options[] = {
    {"null", 'z', NULL, "separate records by NUL, in and out", .flags = &cli_shared.flags,
     .flag = CLI_NUL},
    {"slurp", 's', NULL, "take all of standard input as one record", .flags = &cli_shared.flags,
     .flag = CLI_WHOLE},
    {"on-error", 0, "skip|empty|keep", "for a bad record print nothing, an empty result, or itself",
     .choice = &cli_shared.on_error},
    {0}};

static const cli_option json_options[] = {{"json", 0, NULL,
                                           "print one line of JSON for each result",
                                           .flags = &cli_shared.flags, .flag = CLI_JSON},
                                          {0}};

static const cli_option common_options[] = {
    {"help", 'h', NULL, "show this help", .flags = &cli_shared.flags, .flag = CLI_HELP}, {0}};

const cli_command *cli_command_at(size_t index)
{
    static const cli_command *const parts[] = {
        cli_word_commands,     cli_field_commands,   cli_header_commands,
        cli_message_commands,  cli_writing_commands, cli_idna_commands,
        cli_selector_commands, cli_css_commands,     cli_select_commands};
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        for (const cli_command *command = parts[i]; command->name; command++)
            if (index-- == 0)
                return command;
    return NULL;
}

const cli_option *cli_option_at(const cli_command *command, size_t index)
{
    const cli_option *const lists[] = {command->options, command->run ? NULL : record_options,
                                       command->prints_bytes ? NULL : json_options, common_options};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++)
        for (const cli_option *option = lists[i]; option && option->name; option++)
            if (index-- == 0)
                return option;
    return NULL;
}
