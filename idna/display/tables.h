/* What display and skeletons know of each code point: its kind, which says whether it is safe to
 * show, and its shape, which says what it looks like. data/display/ generates the arrays.
 *
 * Nothing in this folder reads idna/tables.h, since a shared library would need its own copy. */
#ifndef EW_IDNA_DISPLAY_TABLES_H
#define EW_IDNA_DISPLAY_TABLES_H

#include "core/str.h"

/* Each table is a trie. A code point's high bits choose a page, which lists blocks of leaves. The
 * first leaves are those of ASCII. */
enum {
    EW_BLOCK_LEAVES = 16,
    EW_PAGE_BLOCKS = 32,
    EW_PAGE_LEAVES = EW_PAGE_BLOCKS * EW_BLOCK_LEAVES
};

EW_INLINE size_t ew_trie_leaf(const uint16_t *pages, const uint16_t *blocks, uint32_t c)
{
    if (c < 0x80)
        return c;
    const size_t page = pages[c / EW_PAGE_LEAVES];
    return (size_t)blocks[page + c % EW_PAGE_LEAVES / EW_BLOCK_LEAVES] + c % EW_BLOCK_LEAVES;
}

/* Kinds. Their traits are bits, so that those of a whole label can be gathered and tested at once.
 * A restricted character has no scripts, and no other trait but its watched script. */
enum {
    EW_KIND_RESTRICTED = 1 << 0,
    EW_KIND_LATIN = 1 << 1, /* by Script */

    /* By Script_Extensions. */
    EW_KIND_HIRAGANA = 1 << 2,
    EW_KIND_KATAKANA = 1 << 3,
    EW_KIND_HAN = 1 << 4,
    EW_KIND_TAKES_ACCENTS = 1 << 5, /* Latin, Greek or Cyrillic */

    /* In NFD its first or its last character is a non-spacing mark. */
    EW_KIND_MARK_FIRST = 1 << 6,
    EW_KIND_MARK_LAST = EW_KIND_MARK_FIRST << 1,

    EW_KIND_DIGIT = 1 << 8,     /* a decimal digit outside ASCII */
    EW_KIND_HIDES_DOT = 1 << 9, /* a letter whose key is "i", "j" or "l" */

    /* Characters that are safe only in some company. */
    EW_KIND_ACCENT = 1 << 10,
    EW_KIND_LOCAL_LETTER = 1 << 11,
    EW_KIND_MIDDLE_DOT = 1 << 12,
    EW_KIND_SLASH = 1 << 13,
    EW_KIND_STROKE = 1 << 14,
    EW_KIND_KANA_SIGN = 1 << 15,
    EW_KIND_KANA_TWIN = 1 << 16,
    EW_KIND_HYPHEN = 1 << 17,

    /* One such character clears its whole label of a suspicion. */
    EW_KIND_UNLIKE_DIGIT = 1 << 18,
    EW_KIND_UNLIKE_LATIN = 1 << 19, /* of a watched script, and not listed as passing for Latin */
    EW_KIND_UNLIKE_ASCII = 1 << 20, /* its skeleton is not all ASCII */

    /* The bits from here on are the number of its script, if that is watched for labels that look
     * Latin; and otherwise 0. */
    EW_KIND_WATCHED_SHIFT = 24,

    EW_KIND_KANA = EW_KIND_HIRAGANA | EW_KIND_KATAKANA
};

typedef struct ew_kind {
    uint32_t traits;
    uint32_t scripts; /* a bit for each way of writing that it belongs to */
} ew_kind;

enum { EW_COUNTRIES_SIZE = 40 };

EW_HIDDEN extern const uint16_t ew_kind_pages[];
EW_HIDDEN extern const uint16_t ew_kind_blocks[];
EW_HIDDEN extern const uint8_t ew_kind_leaves[];
EW_HIDDEN extern const ew_kind ew_kinds[];
/* For each watched script, the two-letter domains where it is at home, each followed by a space. */
EW_HIDDEN extern const char ew_home_countries[][EW_COUNTRIES_SIZE];

EW_INLINE const ew_kind *ew_kind_of(uint32_t c)
{
    return &ew_kinds[ew_kind_leaves[ew_trie_leaf(ew_kind_pages, ew_kind_blocks, c)]];
}

/* Shapes. Each character has three forms, which are worked out for it standing alone. */
typedef enum ew_form {
    EW_FORM_KEY,      /* the default skeleton, which ignores accents */
    EW_FORM_SKELETON, /* that of UTS #39, with ASCII capitals folded */
    EW_FORM_NFD,
    EW_FORMS
} ew_form;

/* The bidi classes of UAX #9, as far as visual.c tells them apart. */
typedef enum ew_bidi_class {
    EW_CLASS_L,
    EW_CLASS_R,
    EW_CLASS_AL,
    EW_CLASS_EN,
    EW_CLASS_AN,
    EW_CLASS_ES,
    EW_CLASS_CS,
    EW_CLASS_ATTACHED, /* NSM and BN, which go with the character before */
    EW_CLASS_NEUTRAL
} ew_bidi_class;

/* How a character behaves among others.
 *
 * The skeleton of two characters is that of one and then the other, unless the first one's `end`
 * and the second one's `start` share a bit. */
enum {
    /* One of its forms has a non-starter on this side, so marks may change places. */
    EW_EDGE_NON_STARTER = 1 << 0,
    /* It starts with a mark; or it ends with a base whose marks the key drops. */
    EW_EDGE_ACCENT = 1 << 1,

    /* These occur only in `start`, and hold whatever stands before. */
    EW_EDGE_IRREGULAR = 1 << 2, /* a form is empty, is too long, or adds a full stop */
    EW_EDGE_SYLLABLE = 1 << 3,  /* Hangul, whose forms are those of its jamo */
    EW_EDGE_RIGHT_TO_LEFT = 1 << 4,

    /* This occurs only in `end`: mapping changes it, and its prototype is all ASCII letters. */
    EW_PASSES_FOR_LETTERS = 1 << 7
};

enum {
    EW_SHORT_FORM = 16, /* the most bytes in a form that is not irregular */
    EW_MAX_PARTS = 4    /* the most characters in the NFD of one */
};

typedef struct ew_behaviour {
    uint8_t start;
    uint8_t end;
    uint8_t combining_class;
    uint8_t bidi_class;
} ew_behaviour;

typedef struct ew_shape {
    uint16_t forms[EW_FORMS]; /* places in ew_form_texts; 0 stands for the character itself */
    uint16_t behaviour;       /* a place in ew_behaviours */
} ew_shape;

EW_HIDDEN extern const ew_behaviour ew_behaviours[];
EW_HIDDEN extern const uint16_t ew_shape_pages[];
EW_HIDDEN extern const uint16_t ew_shape_blocks[];
EW_HIDDEN extern const uint16_t ew_shape_leaves[];
EW_HIDDEN extern const ew_shape ew_shapes[];
/* Each is a length and then UTF-8. EW_SHORT_FORM bytes can be read from the start of any. */
EW_HIDDEN extern const unsigned char ew_form_texts[];

/* The key of each ASCII character, if it is of one or two bytes; and otherwise `len` is 0. It is
 * also its skeleton, and its only edge is EW_EDGE_ACCENT at the end. */
typedef struct ew_ascii_key {
    unsigned char text[2];
    uint16_t len;
} ew_ascii_key;

EW_HIDDEN extern const ew_ascii_key ew_ascii_keys[0x80];

EW_INLINE const ew_shape *ew_shape_of(uint32_t c)
{
    return &ew_shapes[ew_shape_leaves[ew_trie_leaf(ew_shape_pages, ew_shape_blocks, c)]];
}

EW_INLINE const ew_behaviour *ew_behaviour_of(const ew_shape *shape)
{
    return &ew_behaviours[shape->behaviour];
}

/* A form of the character whose UTF-8 is `itself`. */
EW_INLINE ew_str ew_form_of(const ew_shape *shape, ew_form form, ew_str itself)
{
    const size_t place = shape->forms[form];
    const ew_str listed = {(const char *)&ew_form_texts[place + 1], ew_form_texts[place]};
    return place ? listed : itself;
}

#endif
