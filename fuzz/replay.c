/* Stands in for libFuzzer: runs a harness once on each file in a folder. */
#include "fuzz.h"

#include "tests/support/test.h"

#include <glob.h>

int main(int argc, char **argv)
{
    char pattern[4096];
    glob_t seeds;
    REQUIRE(argc == 2);
    snprintf(pattern, sizeof pattern, "%s/*", argv[1]);
    REQUIRE(glob(pattern, 0, NULL, &seeds) == 0);
    for (size_t i = 0; i < seeds.gl_pathc; i++) {
        size_t len;
        char *const seed = read_file(seeds.gl_pathv[i], &len);
        fprintf(stderr, "%s\n", seeds.gl_pathv[i]);
        LLVMFuzzerTestOneInput((const uint8_t *)before_guard_page(seed, len), len);
        free(seed);
    }
    globfree(&seeds);
    return EXIT_SUCCESS;
}
