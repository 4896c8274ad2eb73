/* Runs the tests that TEST() has registered. An argument picks some by a pattern such
 * as "utf8_*". */
#include "test.h"

enum { MAX_TESTS = 256 };

static struct CMUnitTest tests[MAX_TESTS];
static size_t count;

void register_test(const char *name, CMUnitTestFunction run)
{
    if (count == MAX_TESTS)
        abort();
    tests[count++] = (struct CMUnitTest){.name = name, .test_func = run};
}

int main(int argc, char **argv)
{
    if (count == 0)
        return EXIT_FAILURE;
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("tests", tests, count, NULL, NULL);
}
