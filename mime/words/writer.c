#include "mime/words/writer.h"

#include "core/utf8.h"
#include "mime/charset/encoder.h"
#include "mime/words/base64.h"
#include "mime/words/grapheme.h"
#include "mime/words/q.h"
#include "mime/words/word.h"

enum { FRAME = sizeof "=??Q?\?=" - 1, SLACK = 64 };

/* Octets so far, counted for both encodings. */
typedef struct tally {
    size_t octets;
    size_t q_width;
} tally;

static size_t width_of(tally t, ew_mime_encoding encoding)
{
    return encoding == EW_MIME_ENCODING_B ? ew_base64_width(t.octets) : t.q_width;
}

EW_INLINE tally plus(const ew_writer *w, tally t, const char *octets, const char *end)
{
    for (; octets < end; octets++)
        t = (tally){t.octets + 1, t.q_width + ew_q_octet_width((unsigned char)*octets, w->context)};
    return t;
}

/* Converts whole characters while they fit `room` with the shift that closes them. Returns how much
 * text that is, and its tally. Unless `octets` is NULL they are left there, for a `room` of a word.
 */
static size_t convert(ew_writer *w, ew_str text, ew_mime_encoding encoding, size_t room,
                      tally *total, char *octets)
{
    ew_encoder encoder = {.charset = w->charset};
    tally open = {0};
    size_t at = 0;
    for (*total = open; at < text.len;) {
        char bytes[EW_ENCODER_MAX];
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        char *end = ew_encoder_write(&encoder, c.code_point, bytes);
        if (!end) { /* it was there when the text was checked, so ICU has failed since */
            w->status = EW_ERR_NO_MEMORY;
            end = bytes;
        }
        const tally longer = plus(w, open, bytes, end);
        const tally closed =
            encoder.mode ? plus(w, longer, end, ew_encoder_finish(&encoder, end)) : longer;
        if (width_of(closed, encoding) > room)
            break;
        if (octets)
            memcpy(octets + open.octets, bytes, sizeof bytes);
        open = longer;
        *total = closed;
        at += c.len;
    }
    return at;
}

EW_INLINE size_t q_width(const ew_writer *w, ew_str octets, size_t enough)
{
#if EW_VECTOR
    if (w->context == EW_MIME_CONTEXT_TEXT) {
        const size_t blocks = w->is_padded ? octets.len : octets.len / EW_VEC_SIZE * EW_VEC_SIZE;
        const size_t width = blocks > 0 ? ew_q_width_padded(octets.data, blocks, enough) : 0;
        if (blocks == octets.len || width > enough)
            return width;
        return width + ew_q_width(octets.data + blocks, octets.len - blocks, w->context, enough);
    }
#endif
    return ew_q_width(octets.data, octets.len, w->context, enough);
}

EW_INLINE char *q_encode(const ew_writer *w, char *to, ew_str padded)
{
#if EW_VECTOR
    if (w->context == EW_MIME_CONTEXT_TEXT)
        return ew_q_encode_padded(to, padded.data, padded.len);
#endif
    return ew_q_encode(to, padded.data, padded.len, w->context);
}

/* The tally of the whole text. Its Q width is exact only where Q may be chosen. */
EW_INLINE tally measure(ew_writer *w, ew_str text)
{
    const size_t enough = w->encoding == EW_MIME_ENCODING_Q ? SIZE_MAX : ew_base64_width(text.len);
    if (w->charset == EW_UTF8)
        return (tally){text.len, q_width(w, text, enough)};
    tally total;
    convert(w, text, EW_MIME_ENCODING_B, SIZE_MAX, &total, NULL);
    return total;
}

/* How much of the text fits `room`, in whole characters. */
static size_t fit_characters(ew_writer *w, ew_str text, ew_mime_encoding encoding, size_t room)
{
    if (w->charset != EW_UTF8) {
        tally total;
        return convert(w, text, encoding, room, &total, NULL);
    }
    size_t len = 0;
    if (encoding == EW_MIME_ENCODING_B)
        len = room / 4 * 3;
    else
        for (size_t width = 0; len < text.len; len++)
            if ((width += ew_q_octet_width((unsigned char)text.data[len], w->context)) > room)
                break;
    if (len >= text.len)
        return text.len;
    return ew_utf8_start(text.data, len);
}

/* The columns for a word's text, on a line that has `used`, with `tail` more to follow. */
static size_t room_on(const ew_writer *w, size_t used, size_t tail)
{
    const size_t taken = (used > 0 ? used : 1) + FRAME + w->charset->name_len + tail;
    return taken < EW_MAX_WORD_LINE ? EW_MAX_WORD_LINE - taken : 0;
}

/* Where a B word of UTF-8 ends, given room for 16 <= `most` < text.len octets.
 *
 * Some readers join base64 before they decode it, and lose what follows padding. So the end moves
 * back to a whole number of groups, if one is near and what is left then needs no more words. */
EW_INLINE size_t split_base64(ew_str text, size_t most)
{
    enum { PER_WORD = (EW_MAX_WORD - FRAME - (sizeof "utf-8" - 1)) / 4 * 3, EACH_THIRD = 0x9249 };
    const size_t base = most - (EW_VEC_SIZE - 1);
    const uint32_t spare = PER_WORD - 1 - (uint32_t)(text.len - most - 1) % PER_WORD;
    const unsigned free_ends =
        EACH_THIRD & ~(0x7FFFU >> (spare < EW_VEC_SIZE ? spare : EW_VEC_SIZE));
    const unsigned starts = ew_class_mask(text.data + base, EW_VEC_SIZE, 0, EW_LEAD);
    const size_t last = base + ew_last_bit(starts);
    const size_t wanted = base + ew_last_bit(starts & free_ends ? starts & free_ends : starts);
    const size_t start = ew_grapheme_start(text.data, text.len, wanted);
    return start == wanted || wanted == last ? start : ew_grapheme_start(text.data, text.len, last);
}

/* How much of the text the next word can take at column `used`: whole graphemes if `is_whole`.
 * The last character is held back unless `tail` fits after it. */
static size_t fit(ew_writer *w, ew_str text, ew_mime_encoding encoding, size_t used, size_t tail,
                  bool is_whole)
{
    size_t len = fit_characters(w, text, encoding, room_on(w, used, 0));
    if (len == text.len &&
        (tail == 0 || fit_characters(w, text, encoding, room_on(w, used, tail)) == len))
        return len;
    if (len == text.len)
        len = ew_utf8_start(text.data, len - 1);
    return is_whole ? ew_grapheme_start(text.data, text.len, len) : len;
}

/* As fit(), with whole graphemes and a short cut for most words that are not Latin. */
EW_INLINE size_t fit_graphemes(ew_writer *w, ew_str text, ew_mime_encoding encoding, size_t used,
                               size_t tail)
{
    if (encoding == EW_MIME_ENCODING_B && w->charset == EW_UTF8) {
        const size_t most = room_on(w, used, 0) / 4 * 3;
        if (most >= text.len && tail == 0)
            return text.len;
        if (most < text.len && most >= EW_VEC_SIZE)
            return split_base64(text, most);
    }
    return fit(w, text, encoding, used, tail, true);
}

/* `beyond` more bytes of text follow this word's. */
EW_INLINE void put_word(ew_writer *w, ew_str text, size_t beyond, ew_mime_encoding encoding)
{
    char converted[EW_MAX_WORD + SLACK];
    if (w->charset != EW_UTF8) {
        tally total;
        convert(w, text, encoding, EW_MAX_WORD, &total, converted);
        text = (ew_str){converted, total.octets};
    } else if (!w->is_padded && beyond < EW_BASE64_SLACK) {
        text.data = memcpy(converted, text.data, text.len);
    }
    char *const start = ew_line_room(&w->line, EW_MAX_WORD + SLACK);
    if (!start)
        return;
    const bool is_b = encoding == EW_MIME_ENCODING_B;
    char *to = start;
    *to++ = '=';
    *to++ = '?';
    memcpy(to, w->charset->name, sizeof w->charset->name);
    to += w->charset->name_len;
    *to++ = '?';
    *to++ = is_b ? 'B' : 'Q';
    *to++ = '?';
    to = is_b ? ew_base64_encode(to, text.data, text.len) : q_encode(w, to, text);
    *to++ = '?';
    *to++ = '=';
    ew_line_commit(&w->line, (size_t)(to - start));
    w->line.has_word = true;
}

/* Fits whole graphemes, in B if the first is too long for Q and the choice is ours. */
static size_t fit_either(ew_writer *w, ew_str text, ew_mime_encoding *encoding, size_t used,
                         size_t tail)
{
    size_t len = fit(w, text, *encoding, used, tail, true);
    if (len == 0 && w->encoding == EW_MIME_ENCODING_AUTO && *encoding == EW_MIME_ENCODING_Q &&
        (len = fit(w, text, EW_MIME_ENCODING_B, used, tail, true)) > 0)
        *encoding = EW_MIME_ENCODING_B;
    return len;
}

/* For when not one grapheme fits where the line stands. Folds if that helps, and returns how much
 * the next word takes. A body starts with a fold only as a last resort. */
EW_COLD static size_t make_way(ew_writer *w, ew_str text, ew_mime_encoding *encoding, size_t tail)
{
    ew_line *const line = &w->line;
    const size_t used = ew_line_used(line);
    size_t len = line->separator ? 0 : fit_either(w, text, encoding, used, tail);
    if (len > 0)
        return len;
    len = fit_either(w, text, encoding, 1, tail);
    if (len == 0 && (len = fit(w, text, *encoding, used, tail, false)) > 0)
        return len;
    if (used > 1)
        ew_line_fold(line);
    if (len == 0)
        len = fit(w, text, *encoding, 1, tail, false);
    return len > 0 ? len : text.len; /* the last character, which leaves no room for the tail */
}

void ew_write_words(ew_writer *w, const char *text, size_t len, size_t tail)
{
    ew_line *const line = &w->line;
    ew_str rest = {text, len};
    const tally total = measure(w, rest);
    const ew_mime_encoding shorter =
        total.q_width <= ew_base64_width(total.octets) ? EW_MIME_ENCODING_Q : EW_MIME_ENCODING_B;
    const ew_mime_encoding chosen = w->encoding == EW_MIME_ENCODING_AUTO ? shorter : w->encoding;
    const size_t width = width_of(total, chosen);

    /* One word on the next line is shorter than two. */
    if (width > room_on(w, ew_line_used(line), tail) && width <= room_on(w, 1, tail) &&
        line->separator)
        ew_line_fold(line);
    if (width <= room_on(w, ew_line_used(line), tail)) {
        put_word(w, rest, 0, chosen);
        return;
    }
    for (;;) {
        ew_mime_encoding encoding = chosen;
        size_t taken = fit_graphemes(w, rest, encoding, ew_line_used(line), tail);
        if (taken == 0)
            taken = make_way(w, rest, &encoding, tail);
        put_word(w, (ew_str){rest.data, taken}, rest.len - taken, encoding);
        rest = (ew_str){rest.data + taken, rest.len - taken};
        if (rest.len == 0 || w->status != EW_OK)
            return;
        line->separator = ' ';
        ew_line_fold(line);
    }
}
