#include "test.h"

#include <sys/mman.h>

enum { REGION = 64 * 1024 }; /* a multiple of every page size */

static char *guarded_region(size_t len)
{
    static char *region;
    assert_true(len <= REGION);
    if (!region) {
        char *const all = mmap(NULL, 3 * REGION, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        assert_true(all != MAP_FAILED);
        region = all + REGION;
        assert_int_equal(mprotect(region, REGION, PROT_READ | PROT_WRITE), 0);
    }
    return region;
}

const char *before_guard_page(const void *bytes, size_t len)
{
    return memcpy(guarded_region(len) + REGION - len, bytes, len);
}

const char *after_guard_page(const void *bytes, size_t len)
{
    return memcpy(guarded_region(len), bytes, len);
}
