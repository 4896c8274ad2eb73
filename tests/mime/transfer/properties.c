/* Seeded texts, on which every size of vector and of chunk must agree with the plain code. Each
 * lies against a guard page. */
#include "core/scan.h"
#include "core/utf8.h"
#include "jobs.h"
#include "tests/support/test.h"

#include <pthread.h>

enum { ROUNDS = 600, LONGEST = 700 };

static const char *const pieces[] = {"plain words and more words ",
                                     "a",
                                     " ",
                                     "\t",
                                     "=",
                                     "=3D",
                                     "=c3",
                                     "=C3=A9",
                                     "=\n",
                                     "=\r\n",
                                     "\n",
                                     "\r\n",
                                     "\r",
                                     "--",
                                     "\n--",
                                     "\nFrom ",
                                     ".",
                                     "é",
                                     "привет ",
                                     "日本語の文章",
                                     "中文",
                                     "한국어",
                                     "ｱ",
                                     "😀",
                                     "€",
                                     "~",
                                     "\033",
                                     "\xFF"};

/* Draws on a few of the pieces, so that some texts are all of one kind. */
static ew_buf random_text(uint64_t *seed)
{
    const char *chosen[6];
    const size_t kinds = 1 + random_below(seed, EW_COUNT(chosen));
    for (size_t i = 0; i < kinds; i++)
        chosen[i] = pieces[random_below(seed, EW_COUNT(pieces))];
    ew_buf text = {0};
    for (const size_t len = random_below(seed, LONGEST); text.len < len;)
        ew_put_string(&text, chosen[random_below(seed, kinds)]);
    assert_true(ew_buf_append(&text, "", 0) == EW_OK && text.data);
    return text;
}

static void damage(uint64_t *seed, ew_buf *text)
{
    static const char bytes[] = "= \n\r-A\x80\xD8\xDC\xE2\xFF";
    for (size_t count = random_below(seed, 3); count > 0 && text->len > 0; count--)
        text->data[random_below(seed, text->len)] = bytes[random_below(seed, sizeof bytes)];
}

static ew_str guarded(uint64_t *seed, const ew_buf *text)
{
    const char *const data = text->len > 0 ? text->data : "";
    return (ew_str){random_below(seed, 4) ? before_guard_page(data, text->len)
                                          : after_guard_page(data, text->len),
                    text->len};
}

static void assert_no_fault(const char *fault)
{
    assert_string_equal(fault ? fault : "", "");
}

static void check_paths(uint64_t *seed, const job *j, const ew_buf *text)
{
    const size_t size = 1 + random_below(seed, random_below(seed, 2) ? 8 : 300);
    assert_no_fault(path_fault(j, guarded(seed, text), size));
}

/* Breaks base64 into lines of another width. */
static void rewrap(ew_buf *text, size_t width)
{
    ew_buf wrapped = {0};
    for (size_t at = 0, digits = 0; at < text->len; at++) {
        if (ew_is_space((unsigned char)text->data[at]))
            continue;
        ew_put_byte(&wrapped, text->data[at]);
        if (++digits % width == 0)
            ew_put_byte(&wrapped, '\n');
    }
    ew_buf_free(text);
    *text = wrapped;
}

TEST(transfer_encodings_agree_on_every_path_and_come_back)
{
    uint64_t seed = 1;
    for (int round = 0; round < 2 * ROUNDS; round++) {
        const ew_transfer_encoding encoding =
            round % 2 ? EW_TRANSFER_BASE64 : EW_TRANSFER_QUOTED_PRINTABLE;
        const job writer = {TRANSFER_ENCODE, encoding,
                            .style = {random_below(&seed, 2), random_below(&seed, 4) == 0}};
        const job reader = {TRANSFER_DECODE, encoding, .flags = round % 5 ? 0 : EW_MIME_STRICT};
        ew_buf text = random_text(&seed);
        check_paths(&seed, &writer, &text);
        check_paths(&seed, &reader, &text);
        assert_no_fault(transfer_round_trip_fault(&writer, ew_buf_text(&text)));

        ew_buf encoded = {0};
        assert_int_equal(run_whole(&writer, ew_buf_text(&text), &encoded, NULL), EW_OK);
        if (round % 4 == 1)
            rewrap(&encoded, 2 + 2 * random_below(&seed, 80));
        damage(&seed, &encoded);
        check_paths(&seed, &reader, &encoded);
        ew_buf_free(&encoded);
        ew_buf_free(&text);
    }
}

static void put_utf16(ew_buf *out, ew_str text, bool is_big_endian)
{
    for (size_t at = 0; at < text.len;) {
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        const bool is_pair = c.code_point > 0xFFFF;
        const uint32_t units[] = {is_pair ? 0xD7C0 + (c.code_point >> 10) : c.code_point,
                                  0xDC00 | (c.code_point & 0x3FF)};
        for (size_t i = 0; i < (is_pair ? 2U : 1U); i++) {
            ew_put_byte(out, (char)(is_big_endian ? units[i] >> 8 : units[i]));
            ew_put_byte(out, (char)(is_big_endian ? units[i] : units[i] >> 8));
        }
        at += c.len;
    }
}

TEST(charsets_agree_on_every_path_and_come_back)
{
    static const char *const labels[] = {
        "utf-8",      "windows-1251", "windows-1252", "windows-1253", "cp437",       "shift_jis",
        "euc-jp",     "gb18030",      "big5",         "euc-kr",       "iso-2022-jp", "iso-2022-kr",
        "hz-gb-2312", "utf-7",        "euc-tw",       "utf-16le",     "utf-16be"};
    uint64_t seed = 2;
    for (size_t round = 0; round < 3 * (size_t)ROUNDS; round++) {
        const char *const label = labels[round % EW_COUNT(labels)];
        const job writer = {CHARSET_ENCODE, .label = label};
        const job reader = {CHARSET_DECODE, .label = label,
                            .flags = round % 5 ? 0 : EW_CHARSET_WEB};
        ew_buf text = random_text(&seed);
        check_paths(&seed, &writer, &text);
        assert_no_fault(charset_round_trip_fault(label, ew_buf_text(&text)));

        ew_buf bytes = {0};
        if (strncmp(label, "utf-16", 6) == 0)
            put_utf16(&bytes, ew_buf_text(&text), label[6] == 'b');
        else if (run_whole(&writer, ew_buf_text(&text), &bytes, NULL) != EW_OK)
            ew_put_str(&bytes, ew_buf_text(&text));
        damage(&seed, &bytes);
        check_paths(&seed, &reader, &bytes);
        ew_buf_free(&bytes);
        ew_buf_free(&text);
    }
}

TEST(searches_agree_with_the_plain_code)
{
    uint64_t seed = 3;
    for (int round = 0; round < 5 * ROUNDS; round++) {
        ew_buf made = random_text(&seed);
        damage(&seed, &made);
        const ew_str text = guarded(&seed, &made);
        const ew_str prefix = round % 2 ? EW_STR("--") : EW_STR("From ");
        const size_t from = random_below(&seed, text.len + 1);
        const char *const found = memmem(text.data + from, text.len - from,
                                         round % 2 ? "\n--" : "\nFrom ", prefix.len + 1);
        size_t ascii = 0;
        while (ew_peek(text, ascii) < 0x80)
            ascii++;
        for (unsigned size = 0; size <= 32; size += 16) {
            ew_max_vector_size = size;
            assert_int_equal(ew_find_line(text, from, prefix),
                             found ? (size_t)(found - text.data) : text.len);
            assert_int_equal(ew_ascii_prefix(text), ascii);
            assert_int_equal(ew_utf8_valid_prefix(text.data, text.len),
                             ew_utf8_valid_prefix_plain(text.data, text.len));
        }
        ew_buf_free(&made);
    }
}

/* Reads every byte of a charset that no other test here has taught the kernels. */
static void *read_every_byte(void *out)
{
    char bytes[256];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)i;
    ew_charset_decode(LITERAL("koi8-r"), bytes, sizeof bytes, NULL, out, NULL);
    return NULL;
}

TEST(threads_may_fill_the_cells_together)
{
    pthread_t threads[4];
    ew_buf outs[4] = {{0}};
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        assert_int_equal(pthread_create(&threads[i], NULL, read_every_byte, &outs[i]), 0);
    for (size_t i = 0; i < EW_COUNT(threads); i++)
        pthread_join(threads[i], NULL);
    for (size_t i = EW_COUNT(threads); i-- > 0;) {
        assert_true(outs[i].len > 256 &&
                    ew_str_equal(ew_buf_text(&outs[i]), ew_buf_text(&outs[0])));
        ew_buf_free(&outs[i]);
    }
}
