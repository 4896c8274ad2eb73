#include "tests/support/alloc.h"

#include "core/compiler.h"

#include <encword/mime.h>

typedef struct job {
    const char *text;
    size_t len;
    bool encodes;
    ew_status status;
} job;

static void run(void *argument)
{
    job *const j = argument;
    ew_buf out = {0};
    j->status = j->encodes ? ew_mime_encode(j->text, j->len, NULL, &out, NULL)
                           : ew_mime_decode(j->text, j->len, NULL, &out, NULL);
    ew_buf_free(&out);
}

TEST(a_body_may_have_16_mib)
{
    static const char *const units[] = {"Köln am Rhein! ", "=?utf-8?Q?abc?= "};
    for (size_t i = 0; i < EW_COUNT(units); i++) {
        size_t len;
        char *const text = repeated("", units[i], EW_MIME_MAX_BODY / 16, "x", &len);
        assert_int_equal(len, EW_MIME_MAX_BODY + 1);

        job over = {text, len, i == 0, EW_OK};
        take_peak_bytes();
        on_small_stack(run, &over);
        assert_int_equal(over.status, EW_ERR_LIMIT);
        assert_int_equal(take_peak_bytes(), 0);
        assert_true(ew_mime_needs_decoding(text, len));

        job under = {text, len - 1, i == 0, EW_ERR_LIMIT};
        on_small_stack(run, &under);
        assert_int_equal(under.status, EW_OK);
        assert_true(take_peak_bytes() <= 4 * EW_MIME_MAX_BODY);
        free(text);
    }
}
