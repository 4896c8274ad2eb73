#include "tests/support/alloc.h"

#include "core/compiler.h"

#include <encword/mime.h>

#include <unicode/uclean.h>

typedef struct call {
    const char *unit;
    ew_mime_encode_options options;
} call;

static ew_status encode(const void *argument, ew_buf *out)
{
    const call *const c = argument;
    size_t len;
    char *const text = repeated("", c->unit, 120, "x", &len);
    const ew_status status = ew_mime_encode(text, len, &c->options, out, NULL);
    free(text);
    return status;
}

static ew_status encode_short(const void *text, ew_buf *out)
{
    return ew_mime_encode(text, strlen(text), NULL, out, NULL);
}

static ew_status decode(const void *unit, ew_buf *out)
{
    const ew_mime_decode_options options = {.fallback_charset = "latin1"};
    size_t len;
    char *const body = repeated("", unit, 60, "", &len);
    const ew_status status = ew_mime_decode(body, len, &options, out, NULL);
    free(body);
    return status;
}

static ew_status transcode(const void *label, ew_buf *out)
{
    return ew_charset_decode(label, strlen(label), LITERAL("some bytes \xE9"), NULL, out, NULL);
}

TEST(each_allocation_can_fail)
{
    static const call calls[] = {{"Grüße aus Köln ", {0}},
                                 {"予定 ", {.charset = "iso-2022-jp"}},
                                 {"one line\r\n", {.flags = EW_MIME_REPLACE_CONTROLS}},
                                 {"=?utf-8?Q?a?= b ", {.flags = EW_MIME_KEEP_WORDS}},
                                 {"Desk, East ", {.context = EW_MIME_CONTEXT_PHRASE}},
                                 {"(smile):-) ", {.context = EW_MIME_CONTEXT_COMMENT}}};
    static const char *const bodies[] = {"plain ",
                                         "=?utf-8?Q?=C3=A9?= ",
                                         "=?utf-8?Q?=00=FF=FFabcdefgh?=",
                                         "=?utf-7?Q?+AOk-abc?= ",
                                         "=?x?Q?abcdef?= ",
                                         "caf\xE9 ",
                                         "\001é",
                                         "=?gbk?Q?=BC?= =?gbk?Q?=BE?= "};
    for (size_t i = 0; i < EW_COUNT(calls); i++)
        assert_true(fail_each_allocation(encode, &calls[i]) > 0);
    for (size_t i = 0; i < EW_COUNT(bodies); i++)
        assert_true(fail_each_allocation(decode, bodies[i]) > 0);
    assert_true(fail_each_allocation(encode_short, "aus Köln am Rhein") > 0);
    assert_true(fail_each_allocation(transcode, "utf-8") > 0);
}

TEST(a_warm_buffer_is_all_that_utf8_needs)
{
    static const call subject = {"Grüße aus 東京, und =? so ", {0}};
    ew_buf out = {0};
    for (int round = 0; round < 2; round++) {
        const size_t before = allocation_count();
        ew_buf_clear(&out);
        assert_int_equal(encode(&subject, &out), EW_OK);
        assert_int_equal(decode("é =?utf-8?B?w6k?=\r\n =?utf-8?Q?=00?= ", &out), EW_OK);
        assert_true(round == 0 || allocation_count() == before);
    }
    ew_buf_free(&out);
}

static bool icu_is_starved;

static void *icu_realloc(const void *context, void *block, size_t size)
{
    (void)context;
    return icu_is_starved ? NULL : realloc(block, size);
}

static void *icu_malloc(const void *context, size_t size)
{
    return icu_realloc(context, NULL, size);
}

static void icu_free(const void *context, void *block)
{
    (void)context;
    free(block);
}

TEST(a_failure_inside_icu_is_an_error_and_is_not_remembered)
{
    static const call korean = {"한", {.charset = "euc-kr"}};
    static const call other_korean = {"글", {.charset = "euc-kr"}};
    ew_buf out = {0};
    assert_int_equal(encode(&other_korean, &out), EW_OK);
    assert_int_equal(decode("=?big5?Q?=A4=40?= =?utf-7?Q?a?= =?cp850?Q?=80?=", &out), EW_OK);
    for (int round = 0; round < 2; round++) {
        const ew_status expected = round == 0 ? EW_ERR_NO_MEMORY : EW_OK;
        icu_is_starved = round == 0;
        ew_buf_clear(&out);
        assert_int_equal(decode("=?big5?Q?=A5=5C?= ", &out), expected);
        assert_int_equal(decode("=?utf-7?Q?a?= ", &out), expected);
        assert_int_equal(transcode("cp850", &out), expected);
        assert_int_equal(encode(&korean, &out), expected);
    }
    assert_memory_equal(out.data, "功", 3);
    ew_buf_free(&out);
}

BEFORE_TESTS()
{
    UErrorCode code = U_ZERO_ERROR;
    u_setMemoryFunctions(NULL, icu_malloc, icu_realloc, icu_free, &code);
}
