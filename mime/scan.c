#include "mime/scan.h"

#include "core/utf8.h"

size_t ew_clean_prefix(const char *text, size_t len)
{
    size_t at = 0;
    while (at < len) {
        const ew_char c = ew_utf8_read(text + at, len - at);
        if (c.code_point == EW_MALFORMED || ew_is_bidi_override(c.code_point) ||
            (ew_is_control(c.code_point) && c.code_point != '\t'))
            break;
        at += c.len;
    }
    return at;
}

#if EW_VECTOR

/* Marks the last byte of each character that is not clean, and of U+206A to U+206C. */
EW_INLINE ew_vec suspects(ew_vec v, ew_vec back1, ew_vec back2, ew_vec back3)
{
    const ew_vec c0 = (ew_vec_between(v, 0, 0x1F) ^ ew_vec_equal(v, '\t')) | ew_vec_equal(v, 0x7F);
    const ew_vec c1 = ew_vec_equal(back1, 0xC2) & ew_vec_between(v, 0x80, 0x9F);
    /* E2 80 A8..AE, and E2 81 A6..AC: twice the middle byte is 0 or 2. */
    const ew_vec layout = ew_vec_equal(back2, 0xE2) & ew_vec_equal(back1 & 0xFE, 0x80) &
                          ew_vec_between(v + back1 + back1, 0xA8, 0xAE);
    return ew_utf8_faults(v, back1, back2, back3) | c0 | c1 | layout;
}

EW_INLINE ew_vec suspects_after(ew_vec before, ew_vec v)
{
    return suspects(v, EW_VEC_SHIFT_IN(before, v, 1), EW_VEC_SHIFT_IN(before, v, 2),
                    EW_VEC_SHIFT_IN(before, v, 3));
}

EW_INLINE ew_vec suspects_at(const char *p)
{
    return suspects(ew_vec_load(p), ew_vec_load(p - 1), ew_vec_load(p - 2), ew_vec_load(p - 3));
}

/* A block of fewer than 16 bytes, filled up with spaces. */
EW_INLINE ew_vec load_last(const char *text, size_t len)
{
    const ew_vec_i8 places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return ew_vec_load_short(text, len) | ((ew_vec)(places >= (int8_t)len) & ' ');
}

static bool has_suspect(const char *text, size_t len)
{
    const ew_vec none = {0};
    if (len < EW_VEC_SIZE)
        return ew_vec_mask(suspects_after(none, load_last(text, len)));
    const ew_vec first = ew_vec_load(text);
    ew_vec found = suspects_after(none, first);
    if (len < EW_VEC_SIZE + 3)
        return ew_vec_mask(found |
                           suspects_after(first, load_last(text + EW_VEC_SIZE, len - EW_VEC_SIZE)));
    for (size_t at = EW_VEC_SIZE; at < len - EW_VEC_SIZE; at += EW_VEC_SIZE)
        found |= suspects_at(text + at);
    const unsigned char *const end = (const unsigned char *)text + len;
    const bool is_cut = (end[-1] >= 0xC0) | (end[-2] >= 0xE0) | (end[-3] >= 0xF0);
    return ew_vec_mask(found | suspects_at(text + len - EW_VEC_SIZE)) | is_cut;
}

#else
#define has_suspect(text, len) true
#endif

bool ew_is_clean(const char *text, size_t len)
{
    return !has_suspect(text, len) || ew_clean_prefix(text, len) == len;
}
