/* Choosing, label by label, between Unicode and the A-label.
 *
 * The plain path starts from the ASCII form, which is always safe, and decodes each label that
 * passes. The fast path takes the Unicode form of a valid name if all of its labels pass. */
#include <encword/display.h>

#include "idna/display/place.h"
#include "idna/display/safety.h"

typedef struct job {
    ew_str input;
    ew_idna_options options;
    ew_buf *out;
    ew_error *error;
    ew_str top; /* the top-level domain, in Unicode if it is valid */
} job;

/* Adds the faults of the invalid label `number`, which `found` has in terms of its A-label. */
static void report_invalid(const job *j, const ew_error *found, uint32_t number)
{
    ew_error *const error = j->error;
    const uint32_t defects = error->defects | found->defects;
    if (!error->rule) {
        const ew_span span = ew_span_of_label(j->input, &j->options, number);
        *error = *found;
        error->offset = span.offset;
        error->length = span.length;
        error->label = number;
    }
    error->defects = defects;
}

static void report_unsafe(const job *j, ew_str unicode, ew_verdict verdict, uint32_t number)
{
    j->error->defects |= verdict.defects;
    if (j->error->rule)
        return;
    const ew_span span = ew_span_of_label(j->input, &j->options, number);
    ew_record_defect(j->error, verdict.rule, span.offset, span.length);
    j->error->label = number;
    if (verdict.at != EW_WHOLE_LABEL &&
        !ew_blame_character(j->error, j->input, &j->options, unicode, verdict.at))
        j->out->failed = true;
}

/* Appends the Unicode form of an xn-- label. `found` gets its defects. */
static void decode(const job *j, ew_str label, ew_buf *out, ew_error *found)
{
    static const ew_rule too_long = EW_RULE(EW_OK, "A4_2", "label too long: over 63 bytes as ASCII",
                                            .defect = EW_IDNA_DEFECT_TOO_LONG);
    if (label.len > EW_MAX_LABEL) {
        *found = (ew_error){0};
        ew_record_defect(found, &too_long, 0, 0);
    } else {
        /* It cannot fail: it makes a best effort, and `out` has room for any label. */
        ew_idna_to_unicode(label.data, label.len, &j->options, out, found);
    }
}

static bool is_ace(ew_str label)
{
    return ew_str_has_at(label, 0, EW_ACE_PREFIX);
}

static bool is_ascii(const ew_shown_label *label)
{
    return label->len == label->text.len;
}

static void put_ace_label(const job *j, ew_str ace, uint32_t number)
{
    EW_SCRATCH(text, char, EW_LABEL_TEXT);
    ew_error found;
    decode(j, ace, &text, &found);
    if (found.defects) {
        report_invalid(j, &found, number);
        ew_put_str(j->out, ace);
        return;
    }
    const ew_shown_label label = ew_read_shown_label(ew_buf_text(&text), 0);
    const ew_verdict verdict = is_ascii(&label) ? (ew_verdict){0} : ew_judge_safety(&label, j->top);
    if (verdict.rule)
        report_unsafe(j, label.text, verdict, number);
    ew_put_str(j->out, verdict.rule ? ace : label.text);
}

static void put_labels(job j, ew_str ascii)
{
    EW_SCRATCH(top, char, EW_LABEL_TEXT);
    j.top = ew_top_label(ascii);
    if (is_ace(j.top)) {
        ew_error found;
        decode(&j, j.top, &top, &found);
        j.top = found.defects ? j.top : ew_buf_text(&top);
    }
    for (size_t at = 0, number = 1; at <= ascii.len; number++) {
        const ew_str label = ew_label_at(ascii, at);
        if (at > 0)
            ew_put_byte(j.out, '.');
        if (is_ace(label))
            put_ace_label(&j, label, (uint32_t)number);
        else
            ew_put_str(j.out, label);
        at += label.len + 1;
    }
}

static ew_status put_name(job j, ew_buf *ascii)
{
    static const ew_rule empty =
        EW_RULE(EW_ERR_DOMAIN, "A4_1", "empty name", .defect = EW_IDNA_DEFECT_EMPTY);
    const ew_status status =
        ew_idna_to_ascii(j.input.data, j.input.len, &j.options, ascii, j.error);
    if (status != EW_OK)
        return status;
    if (ascii->len == 0)
        return ew_fail(j.error, &empty, 0, j.input.len);
    if (j.error->defects & EW_IDNA_DEFECT_FORBIDDEN) {
        j.error->status = EW_ERR_DOMAIN;
        return EW_ERR_DOMAIN;
    }
    put_labels(j, ew_buf_text(ascii));
    return EW_OK;
}

EW_NOINLINE static ew_status display_plain(ew_str name, const ew_idna_options *options, ew_buf *out,
                                           ew_error *error)
{
    enum { NEEDED_FLAGS = EW_IDNA_BEST_EFFORT | EW_IDNA_CHECK_FORBIDDEN };
    ew_error unwanted;
    job j = {.input = name, .out = out, .error = error ? error : &unwanted};
    if (options)
        j.options = *options;
    j.options.flags |= NEEDED_FLAGS;
    j.options.without &= ~(uint32_t)NEEDED_FLAGS;
    EW_SCRATCH(ascii, char, EW_MAX_NAME + 2);
    const ew_status status = put_name(j, &ascii);
    ew_scratch_free(&ascii, out);
    return status;
}

/* At least the length of the A-label for a label that is not ASCII. ToUnicode does not check it.
 *
 * Each Punycode number after the first is below `largest`. Whatever the bias, four digits are first
 * needed for 1,261, five for 28,886 and six for 288,886; and no number in a label needs nine. */
static size_t longest_ascii_form(const ew_shown_label *label)
{
    enum { MOST_DIGITS = 8 };
    static const uint32_t first_with_more_digits[] = {1261, 28886, 288886};
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    size_t numbers = 0;
    for (size_t at = 0; at < label->text.len;) {
        const ew_char c = ew_valid_char_at(label->text.data, at);
        if (c.len > 1) {
            lowest = EW_MIN(lowest, c.code_point);
            highest = EW_MAX(highest, c.code_point);
            numbers++;
        }
        at += c.len;
    }
    const size_t largest = (highest - lowest + 1) * (label->len + 1);
    size_t digits = MOST_DIGITS;
    for (size_t i = EW_COUNT(first_with_more_digits);
         i-- > 0 && largest < first_with_more_digits[i];)
        digits = 3 + i;
    return sizeof EW_ACE_PREFIX + (label->len - numbers) + MOST_DIGITS + (numbers - 1) * digits;
}

EW_NOINLINE static bool has_dns_length(ew_str name)
{
    EW_SCRATCH(ascii, char, EW_MAX_NAME + 2);
    const ew_status status = ew_idna_to_ascii(name.data, name.len, NULL, &ascii, NULL);
    ew_scratch_release(&ascii);
    return status == EW_OK;
}

/* True if the valid name `input` is of DNS length, and all labels of its Unicode form are safe. */
static bool is_all_safe(ew_str input, ew_str unicode)
{
    const bool is_short = input.len <= EW_MAX_LABEL && ew_is_ascii(input);
    if (is_short && input.len == unicode.len && ew_is_ascii(unicode))
        return true;
    const ew_str top = ew_top_label(unicode);
    size_t longest_label = 0;
    size_t longest_name = 0;
    for (size_t at = 0; at < unicode.len;) {
        const ew_shown_label label = ew_read_shown_label(unicode, at);
        if (label.len > EW_MAX_LABEL || (!is_ascii(&label) && ew_judge_safety(&label, top).rule))
            return false;
        const size_t longest =
            is_short || is_ascii(&label) ? label.len : longest_ascii_form(&label);
        longest_label = EW_MAX(longest_label, longest);
        longest_name += longest + 1;
        at += label.text.len + 1;
    }
    return (longest_label <= EW_MAX_LABEL && longest_name <= EW_MAX_NAME) || has_dns_length(input);
}

ew_status ew_idna_display(const char *name, size_t len, const ew_idna_options *options, ew_buf *out,
                          ew_error *error)
{
    if (!ew_begin(name, len, out, error))
        return EW_ERR_ARGUMENT;
    const ew_str input = {name, len};
    const size_t mark = out->len;
    if (!options) {
        const ew_status status = ew_idna_to_unicode(name, len, NULL, out, NULL);
        if (status == EW_OK && is_all_safe(input, ew_slice_from(ew_buf_text(out), mark)))
            return EW_OK;
        if (status == EW_ERR_NO_MEMORY)
            return ew_fail(error, &ew_rule_no_memory, 0, 0);
        out->len = mark;
    }
    return ew_end(out, mark, display_plain(input, options, out, error), error);
}
