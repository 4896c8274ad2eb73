/* Fields of phrases, of a URI, or with words only in comments: decoding forges no structure, and
 * what is written is one field that means what was typed. */
#include "fields.h"

static const char *const names[] = {"Keywords",    "List-Id",  "Content-Location",
                                    "Return-Path", "Received", "References"};

static ew_status decode(const char *name, ew_str body, const ew_mime_decode_options *options,
                        ew_buf *out, ew_error *error)
{
    return ew_field_decode(name, strlen(name), body.data, body.len, options, out, error);
}

/* How many of `mark` the text has outside quotes and comments. */
static size_t count_marks(ew_str text, char mark)
{
    size_t count = 0;
    size_t depth = 0;
    bool in_quotes = false;
    for (size_t at = 0; at < text.len; at++) {
        const char c = text.data[at];
        if (c == '\\' && (in_quotes || depth > 0))
            at++;
        else if (c == '"' && depth == 0)
            in_quotes = !in_quotes;
        else if (c == '(' && !in_quotes)
            depth++;
        else if (c == ')' && depth > 0)
            depth--;
        else if (c == mark && !in_quotes && depth == 0)
            count++;
    }
    return count;
}

/* An id or a comma that is shown was there before. That is counted only where each byte is one
 * character, which the "(" of an ISO-2022 escape is not, and where quotes and comments are not in
 * doubt. */
static void require_nothing_forged(ew_field_kind kind, ew_str body, ew_str shown, uint32_t defects)
{
    enum {
        IN_DOUBT = EW_MIME_DEFECT_RAW_CHARSET | EW_MIME_DEFECT_CONTROL | EW_MIME_DEFECT_UNCLOSED |
                   EW_MIME_DEFECT_WORD_SPECIAL
    };
    if (kind == EW_FIELD_URI || defects & IN_DOUBT ||
        (body.len > 0 && memchr(body.data, '\033', body.len)))
        return;
    REQUIRE(count_marks(shown, '<') <= count_marks(body, '<'));
    REQUIRE(count_marks(shown, ',') <= count_marks(body, ','));
}

static void check_reading(const char *name, ew_str body, ew_mime_decode_options options)
{
    ew_buf out = {0};
    ew_error error;
    const ew_status status = decode(name, body, &options, &out, &error);
    require_sound_result(status, &error, body, &out);
    REQUIRE(status == EW_OK || status == EW_ERR_LIMIT);
    if (status == EW_OK) {
        require_clean(ew_buf_text(&out));
        require_nothing_forged(ew_field_kind_of(name, strlen(name)), body, ew_buf_text(&out),
                               error.defects);
        options.flags = EW_MIME_STRICT;
        REQUIRE(decode(name, body, &options, &out, NULL) ==
                (error.defects ? EW_ERR_DEFECT : EW_OK));
    }
    ew_buf_free(&out);
}

/* Leaves out what writing may add or drop: white space, quotes, backslashes and empty keywords. */
static void keep_letters(ew_buf *text)
{
    size_t len = 0;
    for (size_t at = 0; at < text->len; at++)
        if (!strchr(" \t\"\\,", text->data[at]))
            text->data[len++] = text->data[at];
    text->len = len;
}

static void check_writing(const char *name, ew_str text, ew_mime_encode_options options)
{
    ew_buf body = {0};
    ew_buf back = {0};
    ew_buf typed = {0};
    ew_error error;
    options.flags &= EW_MIME_SMTPUTF8 | EW_MIME_KEEP_WORDS;
    const ew_status status =
        ew_field_encode(name, strlen(name), text.data, text.len, &options, &body, &error);
    require_sound_result(status, &error, text, &body);
    if (status == EW_OK) {
        require_one_field(&body, &options);
        ew_put_str(&typed, text);
        ew_put_byte(&typed, '\0');
        /* A lenient reader also finds a word whose opening is parted by quotes. */
        const bool may_keep_parted_word =
            options.flags & EW_MIME_KEEP_WORDS && strstr(typed.data, "=\"");
        const bool is_rewritten =
            strstr(typed.data, "=?") || may_keep_parted_word || strchr(typed.data, '@');
        typed.len--;
        REQUIRE(decode(name, ew_buf_text(&body), NULL, &back, &error) == EW_OK);
        keep_letters(&typed);
        keep_letters(&back);
        REQUIRE(is_rewritten || (same_text(ew_buf_text(&typed), ew_buf_text(&back)) &&
                                 !(error.defects & ~(uint32_t)EW_MIME_DEFECT_BIDI_OVERRIDE)));
    }
    ew_buf_free(&body);
    ew_buf_free(&back);
    ew_buf_free(&typed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const char *const name = names[take_byte(&input) % EW_COUNT(names)];
    const ew_mime_decode_options reading = take_reading_options(&input);
    const ew_mime_encode_options writing = take_writing_options(&input);
    check_reading(name, input, reading);
    check_writing(name, input, writing);
    return 0;
}
