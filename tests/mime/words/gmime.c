/* GMime reads back what is written. */
#include "texts.h"

#include <encword/mime.h>

#include <gmime/gmime.h>

/* Up to 3.2.13 it drops the B words after a padded one, which only a free choice of encoding can
 * always avoid. */
TEST(gmime_reads_our_words)
{
    static const char *const charsets[] = {"utf-8",       "utf-8",   "utf-8", "iso-8859-15",
                                           "iso-2022-jp", "gb18030", "euc-kr"};
    uint64_t seed = 3;
    ew_buf text = {0};
    ew_buf body = {0};
    size_t compared = 0;
    g_mime_init();
    for (int i = 0; i < 6000; i++) {
        const ew_mime_encode_options options = {.encoding = i % 3 ? EW_MIME_ENCODING_AUTO
                                                                  : EW_MIME_ENCODING_Q,
                                                .charset = PICK(&seed, charsets),
                                                .folding = EW_MIME_FOLD_NONE};
        random_text(&seed, &text);
        ew_buf_clear(&body);
        if (ew_mime_encode(text.data, text.len, &options, &body, NULL) != EW_OK)
            continue;
        char *const back = g_mime_utils_header_decode_text(NULL, body.data);
        if (strcmp(back, text.data) != 0)
            fail_msg("[%s]\n[%s]\n[%s]", text.data, body.data, back);
        g_free(back);
        compared++;
    }
    assert_true(compared > 2500);
    g_mime_shutdown();
    ew_buf_free(&text);
    ew_buf_free(&body);
}
