/* The commands on domain names and Punycode. */
#include "cli/idna/names.h"
#include "cli/io/output.h"
#include "cli/io/report.h"

#include <encword/display.h>

#include <string.h>

static unsigned profile;
static ew_idna_options chosen;
static const ew_idna_options *options; /* NULL for the defaults, which is the fastest call */

static bool add_flag(uint32_t *flags, const char *name)
{
    static const struct {
        const char *name;
        uint32_t flag;
    } known[] = {
        {"check-hyphens", EW_IDNA_CHECK_HYPHENS},
        {"check-bidi", EW_IDNA_CHECK_BIDI},
        {"check-joiners", EW_IDNA_CHECK_JOINERS},
        {"use-std3-rules", EW_IDNA_USE_STD3_RULES},
        {"verify-dns-length", EW_IDNA_VERIFY_DNS_LENGTH},
        {"transitional", EW_IDNA_TRANSITIONAL},
        {"ignore-invalid-punycode", EW_IDNA_IGNORE_INVALID_PUNYCODE},
        {"check-forbidden", EW_IDNA_CHECK_FORBIDDEN},
        {"best-effort", EW_IDNA_BEST_EFFORT},
    };
    const size_t count = sizeof known / sizeof known[0];
    for (size_t i = 0; i < count; i++) {
        if (strcmp(name, known[i].name) == 0) {
            *flags |= known[i].flag;
            return true;
        }
    }
    ew_buf names = {0};
    for (size_t i = 0; i < count; i++)
        cli_printf(&names, "%s%s", i > 0 ? ", " : "", known[i].name);
    cli_complain("unknown flag \"%s\"; the flags are %s", name, names.data);
    ew_buf_free(&names);
    return false;
}

static bool switch_on(const char *name)
{
    return add_flag(&chosen.flags, name);
}

static bool switch_off(const char *name)
{
    return add_flag(&chosen.without, name);
}

/* clang-format off */
#define NAME_OPTIONS \
    {.name = "profile", .argument = "lookup|url|strict|register", .choice = &profile, \
     .help = "the rules to apply (default: lookup)"}, \
    {.name = "allow-leading-dot", .flags = &chosen.flags, .flag = EW_IDNA_ALLOW_LEADING_DOT, \
     .help = "accept and keep one leading dot, as in a suffix rule"}, \
    {.name = "drop-root-dot", .flags = &chosen.flags, .flag = EW_IDNA_DROP_ROOT_DOT, \
     .help = "leave out a final dot"}, \
    {.name = "with", .argument = "FLAG", .each = switch_on, \
     .help = "switch on a flag, such as transitional; repeats"}, \
    {.name = "without", .argument = "FLAG", .each = switch_off, \
     .help = "switch off a flag, such as check-bidi; repeats"}
/* clang-format on */

static const cli_option name_options[] = {NAME_OPTIONS, {0}};

static const cli_option skeleton_options[] = {
    {.name = "keep-marks",
     .flags = &chosen.flags,
     .flag = EW_SKELETON_KEEP_MARKS,
     .help = "keep accents, and give the plain skeleton of UTS #39"},
    NAME_OPTIONS,
    {0}};

static bool prepare(void)
{
    chosen.profile = (ew_idna_profile)profile;
    options = profile || chosen.flags || chosen.without ? &chosen : NULL;
    if (chosen.flags & chosen.without)
        cli_complain("--with and --without name the same flag");
    return !(chosen.flags & chosen.without);
}

static ew_status to_ascii(const char *name, size_t len, ew_buf *out, ew_error *error)
{
    return ew_idna_to_ascii(name, len, options, out, error);
}

static ew_status to_unicode(const char *name, size_t len, ew_buf *out, ew_error *error)
{
    return ew_idna_to_unicode(name, len, options, out, error);
}

static ew_status display(const char *name, size_t len, ew_buf *out, ew_error *error)
{
    return ew_idna_display(name, len, options, out, error);
}

static ew_status skeleton(const char *name, size_t len, ew_buf *out, ew_error *error)
{
    return ew_idna_skeleton(name, len, options, out, error);
}

#define ON_NAMES                                                                                   \
    .operands = "[NAME...]", .line_rules = CLI_SKIP_BLANK_LINES | CLI_TRIM_SPACES,                 \
    .defect_name = ew_display_defect_name, .warn_defects = UINT32_MAX, .hint = cli_name_hint

const cli_command cli_idna_commands[] = {
    {.name = "idna to-ascii",
     .summary = "Write domain names in ASCII, for DNS",
     .examples = "$ enc-word idna to-ascii Bäckerei.example\n"
                 "xn--bckerei-5wa.example\n"
                 "$ enc-word idna to-ascii --with transitional straße.example\n"
                 "strasse.example\n"
                 "$ enc-word idna to-ascii --drop-root-dot < blocklist.txt\n",
     .to_text = to_ascii,
     .options = name_options,
     .prepare = prepare,
     ON_NAMES},
    {.name = "idna to-unicode",
     .summary = "Write domain names in Unicode",
     .examples = "$ enc-word idna to-unicode xn--bckerei-5wa.example\n"
                 "bäckerei.example\n",
     .to_text = to_unicode,
     .options = name_options,
     .prepare = prepare,
     ON_NAMES},
    {.name = "idna display",
     .summary = "Write domain names for people: in Unicode only where that is safe",
     .examples = "$ enc-word idna display xn--mwe-sna.example\n"
                 "möwe.example\n"
                 "$ enc-word idna display xn--grden-4ve.example 2>/dev/null\n"
                 "xn--grden-4ve.example\n",
     .to_text = display,
     .options = name_options,
     .prepare = prepare,
     ON_NAMES},
    {.name = "idna skeleton",
     .summary = "Write keys that are equal for domain names that look alike",
     .examples = "$ enc-word idna skeleton paypal.example päypa1.example\n"
                 "paypal.exarnple\n"
                 "paypal.exarnple\n",
     .to_text = skeleton,
     .options = skeleton_options,
     .prepare = prepare,
     ON_NAMES},
    {.name = "idna lookalike",
     .summary = "Find domain names that imitate those in a file",
     .examples = "$ enc-word idna lookalike --protect ours.txt < senders.txt\n"
                 "$ echo paypal.example | enc-word idna lookalike --protect - paypaI.test\n"
                 "paypaI.test\tpaypal.example\n",
     .print_text = cli_lookalike_print_text,
     .print_json = cli_lookalike_print_json,
     .options = cli_lookalike_options,
     .prepare = cli_lookalike_prepare,
     .release = cli_lookalike_release,
     ON_NAMES},
    {.name = "punycode encode",
     .operands = "[TEXT...]",
     .summary = "Encode text as raw Punycode, without xn-- or any check",
     .examples = "$ enc-word punycode encode Möwe\n"
                 "Mwe-sna\n",
     .to_text = ew_punycode_encode},
    {.name = "punycode decode",
     .operands = "[PUNYCODE...]",
     .summary = "Decode raw Punycode",
     .examples = "$ enc-word punycode decode Mwe-sna\n"
                 "Möwe\n",
     .to_text = ew_punycode_decode},
    {0}};
