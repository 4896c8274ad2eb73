/* Long text in a charset, beside iconv; and the transfer encodings, beside GMime.
 *
 * A workload's input is made of the lines of its corpus that its charset can write, shuffled and
 * repeated up to 1 MB, so that the CPU cannot learn its branches.
 */
#include "bench.h"

#include <encword/mime.h>

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

enum { INPUT_SIZE = 1 << 20, OUTPUT_SIZE = 4 * INPUT_SIZE };

static const char *label;
static ew_transfer_encoding encoding;
static iconv_t to_utf8;
static ew_buf input;
static ew_buf out;
static char peer_out[OUTPUT_SIZE];

/* Returns the length of the result in `peer_out`, or 0 if iconv refuses the text. */
static size_t convert(iconv_t converter, const char *text, size_t len)
{
    char *from = (char *)(uintptr_t)text; /* NOLINT(performance-no-int-to-ptr): iconv lacks const */
    char *to = peer_out;
    size_t room = sizeof peer_out;
    return iconv(converter, &from, &len, &to, &room) == 0 ? (size_t)(to - peer_out) : 0;
}

/* With a `letter`, only the lines that hold it are taken, which picks a language. */
static void make_input(const bench_corpus *corpus, const char *charset, const char *letter)
{
    iconv_t from_utf8 = iconv_open(charset, "UTF-8");
    uint64_t seed = 1;
    input.len = 0;
    for (size_t tries = 0; input.len < INPUT_SIZE && tries < 8 * (size_t)INPUT_SIZE; tries++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        const ew_str line = corpus->records[(seed >> 33) % corpus->count];
        const size_t len = strstr(line.data, letter) ? convert(from_utf8, line.data, line.len) : 0;
        if (len > 0) {
            ew_buf_append(&input, peer_out, len);
            ew_buf_append(&input, peer_out, convert(from_utf8, "\n", 1));
        }
    }
    iconv_close(from_utf8);
    label = charset;
    to_utf8 = iconv_open("UTF-8", charset);
}

static void tear_down(void)
{
    iconv_close(to_utf8);
}

static void encode_input(void)
{
    ew_buf encoded = {0};
    ew_transfer_encode(encoding, input.data, input.len, NULL, &encoded, NULL);
    ew_buf_free(&input);
    input = encoded;
}

#define TEXT_SET_UP(name, charset, letter)                                                         \
    static void name(const bench_corpus *corpus)                                                   \
    {                                                                                              \
        make_input(corpus, charset, letter);                                                       \
    }

TEXT_SET_UP(shift_jis, "shift_jis", "の")
TEXT_SET_UP(gbk, "gbk", "的")
TEXT_SET_UP(windows_1251, "windows-1251", "е")
TEXT_SET_UP(windows_1252, "windows-1252", "")
TEXT_SET_UP(utf8, "utf-8", "")
TEXT_SET_UP(utf16, "utf-16le", "")

#define TRANSFER_SET_UP(name, kind, is_encoded)                                                    \
    static void name(const bench_corpus *corpus)                                                   \
    {                                                                                              \
        make_input(corpus, "utf-8", "");                                                           \
        encoding = kind;                                                                           \
        if (is_encoded)                                                                            \
            encode_input();                                                                        \
    }

TRANSFER_SET_UP(from_base64, EW_TRANSFER_BASE64, true)
TRANSFER_SET_UP(to_base64, EW_TRANSFER_BASE64, false)
TRANSFER_SET_UP(from_qp, EW_TRANSFER_QUOTED_PRINTABLE, true)
TRANSFER_SET_UP(to_qp, EW_TRANSFER_QUOTED_PRINTABLE, false)

/* Defines a pass that evaluates `succeeds` once, for the whole input. */
#define WHOLE_PASS(name, succeeds)                                                                 \
    static size_t name(const bench_corpus *corpus)                                                 \
    {                                                                                              \
        (void)corpus;                                                                              \
        out.len = 0;                                                                               \
        return (succeeds) ? 0 : 1;                                                                 \
    }

WHOLE_PASS(read_text, ew_charset_decode(label, strlen(label), input.data, input.len, NULL, &out,
                                        NULL) == EW_OK)
WHOLE_PASS(iconv_text, convert(to_utf8, input.data, input.len) > 0)
WHOLE_PASS(decode, ew_transfer_decode(encoding, input.data, input.len, NULL, &out, NULL) == EW_OK)
WHOLE_PASS(encode, ew_transfer_encode(encoding, input.data, input.len, NULL, &out, NULL) == EW_OK)

#ifdef HAVE_GMIME
#include <gmime/gmime.h>

static bool gmime_converts(void (*init)(GMimeEncoding *, GMimeContentEncoding))
{
    GMimeEncoding state;
    init(&state, encoding == EW_TRANSFER_BASE64 ? GMIME_CONTENT_ENCODING_BASE64
                                                : GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
    return g_mime_encoding_flush(&state, input.data, input.len, peer_out) > 0;
}

WHOLE_PASS(gmime_decode, gmime_converts(g_mime_encoding_init_decode))
WHOLE_PASS(gmime_encode, gmime_converts(g_mime_encoding_init_encode))
#define GMIME(pass)                                                                                \
    {                                                                                              \
        "GMime", pass, 0                                                                           \
    }
#else
#define GMIME(pass)
#endif

/* clang-format off */
#define TEXT(name, file, set_up, target) \
    {name, "mime/corpus/" file ".txt", {{"encword", read_text, 0}, {"iconv", iconv_text, target}}, set_up, tear_down, false}
#define TRANSFER(name, set_up, pass) \
    {name, "mime/corpus/encode-latin.txt", {{"encword", pass, 0}, GMIME(gmime_##pass)}, set_up, tear_down, false}

static const bench_workload workloads[] = {
    TEXT("text-shift_jis", "encode-nonlatin", shift_jis, 3.5),
    TEXT("text-gbk", "encode-nonlatin", gbk, 3.5),
    TEXT("text-windows-1251", "encode-nonlatin", windows_1251, 3.5),
    TEXT("text-windows-1252", "encode-latin", windows_1252, 3.5),
    TEXT("text-ascii", "encode-ascii", windows_1252, 35),
    TEXT("text-utf-8", "encode-nonlatin", utf8, 45),
    TEXT("text-utf-16", "encode-nonlatin", utf16, 8),
    TRANSFER("base64-decode", from_base64, decode),
    TRANSFER("base64-encode", to_base64, encode),
    TRANSFER("qp-decode", from_qp, decode),
    TRANSFER("qp-encode", to_qp, encode),
    {0}};
/* clang-format on */

BENCH_WORKLOADS(workloads)
