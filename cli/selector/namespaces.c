#include "cli/selector/namespaces.h"

#include "cli/io/report.h"

#include <string.h>

static ew_selector_namespace namespaces[EW_SELECTOR_MAX_NAMESPACES];
ew_selector_options cli_parsing = {.namespaces = namespaces};

bool cli_declare_namespace(const char *declaration)
{
    const char *const equals = strchr(declaration, '=');
    if (!equals || cli_parsing.namespace_count == EW_SELECTOR_MAX_NAMESPACES) {
        cli_complain(equals ? "--namespace is over the limit of 256"
                            : "--namespace takes PREFIX=URI, or =URI for the default");
        return false;
    }
    namespaces[cli_parsing.namespace_count++] = (ew_selector_namespace){
        {declaration, (size_t)(equals - declaration)}, {equals + 1, strlen(equals + 1)}};
    return true;
}
