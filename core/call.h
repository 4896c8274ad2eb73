/* The frame of a public call: checking its arguments, reporting a fault, and undoing its output.
 *
 *     ew_status status = ew_begin(text, len, out, error);
 *     if (status != EW_OK)
 *         return status;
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
    const char *message; /* reads well before a quoted piece of input, and before "at byte N" */
} ew_rule;

extern const ew_rule ew_rule_no_memory;
extern const ew_rule ew_rule_null_argument;
extern const ew_rule ew_rule_bad_option;
extern const ew_rule ew_rule_overlap;
extern const ew_rule ew_rule_invalid_utf8;

/* Fills `error`, if there is one, and returns the rule's status. The defects found so far stay. */
static inline ew_status ew_fail(ew_error *error, const ew_rule *rule, size_t offset, size_t length)
{
    if (error)
        *error = (ew_error){.status = rule->status,
                            .defects = error->defects,
                            .rule = rule->name,
                            .message = rule->message,
                            .offset = offset,
                            .length = length};
    return rule->status;
}

/* As ew_fail(), for a fault that lies in one character. */
static inline ew_status ew_fail_code_point(ew_error *error, const ew_rule *rule, size_t offset,
                                           size_t length, uint32_t code_point)
{
    const ew_status status = ew_fail(error, rule, offset, length);
    if (error) {
        error->code_point = code_point;
        error->has_code_point = true;
    }
    return status;
}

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

/* Starts a call that writes no text: resets `error` and checks the input's pointer. */
static inline ew_status ew_begin_reading(const void *input, size_t len, ew_error *error)
{
    if (error)
        *error = (ew_error){0};
    return EW_UNLIKELY(!input && len > 0) ? ew_fail(error, &ew_rule_null_argument, 0, 0) : EW_OK;
}

/* Starts a call that appends to `out`. */
static inline ew_status ew_begin(const void *input, size_t len, const ew_buf *out, ew_error *error)
{
    if (ew_begin_reading(input, len, error) != EW_OK)
        return EW_ERR_ARGUMENT;
    if (EW_UNLIKELY(!out)) {
        ew_fail(error, &ew_rule_null_argument, 0, 0);
        return EW_ERR_ARGUMENT;
    }
    return EW_UNLIKELY(ew_overlaps(out, input)) ? ew_fail(error, &ew_rule_overlap, 0, 0) : EW_OK;
}

EW_COLD ew_status ew_roll_back(ew_buf *out, size_t mark, ew_status status, ew_error *error);

/* Ends a call that began with `mark` bytes in `out`: terminates the text, or takes it back. */
static inline ew_status ew_end(ew_buf *out, size_t mark, ew_status status, ew_error *error)
{
    if (EW_UNLIKELY(status != EW_OK || out->failed || !ew_room(out, 0)))
        return ew_roll_back(out, mark, status, error);
    out->data[out->len] = '\0';
    return EW_OK;
}

#endif
