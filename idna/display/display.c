/* Choosing, label by label, between Unicode and the A-label. */
#include <encword/display.h>

#include "core/utf8.h"
#include "idna/display/spoof.h"
#include "idna/validate.h"

static const ew_rule dangers[] = {
    EW_RULE(EW_OK, "restricted-character", "a symbol or rare character",
            .defect = EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER),
    EW_RULE(EW_OK, "mixed-scripts", "a mix of scripts", .defect = EW_DISPLAY_DEFECT_MIXED_SCRIPTS),
    EW_RULE(EW_OK, "mixed-digits", "digits of two systems",
            .defect = EW_DISPLAY_DEFECT_MIXED_DIGITS),
    EW_RULE(EW_OK, "repeated-mark", "the same mark twice",
            .defect = EW_DISPLAY_DEFECT_REPEATED_MARK),
    EW_RULE(EW_OK, "looks-latin", "other letters that all look Latin",
            .defect = EW_DISPLAY_DEFECT_LOOKS_LATIN)};

enum {
    MAX_LABEL_TEXT = EW_MAX_LABEL * EW_UTF8_MAX,
    NEEDED_FLAGS = EW_IDNA_BEST_EFFORT | EW_IDNA_CHECK_FORBIDDEN
};

typedef struct job {
    ew_str input;
    ew_idna_options options;
    ew_buf *out;
    ew_error *error;
    ew_str top; /* the top-level domain, in Unicode if it is valid */
} job;

/* The four that UTS #46 section 2.3 calls label separators. */
static bool is_full_stop(uint32_t c)
{
    return c == '.' || c == 0x3002 || c == 0xFF0E || c == 0xFF61;
}

static ew_span span_of_label(const job *j, uint32_t number)
{
    const bool maps = j->options.profile != EW_IDNA_REGISTER;
    size_t start = 0;
    size_t at = 0;
    while (at < j->input.len) {
        const ew_char c = ew_utf8_read_any(j->input.data + at, j->input.len - at);
        if (maps ? is_full_stop(c.code_point) : c.code_point == '.') {
            if (--number == 0)
                break;
            start = at + c.len;
        }
        at += c.len;
    }
    return (ew_span){start, at - start};
}

/* Records a fault in the label `number`, and the character at fault if `found` has one. */
static void note(const job *j, const ew_rule *rule, const ew_error *found, uint32_t number)
{
    const ew_span span = j->error->rule ? (ew_span){0} : span_of_label(j, number);
    if (ew_record_defect(j->error, rule, span.offset, span.length)) {
        j->error->label = number;
        if (found->has_code_point)
            ew_blame_code_point(j->error, found->code_point);
    }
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

static ew_status put_ace_label(const job *j, ew_str ace, uint32_t number)
{
    EW_SCRATCH(text, char, MAX_LABEL_TEXT);
    ew_error found;
    decode(j, ace, &text, &found);
    const ew_str unicode = ew_buf_text(&text);
    uint32_t unsafe = 0;
    if (found.defects) {
        note(j, &(ew_rule){.name = found.rule, .message = found.message, .defect = found.defects},
             &found, number);
    } else if (!ew_is_ascii(unicode)) {
        const ew_status status = ew_judge_safety(unicode, j->top, &unsafe, j->error);
        if (status != EW_OK)
            return status;
    }
    for (size_t i = 0; i < EW_COUNT(dangers); i++)
        if (unsafe & dangers[i].defect)
            note(j, &dangers[i], &found, number);
    ew_put_str(j->out, found.defects || unsafe ? ace : unicode);
    return EW_OK;
}

static ew_str last_label(ew_str name)
{
    const size_t end = name.data[name.len - 1] == '.' ? name.len - 1 : name.len;
    size_t start = end;
    while (start > 0 && name.data[start - 1] != '.')
        start--;
    return ew_slice(name, start, end);
}

static ew_status put_labels(job j, ew_str ascii)
{
    EW_SCRATCH(top, char, MAX_LABEL_TEXT);
    j.top = last_label(ascii);
    if (is_ace(j.top)) {
        ew_error found;
        decode(&j, j.top, &top, &found);
        j.top = found.defects ? j.top : ew_buf_text(&top);
    }
    for (uint32_t number = 1;; number++) {
        const char *const dot = memchr(ascii.data, '.', ascii.len);
        const ew_str label = {ascii.data, dot ? (size_t)(dot - ascii.data) : ascii.len};
        ew_status status = EW_OK;
        if (is_ace(label))
            status = put_ace_label(&j, label, number);
        else
            ew_put_str(j.out, label);
        if (!dot || status != EW_OK)
            return status;
        ew_put_byte(j.out, '.');
        ascii = ew_slice_from(ascii, label.len + 1);
    }
}

/* The ASCII form is the one that is always safe, so it is made first, by a best effort. */
static ew_status put_name(job j, ew_buf *ascii)
{
    static const ew_rule empty =
        EW_RULE(EW_ERR_DOMAIN, "A4_1", "empty name", .defect = EW_IDNA_DEFECT_EMPTY);
    const ew_status status =
        ew_idna_to_ascii(j.input.data, j.input.len, &j.options, ascii, j.error);
    if (status != EW_OK)
        return status;
    if (ascii->len > 0 && !(j.error->defects & EW_IDNA_DEFECT_FORBIDDEN))
        return put_labels(j, ew_buf_text(ascii));
    if (ascii->len == 0)
        ew_fail(j.error, &empty, 0, j.input.len);
    j.error->status = EW_ERR_DOMAIN;
    return EW_ERR_DOMAIN;
}

ew_status ew_idna_display(const char *name, size_t len, const ew_idna_options *options, ew_buf *out,
                          ew_error *error)
{
    if (!ew_begin(name, len, out, error))
        return EW_ERR_ARGUMENT;
    ew_error unwanted;
    job j = {.input = {name, len}, .out = out, .error = error ? error : &unwanted};
    if (options)
        j.options = *options;
    j.options.flags |= NEEDED_FLAGS;
    j.options.without &= ~(uint32_t)NEEDED_FLAGS;

    const size_t mark = out->len;
    EW_SCRATCH(ascii, char, EW_MAX_NAME + 2);
    const ew_status status = put_name(j, &ascii);
    ew_scratch_free(&ascii, out);
    return ew_end(out, mark, status, error);
}

const char *ew_display_defect_name(uint32_t bit)
{
    const char *const name = ew_find_defect_name(dangers, EW_COUNT(dangers), bit);
    return name ? name : ew_idna_defect_name(bit);
}
