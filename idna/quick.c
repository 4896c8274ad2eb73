#include "idna/quick.h"

#include "idna/reader.h"
#include "idna/validate.h"

enum {
    MAX_TEXT = 1024, /* in or out; a name of DNS length is no longer in UTF-8 */
    MAX_LABEL_TEXT = EW_ACE_PREFIX_LEN + 1 + EW_FEW * EW_MAX_DELTA_DIGITS,
    IS_BIDI_NAME = 1 << 30 /* beside the rules */
};

/* Copies at least `len` bytes, and up to two vectors more. */
EW_INLINE char *copy_roughly(char *to, const char *from, size_t len)
{
    enum { STEP = 2 * EW_VEC_SIZE };
    size_t at = 0;
    do
        memcpy(to + at, from + at, STEP);
    while ((at += STEP) < len);
    return to + len;
}

/* memcpy() would mispredict more of these lengths. */
EW_INLINE void copy_exactly(char *to, const char *from, size_t len)
{
    if (len >= 4 && len <= EW_VEC_SIZE) {
        const size_t inset = len >= 8 ? 4 : 0;
        memcpy(to, from, 4);
        memcpy(to + inset, from + inset, 4);
        memcpy(to + len - 4 - inset, from + len - 4 - inset, 4);
        memcpy(to + len - 4, from + len - 4, 4);
    } else if (len >= 16 && len <= 4 * EW_VEC_SIZE) {
        const size_t inset = len >= 32 ? 16 : 0;
        memcpy(to, from, 16);
        memcpy(to + inset, from + inset, 16);
        memcpy(to + len - 16 - inset, from + len - 16 - inset, 16);
        memcpy(to + len - 16, from + len - 16, 16);
    } else {
        memcpy(to, from, len);
    }
}

EW_INLINE bool is_nfc(ew_label label)
{
    for (size_t i = 1; label.traits & (EW_COMPOSES | EW_NON_STARTER) && i < label.len; i++)
        if (ew_traits_of(label.chars[i]) & (EW_COMPOSES | EW_NON_STARTER) &&
            ew_nfc_step(label.chars[i - 1], label.chars[i]) != EW_NFC_APPEND)
            return false;
    return true;
}

/* Step 4.1. The label's characters are replaced; its basics remain the A-label. */
EW_INLINE bool decode(ew_label_room *room, ew_label *label)
{
    const ew_str text = {room->basics + EW_ACE_PREFIX_LEN, label->len - EW_ACE_PREFIX_LEN};
    const ew_str basics = {text.data, ew_count_basics(text.data, text.len)};
    ew_insertion insertions[EW_FEW];
    const ew_deltas_read read = ew_read_deltas(text, basics.len, insertions);
    if (read.fault || read.count == 0)
        return false;
    ew_apply_few(basics, insertions, read.count, room->chars);
    for (size_t i = 0; i < read.count; i++)
        label->traits |= ew_traits_of(insertions[i].code_point);
    label->len = basics.len + read.count;
    return is_nfc(*label);
}

EW_INLINE bool is_valid(ew_label label, uint32_t rules)
{
    ew_verdict verdict = {0};
    if (!ew_is_clearly_valid(label, rules))
        ew_validate(label, rules, &verdict);
    if (rules & IS_BIDI_NAME)
        ew_check_bidi(label, rules, &verdict);
    return !verdict.defects;
}

EW_INLINE char *write_ace(char *to, const ew_reader *r)
{
    const size_t count = r->len - r->basics;
    ew_insertion insertions[EW_FEW];
    ew_sort_few(r->room->keys, count, insertions);
    memcpy(to, EW_ACE_PREFIX, EW_ACE_PREFIX_LEN);
    to = copy_roughly(to + EW_ACE_PREFIX_LEN, r->room->basics, r->basics);
    return ew_write_deltas(to, insertions, count, r->basics); /* too few to overflow */
}

EW_INLINE char *write_unicode(char *to, ew_label label)
{
    for (size_t i = 0; i < label.len; i++)
        to = ew_utf8_write(to, label.chars[i]);
    return to;
}

/* Step 4 for the label just read, which is not empty. Returns the end of its text, or NULL. */
EW_INLINE char *convert_label(const ew_reader *r, uint32_t *rules, bool is_first, char *to)
{
    ew_label label = {r->room->chars, r->len, r->traits & ~(uint32_t)EW_MAPPED};
    const bool is_ascii = r->basics == r->len;
    const bool is_ace = is_ascii && r->len >= EW_ACE_PREFIX_LEN &&
                        memcmp(r->room->basics, EW_ACE_PREFIX, EW_ACE_PREFIX_LEN) == 0;
    if (is_ace && !decode(r->room, &label))
        return NULL;
    if (label.traits & EW_RIGHT_TO_LEFT &&
        (*rules & (EW_IDNA_CHECK_BIDI | IS_BIDI_NAME)) == EW_IDNA_CHECK_BIDI) {
        *rules |= IS_BIDI_NAME;
        if (!is_first)
            return NULL;
    }
    if (!is_valid(label, *rules))
        return NULL;
    if (!(*rules & EW_IDNA_TO_ASCII) && (is_ace || !is_ascii))
        return write_unicode(to, label);
    if (is_ascii)
        return copy_roughly(to, r->room->basics, r->len);
    char *const end = write_ace(to, r);
    return end - to <= EW_MAX_LABEL ? end : NULL;
}

/* The traits that the reader cannot handle under these rules. */
EW_INLINE uint32_t beyond_reader(uint32_t rules)
{
    return (rules & EW_IDNA_REGISTRATION ? EW_MAPPED : 0U) |
           (rules & EW_IDNA_TRANSITIONAL ? EW_DEVIATION : 0U);
}

/* Returns the end of the result, or NULL. Having set IS_BIDI_NAME, it may give up so that the
 * labels before are read again under the Bidi rule. */
EW_INLINE char *convert_name(ew_str name, uint32_t *rules, char *text)
{
    const char *const end = name.data + name.len;
    const bool has_leading_dot = *rules & EW_IDNA_ALLOW_LEADING_DOT && name.data[0] == '.';
    char *const start = text + has_leading_dot;
    char *to = start;
    *text = '.';
    ew_label_room room;
    ew_reader r = {.next = name.data + has_leading_dot, .room = &room};
    do {
        if (to - text > MAX_TEXT || !ew_read_label(&r, *rules) || r.len == 0 ||
            r.traits & beyond_reader(*rules))
            return NULL;
        to = convert_label(&r, rules, to == start, to);
        if (!to)
            return NULL;
        *to++ = '.';
    } while (r.next < end);
    const bool has_root = r.next == end;
    if ((ew_limits_length(*rules) && to - 1 - start > EW_MAX_NAME) ||
        (has_root && ew_refuses_root(*rules)))
        return NULL;
    return to - (!has_root || *rules & EW_IDNA_DROP_ROOT_DOT);
}

bool ew_convert_quickly(ew_str name, uint32_t rules, ew_buf *out)
{
    if (name.len == 0 || name.len > MAX_TEXT)
        return false;
    char padded[MAX_TEXT + 2 * EW_VEC_SIZE];
    copy_exactly(padded, name.data, name.len);
    memset(padded + name.len, '.', 2 * EW_VEC_SIZE);

    char text[MAX_TEXT + MAX_LABEL_TEXT + 2 * EW_VEC_SIZE];
    const char *end;
    uint32_t tried;
    do {
        tried = rules;
        end = convert_name((ew_str){padded, name.len}, &rules, text);
    } while (!end && rules != tried);
    if (!end)
        return false;
    const size_t len = (size_t)(end - text);
    if (ew_fits(out, len + 2 * EW_VEC_SIZE))
        ew_commit(out, copy_roughly(out->data + out->len, text, len));
    else
        ew_put(out, text, len);
    return true;
}
