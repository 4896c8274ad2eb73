/* Seeded sheets, put together from awkward pieces, for the properties of the fuzz harness. */
#include "tests/support/test.h"

#include "core/buf.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const starts[] = {"a{b:",
                                     ".a b{--c:",
                                     "body{&>d{animation:",
                                     "a{font:0 ",
                                     "@media ",
                                     "@keyframes a{to{b:",
                                     "@keyframes a{b",
                                     "@font-face{font-family:",
                                     "a:is(",
                                     "b:",
                                     ""};
static const char *const pieces[] = {
    "a",    " ",        ",",     ":",     ";",    "{",          "}",      "(",     ")",
    "[",    "]",        "'",     "\"",    "\n",   "\f",         "\\",     "/",     "*",
    "/**/", "<",        "=",     ">",     "&",    "!important", "-",      "--",    "1",
    "#",    ".",        "@",     "\\75 ", "rl(",  "url(",       "url(a)", "'a'",   "image-set(",
    "var(", "var(--a)", "type(", "cid:",  "<!--", "\xEF\xBF",   "\xBE",   "{a:b}", "body"};

TEST(the_properties_hold)
{
    uint64_t seed = 16;
    ew_buf input = {0};
    for (unsigned round = 0; round < 20000; round++) {
        input.len = 0;
        ew_put_byte(&input, (char)random_below(&seed, 256));
        ew_put_string(&input, starts[random_below(&seed, EW_COUNT(starts))]);
        for (uint32_t count = random_below(&seed, 12); count > 0; count--)
            ew_put_string(&input, pieces[random_below(&seed, EW_COUNT(pieces))]);
        ew_put_string(&input, round % 2 ? "){a:b}" : "");
        assert_int_equal(LLVMFuzzerTestOneInput((const uint8_t *)input.data, input.len), 0);
    }
    ew_buf_free(&input);
}
