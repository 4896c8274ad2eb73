#include "reference.h"

#include "core/kernel.h"
#include "core/utf8.h"
#include "mime/words/decode.h"
#include "mime/words/encode.h"

#include <utf8proc.h>

typedef struct reader {
    const ew_mime_encode_options *options;
    ew_buf text;
    ew_buf joints; /* a byte for each of `text`, set where one word meets the next */
    bool in_quotes;
    bool after_padding; /* the last word is in B, and padded */
    bool has_b_after_padding;
    size_t longest_grapheme;
    const char *fault;
} reader;

static void expect(const char **fault, bool holds, const char *promise)
{
    if (!holds && !*fault)
        *fault = promise;
}

static bool is_same(ew_str a, const ew_buf *b)
{
    return a.len == b->len && (a.len == 0 || memcmp(a.data, b->data, a.len) == 0);
}

static size_t span_of(ew_str text, size_t at, const char *bytes, bool inside)
{
    while (at < text.len && (text.data[at] && strchr(bytes, text.data[at])) == inside)
        at++;
    return at;
}

static size_t first_column(const ew_mime_encode_options *o)
{
    const size_t name = strlen(o->field ? o->field : "Subject");
    return o->column ? o->column : (name ? name + 2 : 0) + (o->context == EW_MIME_CONTEXT_COMMENT);
}

/* `line` has `others` more characters before and after it. */
static void check_line(reader *r, ew_str line, size_t others, bool is_first)
{
    const size_t width = others + line.len;
    const size_t start = span_of(line, 0, " \t", true);
    const size_t second = span_of(line, span_of(line, start, " \t", false), " \t", true);
    const bool could_fold = second < line.len;
    expect(&r->fault, is_first || start < line.len, "a line is blank");
    expect(&r->fault, is_first || start > 0, "a line does not start with a blank");
    for (size_t i = 0; i < line.len; i++)
        expect(&r->fault, line.data[i] == '\t' || (line.data[i] >= ' ' && line.data[i] <= '~'),
               "a byte is not printable");
    expect(&r->fault, width <= 998 || line.len == 0, "a line is over 998");
    expect(&r->fault, width <= 78 || !could_fold, "a line over 78 could have been folded");
    /* A kept word, or the last character, may be too wide for the room that was asked for. */
    const bool must_fit =
        could_fold || (r->options->room_after <= 25 && !(r->options->flags & EW_MIME_KEEP_WORDS));
    if (line.len > 0 && memmem(line.data, line.len, "=?", 2))
        expect(&r->fault, (must_fit ? width : line.len) <= 76, "a line with a word is over 76");
}

static void unfold(reader *r, ew_str body, ew_buf *flat)
{
    const ew_mime_encode_options *const o = r->options;
    const char *const newline = o->folding == EW_MIME_FOLD_CRLF ? "\r\n" : "\n";
    const size_t tail = o->room_after ? o->room_after : o->context == EW_MIME_CONTEXT_COMMENT;
    for (size_t at = 0, end = 0; end < body.len; at = end + strlen(newline)) {
        const char *const found = strstr(body.data + at, newline);
        end = found ? (size_t)(found - body.data) : body.len;
        const size_t others = (at == 0 ? first_column(o) : 0) + (found ? 0 : tail);
        if (o->folding == EW_MIME_FOLD_NONE)
            expect(&r->fault, !found, "it was folded");
        else
            check_line(r, (ew_str){body.data + at, end - at}, others, at == 0);
        ew_put(flat, body.data + at, end - at);
    }
}

static void read_plain(reader *r, ew_str plain)
{
    const ew_mime_context context = r->options->context;
    for (size_t i = 0; i < plain.len; i++) {
        const char c = plain.data[i];
        if (context == EW_MIME_CONTEXT_PHRASE && c == '"') {
            r->in_quotes = !r->in_quotes;
            continue;
        }
        if (c == '\\' && (r->in_quotes || context == EW_MIME_CONTEXT_COMMENT))
            expect(&r->fault, ++i < plain.len, "a backslash ends a token");
        else if (context == EW_MIME_CONTEXT_COMMENT)
            expect(&r->fault, c != '(' && c != ')', "a parenthesis is bare");
        else if (context == EW_MIME_CONTEXT_PHRASE && !r->in_quotes)
            expect(&r->fault, !strchr("()<>[]:;@\\,.\t", c) && !(c == ' ' && i > 0),
                   "a special is bare");
        ew_put(&r->text, plain.data + i, i < plain.len);
    }
}

static void read_word(reader *r, ew_str token, bool follows_word)
{
    static const char *const forbidden[] = {"", "\"#$%&'(),.:;<>@[\\]^`{|}~", "\"()\\"};
    ew_word word = {0};
    expect(&r->fault, ew_word_read(token.data, token.len, 0, &word) && word.end == token.len,
           "a look-alike is left raw");
    expect(&r->fault, !r->in_quotes, "a word is in quotes");
    expect(&r->fault, span_of(word.text, 0, forbidden[r->options->context], false) == word.text.len,
           "a word is outside its alphabet");
    r->has_b_after_padding |= follows_word && r->after_padding && word.encoding == 'b';
    r->after_padding = word.text.len > 0 && word.text.data[word.text.len - 1] == '=';
    while (r->joints.len < r->text.len)
        ew_put_byte(&r->joints, 0);
    ew_put_byte(&r->joints, (char)follows_word);
    ew_error error;
    ew_mime_decode(token.data, token.len, NULL, &r->text, &error);
    expect(&r->fault, (error.defects & ~(uint32_t)EW_MIME_DEFECT_BIDI_OVERRIDE) == 0,
           "a word has a defect");
}

/* As RFC 2047 asks: each word alone. */
static void read_strictly(reader *r, ew_str flat)
{
    bool follows_word = false;
    for (size_t at = span_of(flat, 0, " \t", true); at < flat.len;) {
        const size_t start = span_of(flat, at, " \t", true);
        const size_t end = span_of(flat, start, " \t", false);
        const ew_str token = {flat.data + start, end - start};
        const bool is_word = flat.data && memmem(token.data, token.len, "=?", 2);
        expect(&r->fault, token.len > 0, "it ends with a blank");
        if (!(is_word && follows_word))
            read_plain(r, (ew_str){flat.data + at, start - at});
        if (is_word)
            read_word(r, token, follows_word);
        else
            read_plain(r, token);
        follows_word = is_word;
        at = end;
    }
    expect(&r->fault, !r->in_quotes, "a quote is open");
}

/* Any grapheme of up to `most` bytes fits a word. */
static void check_graphemes(reader *r, size_t most)
{
    utf8proc_int32_t state = 0;
    utf8proc_int32_t before = 0;
    size_t start = 0;
    bool is_split = false;
    for (size_t at = 0; at <= r->text.len;) {
        const ew_char c =
            at < r->text.len ? ew_utf8_read(r->text.data + at, r->text.len - at) : (ew_char){0, 1};
        if (utf8proc_grapheme_break_stateful(before, (utf8proc_int32_t)c.code_point, &state)) {
            expect(&r->fault, !is_split || at - start > most, "a grapheme is split");
            r->longest_grapheme = EW_MAX(r->longest_grapheme, at - start);
            is_split = false;
            start = at;
        } else {
            is_split |= at < r->joints.len && r->joints.data[at];
        }
        before = (utf8proc_int32_t)c.code_point;
        at += c.len;
    }
}

static void check_plain_path(reader *r, ew_str text, ew_str body)
{
    const ew_mime_encode_options *const o = r->options;
    ew_buf again = {0};
    ew_word_writer writer;
    ew_word_writer_begin(&writer, o, &again, NULL);
    const unsigned vector_size = ew_max_vector_size;
    ew_max_vector_size = 0;
    ew_write_text_plain(&writer, o->flags, text.data, text.len,
                        o->room_after ? o->room_after : o->context == EW_MIME_CONTEXT_COMMENT);
    ew_max_vector_size = vector_size;
    expect(&r->fault, is_same(body, &again), "the fast and plain paths differ");
    ew_buf_free(&again);
}

static void put_without_controls(ew_buf *out, ew_str text)
{
    for (size_t at = 0; at < text.len;) {
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        ew_put_code_point(out,
                          ew_is_control(c.code_point) && c.code_point != '\t' ? ' ' : c.code_point);
        at += c.len;
    }
}

/* With its words kept, a text reads as it did. Only the blanks at its ends, which are text to the
 * writer, and those beside a word in an unknown charset, may differ. */
static void check_meaning(reader *r, ew_str text, ew_str body)
{
    ew_buf before = {0};
    ew_buf after = {0};
    ew_error error;
    ew_mime_decode(text.data, text.len, NULL, &before, &error);
    ew_mime_decode(body.data, body.len, NULL, &after, NULL);
    if (ew_trim(text.data, text.len).len == text.len &&
        !(error.defects & EW_MIME_DEFECT_UNKNOWN_CHARSET))
        expect(&r->fault, is_same(ew_buf_text(&before), &after), "its meaning has changed");
    ew_buf_free(&before);
    ew_buf_free(&after);
}

const char *encoding_fault(ew_str text, const ew_mime_encode_options *o, ew_str body)
{
    reader r = {.options = o};
    ew_buf wanted = {0};
    ew_buf flat = {0};
    ew_buf decoded = {0};
    put_without_controls(&wanted, text);
    text = (ew_str){wanted.data, wanted.len};
    check_plain_path(&r, text, body);
    unfold(&r, body, &flat);
    if (!(o->flags & EW_MIME_KEEP_WORDS) || text.len == 0 ||
        !memmem(text.data, text.len, "=?", 2)) {
        read_strictly(&r, (ew_str){flat.data, flat.len});
        expect(&r.fault, is_same(text, &r.text), "it does not read back");
        if (!o->charset && o->room_after <= 10) {
            check_graphemes(&r, o->encoding == EW_MIME_ENCODING_Q ? 17 : 39);
            expect(&r.fault,
                   !r.has_b_after_padding || o->encoding == EW_MIME_ENCODING_B ||
                       r.longest_grapheme > 17,
                   "a B word follows a padded one");
        }
        ew_mime_decode(body.data, body.len, NULL, &decoded, NULL);
        expect(&r.fault, o->context != EW_MIME_CONTEXT_TEXT || is_same(text, &decoded),
               "it does not decode back");
    } else if (o->context == EW_MIME_CONTEXT_TEXT) {
        check_meaning(&r, text, body);
    }
    ew_buf *const all[] = {&wanted, &flat, &decoded, &r.text, &r.joints};
    for (size_t i = 0; i < EW_COUNT(all); i++)
        ew_buf_free(all[i]);
    return r.fault;
}

static bool has_control(const ew_buf *text)
{
    ew_buf cleaned = {0};
    put_without_controls(&cleaned, (ew_str){text->data, text->len});
    const bool differs = !is_same((ew_str){text->data, text->len}, &cleaned);
    ew_buf_free(&cleaned);
    return differs;
}

static bool paths_agree(ew_str body, const ew_mime_decode_options *options)
{
    ew_buf out[2] = {{0}};
    ew_error error[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        ew_decode_call reading;
        ew_decode_call_begin(&reading, body.data, body.len, options, &error[i]);
        (i ? ew_decode_words : ew_decode_words_plain)(&reading, body.data, body.len, &out[i]);
    }
    const bool agree = is_same((ew_str){out[0].data, out[0].len}, &out[1]) &&
                       error[0].defects == error[1].defects && error[0].offset == error[1].offset;
    ew_buf_free(&out[0]);
    ew_buf_free(&out[1]);
    return agree;
}

const char *decoding_fault(ew_str body, const char *fallback_charset)
{
    const char *fault = NULL;
    ew_mime_decode_options options = {.fallback_charset = fallback_charset};
    ew_buf lenient = {0};
    ew_buf strict = {0};
    ew_error error;
    ew_error refusal;
    expect(&fault, ew_mime_decode(body.data, body.len, &options, &lenient, &error) == EW_OK,
           "it failed");
    expect(&fault, ew_utf8_valid_prefix_plain(lenient.data, lenient.len) == lenient.len,
           "it is not UTF-8");
    expect(&fault, fault || !has_control(&lenient), "it holds a control");
    expect(&fault, error.offset + error.length <= body.len, "a defect lies outside the input");
    expect(&fault, paths_agree(body, &options), "the fast and plain paths differ");
    if (!ew_mime_needs_decoding(body.data, body.len))
        expect(&fault, is_same(body, &lenient) && error.defects == 0, "it did need decoding");

    options.flags = EW_MIME_STRICT;
    if (ew_mime_decode(body.data, body.len, &options, &strict, &refusal) == EW_OK)
        expect(&fault, error.defects == 0 && is_same((ew_str){strict.data, strict.len}, &lenient),
               "strict mode repaired");
    else
        expect(&fault,
               refusal.rule == error.rule && refusal.offset == error.offset && strict.len == 0,
               "strict mode refused something else");
    ew_buf_free(&lenient);
    ew_buf_free(&strict);
    return fault;
}
