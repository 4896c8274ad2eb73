/* Passing on the encoded-words that a text already has, and writing what lies between them. */
#include "mime/words/decode.h"
#include "mime/words/q.h"
#include "mime/words/text.h"
#include "mime/words/word.h"

/* True if the token is one well-formed word, fit for the context, that hides no control. It may
 * share a character with the next, as real mail's do. */
static bool is_valid_word(ew_writer *writer, ew_str token)
{
    enum {
        TOLERATED = EW_MIME_DEFECT_SPLIT_CHARACTER | EW_MIME_DEFECT_MALFORMED |
                    EW_MIME_DEFECT_UNKNOWN_CHARSET | EW_MIME_DEFECT_BIDI_OVERRIDE
    };
    ew_word word;
    if (token.len > EW_MAX_WORD || !ew_word_read(token.data, token.len, 0, &word) ||
        word.end != token.len)
        return false;
    for (size_t i = 0; i < token.len; i++) {
        const unsigned char c = (unsigned char)token.data[i];
        if (ew_q_octet_width(c, writer->context) > 1 &&
            !ew_is_in(c, EW_EQUALS | EW_QUESTION | EW_UNDERSCORE))
            return false;
    }
    char stack[1024];
    ew_buf decoded = EW_BUF_ON(stack);
    ew_reading reading = {.input = token};
    ew_decode_words(&reading, token.data, token.len, &decoded);
    if (reading.status != EW_OK)
        writer->status = reading.status;
    return (reading.defects & ~(uint32_t)TOLERATED) == 0;
}

static void put_kept_word(ew_line *line, ew_str word, size_t tail)
{
    if (ew_line_used(line) > 1 && ew_line_used(line) + word.len + tail > EW_MAX_WORD_LINE)
        ew_line_fold(line);
    ew_line_put(line, word.data, word.len, 0);
    line->has_word = true;
    line->separator = ' ';
}

/* Writes the part [at, end) of `all`, which has a kept word at each end that is not one of all's.
 */
static void put_between_words(ew_writer *writer, ew_str all, size_t at, size_t end, size_t tail)
{
    const ew_str text = {all.data + at, end - at};
    const bool before_word = end < all.len;
    const bool is_only_a_gap =
        at > 0 && before_word && ew_find(text.data, text.len, 0, EW_VISIBLE | EW_HIGH) == text.len;
    if (text.len > 0 && !is_only_a_gap)
        ew_write_piece(writer, text, before_word ? 0 : tail, at > 0, before_word);
    if (before_word && end > 0 && !writer->line.separator)
        writer->line.separator = ' ';
}

void ew_write_keeping_words(ew_writer *writer, ew_str text, size_t tail)
{
    size_t done = 0;
    for (size_t at = 0, end; at < text.len; at = end + 1) {
        end = ew_find(text.data, text.len, at, EW_BLANK);
        const ew_str token = {text.data + at, end - at};
        if (is_valid_word(writer, token)) {
            put_between_words(writer, text, done, at, tail);
            put_kept_word(&writer->line, token, end == text.len ? tail : 0);
            done = end;
        }
    }
    if (done < text.len)
        put_between_words(writer, text, done, text.len, tail);
    else
        writer->line.separator = 0;
}
