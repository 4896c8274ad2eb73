/* Seeded selectors, most of them valid and awkwardly spelt, for a fuzz harness's properties. */
#include "tests/support/test.h"

#include "core/buf.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static uint64_t seed = 5;

#define PICK(...) pick((const char *const[]){__VA_ARGS__, NULL})

static const char *pick(const char *const *choices)
{
    size_t count = 0;
    while (choices[count])
        count++;
    return choices[random_below(&seed, count)];
}

static const char *any_name(void)
{
    return PICK("a", "b", "body", "html", "\\61", "\\000062", "c\\64 ", "\\65\r", "--", "\\<", "é",
                "x\\\\", "id", "class", "url");
}

static const char *any_junk(void)
{
    return PICK("!", "</", "<!--", "</**/", "\"", "'<!\n", "\\\n", "\\", "(", "[", "{", ")", "url(",
                "/*", ",", "1", "|", "&");
}

/* Writes a token, and now and then a comment or junk. */
static void put(ew_buf *out, const char *token)
{
    ew_put_string(out, token);
    if (random_below(&seed, 8) == 0)
        ew_put_string(out, random_below(&seed, 5) ? PICK("/**/", "/* </ */") : any_junk());
}

/* NOLINTBEGIN(misc-no-recursion) */
static void put_list(ew_buf *out, unsigned depth);

static void put_simple(ew_buf *out, unsigned depth)
{
    switch (random_below(&seed, depth < 2 ? 5 : 4)) {
    case 0:
    case 1:
        put(out, PICK(".", ".", "#"));
        put(out, any_name());
        break;
    case 2:
        put(out, PICK("[", "[ ", "[*|", "[a|"));
        put(out, any_name());
        put(out, PICK("", "=a", "~=\\62", "^='a b' i", "*=\"</\"s", "|=a/**/i"));
        put(out, "]");
        break;
    case 3:
        put(out, PICK(":hover", ":root", "&", ":first-child", "::before", ":lang(a,'b')",
                      "::part(a/**/b)", ":nth-of-type(+/**/n-/**/1)", ":-x-y(&)"));
        break;
    default:
        put(out, PICK(":is(", ":is(", ":where( ", ":not(", ":has(", ":has(> ", ":host(",
                      ":nth-child(2n/**/of/**/"));
        put_list(out, depth + 1);
        put(out, ")");
    }
}

static void put_list(ew_buf *out, unsigned depth)
{
    do {
        const uint32_t simples = random_below(&seed, 3);
        if (simples == 0 || random_below(&seed, 3) == 0)
            put(out, random_below(&seed, 4) ? any_name() : PICK("*", "*|*", "|a", "b|*"));
        for (uint32_t i = 0; i < simples; i++)
            put_simple(out, depth);
    } while (random_below(&seed, 5) < 2 &&
             (put(out, PICK(" ", "  ", ">", " > ", "+", "~ ", "||", ",", " , ")), true));
}
/* NOLINTEND(misc-no-recursion) */

static void put_selector(ew_buf *out)
{
    const size_t start = out->len;
    put_list(out, 0);
    if (random_below(&seed, 6) == 0)
        out->len -= random_below(&seed, out->len - start);
}

TEST(the_properties_hold)
{
    ew_buf input = {0};
    for (unsigned round = 0; round < 20000; round++) {
        input.len = 0;
        for (unsigned i = 0; i < OPTION_BYTES; i++)
            ew_put_byte(&input,
                        (char)(i % 3 == 1 && i > 1 && round % 2 ? 7 : random_below(&seed, 256)));
        put_selector(&input);
        if (OPTION_BYTES > 1) {
            ew_put_byte(&input, '\xFF');
            put_selector(&input);
            ew_put_byte(&input, '\xFF');
            ew_put_string(&input, PICK("", "a", "-", "1", "not", "a\n", "</", "\\", "--"));
        }
        assert_int_equal(LLVMFuzzerTestOneInput((const uint8_t *)input.data, input.len), 0);
    }
    ew_buf_free(&input);
}
