#include "growth.h"

#include <encword/mime.h>

#define ENCODER(name, ...)                                                                         \
    static ew_status name(const char *input, size_t len, ew_buf *out)                              \
    {                                                                                              \
        return ew_mime_encode(input, len, &(ew_mime_encode_options){__VA_ARGS__}, out, NULL);      \
    }

ENCODER(encode, 0)
ENCODER(encode_q, .encoding = EW_MIME_ENCODING_Q)
ENCODER(encode_jis, .charset = "iso-2022-jp")
ENCODER(encode_phrase, .context = EW_MIME_CONTEXT_PHRASE)
ENCODER(encode_comment, .context = EW_MIME_CONTEXT_COMMENT)
ENCODER(encode_keeping, .flags = EW_MIME_KEEP_WORDS | EW_MIME_REPLACE_CONTROLS)

static ew_status decode(const char *input, size_t len, ew_buf *out)
{
    const ew_mime_decode_options options = {.fallback_charset = "gbk"};
    return ew_mime_needs_decoding(input, len) ? ew_mime_decode(input, len, &options, out, NULL)
                                              : EW_OK;
}

const growth_case growth_cases[] = {
    {"unclosed words", decode, 500, "", "=?utf-8?Q?a ", ""},
    {"unclosed words, then an end", decode, 500, "", "=?utf-8?Q?a ", "?="},
    {"openings", decode, 2000, "", "=?", " "},
    {"one long label", decode, 2000, "=?", "a", " "},
    {"question marks in a word", decode, 2000, "=?utf-8?Q?", "?", "?="},
    {"unknown charsets", decode, 500, "", "=?x?Q?=E9?= ", ""},
    {"one character over many words", decode, 500, "", "=?gbk?Q?=81?= ", ""},
    {"controls between words", decode, 500, "", "=?utf-8?Q?=00?=\001", ""},
    {"a flaw at the very end", decode, 500, "", "=?utf-8?B?YWJj?= ", "\001"},
    {"folds after a word", decode, 1000, "=?utf-8?Q?a?=", "\r\n ", "x"},
    {"raw escapes", decode, 500, "", "\033$B\033(B\033", ""},
    {"raw 8-bit lines", decode, 500, "", "\xE9\n ", "x"},
    {"one long token", encode, 2000, "", "x", ""},
    {"one long gap", encode, 2000, "a", " ", "b"},
    {"plain words", encode, 1000, "", "word ", "é"},
    {"alternating tokens", encode, 500, "", "é a ", "x"},
    {"tokens that end in an accent", encode, 500, "", "aé ", "x"},
    {"one long grapheme", encode, 1000, "o", "\u0301", ""},
    {"flags in Q", encode_q, 300, "", "🇸🇪", ""},
    {"a shift at every character", encode_jis, 300, "", "aあ", ""},
    {"a phrase of specials", encode_phrase, 500, "", "a, b  ", "é"},
    {"a phrase of tabs", encode_phrase, 2000, "é ", "\t", "é"},
    {"a long quoted string", encode_phrase, 1000, "", "\" ", "x"},
    {"a comment of parentheses", encode_comment, 500, "", "(é (a ", "x"},
    {"kept words", encode_keeping, 200, "", "=?utf-8?Q?a?= é\n=?x ", ""},
    {"words that are written again", encode_keeping, 200, "", "=?utf-8?B?w6k?= ", ""},
    {"whole words without padding", decode, 500, "", "=?utf-8?B?w6k?= ", ""},
    {"one escape after another that is cut", decode, 500, "", "=?utf-8?Q?41=?= ", ""},
    {"padding at every word", encode, 500, "", "a会議会議会議会議会議会議会議会議", ""},
    {0}};
