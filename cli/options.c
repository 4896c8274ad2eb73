#include "cli/options.h"

#include "cli/io/report.h"

#include <getopt.h>
#include <string.h>
#include <strings.h>

enum { MAX_OPTIONS = 32, FIRST_LONG_ONLY = 256 };

static bool store_choice(const cli_option *option, const char *value)
{
    const char *word = option->argument;
    for (unsigned place = 0; *word; place++) {
        const size_t len = strcspn(word, "|");
        if (len == strlen(value) && strncasecmp(word, value, len) == 0) {
            *option->choice = place;
            return true;
        }
        word += word[len] == '|' ? len + 1 : len;
    }
    cli_complain("--%s takes %s, not \"%s\"", option->name, option->argument, value);
    return false;
}

static bool store(const cli_option *option, const char *value)
{
    if (option->choice)
        return store_choice(option, value);
    if (option->each)
        return option->each(value);
    if (option->text)
        *option->text = value;
    else
        *option->flags |= option->flag;
    return true;
}

static int key_of(const cli_option *option, size_t index)
{
    return option->letter ? option->letter : FIRST_LONG_ONLY + (int)index;
}

static const cli_option *option_for(const cli_command *command, int key)
{
    const cli_option *option;
    for (size_t i = 0; (option = cli_option_at(command, i)) && key_of(option, i) != key; i++)
        continue;
    return option;
}

static void reject(const cli_command *command, int key, const char *argument)
{
    const cli_option *const known = option_for(command, optopt);
    if (known) {
        cli_complain("--%s %s", known->name, key == ':' ? "needs a value" : "takes no value");
        return;
    }
    /* The operands of a command on records are any text, so one may only look like an option. */
    const char *const advice =
        command->run ? "" : ", and put \"--\" before text that starts with \"-\"";
    const char letter[] = {'-', (char)optopt, '\0'};
    cli_complain("unknown option \"%s\"; see \"enc-word %s --help\"%s", optopt ? letter : argument,
                 command->name, advice);
}

int cli_parse_options(const cli_command *command, int argc, char **argv)
{
    struct option names[MAX_OPTIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 2] = ":";
    char *end = letters + 1;
    const cli_option *option;
    for (size_t i = 0; i < MAX_OPTIONS && (option = cli_option_at(command, i)); i++) {
        names[i] = (struct option){option->name, option->argument ? required_argument : no_argument,
                                   NULL, key_of(option, i)};
        if (option->letter)
            *end++ = option->letter;
        if (option->letter && option->argument)
            *end++ = ':';
    }
    for (int key; (key = getopt_long(argc, argv, letters, names, NULL)) != -1;) {
        option = option_for(command, key);
        if (!option)
            reject(command, key, argv[optind - 1]);
        if (!option || !store(option, optarg))
            return -1;
    }
    return optind;
}
