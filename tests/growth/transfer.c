#include "growth.h"
#include "tests/mime/transfer/jobs.h"

#define WHOLE(name, ...)                                                                           \
    static ew_status name(const char *input, size_t len, ew_buf *out)                              \
    {                                                                                              \
        return run_whole(&(job){__VA_ARGS__}, (ew_str){input, len}, out, NULL);                    \
    }

WHOLE(read_base64, TRANSFER_DECODE, EW_TRANSFER_BASE64)
WHOLE(read_qp, TRANSFER_DECODE, EW_TRANSFER_QUOTED_PRINTABLE)
WHOLE(write_qp, TRANSFER_ENCODE, EW_TRANSFER_QUOTED_PRINTABLE)
WHOLE(read_utf8, CHARSET_DECODE, .label = "utf-8")
WHOLE(read_gbk, CHARSET_DECODE, .label = "gbk")

static ew_status read_qp_in_chunks(const char *input, size_t len, ew_buf *out)
{
    const job reader = {TRANSFER_DECODE, EW_TRANSFER_QUOTED_PRINTABLE};
    return run_in_chunks(&reader, (ew_str){input, len}, 50, out, NULL);
}

const growth_case growth_cases[] = {
    {"padded lines", read_base64, 2000, "", "YQ==\n", ""},
    {"stray characters", read_base64, 2000, "", "YWJj!", ""},
    {"trailing blanks", read_qp, 5000, "a", " \t", "\nb"},
    {"blanks before a CR", read_qp, 5000, "=", " ", "\rb"},
    {"stray equals signs", read_qp, 5000, "", "=", ""},
    {"blanks across chunks", read_qp_in_chunks, 5000, "a", " \t", "b"},
    {"blanks to write", write_qp, 5000, "", " ", "\n"},
    {"malformed UTF-8", read_utf8, 2000, "", "ab\xE2\x82", ""},
    {"malformed pairs", read_gbk, 2000, "", "\x81 ", ""},
    {0}};
