#include "core/carry.h"

enum { SLACK = 64 };

const ew_rule ew_rule_job_ended =
    EW_RULE(EW_ERR_ARGUMENT, "job-ended", "the decoder or encoder has ended, or was never started");

static void keep_rest(ew_carry *carry, ew_str text, size_t taken)
{
    carry->offset += taken;
    carry->len = (uint32_t)(text.len - taken);
    if (carry->len > 0)
        memcpy(carry->bytes, text.data + taken, carry->len);
}

void ew_carry_feed(ew_carry *carry, ew_str chunk, bool is_last, size_t growth,
                   ew_converter *convert, void *state, ew_buf *out)
{
    size_t most;
    const bool is_too_large = __builtin_mul_overflow(chunk.len, growth, &most) ||
                              __builtin_add_overflow(most, carry->len * growth + SLACK, &most);
    char *to = ew_room(out, is_too_large ? SIZE_MAX : most);
    if (!to)
        return;

    char joint[2 * EW_CARRY_MAX];
    ew_str text = chunk.len > 0 ? chunk : EW_STR("");
    if (carry->len > 0) {
        const size_t added = EW_MIN(text.len, (size_t)EW_CARRY_MAX);
        const ew_str joined = {joint, carry->len + added};
        memcpy(joint, carry->bytes, carry->len);
        memcpy(joint + carry->len, text.data, added);
        if (added == text.len) {
            text = joined;
        } else {
            /* What the converter leaves of the joint lies within the bytes that were added. */
            const size_t taken = convert(state, joined, false, &to);
            carry->offset += taken;
            text = ew_slice_from(text, taken - carry->len);
        }
    }
    keep_rest(carry, text, convert(state, text, is_last, &to));
    ew_commit(out, to);
}
