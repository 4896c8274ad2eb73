/* Taking a converted name apart at its dots. */
#ifndef EW_IDNA_DISPLAY_LABELS_H
#define EW_IDNA_DISPLAY_LABELS_H

#include "core/utf8.h"
#include "idna/rules.h"

/* Room for the Unicode form of any label and any name that DNS can carry. */
enum { EW_LABEL_TEXT = EW_MAX_LABEL * EW_UTF8_MAX, EW_NAME_TEXT = (EW_MAX_NAME + 2) * EW_UTF8_MAX };

/* The label that starts at `start`. The next one starts a byte after its end. */
static inline ew_str ew_label_at(ew_str name, size_t start)
{
    const char *const dot = memchr(name.data + start, '.', name.len - start);
    return ew_slice(name, start, dot ? (size_t)(dot - name.data) : name.len);
}

/* The label that ends at `end`. */
static inline ew_str ew_label_before(ew_str name, size_t end)
{
    size_t start = end;
    while (start > 0 && name.data[start - 1] != '.')
        start--;
    return ew_slice(name, start, end);
}

static inline ew_str ew_top_label(ew_str name)
{
    return ew_label_before(name, ew_without_root_dot(name).len);
}

/* The four that UTS #46 section 2.3 calls label separators, in a name that is not yet mapped. */
static inline bool ew_is_full_stop(uint32_t c)
{
    return c == '.' || c == 0x3002 || c == 0xFF0E || c == 0xFF61;
}

/* The character at `at` in text that is known to be valid UTF-8. */
EW_INLINE ew_char ew_valid_char_at(const char *text, size_t at)
{
    const unsigned char *const p = (const unsigned char *)text + at;
    if (p[0] < 0x80)
        return (ew_char){p[0], 1};
    const uint32_t top = (p[0] & 0x1FU) << 6 | (p[1] & 0x3FU);
    if (p[0] < 0xE0)
        return (ew_char){top, 2};
    if (p[0] < 0xF0)
        return (ew_char){top << 6 | (p[2] & 0x3FU), 3};
    return ew_utf8_read_any(text + at, EW_UTF8_MAX);
}

#endif
