#include "cli/selector/context.h"

#include "cli/io/report.h"
#include "cli/selector/namespaces.h"

#include <string.h>

cli_selector_context cli_context;

bool cli_parse_context(const char *option, const char *example)
{
    const char *const text = cli_context.text;
    if (!text) {
        cli_complain("%s is required, as in %s '%s'", option, option, example);
        return false;
    }
    ew_selector_options outermost = cli_parsing;
    outermost.flags &= ~(uint32_t)EW_SELECTOR_NESTED;
    ew_error error;
    ew_selector_parse(text, strlen(text), &outermost, &cli_context.selector, &error);
    if (error.status != EW_OK || error.defects & EW_SELECTOR_DEFECT_FORGIVEN)
        cli_report((cli_place){.unit = option}, &error, text, strlen(text));
    return cli_context.selector != NULL;
}

bool cli_prepare_scope(void)
{
    const char *const name_prefix = cli_context.name_prefix ? cli_context.name_prefix : "";
    cli_context.scope = (ew_selector_scope_options){
        .flags = cli_context.flags, .name_prefix = {name_prefix, strlen(name_prefix)}};
    if (!cli_parse_context("--prefix", "#mail"))
        return false;
    ew_error error;
    if (ew_selector_check_scope(cli_context.selector, &cli_context.scope, &error) != EW_OK)
        cli_report((cli_place){0}, &error, NULL, 0);
    return error.status == EW_OK;
}

void cli_release_context(void)
{
    ew_selector_free(cli_context.selector);
}
