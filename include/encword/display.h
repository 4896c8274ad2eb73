/* Showing domain names to people, and finding those that imitate another (UTS #39).
 *
 * These calls are in encword::display, which needs ICU. They follow the convention in core.h and
 * take linear time. The first one that needs ICU's spoof checker opens it, for the life of the
 * process; should ICU's data lack it, the call fails with EW_ERR_UNSUPPORTED.
 */
#ifndef ENCWORD_DISPLAY_H
#define ENCWORD_DISPLAY_H

#include <encword/idna.h>

EW_BEGIN_C

/* Why a valid label is not shown in Unicode. The same words serve as ew_error.rule. */
enum {
    EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER = 1 << 16, /* a symbol, or newer than the system's ICU */
    EW_DISPLAY_DEFECT_MIXED_SCRIPTS = 1 << 17,
    EW_DISPLAY_DEFECT_MIXED_DIGITS = 1 << 18,
    EW_DISPLAY_DEFECT_REPEATED_MARK = 1 << 19,
    EW_DISPLAY_DEFECT_LOOKS_LATIN = 1 << 20 /* and the top-level domain is not of its script */
};

/* Appends the name with each label in Unicode if it is valid and safe, and as an A-label if not.
 * The defects say why, as EW_IDNA_DEFECT_* and EW_DISPLAY_DEFECT_*, and the rest of the error
 * describes the first.
 *
 * Fails as ew_idna_to_ascii() does, but with EW_ERR_DOMAIN only for a name that has no safe
 * spelling: one that is empty or has an EW_IDNA_DEFECT_FORBIDDEN. */
EW_API ew_status ew_idna_display(const char *name, size_t len, const ew_idna_options *options,
                                 ew_buf *out, ew_error *error);

/* Appends a key that is equal for names that look alike: the UTS #39 skeleton of the name's Unicode
 * form, with ASCII capitals folded, so that "0" matches "o". It is no name, and it may change with
 * the version of ICU. Fails as ew_idna_to_unicode(). */
EW_API ew_status ew_idna_skeleton(const char *name, size_t len, const ew_idna_options *options,
                                  ew_buf *out, ew_error *error);

/* As ew_idna_defect_name(), for the EW_DISPLAY_DEFECT_* bits too. */
EW_API const char *ew_display_defect_name(uint32_t bit);

EW_END_C

#endif
