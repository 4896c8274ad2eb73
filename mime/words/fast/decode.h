/* The fast path of decoding: a text whose only defect is long words, read in one pass over the
 * vector layer. The plain path in decode.c is the definition; this gives up wherever that would
 * have to think. */
#ifndef EW_MIME_WORDS_FAST_DECODE_H
#define EW_MIME_WORDS_FAST_DECODE_H

#include "mime/charset/convert.h"
#include "mime/words/base64.h"
#include "mime/words/decode.h"
#include "mime/words/line.h"
#include "mime/words/q.h"

#if EW_VECTOR

/* Converts, where they stand, the octets of a word that is complete in itself. Returns their end,
 * or NULL. */
static inline char *ew_fast_convert(const ew_charset *charset, char *to, const char *end)
{
    char octets[5 * EW_VEC_SIZE];
    if ((size_t)(end - to) > sizeof octets)
        return NULL;
    memcpy(octets, to, sizeof octets);
    ew_decoder decoder = {.charset = charset};
    ew_decoder_run(&decoder, octets, (size_t)(end - to), true, &to);
    return decoder.malformed || decoder.state != 0 ? NULL : to;
}

/* Reads the label of the word at `at`, and returns the place of its encoding; or 0. */
EW_INLINE size_t ew_fast_label(const char *text, size_t len, size_t at, const ew_charset **charset)
{
    enum { SHORTEST = sizeof "=?utf-8?Q?a?=" - 1 };
    if (len - at < SHORTEST)
        return 0;
    *charset = EW_UTF8;
    /* One comparison of eight bytes, with the bit of lower case (a space) set in "utf". */
    if ((ew_load64(text + at) | ew_load64("\0\0   \0\0\0")) == ew_load64("=?utf-8?"))
        return at + 8;
    ew_word word;
    const size_t start = ew_word_opening(text, len, at, &word);
    *charset = start ? ew_charset_find(word.label.data, word.label.len) : NULL;
    const bool is_ours =
        *charset && ew_extends_ascii(*charset) && (*charset)->scheme != EW_SCHEME_OTHER;
    return is_ours ? start - 2 : 0;
}

/* The first "?" from `at` on, or `len`. Finding it apart from decoding lets the next word start
 * before this one is done. The masks of four blocks are joined into one for 64 bytes:
 *
 *     text     S 8 O 2 b G 4 = ? =
 *     found    0 0 0 0 0 0 0 0 1 0     (bit 0 first)
 */
EW_INLINE size_t ew_fast_closing(const char *text, size_t len, size_t at)
{
    uint64_t found = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < 64; i += EW_VEC_SIZE) {
        const size_t from = at + i < len - EW_VEC_SIZE ? at + i : len - EW_VEC_SIZE;
        found |= (uint64_t)ew_vec_mask(ew_vec_equal(ew_vec_load(text + from), '?')) >>
                 (at + i - from) << i;
    }
    return EW_LIKELY(found) ? at + ew_first_bit(found)
                            : ew_find_class(text, at + 64, len, EW_CHAR_QUESTION);
}

/* Decodes the word at `at` and moves past it. Returns the end of its text, or NULL. */
EW_USES_LOOKUP EW_INLINE char *ew_fast_word(char *to, const char *text, size_t len, size_t *at)
{
    const ew_charset *charset;
    const size_t letter = ew_fast_label(text, len, *at, &charset);
    if (!letter || len - letter < 3 || text[letter + 1] != '?')
        return NULL;
    const size_t start = letter + 2;
    const size_t closing = ew_fast_closing(text, len, start);
    if (closing == start || closing + 1 >= len || text[closing + 1] != '=')
        return NULL;
    *at = closing + 2;
    const ew_str body = {text, len};
    char *end = NULL;
    if ((text[letter] | 0x20) == 'b')
        end = ew_base64_read(to, body, start, closing - start);
    else if ((text[letter] | 0x20) == 'q')
        end = ew_q_read(to, body, start, closing - start);
    if (!end)
        return NULL;
    if (charset != EW_UTF8)
        return ew_fast_convert(charset, to, end);
    return ew_is_continuation((unsigned char)*to) ? NULL : end;
}

/* Returns the end of the decoded text, which has yet to be found clean; or NULL. Plain text is
 * copied a block at a time, and counts as far as the first stop:
 *
 *     text     R e :   = ? u t f - 8 ? Q ? . .
 *     stops    0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0     so four bytes are plain, and a word follows
 */
EW_USES_LOOKUP static inline char *ew_fast_text(char *to, const char *text, size_t len,
                                                ew_str *long_word)
{
    size_t at = 0;
    while (at < len) {
        if (text[at] != '=') {
            const ew_vec v = ew_block_at(text, len, at);
            const unsigned stops =
                ew_vec_mask(ew_vec_char_is(v, EW_CHAR_EQUALS | EW_CHAR_UNPRINTABLE));
            size_t plain = stops ? ew_first_bit(stops) : EW_VEC_SIZE;
            ew_vec_store(to, v);
            if (EW_UNLIKELY(plain == 0)) {
                at += ew_fold_at(text, len, at);
                if (!ew_is_blank((unsigned char)text[at]))
                    return NULL;
                *to = text[at];
                plain = 1;
            }
            to += plain;
            at += plain;
            continue;
        }
        const size_t start = at;
        if ((at > 0 && !ew_is_blank((unsigned char)text[at - 1])) ||
            !(to = ew_fast_word(to, text, len, &at)))
            return NULL;
        if ((at - start > EW_MAX_WORD) & !long_word->data)
            *long_word = (ew_str){text + start, at - start};
        if (at == len)
            break;
        const size_t next = len - at > 1 && text[at] == ' ' && text[at + 1] > ' '
                                ? at + 1
                                : ew_skip_folding_space(text, len, at);
        if (next == at)
            return NULL;
        if (next < len && text[next] == '=')
            at = next;
    }
    return to;
}

/* Appends the decoded text if it needs no repair. Sets `long_word` to the first, if there
 * is one. */
EW_INLINE bool ew_decode_fast(const char *text, size_t len, ew_buf *out, ew_str *long_word)
{
    enum { SLACK = 5 * EW_VEC_SIZE };
    if (len < EW_VEC_SIZE || !ew_has_lookup())
        return false;
    char *const start = ew_room(out, EW_DECODER_GROWTH * len + SLACK);
    const char *const end = start ? ew_fast_text(start, text, len, long_word) : NULL;
    if (!end || !ew_is_clean(start, (size_t)(end - start)))
        return false;
    ew_commit(out, end);
    return true;
}

#else
#define ew_decode_fast(text, len, out, long_word) false
#endif
#endif
