#include "mime/chars.h"

#define IS_VISIBLE(c) ((c) > ' ' && (c) <= '~')
/* What RFC 5322's specials and RFC 2045's tspecials share. */
#define IS_SHARED(c)                                                                               \
    ((c) == '(' || (c) == ')' || (c) == '<' || (c) == '>' || (c) == '[' || (c) == ']' ||           \
     (c) == '@' || (c) == ',' || (c) == ';' || (c) == ':' || (c) == '\\' || (c) == '"')
#define IS_SPECIAL(c) (IS_SHARED(c) || (c) == '.')
#define IS_ATEXT(c) (IS_VISIBLE(c) && !IS_SPECIAL(c))
#define IS_TOKEN(c) (IS_VISIBLE(c) && !IS_SHARED(c) && (c) != '/' && (c) != '?' && (c) != '=')
#define IS_ATTRIBUTE(c) (IS_TOKEN(c) && (c) != '*' && (c) != '\'' && (c) != '%')

/* clang-format off */
#define CLASSES_OF(c) ( \
    ((c) == ' ' ? EW_CHAR_SPACE : 0) | ((c) == '\t' ? EW_CHAR_TAB : 0) | \
    ((c) == '\r' || (c) == '\n' ? EW_CHAR_LINE_BREAK : 0) | ((c) == '=' ? EW_CHAR_EQUALS : 0) | \
    ((c) == '?' ? EW_CHAR_QUESTION : 0) | ((c) == '_' ? EW_CHAR_UNDERSCORE : 0) | \
    ((c) >= 0x80 ? EW_CHAR_NON_ASCII : 0) | ((c) < ' ' || (c) > '~' ? EW_CHAR_UNPRINTABLE : 0) | \
    (IS_VISIBLE(c) ? EW_CHAR_VISIBLE : 0) | ((c) < ' ' ? EW_CHAR_C0 : 0) | \
    ((c) < 0x80 || (c) >= 0xC0 ? EW_CHAR_UTF8_START : 0) | (IS_SPECIAL(c) ? EW_CHAR_SPECIAL : 0) | \
    (IS_ATEXT(c) ? EW_CHAR_ATEXT : 0) | (IS_TOKEN(c) ? EW_CHAR_TOKEN : 0) | \
    (IS_ATTRIBUTE(c) ? EW_CHAR_ATTRIBUTE : 0) | \
    (IS_ATEXT(c) || (c) == '.' || (c) == ':' ? EW_CHAR_DTEXT : 0))

#define HEX_DIGIT(n) ((n) < 10 ? '0' + (n) : 'A' - 10 + (n))
#define PERCENT_FORM(c) \
    {IS_ATTRIBUTE(c) ? (c) : '%', HEX_DIGIT((c) >> 4), HEX_DIGIT((c) & 15), IS_ATTRIBUTE(c) ? 1 : 3}
/* clang-format on */

const uint16_t ew_char_classes[256] = {EW_EACH_256(CLASSES_OF, 0)};
const uint8_t ew_percent_forms[256][4] = {EW_EACH_256(PERCENT_FORM, 0)};

/* RFC 5322 section 4.4 allows any quoted pair, but other readers stop at a quote, comma or "@". */
static bool may_be_escaped_in_literal(char c)
{
    return ew_char_is(c, EW_CHAR_DTEXT) || ew_needs_backslash(c, '[', ']');
}

size_t ew_skip_literal(const char *text, size_t at, size_t end)
{
    /* No search starts inside one that has failed, so they all take linear time. */
    if (text[at] != '[' || (at > 0 && text[at - 1] == '\\'))
        return at;
    enum { INSIDE = EW_CHAR_DTEXT | EW_CHAR_WHITE };
    size_t close = ew_skip_class(text, at + 1, end, INSIDE);
    while (close + 1 < end && text[close] == '\\' && may_be_escaped_in_literal(text[close + 1]))
        close = ew_skip_class(text, close + 2, end, INSIDE);
    return close < end && text[close] == ']' ? close + 1 : at;
}

size_t ew_skip_field_name(ew_str text)
{
    size_t end = 0;
    while (end < text.len && ew_char_is(text.data[end], EW_CHAR_VISIBLE) && text.data[end] != ':')
        end++;
    return end;
}

void ew_put_with_backslashes(ew_buf *out, ew_str text, const char marks[2], bool hides_words)
{
    char *to = ew_room(out, 2 * text.len);
    if (!to)
        return;
    const char open = marks[0];
    const char close = marks[1];
    char last = open;
    for (size_t i = 0; i < text.len; i++) {
        const char c = text.data[i];
        if (ew_needs_backslash(c, open, close) || (c == '?' && last == '=' && hides_words))
            *to++ = '\\';
        last = *to++ = c;
    }
    ew_commit(out, to);
}

bool ew_is_atoms(ew_str phrase)
{
    for (size_t at = 0;; at++) {
        const size_t start = at;
        at = ew_skip_class(phrase.data, at, phrase.len, EW_CHAR_ATEXT | EW_CHAR_NON_ASCII);
        if (at == phrase.len || at == start || phrase.data[at] != ' ')
            return at > start && at == phrase.len && !memchr(phrase.data, '=', phrase.len);
    }
}
