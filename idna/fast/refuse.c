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
        if (!ew_is_letter(chars[i]))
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

bool ew_refuse_fast(ew_str name, uint32_t rules, ew_error *error)
{
    enum {
        LEFT_TO_PLAIN_PATH = EW_IDNA_BEST_EFFORT | EW_IDNA_ECHO_INVALID | EW_IDNA_REGISTRATION |
                             EW_IDNA_ALLOW_LEADING_DOT
    };
    if (rules & LEFT_TO_PLAIN_PATH || name.len == 0 || name.len > EW_IDNA_MAX_INPUT ||
        !ew_is_ascii(name))
        return false;
    const ew_str labels = ew_without_root_dot(name);
    for (size_t at = 0, number = 1; at <= labels.len; number++) {
        const ascii_label label = label_at(labels, at, (uint32_t)number);
        const ew_str text = {name.data + at, label.span.length};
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
        at += text.len + 1;
    }
    return false;
}
