/* Completions for bash and zsh. Both run one shell function, which lists the words that fit. */
#include "cli/manual/manual.h"

#include <string.h>

static const char opening[] =
    "# Sets `choices` from the first two finished words, the previous and the current.\n"
    "# It is empty where a file or free text is due.\n"
    "_enc_word_choices() {\n"
    "    case \"$1 $2\" in\n";

/* The first words of the commands in no `group`, or the second words of those in it. */
static void put_names(FILE *out, const char *group, int group_len)
{
    const cli_command *command;
    const char *last = "";
    for (size_t i = 0; (command = cli_command_at(i)); i++) {
        if (strncmp(command->name, group, (size_t)group_len) != 0)
            continue;
        const char *const word = command->name + group_len;
        const size_t len = strcspn(word, " ");
        if (strncmp(word, last, len + 1) != 0)
            fprintf(out, "%.*s ", (int)len, word);
        last = word;
    }
}

static void put_options(FILE *out, const cli_command *command)
{
    const cli_option *option;
    fprintf(out, "    '%s%s) case $3 in\n", command->name,
            strchr(command->name, ' ') ? "'" : " '*");
    for (size_t i = 0; (option = cli_option_at(command, i)); i++) {
        if (!option->argument)
            continue;
        fprintf(out, "        --%s) choices='", option->name);
        for (const char *c = option->argument; option->choice && *c; c++)
            fputc(*c == '|' ? ' ' : *c, out);
        fputs("' ;;\n", out);
    }
    fputs("        *) [[ $4 != -* ]] || choices='", out);
    for (size_t i = 0; (option = cli_option_at(command, i)); i++)
        fprintf(out, "--%s ", option->name);
    fputs("' ;;\n        esac ;;\n", out);
}

static void put_chooser(FILE *out)
{
    fputs(opening, out);
    fputs("    ' ') choices='", out);
    put_names(out, "", 0);
    fputs("--help --version' ;;\n", out);
    const cli_command *command;
    const char *last = "";
    for (size_t i = 0; (command = cli_command_at(i)); i++) {
        const int group_len = (int)strcspn(command->name, " ") + 1;
        if (command->name[group_len - 1] && strncmp(command->name, last, (size_t)group_len) != 0) {
            fprintf(out, "    '%.*s') choices='", group_len, command->name);
            put_names(out, command->name, group_len);
            fputs("' ;;\n", out);
        }
        last = command->name;
        put_options(out, command);
    }
    fputs("    esac\n}\n\n", out);
}

void manual_write_bash(FILE *out)
{
    put_chooser(out);
    fputs("_enc_word() {\n"
          "    local choices= finished=(\"${COMP_WORDS[@]:0:COMP_CWORD}\")\n"
          "    _enc_word_choices \"${finished[1]-}\" \"${finished[2]-}\" \"$3\" \"$2\"\n"
          "    COMPREPLY=($(compgen -W \"$choices\" -- \"$2\"))\n"
          "}\n"
          "complete -o default -F _enc_word enc-word\n",
          out);
}

void manual_write_zsh(FILE *out)
{
    fputs("#compdef enc-word\n\n", out);
    put_chooser(out);
    fputs("local choices= finished=(\"${(@)words[1,CURRENT-1]}\")\n"
          "_enc_word_choices \"$finished[2]\" \"$finished[3]\" \"$finished[-1]\" \"$PREFIX\"\n"
          "if [[ -n $choices ]]; then compadd -- ${=choices}; else _files; fi\n",
          out);
}
