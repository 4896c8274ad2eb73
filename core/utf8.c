#include "core/utf8.h"

#include "core/call.h"
#include "core/scan.h"
#include "core/utf8_kernel.h"

ew_char ew_utf8_read_any(const char *text, size_t len)
{
    const unsigned char *const p = (const unsigned char *)text;
    if (p[0] < 0xC2 || p[0] > 0xF4)
        return (ew_char){p[0] < 0x80 ? p[0] : EW_MALFORMED, 1};
    const uint32_t size = p[0] >= 0xF0 ? 4 : p[0] >= 0xE0 ? 3 : 2;
    /* After four lead bytes the second byte has a narrower range, which rules out overlong forms,
     * surrogates and values past U+10FFFF. */
    unsigned low = p[0] == 0xE0 ? 0xA0 : p[0] == 0xF0 ? 0x90 : 0x80;
    unsigned high = p[0] == 0xED ? 0x9F : p[0] == 0xF4 ? 0x8F : 0xBF;
    uint32_t code_point = p[0] & (0x7FU >> size);
    for (uint32_t i = 1; i < size; i++, low = 0x80, high = 0xBF) {
        if (i == len || p[i] < low || p[i] > high)
            return (ew_char){EW_MALFORMED, i};
        code_point = code_point << 6 | (p[i] & 0x3FU);
    }
    return (ew_char){code_point, size};
}

size_t ew_utf8_valid_prefix_plain(const char *text, size_t len)
{
    size_t at = 0;
    while (at < len) {
        const ew_char c = ew_utf8_read(text + at, len - at);
        if (c.code_point == EW_MALFORMED)
            break;
        at += c.len;
    }
    return at;
}

#if EW_VECTOR

EW_INLINE ew_vec no_test(ew_vec v)
{
    return v;
}

EW_USES_LOOKUP static bool is_valid(const char *text, size_t len)
{
    ew_vec unused;
    return ew_utf8_scan(text, len, no_test, &unused);
}

#endif

static size_t short_valid_prefix(const char *text, size_t len)
{
#if EW_VECTOR
    if (len > 0 && ew_has_lookup() && is_valid(text, len))
        return len;
#endif
    return ew_utf8_valid_prefix_plain(text, len);
}

EW_NOINLINE static size_t long_valid_prefix(const char *text, size_t len)
{
    const size_t at = EW_RUN_KERNEL(ew_skip_utf8, (ew_str){text, len});
    return at + short_valid_prefix(text + at, len - at);
}

size_t ew_utf8_valid_prefix(const char *text, size_t len)
{
    return len < EW_LONG_TEXT ? short_valid_prefix(text, len) : long_valid_prefix(text, len);
}

static ew_status check_end(const char *text, size_t len, size_t valid, ew_error *error)
{
    if (valid == len)
        return EW_OK;
    const ew_char malformed = ew_utf8_read_any(text + valid, len - valid);
    return ew_fail(error, &ew_rule_invalid_utf8, valid, malformed.len);
}

ew_status ew_utf8_check(const char *text, size_t len, ew_error *error)
{
    return check_end(text, len, ew_utf8_valid_prefix(text, len), error);
}

ew_status ew_utf8_check_short(const char *text, size_t len, ew_error *error)
{
    return check_end(text, len, short_valid_prefix(text, len), error);
}
