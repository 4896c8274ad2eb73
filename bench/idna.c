/* Domain names, beside ICU, libidn2 and ada. */
#include "bench.h"

#include <encword/idna.h>

#include <stdlib.h>
#include <string.h>
#include <unicode/uidna.h>
#ifdef HAVE_LIBIDN2
#include <idn2.h>
#endif
#ifdef HAVE_ADA
#include <ada_c.h>
#endif

enum { MAX_RESULT = 1024 };

#define OURS(name, call, options)                                                                  \
    BENCH_PASS(name, call(record.data, record.len, options, &out, NULL) == EW_OK)

static const ew_idna_options url = {.profile = EW_IDNA_URL};
static const ew_idna_options strict = {.profile = EW_IDNA_STRICT};
static const ew_idna_options registration = {.profile = EW_IDNA_REGISTER};

OURS(to_ascii, ew_idna_to_ascii, NULL)
OURS(to_ascii_url, ew_idna_to_ascii, &url)
OURS(to_ascii_strict, ew_idna_to_ascii, &strict)
OURS(to_ascii_register, ew_idna_to_ascii, &registration)
OURS(to_unicode, ew_idna_to_unicode, NULL)
BENCH_PASS(punycode_encode, ew_punycode_encode(record.data, record.len, &out, NULL) == EW_OK)

static UIDNA *icu;

/* The nearest that ICU has to the default profile. */
static void open_icu_with(uint32_t options)
{
    UErrorCode code = U_ZERO_ERROR;
    icu = uidna_openUTS46(options | UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ |
                              UIDNA_NONTRANSITIONAL_TO_ASCII | UIDNA_NONTRANSITIONAL_TO_UNICODE,
                          &code);
    if (U_FAILURE(code))
        abort();
}

static void open_icu(const bench_corpus *corpus)
{
    (void)corpus;
    open_icu_with(0);
}

static bool by_icu(int32_t (*convert)(const UIDNA *, const char *, int32_t, char *, int32_t,
                                      UIDNAInfo *, UErrorCode *),
                   ew_str name)
{
    char result[MAX_RESULT];
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    UErrorCode code = U_ZERO_ERROR;
    convert(icu, name.data, (int32_t)name.len, result, sizeof result, &info, &code);
    return U_SUCCESS(code) && info.errors == 0;
}

BENCH_PASS(icu_to_ascii, by_icu(uidna_nameToASCII_UTF8, record))
BENCH_PASS(icu_to_unicode, by_icu(uidna_nameToUnicodeUTF8, record))

#ifdef HAVE_LIBIDN2
static bool by_idn2(int (*convert)(const char *, char **, int), ew_str name)
{
    char *result = NULL;
    const int code = convert(name.data, &result, IDN2_NONTRANSITIONAL | IDN2_NFC_INPUT);
    idn2_free(result);
    return code == IDN2_OK;
}

BENCH_PASS(idn2_to_ascii, by_idn2(idn2_to_ascii_8z, record))
BENCH_PASS(idn2_to_unicode, by_idn2(idn2_to_unicode_8z8z, record))
#define IDN2(direction) {"libidn2", idn2_##direction, 0},
#else
#define IDN2(direction)
#endif

#ifdef HAVE_ADA
static bool by_ada(ada_owned_string result)
{
    ada_free_owned_string(result);
    return result.length > 0;
}

BENCH_PASS(ada_to_ascii, by_ada(ada_idna_to_ascii(record.data, record.len)))
BENCH_PASS(ada_to_unicode, by_ada(ada_idna_to_unicode(record.data, record.len)))
#define ADA(direction) {"ada", ada_##direction, 2},
#else
#define ADA(direction)
#endif

/* The corpus rewritten, for names of kinds that it lacks. */
static ew_buf variant_text;
static ew_str *variant_records;
static bench_corpus variant;

static void vary(const bench_corpus *corpus, const char *prefix, const char *suffix)
{
    open_icu(corpus);
    variant_records = calloc(corpus->count, sizeof *variant_records);
    if (!variant_records)
        abort();
    for (size_t i = 0; i < corpus->count; i++) {
        const size_t start = variant_text.len;
        if (ew_buf_append(&variant_text, prefix, strlen(prefix)) ||
            ew_buf_append(&variant_text, corpus->records[i].data, corpus->records[i].len) ||
            ew_buf_append(&variant_text, suffix, strlen(suffix)))
            abort();
        variant_records[i].len = variant_text.len - start;
    }
    for (size_t i = 0, at = 0; i < corpus->count; at += variant_records[i++].len)
        variant_records[i].data = variant_text.data + at;
    variant = (bench_corpus){.records = variant_records, .count = corpus->count};
}

static void add_root_dot(const bench_corpus *corpus)
{
    vary(corpus, "", ".");
}

static void add_capitals(const bench_corpus *corpus)
{
    vary(corpus, "WWW.", "");
}

static void add_long_prefix(const bench_corpus *corpus)
{
    vary(corpus, "d41d8cd98f00b204e9800998ecf8427e.edge-cache.eu-central-1.static.", "");
}

static void add_fault(const bench_corpus *corpus)
{
    vary(corpus, "", "..example");
}

/* ICU refuses a slash only under the rules of STD 3. */
static void add_path(const bench_corpus *corpus)
{
    vary(corpus, "", "/index");
    uidna_close(icu);
    open_icu_with(UIDNA_USE_STD3_RULES);
}

static size_t variant_to_ascii(const bench_corpus *corpus)
{
    (void)corpus;
    return to_ascii(&variant);
}

static size_t variant_icu_to_ascii(const bench_corpus *corpus)
{
    (void)corpus;
    return icu_to_ascii(&variant);
}

static void tear_down(void)
{
    uidna_close(icu);
    ew_buf_free(&variant_text);
    free(variant_records);
    variant_records = NULL;
}

/* clang-format off */
#define CORPUS(name) "idna/corpus/" name ".txt"
#define RACE(name, direction, target, threads) \
    {"idna-" name, CORPUS(name), \
     {{"encword", direction, 0}, {"ICU", icu_##direction, target}, IDN2(direction) ADA(direction)}, \
     open_icu, tear_down, threads}
#define BESIDE_ICU(name, file, ours, theirs, set_up) \
    {"idna-" name, CORPUS(file), {{"encword", ours, 0}, {"ICU", theirs, 0}}, set_up, tear_down, false}
#define VARIANT(name, file, set_up) \
    BESIDE_ICU(name, file, variant_to_ascii, variant_icu_to_ascii, set_up)
#define REFUSAL(name, set_up) \
    {"idna-" name, CORPUS("ascii"), \
     {{"encword", variant_to_ascii, 0}, {"ICU", variant_icu_to_ascii, 1}}, set_up, tear_down, false}
#define ALONE(name, file, ours, threads) \
    {"idna-" name, CORPUS(file), {{"encword", ours, 0}}, NULL, NULL, threads}
/* clang-format on */

static const bench_workload workloads[] = {
    RACE("ascii", to_ascii, 4.5, false),
    RACE("latin", to_ascii, 7, false),
    RACE("nonlatin", to_ascii, 3.3, true),
    RACE("mapped", to_ascii, 3.5, false),
    RACE("punycode", to_unicode, 4.2, false),
    BESIDE_ICU("url-ascii", "ascii", to_ascii_url, icu_to_ascii, open_icu),
    BESIDE_ICU("url-mapped", "mapped", to_ascii_url, icu_to_ascii, open_icu),
    BESIDE_ICU("strict-ascii", "ascii", to_ascii_strict, icu_to_ascii, open_icu),
    BESIDE_ICU("strict-latin", "latin", to_ascii_strict, icu_to_ascii, open_icu),
    BESIDE_ICU("register", "nonlatin", to_ascii_register, icu_to_ascii, open_icu),
    BESIDE_ICU("check-a-labels", "punycode", to_ascii, icu_to_ascii, open_icu),
    BESIDE_ICU("mapped-to-unicode", "mapped", to_unicode, icu_to_unicode, open_icu),
    VARIANT("root-dot", "ascii", add_root_dot),
    VARIANT("capitals", "ascii", add_capitals),
    VARIANT("long", "ascii", add_long_prefix),
    REFUSAL("refuse-ascii", add_fault),
    REFUSAL("refuse-url", add_path),
    VARIANT("refuse-nonlatin", "nonlatin", add_fault),
    ALONE("raw-punycode", "nonlatin", punycode_encode, false),
    {0}};

BENCH_WORKLOADS(workloads)
