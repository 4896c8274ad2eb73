#include "idna/display/spoof.h"

#include "core/utf8.h"
#include "idna/rules.h"

#include <encword/display.h>

#include <stdatomic.h>
#include <unicode/uscript.h>
#include <unicode/uset.h>
#include <unicode/uspoof.h>

static ew_status outcome(UErrorCode code, ew_error *error)
{
    static const ew_rule no_checker =
        EW_RULE(EW_ERR_UNSUPPORTED, "no-spoof-checker", "ICU's spoof checker is not available");
    if (U_SUCCESS(code))
        return EW_OK;
    /* ICU calls a string of its own that it could not allocate an illegal argument. */
    const bool lacks_memory = code == U_MEMORY_ALLOCATION_ERROR || code == U_ILLEGAL_ARGUMENT_ERROR;
    return ew_fail(error, lacks_memory ? &ew_rule_no_memory : &no_checker, 0, 0);
}

/* Each ICU call does nothing once `code` holds a failure. */
static USpoofChecker *open_checker(UErrorCode *code)
{
    USpoofChecker *const checker = uspoof_open(code);
    const USet *const recommended = uspoof_getRecommendedSet(code);
    const USet *const inclusion = uspoof_getInclusionSet(code);
    USet *const allowed = U_SUCCESS(*code) ? uset_cloneAsThawed(recommended) : NULL;
    if (allowed) {
        uset_addAll(allowed, inclusion);
        uspoof_setAllowedChars(checker, allowed, code);
        uset_close(allowed);
        uspoof_setRestrictionLevel(checker, USPOOF_HIGHLY_RESTRICTIVE);
    } else if (U_SUCCESS(*code)) {
        *code = U_MEMORY_ALLOCATION_ERROR;
    }
    uspoof_setChecks(checker,
                     USPOOF_CHAR_LIMIT | USPOOF_RESTRICTION_LEVEL | USPOOF_MIXED_NUMBERS |
                         USPOOF_INVISIBLE,
                     code);
    return checker;
}

/* ICU lets threads share a checker that is no longer being set up. If two race to open it, one
 * closes its own; after a failure, the next call tries again. */
static const USpoofChecker *shared_checker(UErrorCode *code)
{
    static USpoofChecker *_Atomic shared;
    USpoofChecker *present = atomic_load(&shared);
    if (present)
        return present;
    USpoofChecker *const fresh = open_checker(code);
    if (U_SUCCESS(*code) && atomic_compare_exchange_strong(&shared, &present, fresh))
        return fresh;
    uspoof_close(fresh);
    return present;
}

static UErrorCode put_skeleton(ew_buf *out, ew_str text)
{
    UErrorCode code = U_BUFFER_OVERFLOW_ERROR;
    for (int32_t len = 2 * (int32_t)text.len; code == U_BUFFER_OVERFLOW_ERROR;) {
        char *const room = ew_room(out, (size_t)len);
        code = room ? U_ZERO_ERROR : U_MEMORY_ALLOCATION_ERROR;
        len = uspoof_getSkeletonUTF8(shared_checker(&code), 0, text.data, (int32_t)text.len, room,
                                     len, &code);
        out->len += U_SUCCESS(code) ? (size_t)len : 0;
    }
    return code;
}

/* Appends the skeleton of an ASCII character. ICU is asked once for one of up to three bytes, which
 * is then kept with its length above it. Threads that race store the same. */
static UErrorCode put_prototype(ew_buf *out, char c)
{
    static _Atomic uint32_t known[0x80];
    _Atomic uint32_t *const slot = &known[(unsigned char)c];
    uint32_t packed = atomic_load_explicit(slot, memory_order_relaxed);
    char *const room = ew_room(out, 3);
    if (!room)
        return U_MEMORY_ALLOCATION_ERROR;
    if (packed) {
        for (unsigned i = 0; i < 3; i++)
            room[i] = (char)(packed >> 8 * i);
        out->len += packed >> 24;
        return U_ZERO_ERROR;
    }
    const size_t start = out->len;
    const UErrorCode code = put_skeleton(out, (ew_str){&c, 1});
    const uint32_t len = (uint32_t)(out->len - start);
    if (U_SUCCESS(code) && len <= 3) {
        for (uint32_t i = 0; i < len; i++)
            packed |= (uint32_t)(unsigned char)out->data[start + i] << 8 * i;
        atomic_store_explicit(slot, packed | len << 24, memory_order_relaxed);
    }
    return code;
}

/* Normalisation moves nothing across an ASCII character, so such text goes one by one. */
ew_status ew_put_skeleton(ew_buf *out, ew_str text, ew_error *error)
{
    if (!ew_is_ascii(text))
        return outcome(put_skeleton(out, text), error);
    UErrorCode code = U_ZERO_ERROR;
    for (size_t i = 0; i < text.len && U_SUCCESS(code); i++)
        code = put_prototype(out, text.data[i]);
    return outcome(code, error);
}

/* Latin if the text has a Latin letter; otherwise its first script, or Common if it has none. */
static UScriptCode script_of(ew_str text, UErrorCode *code)
{
    UScriptCode found = USCRIPT_COMMON;
    for (size_t at = 0; at < text.len;) {
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        const UScriptCode script = uscript_getScript((UChar32)c.code_point, code);
        if (script == USCRIPT_LATIN || (found == USCRIPT_COMMON && script != USCRIPT_INHERITED))
            found = script;
        at += c.len;
    }
    return found;
}

static bool is_at_home(UScriptCode script, ew_str top, UErrorCode *code)
{
    static const struct {
        UScriptCode script;
        const char *countries;
    } homes[] = {{USCRIPT_CYRILLIC, "ru su by ua bg kz kg mk mn rs tj uz "},
                 {USCRIPT_GREEK, "gr cy "},
                 {USCRIPT_ARMENIAN, "am "},
                 {USCRIPT_GEORGIAN, "ge "},
                 {USCRIPT_HEBREW, "il "},
                 {USCRIPT_THAI, "th "}};
    for (size_t i = 0; i < EW_COUNT(homes); i++)
        for (const char *country = homes[i].countries; homes[i].script == script && *country;
             country += 3)
            if (top.len == 2 && memcmp(top.data, country, 2) == 0)
                return true;
    return script != USCRIPT_COMMON && script_of(top, code) == script;
}

static bool looks_latin(const USpoofChecker *checker, ew_str label, ew_str top, UErrorCode *code)
{
    const UScriptCode script = script_of(label, code);
    if (script == USCRIPT_LATIN || is_at_home(script, top, code))
        return false;
    enum { MAX_PROTOTYPE = 18 * 3 }; /* the bytes that one character can become */
    char skeleton[EW_MAX_LABEL * MAX_PROTOTYPE];
    const int32_t len = uspoof_getSkeletonUTF8(checker, 0, label.data, (int32_t)label.len, skeleton,
                                               sizeof skeleton, code);
    return U_SUCCESS(*code) && ew_is_ascii((ew_str){skeleton, (size_t)len});
}

ew_status ew_judge_safety(ew_str label, ew_str top, uint32_t *defects, ew_error *error)
{
    UErrorCode code = U_ZERO_ERROR;
    const USpoofChecker *const checker = shared_checker(&code);
    const int32_t failed = uspoof_checkUTF8(checker, label.data, (int32_t)label.len, NULL, &code);
    /* A restricted character also breaks the restriction level, whatever the scripts. */
    *defects = (failed & USPOOF_CHAR_LIMIT          ? EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER
                : failed & USPOOF_RESTRICTION_LEVEL ? EW_DISPLAY_DEFECT_MIXED_SCRIPTS
                                                    : 0U) |
               (failed & USPOOF_MIXED_NUMBERS ? EW_DISPLAY_DEFECT_MIXED_DIGITS : 0U) |
               (failed & USPOOF_INVISIBLE ? EW_DISPLAY_DEFECT_REPEATED_MARK : 0U);
    if (!*defects && looks_latin(checker, label, top, &code))
        *defects = EW_DISPLAY_DEFECT_LOOKS_LATIN;
    return outcome(code, error);
}
