#include "growth.h"

#include "tests/selector/calls.c" /* NOLINT(bugprone-suspicious-include): each list is one file */

/* `n` levels that each fail after the one inside it has been read. */
static void failing_levels(size_t n, ew_buf *input)
{
    for (size_t i = 0; i < n; i++)
        ew_buf_append(input, LITERAL(":is(a b c d e f g "));
    for (size_t i = 0; i < n; i++)
        ew_buf_append(input, LITERAL("h !)"));
}

/* Makes a change for each 64 bytes of `uri`, to a list with a namespace of that URI. */
static ew_status edit_with_namespace(const char *uri, size_t len, ew_buf *out)
{
    const size_t count = len / 64;
    const ew_selector_namespace declared = {{"a", 1}, {uri, len}};
    const ew_selector_options options = {.namespaces = &declared, .namespace_count = 1};
    ew_selector_change *const changes = calloc(count, sizeof *changes);
    for (size_t i = 0; changes && i < count; i++)
        changes[i] =
            (ew_selector_change){.action = EW_SELECTOR_INSERT_AFTER, .node = 1, .text = {"a|b", 3}};
    ew_selector *selector;
    ew_selector *edited;
    ew_selector_parse(LITERAL("c"), &options, &selector, NULL);
    const ew_status status = ew_selector_edit(selector, changes, count, &edited, NULL);
    ew_selector_serialize(edited, 0, out);
    ew_selector_free(edited);
    ew_selector_free(selector);
    free(changes);
    return status;
}

#define CASE(name, call, n, prefix, unit, suffix)                                                  \
    {                                                                                              \
        name, call, n, prefix, unit, suffix, EW_OK, NULL                                           \
    }

const growth_case growth_cases[] = {
    CASE("a long number", call_tokens, 1000, "", "1", ""),
    CASE("comment openers", call_tokens, 1000, "", "/*a", ""),
    CASE("spaces in url()", call_tokens, 1000, "url(", " ", "'a')"),
    CASE("bad strings", call_tokens, 300, "", "'a\n", ""),
    CASE("hyphens and digits", call_escape, 500, "", "-1:", ""),
    CASE("members", call_serialize, 300, "", "a,", "a"),
    CASE("compounds", call_specificity, 300, "", "a b>", "a"),
    CASE("comments in a compound", call_serialize, 300, "a", "/**/", ".b"),
    CASE("comments before a bar", call_serialize, 300, "*", "/**/", "||b"),
    CASE("comments and spaces", call_serialize, 300, "a", "/**/ ", "b"),
    CASE("backslashes", call_scope, 500, ".", "\\\\", ""),
    CASE("escaped less-than signs", call_serialize, 300, ":is('", "\\\\\\</", ""),
    CASE("continued lines", call_serialize, 500, "[a='", "\\\n", "']"),
    CASE("forgiven members", call_scope, 300, ":is(", "!,a,", ")"),
    {.name = "nested forgiven members", .call = call_serialize, .n = 25, .make = failing_levels},
    CASE("depth", call_scope, 25, "", ":not(.a.b.c", ""),
    CASE("depth of edits", call_edit, 25, "", ":not(.a.b.c", ""),
    CASE("many edits", call_edit, 100, "", ".a", ""),
    CASE("edits and a long namespace", edit_with_namespace, 5000, "", "u", ""),
    CASE("ampersands", call_resolve, 300, "", "&", ""),
    CASE("ampersands in an unknown argument", call_resolve, 300, ":-a-b(", "&<", ""),
    CASE("members left out", call_scope, 300, "", "body+a,", "b"),
    CASE("a long root", call_scope, 300, "", ":root.a", ""),
    CASE("classes in a value", call_scope, 300, "[class='", "a ", "']"),
    CASE("universal selectors", call_scope, 300, "", "* ", "a"),
    {0}};
