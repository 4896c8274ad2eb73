/* Not every writer quotes "From " in a body, and writers disagree on the form of a separator. So a
 * line is judged by its words: it must be a sender and a date in some order of their parts, and a
 * header field must follow it. */
#include "mime/mbox/separator.h"

#include "mime/fields/lines.h"

/* What a word can be in a date. */
enum {
    PROSE = 1 << 0, /* no part of any date */
    WEEKDAY = 1 << 1,
    DAY = 1 << 2,
    MONTH = 1 << 3,
    YEAR = 1 << 4,
    TIME = 1 << 5,
    ZONE = 1 << 6
};

/* Consumes the next word, which is empty at the end. Blanks in quotes or parentheses end none. */
static ew_str take_word(ew_str *line)
{
    const size_t start = ew_skip_class(line->data, 0, line->len, EW_CHAR_BLANK);
    const unsigned first = ew_peek(*line, start);
    size_t end = start;
    if (first == '"' || first == '(') {
        const char *const close =
            memchr(line->data + start + 1, first == '(' ? ')' : '"', line->len - start - 1);
        end = close ? (size_t)(close - line->data) : start;
    }
    end = ew_find_class(line->data, end, line->len, EW_CHAR_BLANK);
    const ew_str word = ew_slice(*line, start, end);
    *line = ew_slice_from(*line, end);
    return word;
}

/* True if the word is one of the three-letter `names`, in any case. */
static bool is_among(ew_str word, const char *names)
{
    for (; word.len == 3 && *names; names += 3)
        if (ew_equal_fold(word.data, names, 3))
            return true;
    return false;
}

/* "2", "2027", "7:45:28", or ISO 8601's "2027-01-02", which a "T" and a time may follow. */
static unsigned kind_of_number(ew_str word)
{
    const size_t digits = ew_skip_digits(word, 0);
    if (digits == word.len && digits <= 2)
        return DAY;
    if (digits == word.len)
        return digits == 4 ? YEAR : PROSE;
    if (!ew_is_digit(ew_peek(word, digits + 1)))
        return PROSE;
    if (digits <= 2 && word.data[digits] == ':')
        return TIME;
    const bool is_iso = digits == 4 && word.data[4] == '-' && ew_peek(word, 7) == '-';
    return is_iso ? YEAR | MONTH | DAY : PROSE;
}

/* "+0100", "(CET)", or a name in capitals such as "UTC" or "GMT+1". */
static bool is_zone(ew_str word)
{
    size_t at = 0;
    while (ew_is_upper(ew_peek(word, at)))
        at++;
    const size_t number = ew_skip_sign(word, at);
    return at == word.len || word.data[0] == '(' ||
           (number > at && ew_is_digit(ew_peek(word, number)));
}

static unsigned kind_of(ew_str word)
{
    if (word.len > 1 && word.data[word.len - 1] == ',')
        word.len--;
    if (ew_is_digit(ew_peek(word, 0)))
        return kind_of_number(word);
    if (is_among(word, "MonTueWedThuFriSatSun"))
        return WEEKDAY;
    if (is_among(word, "JanFebMarAprMayJunJulAugSepOctNovDec"))
        return MONTH;
    return is_zone(word) ? ZONE : PROSE;
}

static bool has_all(unsigned kinds, unsigned wanted)
{
    return (kinds & wanted) == wanted;
}

/* A word that ends a clause, as in "From Paris,", is no sender. */
static bool can_be_sender(ew_str word)
{
    static const char punctuation[] = {',', '.', ':', ';', '!', '?'};
    return word.len == 0 || !memchr(punctuation, word.data[word.len - 1], sizeof punctuation);
}

/* Consumes a sender. Pipermail writes "a at example.org" for an address. */
static ew_str take_sender(ew_str *line)
{
    const ew_str sender = take_word(line);
    ew_str rest = *line;
    if (ew_str_equal(take_word(&rest), EW_STR("at"))) {
        const ew_str domain = take_word(&rest);
        if (memchr(domain.data, '.', domain.len) && can_be_sender(domain))
            *line = rest;
    }
    return sender;
}

/* Judges what follows "From " on its line. */
static bool is_sender_and_date(ew_str line)
{
    const ew_str sender = take_sender(&line);
    unsigned all = 0;  /* the kinds of the words after the sender */
    unsigned last = 0; /* and of those that no prose follows */
    /* UUCP ends the line with "remote from HOST". */
    for (ew_str word = take_word(&line); word.len > 0 && !ew_str_equal(word, EW_STR("remote"));
         word = take_word(&line)) {
        const unsigned kind = kind_of(word);
        all |= kind;
        last = kind == PROSE ? 0 : last | kind;
    }
    if (all == 0)
        return can_be_sender(sender);
    if (!(all & PROSE) && has_all(all, DAY | MONTH) && all & (WEEKDAY | YEAR | TIME))
        return true;
    /* A sender of several words needs a whole date. One in another language needs an address. */
    return has_all(last, WEEKDAY | DAY | MONTH | TIME | YEAR) ||
           (has_all(all, DAY | TIME | YEAR) && memchr(sender.data, '@', sender.len));
}

/* A line that starts with a URL has a name and a colon too, but is no field. */
static bool starts_with_field(ew_str text)
{
    ew_str name;
    return ew_field_body_start(text, 0, &name) > 0 && !ew_str_is(name, "http") &&
           !ew_str_is(name, "https");
}

size_t ew_mbox_separator_len(ew_str text)
{
    text.len = EW_MIN(text.len, (size_t)EW_MBOX_SEPARATOR_ROOM);
    const size_t from = ew_bom_len(text);
    /* RFC 5322 section 4.5.2 allows the field "From :". */
    if (!ew_str_has_at(text, from, EW_MBOX_FROM) || starts_with_field(ew_slice_from(text, from)))
        return 0;
    const size_t sender = from + EW_MBOX_FROM_LEN;
    const size_t line_end = ew_next_line(text, sender);
    size_t header = line_end;
    while (ew_str_has_at(text, header, ">" EW_MBOX_FROM))
        header = ew_next_line(text, header);
    /* A message that was saved with a byte order mark keeps it when it is put in an mbox. */
    const size_t field = header + ew_bom_len(ew_slice_from(text, header));
    const bool is_separator = starts_with_field(ew_slice_from(text, field)) &&
                              is_sender_and_date(ew_trim(text.data + sender, line_end - sender));
    return is_separator ? header : 0;
}
