/* What the cmocka tests share. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <encword/core.h>

#include <jansson.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#ifdef __clang_analyzer__
/* cmocka leaves a failed test by longjmp, which the analyser cannot see. */
#undef assert_true
#undef assert_non_null
#undef fail_msg
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true(pointer)
#define fail_msg(...) (print_error(__VA_ARGS__), abort())
#endif

/* Defines a test, which registers itself with the main() in support/main.c. */
#define TEST(name)                                                                                 \
    static void name(void **state);                                                                \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        register_test(#name, name);                                                                \
    }                                                                                              \
    static void name(void **state __attribute__((unused)))

void register_test(const char *name, CMUnitTestFunction run);

/* Defines what a test program does once, before its tests. */
#define BEFORE_TESTS() __attribute__((constructor)) static void before_tests(void)

/* A string literal as the two arguments (pointer, length). */
#define LITERAL(text) (text), (sizeof(text) - 1)

/* The text of a file, NUL-terminated; free() it. `len` may be NULL. */
char *read_file(const char *path, size_t *len);

/* The same for a public suite in the folder ENCWORD_TEST_DATA. Without that setting the test is
 * skipped, and ctest shows its program as skipped; under CI it fails. */
char *read_public_data(const char *name, size_t *len);

/* The lines of JSON in `text` as an array. Frees `text`. */
json_t *parse_json_lines(char *text);

/* A case's "in", or its "in_hex" decoded; valid as long as the case. */
ew_str case_input(json_t *row);

/* A string member, or `fallback`. */
const char *case_string(const json_t *row, const char *key, const char *fallback);

/* A copy of up to 64 KiB with an unreadable page just after it, or just before it.
 * It lasts until the next call. */
const char *before_guard_page(const void *bytes, size_t len);
const char *after_guard_page(const void *bytes, size_t len);

/* Runs `work` on a thread with a 128 KiB stack, more under a sanitizer. It must not assert. */
void on_small_stack(void (*work)(void *), void *argument);

/* `prefix`, `count` times `unit`, then `suffix`; free() it. */
char *repeated(const char *prefix, const char *unit, size_t count, const char *suffix, size_t *len);

/* A seeded number below `bound` (SplitMix64). */
static inline uint32_t random_below(uint64_t *seed, size_t bound)
{
    uint64_t z = *seed += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return (uint32_t)((z ^ z >> 31) % bound);
}

#endif
