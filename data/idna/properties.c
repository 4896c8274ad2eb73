#include "properties.h"

#include "core/ascii.h"
#include "idna/tables.h"

#include <stdlib.h>
#include <string.h>

static properties all;

static uint32_t trait_if(const char *value, const char *words, uint32_t trait)
{
    return ucd_is(value, words) ? trait : 0;
}

/* The place of a counted sequence among the expansions, to which it is added if it is new. */
static uint32_t expansion_of(const uint32_t *counted)
{
    const size_t len = 1 + counted[0];
    require(all.expansions_len + len <= EW_COUNT(all.expansions), "too many expansions");
    memcpy(all.expansions + all.expansions_len, counted, len * sizeof *counted);
    uint32_t place = 0;
    while (memcmp(all.expansions + place, counted, len * sizeof *counted) != 0)
        place += 1 + all.expansions[place];
    if (place == all.expansions_len)
        all.expansions_len += len;
    return place;
}

static void read_status(uint32_t code_point, const char *const fields[MAX_FIELDS])
{
    character *const c = &all.characters[code_point];
    const char *const status = fields[1];
    require(ucd_is(status, "disallowed valid mapped ignored deviation"), "unknown status");
    uint32_t counted[1 + MAX_SEQUENCE];
    counted[0] = (uint32_t)ucd_sequence(fields[2], counted + 1);
    c->has_status = true;
    c->traits |= trait_if(status, "mapped ignored", counted[0] == 1 ? EW_MAPPED : EW_EXPANDS) |
                 trait_if(status, "disallowed", EW_DISALLOWED) |
                 trait_if(status, "deviation", EW_DEVIATION) |
                 trait_if(fields[3], "NV8 XV8", EW_NOT_IDNA2008);
    if (c->traits & (EW_EXPANDS | EW_DEVIATION))
        c->mapping = expansion_of(counted);
    else if (counted[0] == 1)
        c->mapping = counted[1];
}

static uint32_t bidi_trait(const char *class)
{
    const uint32_t trait = trait_if(class, "L", EW_BIDI_L) | trait_if(class, "R AL", EW_BIDI_R) |
                           trait_if(class, "AN", EW_BIDI_AN) | trait_if(class, "EN", EW_BIDI_EN) |
                           trait_if(class, "NSM", EW_BIDI_NSM);
    return trait || ucd_is(class, "ES CS ET ON BN") ? trait : EW_BIDI_OTHER;
}

static void read_character(uint32_t code_point, const char *const fields[MAX_FIELDS])
{
    character *const c = &all.characters[code_point];
    c->combining_class = (uint8_t)strtoul(fields[3], NULL, 10);
    c->traits |= trait_if(fields[2], "Mn Mc Me", EW_MARK) | bidi_trait(fields[4]) |
                 (c->combining_class ? EW_NON_STARTER : 0);
    if (!fields[5][0] || fields[5][0] == '<') /* a tag marks a compatibility decomposition */
        return;
    uint32_t parts[MAX_SEQUENCE] = {0};
    require(ucd_sequence(fields[5], parts) <= 2, "a canonical decomposition has over two parts");
    memcpy(c->parts, parts, sizeof c->parts);
    c->traits |= EW_DECOMPOSES;
}

static void read_normalization(uint32_t code_point, const char *const fields[MAX_FIELDS])
{
    character *const c = &all.characters[code_point];
    c->traits |= trait_if(fields[1], "NFC_QC", EW_COMPOSES);
    c->never_composed |= ucd_is(fields[1], "Full_Composition_Exclusion");
}

static void read_joining_type(uint32_t code_point, const char *const fields[MAX_FIELDS])
{
    all.characters[code_point].traits |= trait_if(fields[1], "L D", EW_JOINS_NEXT) |
                                         trait_if(fields[1], "R D", EW_JOINS_PREVIOUS) |
                                         trait_if(fields[1], "T", EW_TRANSPARENT);
}

static void read_script(uint32_t code_point, const char *const fields[MAX_FIELDS])
{
    all.characters[code_point].traits |= trait_if(fields[1], "Greek", EW_GREEK) |
                                         trait_if(fields[1], "Hebrew", EW_HEBREW) |
                                         trait_if(fields[1], "Hiragana Katakana Han", EW_JAPANESE);
}

/* The sets that STD 3, the URL Standard and RFC 5892 appendix A spell out. */
static uint32_t listed_traits(uint32_t c)
{
    if (c <= ' ' || c == 0x7F || (c < 0x7F && strchr("#%/:<>?@[\\]^|", (int)c)))
        return EW_NOT_STD3 | EW_FORBIDDEN | EW_PUNCTUATION;
    if (c == '_' || c == '*')
        return EW_NOT_STD3;
    if (ew_is_letter(c) || ew_is_digit(c) || c == '-' || c == '.')
        return 0;
    if (c < 0x7F)
        return EW_NOT_STD3 | EW_PUNCTUATION;
    if (c == 0x200C || c == 0x200D)
        return EW_CONTEXT_J;
    const bool is_digit = c - 0x660 < 10 || c - 0x6F0 < 10;
    return is_digit || c == 0xB7 || c == 0x375 || c == 0x5F3 || c == 0x5F4 || c == 0x30FB
               ? EW_CONTEXT_O
               : 0;
}

const properties *read_properties(const char *folder)
{
    ucd_read(folder, "IdnaMappingTable.txt", read_status);
    ucd_read(folder, "UnicodeData.txt", read_character);
    ucd_read(folder, "DerivedNormalizationProps.txt", read_normalization);
    ucd_read(folder, "DerivedJoiningType.txt", read_joining_type);
    ucd_read(folder, "Scripts.txt", read_script);
    for (uint32_t c = 0; c < CODE_POINTS; c++) {
        require(all.characters[c].has_status, "IdnaMappingTable.txt leaves out a code point");
        all.characters[c].traits |= listed_traits(c);
    }
    return &all;
}
