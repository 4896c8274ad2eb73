/* The skeleton of each character standing alone (UTS #39 section 4), and the key made from it. */
#include "facts.h"

#include "core/utf8.h"
#include "idna/marks.h"

/* What the key replaces within a prototype. Most of these are look-alikes that Chromium adds,
 * and all are in the Basic Multilingual Plane. */
static const struct {
    const char *ascii;
    const char *chars;
} replacements[] = {
    {"a", "1D00"},
    {"b", "00DF 0185 0299"},
    {"d", "0503 10EB 1D05 2202"},
    {"e", "1054 1D07 2C78 A793"},
    {"f", "04FB A730"},
    {"g", "0262 100C"},
    {"h", "029C 04A5 050B 0527 0529"},
    {"j", "1042 1D0A"},
    {"k", "0138 049D 04A1 04C4 051F"},
    {"l", "029F"},
    {"n", "0274 03C0 0525 05D7 0E01"},
    {"o", "1005"},
    {"p", "03FC 048F 1D18"},
    {"q", "0AE7"},
    {"r", "027E 0280"},
    {"rn", "028D"},
    {"s", "0E23 0EA3 0EAE"},
    {"t", "050F 1D1B 4E01 4E03 4E06"},
    {"u", "0E1A"},
    {"w", "03C9 0449 0E1E 0E1F"},
    {"x", "03C7 04B3 04FD 04FF 4E42"},
    {"2", "0577 0968 09E8 0A68 0CE9 0CED"},
    {"3", "021D 025C 0909 0993 0A5C 0A69 0C69 1012 10D5 10D9 10DE"},
    {"4", "0A6B 3110"},
    {"6", "0573"},
    {"8", "0B6B"},
    {"9", "0AED 0C68"},
    {"-", "2E3A 2E3B 30FC"},
};

/* The ASCII that the key has for `c`, or NULL. */
static const char *replacement_of(uint32_t c)
{
    for (size_t i = 0; c <= UINT16_MAX && i < EW_COUNT(replacements); i++)
        if (is_listed(c, replacements[i].chars))
            return replacements[i].ascii;
    return NULL;
}

static bool is_syllable(uint32_t c)
{
    return c - EW_SYLLABLE < EW_SYLLABLES;
}

static uint8_t class_of(uint32_t c)
{
    return facts_of(c)->combining_class;
}

/* Appends the NFD of `c`, keeping the marks in order. Hangul syllables are left to the library. */
/* NOLINTNEXTLINE(misc-no-recursion): decompositions nest three deep */
static void push_nfd(sequence *to, uint32_t c)
{
    const sequence *const parts = facts_of(c)->decomposition;
    if (parts) {
        for (size_t i = 0; i < parts->len; i++)
            push_nfd(to, parts->chars[i]);
        return;
    }
    push(to, c);
    for (size_t i = to->len - 1; i > 0 && class_of(c) && class_of(to->chars[i - 1]) > class_of(c);
         i--) {
        to->chars[i] = to->chars[i - 1];
        to->chars[i - 1] = c;
    }
}

static bool loses_accents(uint32_t base)
{
    return base < 0x80 || ucd_is(facts_of(base)->script, "Latn Grek Cyrl");
}

static void drop_accents(sequence *text)
{
    size_t len = 0;
    bool drops = false;
    for (size_t i = 0; i < text->len; i++) {
        const uint32_t c = text->chars[i];
        if (!is_mark(c))
            drops = loses_accents(c);
        if (!is_mark(c) || !drops)
            text->chars[len++] = c;
    }
    text->len = len;
}

static void push_prototype(sequence *to, uint32_t c)
{
    const sequence *const prototype = facts_of(c)->prototype;
    for (size_t i = 0; prototype && i < prototype->len; i++) {
        require(!is_syllable(prototype->chars[i]), "a prototype has a Hangul syllable");
        push_nfd(to, prototype->chars[i]);
    }
    if (!prototype)
        push(to, c);
}

/* The prototype of "0" is "O", which no mapped name has. Once folded, a capital may need its own
 * prototype: that of "m" is "rn". */
static sequence fold_capitals(const sequence *text)
{
    sequence folded = {0};
    for (size_t i = 0; i < text->len; i++) {
        if (ew_is_upper(text->chars[i]))
            push_prototype(&folded, ew_lower((unsigned char)text->chars[i]));
        else
            push(&folded, text->chars[i]);
    }
    return folded;
}

static sequence replace_for_key(const sequence *prototype)
{
    sequence key = {0};
    for (size_t i = 0; i < prototype->len; i++) {
        const uint32_t c = prototype->chars[i];
        const char *ascii = replacement_of(c);
        const bool is_upturn = c == '\'' && i > 0 && prototype->chars[i - 1] == 'r'; /* of U+0491 */
        if (!ascii && !is_upturn)
            push(&key, c);
        while (ascii && *ascii)
            push(&key, (unsigned char)*ascii++);
    }
    drop_accents(&key);
    return key;
}

/* What stands for `c`, which is in NFD. Full-width and circled letters that have no prototype take
 * that of their ASCII mapping in the key. Only text can have them, as a name has been mapped. */
static sequence stand_in(uint32_t c, ew_form form)
{
    const sequence *const mapping = facts_of(c)->mapping;
    sequence prototype = {0};
    if (form == EW_FORM_KEY && !facts_of(c)->prototype && mapping && is_ascii(mapping)) {
        for (size_t i = 0; i < mapping->len; i++)
            push_prototype(&prototype, mapping->chars[i]);
    } else {
        push_prototype(&prototype, c);
    }
    const sequence folded = fold_capitals(&prototype);
    return form == EW_FORM_KEY ? replace_for_key(&folded) : folded;
}

sequence form_of(uint32_t c, ew_form form)
{
    sequence parts = {0};
    push_nfd(&parts, c);
    require(parts.len <= EW_MAX_PARTS, "a decomposition is too long");
    if (form == EW_FORM_NFD)
        return parts;
    if (form == EW_FORM_KEY)
        drop_accents(&parts);
    sequence result = {0};
    for (size_t i = 0; i < parts.len; i++) {
        if (facts_of(parts.chars[i])->is_ignorable)
            continue;
        const sequence part = stand_in(parts.chars[i], form);
        for (size_t k = 0; k < part.len; k++)
            push_nfd(&result, part.chars[k]);
    }
    return result;
}

/* A full stop in a key would keep it from being split into the keys of labels. */
static bool is_irregular(uint32_t c, const sequence *form)
{
    for (size_t i = 0; i < form->len; i++)
        if (form->chars[i] == '.' && c != '.')
            return true;
    char text[MAX_SEQUENCE * EW_UTF8_MAX];
    return form->len == 0 || write_utf8(text, form) > EW_SHORT_FORM;
}

static bool passes_for_letters(const facts *f)
{
    if (!f->mapping || !f->prototype)
        return false;
    for (size_t i = 0; i < f->prototype->len; i++)
        if (!ew_is_letter(f->prototype->chars[i]))
            return false;
    return true;
}

static bool ends_with_accented_base(const sequence *nfd)
{
    size_t end = nfd->len;
    while (end > 0 && is_mark(nfd->chars[end - 1]))
        end--;
    return end > 0 && loses_accents(nfd->chars[end - 1]);
}

ew_behaviour behaviour_of(uint32_t c, const sequence forms[EW_FORMS])
{
    enum { RIGHT_TO_LEFT_OVERRIDE = 0x202E };
    const facts *const f = facts_of(c);
    ew_behaviour b = {.combining_class = f->combining_class, .bidi_class = (uint8_t)f->bidi_class};
    for (const sequence *form = forms; form < forms + EW_FORMS; form++) {
        if (is_irregular(c, form))
            b.start |= EW_EDGE_IRREGULAR;
        if (form->len == 0)
            continue;
        if (class_of(form->chars[0]))
            b.start |= EW_EDGE_NON_STARTER;
        if (class_of(form->chars[form->len - 1]))
            b.end |= EW_EDGE_NON_STARTER;
    }
    if (is_mark(forms[EW_FORM_NFD].chars[0]))
        b.start |= EW_EDGE_ACCENT;
    if (ends_with_accented_base(&forms[EW_FORM_NFD]))
        b.end |= EW_EDGE_ACCENT;
    if (is_syllable(c))
        b.start |= EW_EDGE_SYLLABLE;
    if (f->bidi_class == EW_CLASS_R || f->bidi_class == EW_CLASS_AL ||
        f->bidi_class == EW_CLASS_AN || c == RIGHT_TO_LEFT_OVERRIDE)
        b.start |= EW_EDGE_RIGHT_TO_LEFT;
    if (passes_for_letters(f))
        b.end |= EW_PASSES_FOR_LETTERS;
    return b;
}
