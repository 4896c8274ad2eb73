#include "growth.h"

#include "core/str.h"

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
    {"a long attached message", forward, 10000, "", "A: 1\r\n", ""},
    {0}};
