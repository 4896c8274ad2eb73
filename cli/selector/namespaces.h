/* The option --namespace, and the settings for parsing selectors that it adds to. */
#ifndef CLI_SELECTOR_NAMESPACES_H
#define CLI_SELECTOR_NAMESPACES_H

#include <encword/selector.h>

extern ew_selector_options cli_parsing;

bool cli_declare_namespace(const char *declaration);

/* clang-format off */
#define CLI_NAMESPACE_OPTION                                                                       \
    {"namespace", .argument = "PREFIX=URI", .each = cli_declare_namespace,                         \
     .help = "declare a namespace prefix, or with none the default; repeats"}
/* clang-format on */

#endif
