/* The man page. */
#include "cli/manual/manual.h"

#include <string.h>
#include <utf8proc.h>

static const char head[] =
    ".TH ENC-WORD 1 \"\" \"encword " EW_VERSION "\"\n"
    ".SH NAME\nenc\\-word \\- mail, domain names, style sheets and pages\n"
    ".SH SYNOPSIS\n.B enc\\-word\n.I COMMAND\n.RI [ OPTION \"...] [\" ARGUMENT ...]\n"
    ".SH DESCRIPTION\n"
    "Reads, edits and composes mail, converts and checks domain names,\n"
    "confines style sheets, and finds elements in pages with CSS selectors.\n"
    "All text is UTF-8, whatever the locale.\n.PP\n"
    "A command that takes a PATH or a DRAFT reads that file, or standard input.\n"
    "Where mail is read from several paths, each may be a message, an mbox or a folder.\n"
    "A DRAFT is UTF-8 text: a header as a person types it, an empty line, and the body.\n.PP\n"
    "For the other commands each argument is a record; with none, each line of standard input is.\n"
    "In a file or a pipe a field's line may be continued, so the commands that decode fields\n"
    "answer it when the next starts.\nWith \\fB\\-z\\fP each record is answered at once.\n"
    "Results come in order.\nA bad record gives a message and no result, and the rest go on.\n"
    ".SH COMMANDS\n";

static const char foot[] =
    ".SH \"EXIT STATUS\"\n.TP\n0\nAll went well.\n"
    ".TP\n1\nA record or a message failed; for \\fBselect\\fP, nothing matched.\n"
    ".TP\n2\nBad usage, or a failure to read or write; for \\fBselect\\fP, a bad selector or page "
    "too.\n"
    ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nKeeps colour out of messages on a terminal.\n"
    ".SH FILES\n.TP\n.I /etc/mime.types\nGives \\fBcompose\\fP the type of a file by its "
    "extension.\n"
    ".SH \"SEE ALSO\"\nThe manual, which is installed in \\fIshare/doc/encword/\\fP.\n";

/* Writes text so that roff takes none of it for a request or an escape. */
static void put_text(FILE *out, const char *text)
{
    for (bool starts_line = true; *text;) {
        utf8proc_int32_t c;
        text += utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &c);
        if (starts_line)
            fputs("\\&", out);
        if (c >= 0x80)
            fprintf(out, "\\[u%04X]", (unsigned)c);
        else if (strchr("\\-'`~^", c))
            fprintf(out, "\\N'%d'", c);
        else
            fputc(c, out);
        starts_line = c == '\n';
    }
}

static void put_option(FILE *out, const cli_option *option)
{
    fputs(".TP\n\\fB", out);
    if (option->letter)
        fprintf(out, "\\-%c, ", option->letter);
    fputs("\\-\\-", out);
    put_text(out, option->name);
    fputs(" \\fI", out);
    put_text(out, option->argument ? option->argument : "");
    fputs("\\fR\n", out);
    put_text(out, option->help);
    fputc('\n', out);
}

void manual_write_page(FILE *out)
{
    fputs(head, out);
    const cli_command *command;
    for (size_t i = 0; (command = cli_command_at(i)); i++) {
        fprintf(out, ".SS \"%s %s\"\n", command->name, command->operands);
        put_text(out, command->summary);
        fputs(".\n", out);
        const cli_option *option;
        for (size_t k = 0; (option = cli_option_at(command, k)); k++)
            put_option(out, option);
        fputs(".PP\n.EX\n", out);
        put_text(out, command->examples);
        fputs(".EE\n", out);
    }
    fputs(foot, out);
}
