#include "facts.h"

#include "core/utf8.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SCRIPTS = 512, NAME_SIZE = 64, MAX_KEPT = 1 << 15 };

static facts all[CODE_POINTS];

static struct {
    char short_name[NAME_SIZE];
    char long_name[NAME_SIZE];
} scripts[MAX_SCRIPTS];
static size_t script_count;

const facts *facts_of(uint32_t c)
{
    return &all[c];
}

void push(sequence *to, uint32_t c)
{
    require(to->len < MAX_SEQUENCE, "a sequence is too long");
    to->chars[to->len++] = c;
}

size_t write_utf8(char *to, const sequence *text)
{
    char *end = to;
    for (size_t i = 0; i < text->len; i++)
        end = ew_utf8_write(end, text->chars[i]);
    return (size_t)(end - to);
}

bool is_listed(uint32_t c, const char *list)
{
    while (*list) {
        char *end;
        const unsigned long first = strtoul(list, &end, 16);
        const unsigned long last = *end == '.' ? strtoul(end + 2, &end, 16) : first;
        require(end != list, "a list has something other than code points");
        if (c >= first && c <= last)
            return true;
        list = end;
    }
    return false;
}

bool is_ascii(const sequence *text)
{
    for (size_t i = 0; i < text->len; i++)
        if (text->chars[i] >= 0x80)
            return false;
    return true;
}

bool is_mark(uint32_t c)
{
    return all[c].category[0] == 'M' && all[c].category[1] != 'c';
}

/* The code points in a field, kept until the program ends. */
static const sequence *keep_sequence(const char *field)
{
    static sequence kept[MAX_KEPT];
    static size_t count;
    require(count < MAX_KEPT, "too many sequences");
    kept[count].len = ucd_sequence(field, kept[count].chars);
    return &kept[count++];
}

static ew_bidi_class bidi_class_named(const char *name)
{
    static const char *const names[] = {[EW_CLASS_L] = "L",   [EW_CLASS_R] = "R",
                                        [EW_CLASS_AL] = "AL", [EW_CLASS_EN] = "EN",
                                        [EW_CLASS_AN] = "AN", [EW_CLASS_ES] = "ES",
                                        [EW_CLASS_CS] = "CS", [EW_CLASS_ATTACHED] = "NSM BN"};
    for (size_t i = 0; i < EW_COUNT(names); i++)
        if (ucd_is(name, names[i]))
            return (ew_bidi_class)i;
    return EW_CLASS_NEUTRAL;
}

static void read_character(uint32_t c, const char *const fields[MAX_FIELDS])
{
    snprintf(all[c].category, sizeof all[c].category, "%.2s", fields[2]);
    all[c].combining_class = (uint8_t)strtoul(fields[3], NULL, 10);
    all[c].bidi_class = bidi_class_named(fields[4]);
    if (fields[5][0] && fields[5][0] != '<') /* a tag marks a compatibility decomposition */
        all[c].decomposition = keep_sequence(fields[5]);
}

static void read_alias(const char *const fields[MAX_FIELDS])
{
    if (!ucd_is(fields[0], "sc"))
        return;
    require(script_count < MAX_SCRIPTS, "too many scripts");
    snprintf(scripts[script_count].short_name, NAME_SIZE, "%s", fields[1]);
    snprintf(scripts[script_count++].long_name, NAME_SIZE, "%s", fields[2]);
}

static void read_script(uint32_t c, const char *const fields[MAX_FIELDS])
{
    size_t i = 0;
    while (i < script_count && strcmp(fields[1], scripts[i].long_name) != 0)
        i++;
    require(i < script_count, "the script has no short name");
    all[c].script = all[c].script_extensions = scripts[i].short_name;
}

static void read_script_extensions(uint32_t c, const char *const fields[MAX_FIELDS])
{
    static char kept[MAX_KEPT];
    static size_t len;
    const size_t size = strlen(fields[1]) + 1;
    require(len + size <= sizeof kept, "too many script extensions");
    all[c].script_extensions = memcpy(kept + len, fields[1], size);
    len += size;
}

static void read_status(uint32_t c, const char *const fields[MAX_FIELDS])
{
    all[c].is_allowed = ucd_is(fields[1], "Allowed");
}

static void read_prototype(uint32_t c, const char *const fields[MAX_FIELDS])
{
    all[c].prototype = keep_sequence(fields[1]);
}

static void read_core_property(uint32_t c, const char *const fields[MAX_FIELDS])
{
    all[c].is_ignorable |= ucd_is(fields[1], "Default_Ignorable_Code_Point");
}

static void read_mapping(uint32_t c, const char *const fields[MAX_FIELDS])
{
    if (ucd_is(fields[1], "mapped ignored"))
        all[c].mapping = keep_sequence(fields[2]);
}

void read_facts(const char *folder)
{
    for (uint32_t c = 0; c < CODE_POINTS; c++)
        all[c].script = all[c].script_extensions = "Zzzz";
    ucd_read(folder, "UnicodeData.txt", read_character);
    ucd_read_lines(folder, "PropertyValueAliases.txt", read_alias);
    ucd_read(folder, "Scripts.txt", read_script);
    ucd_read(folder, "ScriptExtensions.txt", read_script_extensions);
    ucd_read(folder, "IdentifierStatus.txt", read_status);
    ucd_read(folder, "confusables.txt", read_prototype);
    ucd_read(folder, "DerivedCoreProperties.txt", read_core_property);
    ucd_read(folder, "IdnaMappingTable.txt", read_mapping);
}
