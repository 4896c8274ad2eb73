/* The fast path for ASCII names that are invalid, as most lines of a dirty list are. In such a name
 * each byte is a character, so a fault can be placed without mapping the name to cells. */
#include "idna/fast/window.h"
#include "idna/process.h"
#include "idna/validate.h"

typedef struct ascii_label {
    ew_span span;
    uint32_t number;
    bool is_alphanumeric;
} ascii_label;

static ascii_label label_at(ew_str name, size_t start, uint32_t number)
{
    size_t end = start;
    while (ew_is_letter(ew_peek(name, end)) || ew_is_digit(ew_peek(name, end)))
        end++;
    const size_t alphanumeric_end = end;
    while (end < name.len && name.data[end] != '.')
        end++;
    return (ascii_label){{start, end - start}, number, end == alphanumeric_end};
}

/* False for a label that only the plain path can judge: a very long one, or an A-label. */
static bool validate(ew_str text, uint32_t rules, ew_verdict *verdict)
{
    uint32_t chars[EW_MAX_NAME];
    if (text.len > EW_COUNT(chars))
        return false;
    ew_label label = {chars, text.len, 0};
    for (size_t i = 0; i < text.len; i++) {
        chars[i] = ew_lower((unsigned char)text.data[i]);
        label.traits |= ew_traits_of(chars[i]);
    }
    if (ew_has_ace_prefix(label))
        return false;
    ew_validate(label, rules, verdict);
    return true;
}

static void describe(ew_error *error, ew_str name, ascii_label label, ew_verdict verdict)
{
    if (!error)
        return;
    error->defects = verdict.defects;
    if (verdict.at == EW_WHOLE_LABEL) {
        ew_describe(error, verdict.rule, label.span.offset, label.span.length);
    } else {
        ew_describe(error, verdict.rule, label.span.offset + verdict.at, 1);
        ew_blame_code_point(error, ew_peek(name, error->offset));
    }
    error->label = label.number;
}

/* The first label that may be at fault. A special dot ends a valid label, unless it is first.
 *
 *     text           w w w . a b . . c
 *     special        0 0 0 0 0 0 1 0 0     (bit 0 first)
 *     dots_before    0 0 0 1 0 0 1 0 0     so it is the third label, at byte 7
 */
static ascii_label first_suspect(ew_str name, const ew_masks *masks)
{
    const uint64_t special = masks ? ew_special_bytes(*masks, name.len) : 0;
    uint64_t dots_before = special ? masks->dots & (special ^ (special - 1)) & ~UINT64_C(1) : 0;
    const size_t start = ew_last_bit(dots_before << 1 | 1);
    uint32_t number = 1;
    for (; dots_before; dots_before &= dots_before - 1)
        number++;
    return label_at(name, start, number);
}

bool ew_refuse_fast(ew_str name, uint32_t rules, const ew_masks *masks, ew_error *error)
{
    enum {
        LEFT_TO_PLAIN_PATH = EW_IDNA_BEST_EFFORT | EW_IDNA_ECHO_INVALID | EW_IDNA_REGISTRATION |
                             EW_IDNA_ALLOW_LEADING_DOT
    };
    if (rules & LEFT_TO_PLAIN_PATH || name.len == 0 || name.len > EW_IDNA_MAX_INPUT)
        return false;
    if ((!masks || masks->others) && !ew_is_ascii(name))
        return false;
    const size_t last_end = ew_without_root_dot(name).len;
    for (ascii_label label = first_suspect(name, masks);;) {
        const ew_str text = {name.data + label.span.offset, label.span.length};
        ew_verdict verdict = {0};
        if (text.len == 0 && rules & EW_IDNA_VERIFY_DNS_LENGTH)
            ew_breach(&verdict, ew_empty_label_rule(rules), EW_WHOLE_LABEL);
        if (!label.is_alphanumeric && !validate(text, rules, &verdict))
            return false;
        if (text.len > EW_MAX_LABEL && ew_limits_length(rules))
            ew_breach(&verdict, &ew_idna_long_label, EW_WHOLE_LABEL);
        if (verdict.rule) {
            describe(error, name, label, verdict);
            return true;
        }
        const size_t end = label.span.offset + text.len;
        if (end >= last_end)
            return false;
        label = label_at(name, end + 1, label.number + 1);
    }
}
