/* The names that a sheet shares with the whole page, and their new spellings.
 *
 * A new name is the old one behind a tag, which is a hash of the scope's prefixes. So two scopes
 * differ, and a style attribute agrees with a sheet that it has never seen. */
#ifndef EW_SELECTOR_SHEET_NAMES_H
#define EW_SELECTOR_SHEET_NAMES_H

#include "selector/edit/scope.h"
#include "selector/sheet/reader.h"

/* The kinds of name that are changed in some places only if the sheet defines them. */
typedef enum ew_name_kind {
    EW_NAME_KEYFRAMES = 1 << 0,
    EW_NAME_FAMILY = 1 << 1, /* these ignore letter case */
    EW_NAME_COUNTER_STYLE = 1 << 2
} ew_name_kind;

enum { EW_TAG_LEN = sizeof "m01234567-" - 1, EW_WORD_SLOTS = 512 };

typedef struct ew_sheet_names {
    char tag[EW_TAG_LEN];
    unsigned kinds;                  /* those of which the sheet defines any */
    bool first_words[EW_WORD_SLOTS]; /* a filter, by a hash of each name's first word */
    bool has_odd_name;               /* there is a name that starts with no such word */
    ew_buf trie;
    ew_buf scratch;
} ew_sheet_names;

/* Makes the tag. No name is defined yet. */
void ew_sheet_names_open(ew_sheet_names *names, const ew_scope *scope);

/* Passes a lost write on to `out`. */
void ew_sheet_names_close(ew_sheet_names *names, ew_buf *out);

/* defined.c: notes what the sheet's rules define. */
void ew_collect_sheet_names(ew_sheet_names *names, ew_str sheet);

/* A quick test, which is false only if no defined name stands between `start` and `end`. */
bool ew_may_mention_name(const ew_sheet_names *names, ew_str text, size_t start, size_t end);

/* True if the sheet defines the name that the tokens in `text` spell: a string, or identifiers. */
bool ew_sheet_defines(ew_sheet_names *names, ew_name_kind kind, ew_str text);

/* names.c: appends the name that the tokens in `text` spell, with a space between identifiers. */
void ew_put_spelled(ew_buf *out, ew_str text);

/* Appends the new name for an identifier, a function or a string. Two hyphens stay in front. */
void ew_put_new_name(ew_buf *out, ew_sheet_names *names, const ew_css_token *token);

/* The same for an identifier that can be copied as it is. */
static inline void ew_put_new_plain_name(ew_buf *out, const ew_sheet_names *names, ew_str name)
{
    const bool is_dashed = ew_str_has_at(name, 0, "--");
    if (is_dashed)
        ew_put_string(out, "--");
    ew_put(out, names->tag, EW_TAG_LEN);
    ew_put_str(out, ew_slice_from(name, is_dashed ? strlen("--") : 0));
}

static inline bool ew_is_plain_ascii_name(ew_str name)
{
    return ew_skip_ascii_name(name, 0) == name.len;
}

/* Appends as a string the new name of the family that the tokens in `text` spell. */
void ew_put_new_family(ew_buf *out, ew_sheet_names *names, ew_str text);

/* The end of the family name that starts at `start`: a string, or identifiers in a row. */
size_t ew_skip_family(ew_str text, size_t start);

/* True if `name` is one of the lower-case `keywords`, which have a space after each. */
bool ew_is_among(ew_str name, const char *keywords);

#define EW_CSS_WIDE_KEYWORDS "inherit initial unset revert revert-layer revert-rule default "

/* What an at-rule is to the confiner. */
typedef enum ew_at_rule {
    EW_AT_OTHER, /* it is left out */
    EW_AT_CHARSET,
    EW_AT_CONDITION, /* @media, @supports and @starting-style */
    EW_AT_CONTAINER,
    EW_AT_LAYER,
    EW_AT_KEYFRAMES,
    EW_AT_FONT_FACE,
    EW_AT_COUNTER_STYLE,
    EW_AT_DASHED /* @property and @position-try, which define a name with two hyphens */
} ew_at_rule;

/* at_rule.c: a rule that lacks the block or the sort of name that it needs is EW_AT_OTHER. */
ew_at_rule ew_at_rule_of(const ew_css_item *item);

#endif
