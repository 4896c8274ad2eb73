/* Advice on the commonest slips in a selector, and in the operands. */
#include "cli/select/request.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_rule(const ew_error *error, const char *name)
{
    return strcmp(error->rule, name) == 0;
}

static bool blames(ew_str selector, const ew_error *error, const char *text)
{
    return error->length == strlen(text) &&
           memcmp(selector.data + error->offset, text, error->length) == 0;
}

/* The mark that leads the name just before the fault: "." for ".md:flex", and a space for none. */
static char mark_before(ew_str selector, const ew_error *error)
{
    for (size_t at = error->offset; at > 0; at--)
        if (strchr(".# >+~,([])*", selector.data[at - 1]))
            return selector.data[at - 1];
    return ' ';
}

static bool follows_class_or_id(ew_str selector, const ew_error *error)
{
    const char mark = mark_before(selector, error);
    return mark == '.' || mark == '#';
}

const char *cli_selector_hint(ew_str selector, const ew_error *error)
{
    static const char prefix_hint[] =
        "write a prefix as in dc|title, and declare it with --namespace dc=URI";
    if (is_rule(error, "expected-attribute-value") ||
        (is_rule(error, "expected-bracket") && error->length > 0))
        return "put the value in quotes, as in [href=\"/x\"]";
    if (blames(selector, error, "::text"))
        return "for an element's text, use --text";
    if (blames(selector, error, "::attr"))
        return "for an attribute's value, use --attr NAME";
    if (is_rule(error, "undeclared-prefix"))
        return "declare it with --namespace PREFIX=URI, or write *| for any namespace";
    if (is_rule(error, "expected-operator") && blames(selector, error, ":"))
        return prefix_hint;

    const bool is_colon = is_rule(error, "unknown-pseudo-class");
    const bool is_slash = is_rule(error, "expected-combinator") && blames(selector, error, "/");
    if ((is_colon || is_slash) && follows_class_or_id(selector, error))
        return "if it is part of the name, escape it with a backslash, as in .md\\:flex";
    if (is_colon && cli_select_request.flags & CLI_SELECT_XML)
        return prefix_hint;
    return NULL;
}

bool cli_operands_seem_swapped(char *const *operands, size_t count)
{
    struct stat status;
    if (stat(operands[0], &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    const char *const last = operands[count - 1];
    return count == 1 ? isatty(STDIN_FILENO) : strcmp(last, "-") != 0 && stat(last, &status) != 0;
}
