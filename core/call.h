/* The frame of a public call: checking its arguments, reporting a fault, and undoing its output.
 *
 *     if (!ew_begin(text, len, out, error))
 *         return EW_ERR_ARGUMENT;
 *     const size_t mark = out->len;
 *     return ew_end(out, mark, do_the_work(text, len, out, error), error);
 */
#ifndef EW_CORE_CALL_H
#define EW_CORE_CALL_H

#include "core/buf.h"

/* Something that input or a caller can do wrong. Each is a constant beside the code that checks. */
typedef struct ew_rule {
    ew_status status;
    const char *name;    /* in lower case with hyphens, or the standard's own code */
    const char *message; /* a whole phrase, without a full stop */
    const char *joiner;  /* optional: what leads from it to quoted input, such as ", not" */
    uint32_t defect;     /* optional: its bit in ew_error.defects */
} ew_rule;

/* An initialiser: the status, the name and the message, and then any optional member by its name.
 * scripts/rules.py finds the rules by this macro, and lists them in docs/errors.md. */
/* clang-format off */
#define EW_RULE(status, name, ...) {status, name, .message = __VA_ARGS__}
/* clang-format on */

extern const ew_rule ew_rule_no_memory;
extern const ew_rule ew_rule_null_argument;
extern const ew_rule ew_rule_bad_option;
extern const ew_rule ew_rule_overlap;
extern const ew_rule ew_rule_invalid_utf8;

/* Makes `error`, if there is one, describe a breach of the rule. The defects found so far stay. */
void ew_describe(ew_error *error, const ew_rule *rule, size_t offset, size_t length);

/* Fails the call: describes the breach, and returns the rule's status. */
static inline ew_status ew_fail(ew_error *error, const ew_rule *rule, size_t offset, size_t length)
{
    ew_describe(error, rule, offset, length);
    return rule->status;
}

/* Records a breach that the call goes on after. Every part reports its defects through this. It
 * returns true for the first, which is the one that `error` describes. */
bool ew_record_defect(ew_error *error, const ew_rule *rule, size_t offset, size_t length);

/* The rule for the defect `bit` among `count` rules, or NULL; and the name of that rule. */
const ew_rule *ew_find_defect(const ew_rule *rules, size_t count, uint32_t bit);
const char *ew_find_defect_name(const ew_rule *rules, size_t count, uint32_t bit);

/* Adds the character at fault to an error that has just been described. */
static inline void ew_blame_code_point(ew_error *error, uint32_t code_point)
{
    if (error) {
        error->code_point = code_point;
        error->has_code_point = true;
    }
}

/* Says that an error which has just been described lies in the item at `index` of an array. */
static inline void ew_blame_index(ew_error *error, size_t index)
{
    if (error && error->status != EW_ERR_NO_MEMORY) {
        error->offset = error->length = 0;
        error->item = (uint32_t)index;
        error->has_item = true;
    }
}

/* True if the reserved words of a caller's struct are all zero. */
#define EW_RESERVED_OK(item) ew_options_ok(0, (item)->reserved, EW_COUNT((item)->reserved))

/* True if the flags are all known and the reserved words all zero. */
#define EW_OPTIONS_OK(options, known_flags)                                                        \
    ew_options_ok((options)->flags & ~(uint32_t)(known_flags), (options)->reserved,                \
                  EW_COUNT((options)->reserved))

static inline bool ew_options_ok(uintptr_t unknown, const uintptr_t *reserved, size_t count)
{
    for (size_t i = 0; i < count; i++)
        unknown |= reserved[i];
    return unknown == 0;
}

/* True if `input` starts in the storage of `buf`, which growth would move. */
static inline bool ew_overlaps(const ew_buf *buf, const void *input)
{
    return (uintptr_t)input - (uintptr_t)buf->data < buf->capacity;
}

/* Checks a string in one of the caller's structs, as ew_begin() checks a call's input. */
static inline ew_status ew_check_str(ew_str text, const ew_buf *out, ew_error *error)
{
    if (!text.data && text.len > 0)
        return ew_fail(error, &ew_rule_null_argument, 0, 0);
    return ew_overlaps(out, text.data) ? ew_fail(error, &ew_rule_overlap, 0, 0) : EW_OK;
}

/* Starts any call: resets `error`, and refuses the call unless it `has_pointers`. Like the two
 * below it returns false after a failure, whose status is EW_ERR_ARGUMENT. */
static inline bool ew_begin_call(bool has_pointers, ew_error *error)
{
    if (error)
        *error = (ew_error){0};
    if (EW_UNLIKELY(!has_pointers))
        ew_describe(error, &ew_rule_null_argument, 0, 0);
    return has_pointers;
}

/* Starts a call that has input, but writes no text. */
static inline bool ew_begin_reading(const void *input, size_t len, ew_error *error)
{
    return ew_begin_call(input || len == 0, error);
}

/* Starts a call that appends to `out`. */
static inline bool ew_begin(const void *input, size_t len, const ew_buf *out, ew_error *error)
{
    if (!ew_begin_call((input || len == 0) && out, error))
        return false;
    if (EW_UNLIKELY(ew_overlaps(out, input)))
        ew_describe(error, &ew_rule_overlap, 0, 0);
    return !ew_overlaps(out, input);
}

EW_COLD ew_status ew_roll_back(ew_buf *out, size_t mark, ew_status status, ew_error *error);

/* Ends a call that began with `mark` bytes in `out`: terminates the text, or takes it back. */
static inline ew_status ew_end(ew_buf *out, size_t mark, ew_status status, ew_error *error)
{
    if (EW_UNLIKELY(status != EW_OK || out->failed || !ew_room(out, 0)))
        return ew_roll_back(out, mark, status, error);
    out->data[out->len] = '\0';
    if (EW_UNLIKELY(out->array))
        ew_buf_settle(out);
    return EW_OK;
}

#endif
