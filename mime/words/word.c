#include "mime/words/word.h"

/* The place of the "?=" that closes the text from `start` on, or `len`. */
static size_t find_closing(const char *body, size_t len, size_t start)
{
    for (size_t at = start; (at = ew_find(body, len, at, EW_QUESTION)) + 1 < len; at++) {
        ew_word next;
        if (EW_LIKELY(body[at + 1] == '='))
            return at;
        if (at > start && ew_word_opening(body, len, at - 1, &next))
            break;
    }
    return len;
}

/* RFC 2231 section 5: a language may follow the charset. */
static const ew_charset *find_charset(ew_str *label)
{
    const ew_charset *const charset = ew_charset_find(label->data, label->len);
    const char *const star = charset ? NULL : memchr(label->data, '*', label->len);
    if (!star)
        return charset;
    label->len = (size_t)(star - label->data);
    return ew_charset_find(label->data, label->len);
}

bool ew_word_read(const char *body, size_t len, size_t at, ew_word *word)
{
    const size_t start = ew_word_opening(body, len, at, word);
    if (!start)
        return false;
    const size_t closing = find_closing(body, len, start);
    word->charset = find_charset(&word->label);
    word->text = (ew_str){body + start, closing < len ? closing - start : 0};
    word->end = closing < len ? closing + 2 : 0;
    return true;
}
