/* Encoded-words, beside GMime and libetpan. */
#include "bench.h"

#include <encword/mime.h>

#include <iconv.h>
#include <stdlib.h>

#define ENCODES(options) (ew_mime_encode(record.data, record.len, options, &out, NULL) == EW_OK)
#define DECODES(options) (ew_mime_decode(record.data, record.len, options, &out, NULL) == EW_OK)

static const ew_mime_encode_options phrase = {.context = EW_MIME_CONTEXT_PHRASE, .field = "From"};
static const ew_mime_encode_options gb18030 = {.charset = "gb18030"};
static const ew_mime_encode_options ascii = {.charset = "us-ascii"};
static const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};

BENCH_PASS(encode, ENCODES(NULL))
BENCH_PASS(encode_phrase, ENCODES(&phrase))
BENCH_PASS(encode_legacy, ENCODES(&gb18030))
BENCH_PASS(encode_refused, !ENCODES(&ascii))
BENCH_PASS(decode, DECODES(NULL))
BENCH_PASS(decode_strictly, DECODES(&strict))
BENCH_PASS(needs_no_decoding, !ew_mime_needs_decoding(record.data, record.len))

#ifdef HAVE_GMIME
#include <gmime/gmime.h>

static bool freed(char *text)
{
    const bool made = text;
    g_free(text);
    return made;
}

BENCH_PASS(gmime_encode, freed(g_mime_utils_header_encode_text(NULL, record.data, "UTF-8")))
BENCH_PASS(gmime_phrase, freed(g_mime_utils_header_encode_phrase(NULL, record.data, "UTF-8")))
BENCH_PASS(gmime_legacy, freed(g_mime_utils_header_encode_text(NULL, record.data, "gb18030")))
BENCH_PASS(gmime_decode, freed(g_mime_utils_header_decode_text(NULL, record.data)))
#define GMIME(pass, target) {"GMime", pass, target},
#else
#define GMIME(pass, target)
#endif

#ifdef HAVE_LIBETPAN
#include <libetpan/libetpan.h>

static bool etpan_decodes(ew_str record)
{
    size_t at = 0;
    char *text = NULL;
    const int status =
        mailmime_encoded_phrase_parse("utf-8", record.data, record.len, &at, "utf-8", &text);
    free(text);
    return status == MAILIMF_NO_ERROR;
}

BENCH_PASS(etpan_decode, etpan_decodes(record))
#define LIBETPAN {"libetpan", etpan_decode, 0},
#else
#define LIBETPAN
#endif

/* Unless a descriptor stays open for each charset, glibc reloads its module for every word, and
 * the peers look a hundred times slower than they are. */
static void set_up(const bench_corpus *corpus)
{
    static bool is_done;
    static const char *const charsets[] = {
        "ISO-8859-1",  "ISO-8859-2",  "ISO-8859-5", "ISO-8859-7", "ISO-8859-9",
        "ISO-8859-15", "CP1250",      "CP1251",     "CP1252",     "CP1253",
        "CP1254",      "CP1255",      "CP1256",     "CP1257",     "KOI8-R",
        "KOI8-U",      "ISO-2022-JP", "SHIFT_JIS",  "EUC-JP",     "GBK",
        "GB2312",      "GB18030",     "BIG5",       "EUC-KR",     "CP949"};
    (void)corpus;
    if (is_done)
        return;
    is_done = true;
    for (size_t i = 0; i < sizeof charsets / sizeof charsets[0]; i++)
        (void)iconv_open("UTF-8", charsets[i]);
#ifdef HAVE_GMIME
    g_mime_init();
#endif
}

/* clang-format off */
#define WORKLOAD(name, file, pass, peers, threads) \
    {name, "mime/corpus/" file ".txt", {{"encword", pass, 0}, peers}, set_up, NULL, threads}

static const bench_workload workloads[] = {
    WORKLOAD("encode-ascii", "encode-ascii", encode, GMIME(gmime_encode, 22), false),
    WORKLOAD("encode-latin", "encode-latin", encode, GMIME(gmime_encode, 6), false),
    WORKLOAD("encode-nonlatin", "encode-nonlatin", encode, GMIME(gmime_encode, 8), false),
    WORKLOAD("encode-phrase", "encode-latin", encode_phrase, GMIME(gmime_phrase, 0), false),
    WORKLOAD("encode-legacy", "encode-nonlatin", encode_legacy, GMIME(gmime_legacy, 0), true),
    WORKLOAD("encode-refused", "encode-nonlatin", encode_refused, , false),
    WORKLOAD("decode-plain", "decode-plain", decode, GMIME(gmime_decode, 36) LIBETPAN, false),
    WORKLOAD("decode-check", "decode-plain", needs_no_decoding, GMIME(gmime_decode, 66), false),
    WORKLOAD("decode-utf8", "decode-utf8", decode, GMIME(gmime_decode, 7) LIBETPAN, true),
    WORKLOAD("decode-legacy", "decode-legacy", decode, GMIME(gmime_decode, 5.5) LIBETPAN, true),
    WORKLOAD("decode-strict", "decode-utf8", decode_strictly, , false),
    {0}};
/* clang-format on */

BENCH_WORKLOADS(workloads)
