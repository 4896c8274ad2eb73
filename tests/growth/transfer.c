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
WHOLE(write_base64, TRANSFER_ENCODE, EW_TRANSFER_BASE64)
WHOLE(write_jis, CHARSET_ENCODE, .label = "iso-2022-jp")
WHOLE(read_utf8, CHARSET_DECODE, .label = "utf-8")
WHOLE(read_gbk, CHARSET_DECODE, .label = "gbk")

#define IN_CHUNKS(name, ...)                                                                       \
    static ew_status name(const char *input, size_t len, ew_buf *out)                              \
    {                                                                                              \
        return run_in_chunks(&(job){__VA_ARGS__}, (ew_str){input, len}, 50, out, NULL);            \
    }

IN_CHUNKS(read_qp_in_chunks, TRANSFER_DECODE, EW_TRANSFER_QUOTED_PRINTABLE)
IN_CHUNKS(write_qp_in_chunks, TRANSFER_ENCODE, EW_TRANSFER_QUOTED_PRINTABLE)
IN_CHUNKS(read_utf7_in_chunks, CHARSET_DECODE, .label = "utf-7")
IN_CHUNKS(write_jis_in_chunks, CHARSET_ENCODE, .label = "iso-2022-jp")

const growth_case growth_cases[] = {
    {"padded lines", read_base64, 2000, "", "YQ==\n", ""},
    {"stray characters", read_base64, 2000, "", "YWJj!", ""},
    {"lines that may be a footer", read_base64, 500, "", "YWJj YWJj YWJj\n\n", ""},
    {"a long footer", read_base64, 1000, "YWJj\n", "--\n", ""},
    {"base64 to write", write_base64, 20000, "", "abc", ""},
    {"shifts to write", write_jis, 1000, "", "aあ", ""},
    {"shifts across chunks", write_jis_in_chunks, 1000, "", "aあ", ""},
    {"UTF-7 across chunks", read_utf7_in_chunks, 2000, "+", "AOkA6QDp", ""},
    {"trailing blanks", read_qp, 5000, "a", " \t", "\nb"},
    {"blanks before a CR", read_qp, 5000, "=", " ", "\rb"},
    {"stray equals signs", read_qp, 5000, "", "=", ""},
    {"blanks across chunks", read_qp_in_chunks, 5000, "a", " \t", "b"},
    {"blanks to write", write_qp, 5000, "", " ", "\n"},
    {"blanks to write in chunks", write_qp_in_chunks, 5000, "", " ", "\n"},
    {"malformed UTF-8", read_utf8, 2000, "", "ab\xE2\x82", ""},
    {"malformed pairs", read_gbk, 2000, "", "\x81 ", ""},
    {0}};
