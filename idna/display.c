/* Choosing, label by label, between Unicode and the A-label. */
#include <encword/display.h>

#include "core/utf8.h"
#include "idna/label.h"
#include "idna/scratch.h"
#include "idna/spoof.h"

static const ew_name_rule dangers[] = {
    {{EW_OK, "restricted-character", "a symbol or rare character"},
     EW_DISPLAY_DEFECT_RESTRICTED_CHARACTER},
    {{EW_OK, "mixed-scripts", "a mix of scripts"}, EW_DISPLAY_DEFECT_MIXED_SCRIPTS},
    {{EW_OK, "mixed-digits", "digits of two systems"}, EW_DISPLAY_DEFECT_MIXED_DIGITS},
    {{EW_OK, "repeated-mark", "the same mark twice"}, EW_DISPLAY_DEFECT_REPEATED_MARK},
    {{EW_OK, "looks-latin", "other letters that all look Latin"}, EW_DISPLAY_DEFECT_LOOKS_LATIN}};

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

/* Adds what was found in one label to what is known of the name. */
static void note(const job *j, const ew_error *found, uint32_t number)
{
    const uint32_t defects = j->error->defects | found->defects;
    if (!j->error->rule) {
        const ew_span span = span_of_label(j, number);
        *j->error = *found;
        j->error->offset = span.offset;
        j->error->length = span.length;
        j->error->label = number;
    }
    j->error->defects = defects;
}

/* Appends the Unicode form of an xn-- label. `found` gets its defects. */
static void decode(const job *j, ew_str label, ew_buf *out, ew_error *found)
{
    static const ew_rule too_long = {EW_OK, "A4_2", "label too long: over 63 bytes as ASCII"};
    if (label.len > EW_MAX_LABEL) {
        *found = (ew_error){.defects = EW_IDNA_DEFECT_TOO_LONG};
        ew_fail(found, &too_long, 0, 0);
    } else {
        /* It cannot fail: it makes a best effort, and `out` has room for any label. */
        ew_idna_to_unicode(label.data, label.len, &j->options, out, found);
    }
}

static bool is_ace(ew_str label)
{
    return label.len >= EW_ACE_PREFIX_LEN &&
           memcmp(label.data, EW_ACE_PREFIX, EW_ACE_PREFIX_LEN) == 0;
}

static ew_status put_ace_label(const job *j, ew_str ace, uint32_t number)
{
    EW_SCRATCH(text, char, MAX_LABEL_TEXT);
    ew_error found;
    decode(j, ace, &text, &found);
    const ew_str unicode = {text.data, text.len};
    if (!found.defects && !ew_is_ascii(unicode)) {
        const ew_status status = ew_judge_safety(unicode, j->top, &found.defects, j->error);
        if (status != EW_OK)
            return status;
        for (size_t i = EW_COUNT(dangers); i-- > 0;)
            if (found.defects & dangers[i].defect)
                ew_fail(&found, &dangers[i].rule, 0, 0);
    }
    if (found.defects)
        note(j, &found, number);
    const ew_str shown = found.defects ? ace : unicode;
    ew_put(j->out, shown.data, shown.len);
    return EW_OK;
}

static ew_str last_label(ew_str name)
{
    const size_t end = name.len - (name.data[name.len - 1] == '.');
    size_t start = end;
    while (start > 0 && name.data[start - 1] != '.')
        start--;
    return (ew_str){name.data + start, end - start};
}

static ew_status put_labels(job j, ew_str ascii)
{
    EW_SCRATCH(top, char, MAX_LABEL_TEXT);
    j.top = last_label(ascii);
    if (is_ace(j.top)) {
        ew_error found;
        decode(&j, j.top, &top, &found);
        j.top = found.defects ? j.top : (ew_str){top.data, top.len};
    }
    for (uint32_t number = 1;; number++) {
        const char *const dot = memchr(ascii.data, '.', ascii.len);
        const ew_str label = {ascii.data, dot ? (size_t)(dot - ascii.data) : ascii.len};
        ew_status status = EW_OK;
        if (is_ace(label))
            status = put_ace_label(&j, label, number);
        else
            ew_put(j.out, label.data, label.len);
        if (!dot || status != EW_OK)
            return status;
        ew_put_byte(j.out, '.');
        ascii = (ew_str){dot + 1, ascii.len - label.len - 1};
    }
}

/* The ASCII form is the one that is always safe, so it is made first, by a best effort. */
static ew_status put_name(job j, ew_buf *ascii)
{
    static const ew_rule empty = {EW_ERR_DOMAIN, "A4_1", "empty name"};
    const ew_status status =
        ew_idna_to_ascii(j.input.data, j.input.len, &j.options, ascii, j.error);
    if (status != EW_OK)
        return status;
    if (ascii->len > 0 && !(j.error->defects & EW_IDNA_DEFECT_FORBIDDEN))
        return put_labels(j, (ew_str){ascii->data, ascii->len});
    if (ascii->len == 0)
        ew_fail(j.error, &empty, 0, j.input.len);
    j.error->status = EW_ERR_DOMAIN;
    j.error->defects = 0;
    return EW_ERR_DOMAIN;
}

ew_status ew_idna_display(const char *name, size_t len, const ew_idna_options *options, ew_buf *out,
                          ew_error *error)
{
    ew_status status = ew_begin(name, len, out, error);
    if (status != EW_OK)
        return status;
    ew_error unwanted;
    job j = {.input = {name, len}, .out = out, .error = error ? error : &unwanted};
    if (options)
        j.options = *options;
    j.options.flags |= NEEDED_FLAGS;
    j.options.without &= ~(uint32_t)NEEDED_FLAGS;

    const size_t mark = out->len;
    EW_SCRATCH(ascii, char, EW_MAX_NAME + 2);
    status = put_name(j, &ascii);
    ew_scratch_free(&ascii, out);
    return ew_end(out, mark, status, error);
}

const char *ew_display_defect_name(uint32_t bit)
{
    for (size_t i = 0; i < EW_COUNT(dangers); i++)
        if (bit == dangers[i].defect)
            return dangers[i].rule.name;
    return ew_idna_defect_name(bit);
}
