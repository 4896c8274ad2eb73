/* The word writer: it splits a run into encoded-words (RFC 2047 section 2), in B or Q and in any
 * charset. ew_write_words(), at the end, chooses the encoding and fills one line after another:
 *
 *     =?utf-8?B?  R3LDvMOfZQ==  ?=
 *     open_word   the text      close_word
 *
 * The text of a word is measured in columns, and `room` is how many it may take. A word always
 * holds whole characters (section 5), and whole graphemes if it can.
 *
 * No B word follows a padded one, if that can be helped: some readers, such as GMime up to 3.2.13,
 * join base64 before they decode it, and lose all that follows the padding.
 */
#include "mime/charset/convert.h"
#include "mime/words/base64.h"
#include "mime/words/encode.h"
#include "mime/words/grapheme.h"
#include "mime/words/kernels.h"
#include "mime/words/q.h"

enum {
    DELIMITERS = sizeof "=??Q?\?=" - 1, /* the columns of a word, less its charset and its text */
    SLACK = 64,                         /* what the vector encoders may write past their end */
    AFTER_FOLD = 1                      /* the column after the blank that starts a folded line */
};

/* The size of some text, as octets in the charset and as columns in Q. */
typedef struct tally {
    size_t octets;
    size_t q_width;
} tally;

/* The columns that the text takes in an encoding. */
static size_t width_of(tally t, ew_mime_encoding encoding)
{
    return encoding == EW_MIME_ENCODING_B ? ew_base64_width(t.octets) : t.q_width;
}

EW_INLINE tally add_octets(const ew_word_writer *w, tally t, const char *octets, const char *end)
{
    for (; octets < end; octets++)
        t = (tally){t.octets + 1, t.q_width + ew_q_octet_width((unsigned char)*octets, w->context)};
    return t;
}

/* For a charset other than UTF-8: converts whole characters for as long as they fit `room`, with
 * the shift back to ASCII that must end a word. Returns how much of the text that is, and sets its
 * `total`. Unless `octets` is NULL, the result is left there, and `room` is at most a word's. */
static size_t convert_what_fits(ew_word_writer *w, ew_str text, ew_mime_encoding encoding,
                                size_t room, tally *total, char *octets)
{
    ew_encoder encoder = {.charset = w->charset};
    const bool counts_q = encoding == EW_MIME_ENCODING_Q;
    tally open = {0};
    size_t at = 0;
    for (*total = open; at < text.len;) {
        char bytes[EW_ENCODER_MAX];
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        char *end = ew_encoder_write(&encoder, c.code_point, bytes);
        if (!end) { /* it was there when the text was checked, so ICU has failed since */
            w->status = encoder.status;
            end = bytes;
        }
        const tally longer = counts_q ? add_octets(w, open, bytes, end)
                                      : (tally){.octets = open.octets + (size_t)(end - bytes)};
        const tally closed =
            encoder.mode ? add_octets(w, longer, end, ew_encoder_finish(&encoder, end)) : longer;
        if (width_of(closed, encoding) > room)
            break;
        if (octets)
            memcpy(octets + open.octets, bytes, sizeof bytes);
        open = longer;
        *total = closed;
        at += c.len;
        if (encoding == EW_MIME_ENCODING_B && at < sizeof w->needs_padding)
            w->needs_padding[at] = closed.octets % 3 != 0;
    }
    return at;
}

/* ew_q_width() and ew_q_encode(), through the vector kernels where those apply. */
EW_INLINE size_t q_width(const ew_word_writer *w, ew_str octets, size_t enough)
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

EW_INLINE char *q_encode(const ew_word_writer *w, char *to, ew_str padded)
{
#if EW_VECTOR
    if (w->context == EW_MIME_CONTEXT_TEXT)
        return ew_q_encode_padded(to, padded.data, padded.len);
#endif
    return ew_q_encode(to, padded.data, padded.len, w->context);
}

/* The tally of the whole text. Its Q width is exact only where Q may be chosen. */
EW_INLINE tally measure(ew_word_writer *w, ew_str text)
{
    const size_t enough =
        w->encoding == EW_MIME_ENCODING_Q || w->prefers_q ? SIZE_MAX : ew_base64_width(text.len);
    if (w->charset == EW_UTF8)
        return (tally){text.len, q_width(w, text, enough)};
    tally total;
    convert_what_fits(w, text, EW_MIME_ENCODING_Q, SIZE_MAX, &total, NULL);
    return total;
}

/* How much of the text fits `room`, in whole characters. */
static size_t fit_characters(ew_word_writer *w, ew_str text, ew_mime_encoding encoding, size_t room)
{
    if (w->charset != EW_UTF8) {
        tally total;
        return convert_what_fits(w, text, encoding, room, &total, NULL);
    }
    size_t len = room / 4 * 3;
    if (encoding == EW_MIME_ENCODING_Q) {
        len = EW_MIN(room / strlen("=XX"), text.len); /* these fit whatever they are */
        for (size_t width = q_width(w, ew_slice(text, 0, len), room); len < text.len; len++) {
            width += ew_q_octet_width((unsigned char)text.data[len], w->context);
            if (width > room)
                break;
        }
    }
    if (len >= text.len)
        return text.len;
    return ew_utf8_start(text.data, len);
}

/* The room for the text of a word that starts at column `used`. */
static size_t room_on(const ew_word_writer *w, size_t used, size_t room_after)
{
    const size_t taken = EW_MAX(used, AFTER_FOLD) + DELIMITERS + w->charset->name_len + room_after;
    return taken < EW_MAX_WORD_LINE ? EW_MAX_WORD_LINE - taken : 0;
}

/* How much of the text the next word can take at column `used`: whole graphemes if
 * `keeps_graphemes`. The last character is held back unless `room_after` fits after it. */
static size_t fit_to_line(ew_word_writer *w, ew_str text, ew_mime_encoding encoding, size_t used,
                          size_t room_after, bool keeps_graphemes)
{
    size_t len = fit_characters(w, text, encoding, room_on(w, used, 0));
    if (len == text.len &&
        (room_after == 0 || fit_characters(w, text, encoding, room_on(w, used, room_after)) == len))
        return len;
    if (len == text.len)
        len = ew_utf8_start(text.data, len - 1);
    return keeps_graphemes ? ew_grapheme_start(text, len) : len;
}

/* Writes "=?charset?X?" and returns its end. The name is copied whole, to spare a loop. */
EW_INLINE char *open_word(char *to, const ew_charset *charset, ew_mime_encoding encoding)
{
    *to++ = '=';
    *to++ = '?';
    memcpy(to, charset->name, sizeof charset->name);
    to += charset->name_len;
    *to++ = '?';
    *to++ = encoding == EW_MIME_ENCODING_B ? 'B' : 'Q';
    *to++ = '?';
    return to;
}

/* Writes "?=" at `to`, and adds the word that began at `start` to the line. */
EW_INLINE void close_word(ew_line *line, const char *start, char *to)
{
    *to++ = '?';
    *to++ = '=';
    ew_line_commit(line, (size_t)(to - start));
    line->has_word = true;
}

/* Writes text that fits as one word. The encoders read past it, so it is copied unless it is padded
 * or enough of the run lies `beyond` it. */
EW_INLINE void put_word(ew_word_writer *w, ew_str text, size_t beyond, ew_mime_encoding encoding)
{
    char converted[EW_MAX_WORD + SLACK];
    if (w->charset != EW_UTF8) {
        tally total;
        convert_what_fits(w, text, encoding, EW_MAX_WORD, &total, converted);
        text = (ew_str){converted, total.octets};
    } else if (!w->is_padded && beyond < EW_BASE64_SLACK) {
        text.data = memcpy(converted, text.data, text.len);
    }
    char *const start = ew_line_room(&w->line, EW_MAX_WORD + SLACK);
    if (!start)
        return;
    char *const to = open_word(start, w->charset, encoding);
    close_word(&w->line, start,
               encoding == EW_MIME_ENCODING_B ? ew_base64_encode(to, text.data, text.len)
                                              : q_encode(w, to, text));
}

/* Fits whole graphemes, in B if the first is too long for Q and the choice is ours. */
static size_t fit_in_q_or_b(ew_word_writer *w, ew_str text, ew_mime_encoding *encoding, size_t used,
                            size_t room_after)
{
    size_t len = fit_to_line(w, text, *encoding, used, room_after, true);
    if (len > 0 || w->encoding != EW_MIME_ENCODING_AUTO || *encoding == EW_MIME_ENCODING_B)
        return len;
    len = fit_to_line(w, text, EW_MIME_ENCODING_B, used, room_after, true);
    if (len > 0)
        *encoding = EW_MIME_ENCODING_B;
    return len;
}

/* How much the next word takes when not one grapheme fits where the line stands. It tries B here,
 * then a new line, and only then cuts the grapheme. A body starts with a fold as a last resort. */
EW_COLD static size_t fit_long_grapheme(ew_word_writer *w, ew_str text, ew_mime_encoding *encoding,
                                        size_t room_after)
{
    ew_line *const line = &w->line;
    const size_t used = ew_line_used(line);
    size_t len = line->separator ? 0 : fit_in_q_or_b(w, text, encoding, used, room_after);
    if (len > 0)
        return len;
    len = fit_in_q_or_b(w, text, encoding, AFTER_FOLD, room_after);
    if (len == 0) { /* no line can hold the grapheme, so its first characters may as well go here */
        len = fit_to_line(w, text, *encoding, used, room_after, false);
        if (len > 0)
            return len;
        len = fit_to_line(w, text, *encoding, AFTER_FOLD, room_after, false);
    }
    if (used > AFTER_FOLD)
        ew_line_fold(line);
    return len > 0 ? len : text.len; /* the last character, which leaves no room after it */
}

/* True if the first `len` bytes of the text that was last fitted would make a padded B word. */
EW_INLINE bool needs_padding(const ew_word_writer *w, size_t len)
{
    return w->charset == EW_UTF8 ? len % 3 != 0 : w->needs_padding[len];
}

/* The last place from `least` > 0 on at which a padded B word of `len` bytes could end without
 * padding, or 0. */
static size_t unpadded_end(ew_word_writer *w, ew_str text, size_t least, size_t len,
                           bool keeps_graphemes)
{
    const size_t step = w->charset == EW_UTF8 ? 3 : 1;
    for (size_t end = w->charset == EW_UTF8 ? len / 3 * 3 : len - 1; end >= least; end -= step)
        if (!ew_is_continuation((unsigned char)text.data[end]) && !needs_padding(w, end) &&
            (!keeps_graphemes || ew_starts_grapheme(text, end)))
            return end;
    return 0;
}

/* For a padded B word of `len` bytes that no Q word can follow: ends it wherever it needs no
 * padding, or makes it the Q word. Failing both, whole graphemes come first. */
EW_COLD static size_t fit_before_b(ew_word_writer *w, ew_str text, size_t len,
                                   ew_mime_encoding *encoding, size_t room_after)
{
    const bool keeps_graphemes = ew_starts_grapheme(text, len);
    const size_t unpadded = unpadded_end(w, text, 1, len, keeps_graphemes);
    if (unpadded > 0)
        return unpadded;
    if (w->encoding == EW_MIME_ENCODING_B ||
        fit_to_line(w, text, EW_MIME_ENCODING_Q, AFTER_FOLD, room_after, keeps_graphemes) == 0)
        return len;
    *encoding = EW_MIME_ENCODING_Q;
    if (fit_to_line(w, text, *encoding, ew_line_used(&w->line), room_after, keeps_graphemes) == 0)
        ew_line_fold(&w->line);
    return fit_to_line(w, text, *encoding, ew_line_used(&w->line), room_after, keeps_graphemes);
}

/* True if the first grapheme fits a Q word on a new line, as one of a single character does. */
static bool can_start_q_word(ew_word_writer *w, ew_str text, size_t room_after)
{
    const size_t second = ew_utf8_read(text.data, text.len).len;
    return (second < text.len && ew_parts_graphemes(text, 0, second)) ||
           fit_to_line(w, text, EW_MIME_ENCODING_Q, AFTER_FOLD, room_after, true) > 0;
}

/* How much a B word takes in place of `len` bytes that need padding, when more of the run follows.
 * It gives up at most half of them to do without. Otherwise it stays, and the next word is in Q. */
static size_t fit_round_padding(ew_word_writer *w, ew_str text, size_t len,
                                ew_mime_encoding *encoding, size_t room_after)
{
    const size_t unpadded = unpadded_end(w, text, (len + 1) / 2, len, true);
    if (unpadded > 0)
        return unpadded;
    if (w->encoding == EW_MIME_ENCODING_AUTO &&
        can_start_q_word(w, ew_slice_from(text, len), room_after))
        return len;
    return fit_before_b(w, text, len, encoding, room_after);
}

/* Has a kernel write the B words of UTF-8 that need no thought, and returns how much they hold. */
EW_INLINE size_t put_easy_words(ew_word_writer *w, ew_str text, ew_mime_encoding *next)
{
    enum { BATCH = 256, GROWTH = 4 }; /* no word but the first and the last has under 23 octets */
    ew_line *const line = &w->line;
    const size_t readable = w->is_padded ? text.len + EW_TEXT_PADDING : text.len;
    const size_t most = room_on(w, ew_line_used(line), 0) / 4 * 3;
    if (readable <= EW_B_WORD_READ || most == 0)
        return 0;
    const size_t stop = EW_MIN(readable - EW_B_WORD_READ, BATCH);
    char *const start = ew_line_room(line, GROWTH * stop + 2 * EW_MAX_WORD + SLACK);
    ew_word_place place = {
        start, ew_line_used(line), most, line->folding, w->encoding == EW_MIME_ENCODING_AUTO,
        false};
    const size_t taken = start ? EW_RUN_KERNEL(ew_write_b_words, text, stop, &place) : 0;
    if (taken == 0)
        return 0;
    if (place.needs_q)
        *next = EW_MIME_ENCODING_Q;
    /* Unless the text is finished, the space after the last fold is owed again. */
    line->has_word = taken == text.len;
    line->separator = line->has_word ? '\0' : ' ';
    line->column = line->has_word ? place.column : 0;
    ew_commit(line->out, line->has_word ? place.to : place.to - 1);
    return taken;
}

/* Writes the next word of a run that takes several, and returns how much it holds. `next` is the
 * encoding to try, and becomes that for the word after it. */
static size_t put_next_word(ew_word_writer *w, ew_str rest, ew_mime_encoding chosen,
                            ew_mime_encoding *next, size_t room_after)
{
    ew_mime_encoding encoding = *next;
    size_t taken = fit_to_line(w, rest, encoding, ew_line_used(&w->line), room_after, true);
    if (taken == 0)
        taken = fit_long_grapheme(w, rest, &encoding, room_after);
    *next = chosen;
    if (encoding == EW_MIME_ENCODING_B && taken < rest.len && needs_padding(w, taken)) {
        const size_t padded = taken;
        taken = fit_round_padding(w, rest, padded, &encoding, room_after);
        if (taken == padded && w->encoding == EW_MIME_ENCODING_AUTO)
            *next = EW_MIME_ENCODING_Q;
    }
    put_word(w, ew_slice(rest, 0, taken), rest.len - taken, encoding);
    return taken;
}

/* Each word but the last fills its line. Readers drop the fold between two words. */
EW_NOINLINE static void put_several_words(ew_word_writer *w, ew_str rest, ew_mime_encoding chosen,
                                          size_t room_after)
{
    const bool may_be_easy = w->charset == EW_UTF8 && room_after == 0;
    for (ew_mime_encoding next = chosen; w->status == EW_OK;) {
        if (may_be_easy && chosen == EW_MIME_ENCODING_B && next == chosen)
            rest = ew_slice_from(rest, put_easy_words(w, rest, &next));
        if (rest.len > 0)
            rest = ew_slice_from(rest, put_next_word(w, rest, chosen, &next, room_after));
        if (rest.len == 0)
            return;
        w->line.separator = ' ';
        ew_line_fold(&w->line);
    }
}

void ew_write_words(ew_word_writer *w, const char *text, size_t len, size_t room_after)
{
    ew_line *const line = &w->line;
    const ew_str run = {text, len};
    const tally total = measure(w, run);
    const ew_mime_encoding shorter = w->prefers_q || total.q_width <= ew_base64_width(total.octets)
                                         ? EW_MIME_ENCODING_Q
                                         : EW_MIME_ENCODING_B;
    const ew_mime_encoding chosen = w->encoding == EW_MIME_ENCODING_AUTO ? shorter : w->encoding;
    const size_t width = width_of(total, chosen);

    /* One word on the next line is shorter than two. */
    if (width > room_on(w, ew_line_used(line), room_after) &&
        width <= room_on(w, AFTER_FOLD, room_after) && line->separator)
        ew_line_fold(line);
    if (width <= room_on(w, ew_line_used(line), room_after))
        put_word(w, run, 0, chosen);
    else
        put_several_words(w, run, chosen, room_after);
}
