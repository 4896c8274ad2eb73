/* Showing domain names to people, and finding those that imitate another (UTS #39).
 *
 * These calls are in encword::display, which needs only libc and has its own tables, of the version
 * that ew_idna_unicode_version() gives. They follow the convention in core.h, and refuse a name or
 * text of more than EW_IDNA_MAX_INPUT bytes with EW_ERR_LIMIT.
 */
#ifndef ENCWORD_DISPLAY_H
#define ENCWORD_DISPLAY_H

#include <encword/idna.h>

EW_BEGIN_C

/* Why a valid label is not shown in Unicode; docs/idna.md has an example of each. A label with a
 * restricted character is judged no further. */
enum {
    EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER = 1 << 16, /* a symbol, a joiner or a rare letter */
    EW_DISPLAY_DEFECT_MIXED_SCRIPTS = 1 << 17,
    EW_DISPLAY_DEFECT_MIXED_DIGITS = 1 << 18,
    EW_DISPLAY_DEFECT_REPEATED_MARK = 1 << 19,
    EW_DISPLAY_DEFECT_LOOKS_LATIN = 1 << 20, /* and the top-level domain is not of its script */
    EW_DISPLAY_DEFECT_MISPLACED_HYPHEN = 1 << 21,
    EW_DISPLAY_DEFECT_STRAY_MARK = 1 << 22,   /* an accent on what takes none */
    EW_DISPLAY_DEFECT_HIDDEN_DOT = 1 << 23,   /* a dot above i, j or l */
    EW_DISPLAY_DEFECT_LOCAL_LETTER = 1 << 24, /* eth, thorn or schwa away from its country */
    EW_DISPLAY_DEFECT_MIDDLE_DOT = 1 << 25,
    EW_DISPLAY_DEFECT_LOOKS_LIKE_SLASH = 1 << 26, /* kana or Han, among Latin letters */
    EW_DISPLAY_DEFECT_LONE_STROKE = 1 << 27,      /* Han that passes for a hyphen or a letter */
    EW_DISPLAY_DEFECT_STRAY_KANA_SIGN = 1 << 28,
    EW_DISPLAY_DEFECT_KANA_TWIN = 1 << 29, /* Hiragana "he" in Katakana, or the reverse */
    EW_DISPLAY_DEFECT_LOOKS_LIKE_DIGITS = 1 << 30
};

/* Appends the name with each label in Unicode if it is valid and safe, and as an A-label if not.
 * The defects say why, as EW_IDNA_DEFECT_* and EW_DISPLAY_DEFECT_*. The rest of the error describes
 * the first, with its label and character as ew_idna_to_ascii() gives them.
 *
 * Fails as ew_idna_to_ascii() does, but with EW_ERR_DOMAIN only for a name that has no safe
 * spelling: one that is empty or has an EW_IDNA_DEFECT_FORBIDDEN. */
EW_API ew_status ew_idna_display(const char *name, size_t len, const ew_idna_options *options,
                                 ew_buf *out, ew_error *error);

/* As ew_idna_defect_name(), for the EW_DISPLAY_DEFECT_* bits too. */
EW_API const char *ew_display_defect_name(uint32_t bit);

/* ew_skeleton_options.flags; ew_idna_skeleton() also takes it in ew_idna_options.flags. */
enum {
    /* Gives the skeleton of UTS #39 section 4, with only ASCII capitals folded, so that "0" matches
     * "o". It keeps accents and a root dot, and knows fewer look-alikes. */
    EW_SKELETON_KEEP_MARKS = 1 << 21
};

/* Appends a key that is equal for names that look alike, whatever their accents. It is no name, and
 * it may change with the version of Unicode. Takes linear time. Fails as ew_idna_to_unicode(). */
EW_API ew_status ew_idna_skeleton(const char *name, size_t len, const ew_idna_options *options,
                                  ew_buf *out, ew_error *error);

typedef struct ew_skeleton_options {
    uint32_t flags;
    uintptr_t reserved[4];
} ew_skeleton_options;

/* Appends the same key for any text, such as a sender's display name. The text is taken as it is
 * seen, so a capital I has the key of "l" and not that of "i". Fails with EW_ERR_UTF8. */
EW_API ew_status ew_text_skeleton(const char *text, size_t len, const ew_skeleton_options *options,
                                  ew_buf *out, ew_error *error);

/* Names to protect from imitation. A list never changes, so threads may share it. */
typedef struct ew_watch_list ew_watch_list;

/* The most names in a list. More is EW_ERR_LIMIT. */
#define EW_WATCH_LIST_MAX_NAMES 10000000

/* Makes a list of `count` names, in any spelling, and keeps no pointer to them. A leading "www." is
 * dropped if two labels remain. Of two spellings of one name, only the first is ever reported.
 *
 * A name that ew_idna_to_ascii() refuses fails the call, with its index in ew_error.item. After a
 * failure `*out` is NULL. */
EW_API ew_status ew_watch_list_new(const ew_str *names, size_t count, ew_watch_list **out,
                                   ew_error *error);

/* `list` may be NULL. */
EW_API void ew_watch_list_free(ew_watch_list *list);

/* Calls `found` with the index of each protected name that `name` imitates, in rising order, until
 * it returns false. A name that is protected, or lies under one that is, imitates none. Any other
 * imitates a protected name if, by its key, once mapped or as it is written,
 * - it, a parent of it or one of its labels looks like the whole protected name; or
 * - one of its labels looks like the protected name's first label, and is not that label.
 *
 * The time depends on the name and on its results, but not on the size of the list. Fails as
 * ew_idna_to_unicode() with the default options, and then before any call of `found`. */
EW_API ew_status ew_watch_list_find(const ew_watch_list *list, const char *name, size_t len,
                                    bool (*found)(size_t index, void *user), void *user,
                                    ew_error *error);

EW_END_C

#endif
