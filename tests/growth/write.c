#include "growth.h"

#include "mime/fields/lines.h"

#include <encword/mime.h>

static ew_status tag(const char *input, size_t len, ew_buf *out)
{
    const ew_header_change changes[] = {
        {.action = EW_HEADER_PREFIX, .name = EW_STR("Subject"), .text = EW_STR("[é] ")},
        {.action = EW_HEADER_SET, .name = EW_STR("A"), .text = EW_STR("1")}};
    return ew_header_edit(input, len, changes, EW_COUNT(changes), NULL, out, NULL);
}

static ew_status compose(const char *input, size_t len, ew_buf *out)
{
    return ew_compose(input, len, NULL, 0, NULL, out, NULL);
}

static ew_status compose_html(const char *input, size_t len, ew_buf *out)
{
    const ew_file files[] = {{.role = EW_FILE_HTML, .bytes = {input, len}},
                             {.role = EW_FILE_INLINE, .name = EW_STR("a b")}};
    return ew_compose(LITERAL("A: 1"), files, EW_COUNT(files), NULL, out, NULL);
}

/* Each line of the input is a link, and what follows its "cid:" is the name of an inline file. */
static ew_status compose_gallery(const char *input, size_t len, ew_buf *out)
{
    ew_buf files = {0};
    ew_put(&files, &(ew_file){.role = EW_FILE_HTML, .bytes = {input, len}}, sizeof(ew_file));
    for (ew_str rest = {input, len}; rest.len > 0;) {
        const ew_file file = {.role = EW_FILE_INLINE,
                              .name = ew_slice_from(ew_take_line(&rest), strlen("cid:"))};
        ew_put(&files, &file, sizeof file);
    }
    const ew_status status = ew_compose(LITERAL("A: 1"), EW_ITEMS(&files, ew_file),
                                        EW_ITEM_COUNT(&files, ew_file), NULL, out, NULL);
    ew_buf_free(&files);
    return status;
}

static void make_gallery(size_t n, ew_buf *input)
{
    for (size_t i = 0; i < n; i++) {
        ew_put_string(input, "cid:photo ");
        ew_put_number(input, i * 7919 % n, 10, 4);
        ew_put_byte(input, '\n');
    }
}

static ew_status forward(const char *input, size_t len, ew_buf *out)
{
    const ew_file file = {.type = EW_STR("message/rfc822"), .bytes = {input, len}};
    return ew_compose(LITERAL("A: 1"), &file, 1, NULL, out, NULL);
}

const growth_case growth_cases[] = {
    {"many subjects", tag, 300, "", "Subject: a\n", ""},
    {"many fields to remove", tag, 2000, "", "A: 2\n", ""},
    {"one long subject", tag, 2000, "Subject: ", "=?a\n ", "b\n"},
    {"many fields in a draft", compose, 1000, "", "Content-Type: text/plain\n", ""},
    {"lines like boundaries", compose, 2000, "A: 1\n\n", "--=_=_\n", ""},
    {"one long line", compose, 20000, "A: 1\n\n", " ", "é"},
    {"many links", compose_html, 2000, "", "cid:cid:a b", ""},
    {"many inline files", compose_gallery, 200, .make = make_gallery},
    {"a long attached message", forward, 10000, "", "A: 1\r\n", ""},
    {0}};
