#include "mime/scan.h"

#include "core/utf8.h"
#include "core/utf8_kernel.h"

EW_INLINE bool is_clean(uint32_t c)
{
    return c != EW_MALFORMED && !ew_is_bidi_override(c) && (!ew_is_control(c) || c == '\t');
}

size_t ew_clean_prefix(const char *text, size_t len)
{
    size_t at = 0;
    while (at < len) {
        const ew_char c = ew_utf8_read(text + at, len - at);
        if (!is_clean(c.code_point))
            break;
        at += c.len;
    }
    return at;
}

#if EW_VECTOR

/* Each character that is not clean starts with a C0 control, DEL, C2 or E2. */
EW_INLINE ew_vec is_suspect(ew_vec v)
{
    return ew_vec_is_in(v, EW_C0) | ew_vec_equal(v, 0x7F) | ew_vec_equal(v | 0x20, 0xE2);
}

/* Looks at each suspect character of valid UTF-8. */
EW_NOINLINE static bool are_suspects_clean(const char *text, size_t len)
{
    for (size_t at = 0; at < len; at += EW_VEC_SIZE) {
        const size_t size = len - at < EW_VEC_SIZE ? len - at : EW_VEC_SIZE;
        const ew_vec v =
            size < EW_VEC_SIZE ? ew_vec_load_short(text + at, size) : ew_vec_load(text + at);
        for (unsigned mask = ew_vec_mask(is_suspect(v)) & ((1U << size) - 1); mask;
             mask &= mask - 1) {
            const size_t place = at + ew_first_bit(mask);
            if (!is_clean(ew_utf8_read(text + place, len - place).code_point))
                return false;
        }
    }
    return true;
}

EW_USES_LOOKUP static bool scan(const char *text, size_t len)
{
    ew_vec suspects;
    return ew_utf8_scan(text, len, is_suspect, &suspects) &&
           (ew_vec_mask(suspects) == 0 || are_suspects_clean(text, len));
}

#endif

bool ew_is_clean(const char *text, size_t len)
{
#if EW_VECTOR
    if (len > 0 && ew_has_lookup())
        return scan(text, len);
#endif
    return ew_clean_prefix(text, len) == len;
}
