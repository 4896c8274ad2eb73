/* The options --prefix and --parent, which give the selector that others are rewritten under, and
 * the options that go with --prefix. */
#ifndef CLI_SELECTOR_CONTEXT_H
#define CLI_SELECTOR_CONTEXT_H

#include <encword/selector.h>

typedef struct cli_selector_context {
    const char *text;
    const char *name_prefix; /* may be NULL */
    uint32_t flags;
    ew_selector *selector;           /* `text`, once it is parsed */
    ew_selector_scope_options scope; /* set by cli_prepare_scope() */
} cli_selector_context;

extern cli_selector_context cli_context;

/* Parses the value of `option`. False after a message, which has `example` if there is none. */
bool cli_parse_context(const char *option, const char *example);

/* The same for --prefix, which it checks too. */
bool cli_prepare_scope(void);

void cli_release_context(void);

/* clang-format off */
#define CLI_SCOPE_OPTIONS                                                                          \
    {"prefix", .argument = "SELECTOR", .text = &cli_context.text,                                  \
     .help = "the container, which stands for html and body; required"},                           \
    {"name-prefix", .argument = "TEXT", .text = &cli_context.name_prefix,                          \
     .help = "put this before each id and class"},                                                 \
    {"keep-states", .flags = &cli_context.flags, .flag = EW_SELECTOR_KEEP_STATES,                  \
     .help = "keep states that the outside can sway, such as :disabled"}
/* clang-format on */

#endif
