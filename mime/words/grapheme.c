#include "mime/words/grapheme.h"

#include <utf8proc.h>

_Atomic uint8_t ew_grapheme_ties[0x10000];

/* Rule GB9c, on the conjuncts of Indic scripts, came with Unicode 15.1. */
static unsigned conjunct_ties(const utf8proc_property_t *property)
{
#if UTF8PROC_VERSION_MAJOR > 2 || UTF8PROC_VERSION_MINOR >= 9
    switch (property->indic_conjunct_break) {
    case UTF8PROC_INDIC_CONJUNCT_BREAK_CONSONANT: return EW_TIES_CARRIED;
    case UTF8PROC_INDIC_CONJUNCT_BREAK_LINKER: return EW_TIES_LINKER;
    default: return 0;
    }
#else
    (void)property;
    return 0;
#endif
}

static unsigned ties_of(uint32_t code_point)
{
    const utf8proc_property_t *const property = utf8proc_get_property((utf8proc_int32_t)code_point);
    switch (property->boundclass) {
    case UTF8PROC_BOUNDCLASS_OTHER: return conjunct_ties(property);
    case UTF8PROC_BOUNDCLASS_LV:
    case UTF8PROC_BOUNDCLASS_LVT: return 0; /* a syllable is tied only to a jamo */
    case UTF8PROC_BOUNDCLASS_SPACINGMARK: return EW_TIES_MARK;
    case UTF8PROC_BOUNDCLASS_EXTEND:
        return EW_TIES_MARK | EW_TIES_CARRIER | conjunct_ties(property);
    case UTF8PROC_BOUNDCLASS_ZWJ: return EW_TIES_MARK | EW_TIES_CARRIER | EW_TIES_JOINER;
    case UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC: return EW_TIES_CARRIED;
    case UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR:
        return EW_TIES_CARRIED | EW_TIES_CARRIER | EW_TIES_JOINER;
    default: return EW_TIES_SPECIAL;
    }
}

unsigned ew_grapheme_find_ties(uint32_t code_point)
{
    const unsigned ties = ties_of(code_point) | EW_TIES_KNOWN;
    if (code_point < EW_COUNT(ew_grapheme_ties))
        atomic_store_explicit(&ew_grapheme_ties[code_point], (uint8_t)ties, memory_order_relaxed);
    return ties;
}

EW_INLINE utf8proc_int32_t read_at(ew_str text, size_t *at)
{
    const ew_char c = ew_utf8_read(text.data + *at, text.len - *at);
    *at += c.len;
    return (utf8proc_int32_t)c.code_point;
}

/* The last boundary after `from`, where no state is carried, and up to `at`; or 0. */
static size_t last_boundary(ew_str text, size_t from, size_t at)
{
    size_t boundary = 0;
    utf8proc_int32_t state = 0;
    utf8proc_int32_t before = read_at(text, &from);
    while (from <= at) {
        const size_t place = from;
        const utf8proc_int32_t after = read_at(text, &from);
        if (utf8proc_grapheme_break_stateful(before, after, &state))
            boundary = place;
        before = after;
    }
    return boundary;
}

size_t ew_grapheme_start_plain(ew_str text, size_t at)
{
    while (at > 0) {
        size_t from = ew_utf8_start(text.data, at - 1);
        while (from > 0 && ew_ties_at(text, from) & EW_TIES_CARRIER)
            from = ew_utf8_start(text.data, from - 1);
        const size_t boundary = last_boundary(text, from, at);
        if (boundary > 0)
            return boundary;
        at = from;
    }
    return 0;
}

/* Most such carriers are one vowel sign after a letter, which ties nothing to what follows. */
bool ew_parts_from_carrier(ew_str text, size_t previous, size_t at)
{
    const bool is_lone_sign =
        !(ew_ties_at(text, previous) & EW_TIES_JOINER) && previous > 0 &&
        !(ew_ties_at(text, ew_utf8_start(text.data, previous - 1)) & EW_TIES_CARRIER);
    return is_lone_sign || ew_grapheme_start_plain(text, at) == at;
}

size_t ew_grapheme_start(ew_str text, size_t at)
{
    while (at > 0 && !ew_starts_grapheme(text, at))
        at = ew_utf8_start(text.data, at - 1);
    return at;
}
