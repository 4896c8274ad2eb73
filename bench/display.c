/* Display, skeletons and look-alikes, beside the calls that a user of ICU makes for the
 * same job. */
#include "bench.h"

#include <encword/display.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unicode/uidna.h>
#include <unicode/uspoof.h>

enum { MAX_RESULT = 1024, MAX_MADE_UP = 32 };

BENCH_PASS(display, ew_idna_display(record.data, record.len, NULL, &out, NULL) == EW_OK)
BENCH_PASS(skeleton, ew_idna_skeleton(record.data, record.len, NULL, &out, NULL) == EW_OK)
BENCH_PASS(text_skeleton, ew_text_skeleton(record.data, record.len, NULL, &out, NULL) == EW_OK)

static UIDNA *converter;
static USpoofChecker *checker;

static void open_icu(const bench_corpus *corpus)
{
    (void)corpus;
    UErrorCode code = U_ZERO_ERROR;
    converter = uidna_openUTS46(
        UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_UNICODE, &code);
    checker = uspoof_open(&code);
    if (U_FAILURE(code))
        abort();
    uspoof_setAllowedChars(checker, uspoof_getRecommendedSet(&code), &code);
}

static void close_icu(void)
{
    uidna_close(converter);
    uspoof_close(checker);
}

static ew_str icu_to_unicode(ew_str name, char result[MAX_RESULT], UErrorCode *code)
{
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    const int32_t len = uidna_nameToUnicodeUTF8(converter, name.data, (int32_t)name.len, result,
                                                MAX_RESULT, &info, code);
    return (ew_str){result, U_SUCCESS(*code) ? (size_t)len : 0};
}

/* ICU's checker is asked about each label that is not ASCII. */
static bool icu_checks(ew_str name)
{
    char result[MAX_RESULT];
    UErrorCode code = U_ZERO_ERROR;
    const ew_str text = icu_to_unicode(name, result, &code);
    for (size_t start = 0, end; start < text.len; start = end + 1) {
        bool is_ascii = true;
        for (end = start; end < text.len && text.data[end] != '.'; end++)
            is_ascii &= (unsigned char)text.data[end] < 0x80;
        if (!is_ascii)
            uspoof_checkUTF8(checker, text.data + start, (int32_t)(end - start), NULL, &code);
    }
    return U_SUCCESS(code);
}

static bool icu_gives_skeleton(ew_str text, UErrorCode code)
{
    char key[MAX_RESULT];
    uspoof_getSkeletonUTF8(checker, 0, text.data, (int32_t)text.len, key, sizeof key, &code);
    return U_SUCCESS(code);
}

static bool icu_gives_name_skeleton(ew_str name)
{
    char result[MAX_RESULT];
    UErrorCode code = U_ZERO_ERROR;
    const ew_str text = icu_to_unicode(name, result, &code);
    return icu_gives_skeleton(text, code);
}

BENCH_PASS(icu_display, icu_checks(record))
BENCH_PASS(icu_skeleton, icu_gives_name_skeleton(record))
BENCH_PASS(icu_text_skeleton, icu_gives_skeleton(record, U_ZERO_ERROR))

static ew_watch_list *list;

/* Protects `count` made-up names of 6 to 13 letters. */
static void protect(size_t count)
{
    char *const text = malloc(count * MAX_MADE_UP);
    ew_str *const names = malloc(count * sizeof *names);
    if (!text || !names)
        abort();
    uint64_t state = 1;
    for (size_t i = 0; i < count; i++) {
        char *const name = text + i * MAX_MADE_UP;
        const size_t letters = 6 + i % 8;
        for (size_t k = 0; k < letters; k++) {
            state = state * 6364136223846793005U + 1;
            name[k] = (char)('a' + (state >> 33) % 26);
        }
        memcpy(name + letters, ".example", sizeof ".example");
        names[i] = (ew_str){name, strlen(name)};
    }
    if (ew_watch_list_new(names, count, &list, NULL) != EW_OK)
        abort();
    free(names);
    free(text);
}

static void protect_a_thousand(const bench_corpus *corpus)
{
    (void)corpus;
    protect(1000);
}

static void protect_a_million(const bench_corpus *corpus)
{
    (void)corpus;
    protect(1000000);
}

static void free_list(void)
{
    ew_watch_list_free(list);
}

static bool go_on(size_t index, void *user)
{
    (void)index;
    (void)user;
    return true;
}

BENCH_PASS(lookalike, ew_watch_list_find(list, record.data, record.len, go_on, NULL, NULL) == EW_OK)

/* clang-format off */
#define CORPUS(name) "idna/corpus/" name ".txt"
#define BESIDE_ICU(name, file, call, target, threads) \
    {"idna-" name, CORPUS(file), {{"encword", call, 0}, {"ICU", icu_##call, target}}, \
     open_icu, close_icu, threads}
#define BESIDE_SKELETON(name, file, set_up) \
    {"idna-" name, CORPUS(file), {{"encword", lookalike, 0}, {"skeleton", skeleton, 0.5}}, \
     set_up, free_list, false}
/* clang-format on */

static const bench_workload workloads[] = {
    BESIDE_ICU("display", "punycode", display, 5, true),
    BESIDE_ICU("display-latin", "latin", display, 5, false),
    BESIDE_ICU("display-nonlatin", "nonlatin", display, 5, false),
    BESIDE_ICU("display-ascii", "ascii", display, 0, false),
    BESIDE_ICU("skeleton", "punycode", skeleton, 5, false),
    BESIDE_ICU("skeleton-latin", "latin", skeleton, 5, false),
    BESIDE_ICU("skeleton-nonlatin", "nonlatin", skeleton, 5, false),
    BESIDE_ICU("skeleton-ascii", "ascii", skeleton, 0, false),
    BESIDE_ICU("text-skeleton", "mapped", text_skeleton, 0, false),
    BESIDE_SKELETON("lookalike", "punycode", protect_a_thousand),
    BESIDE_SKELETON("lookalike-ascii", "ascii", protect_a_thousand),
    BESIDE_SKELETON("lookalike-million", "punycode", protect_a_million),
    BESIDE_SKELETON("lookalike-million-ascii", "ascii", protect_a_million),
    {0}};

BENCH_WORKLOADS(workloads)
