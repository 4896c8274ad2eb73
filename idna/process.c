#include "idna/process.h"

#include "idna/punycode/punycode.h"
#include "idna/validate.h"

static const ew_rule non_ascii_ace =
    EW_NAME_RULE(EW_IDNA_DEFECT_PUNYCODE, "P4", "an A-label that is not ASCII");
static const ew_rule bad_punycode = EW_NAME_RULE(EW_IDNA_DEFECT_PUNYCODE, "P4", "invalid Punycode");
static const ew_rule needless_ace =
    EW_NAME_RULE(EW_IDNA_DEFECT_PUNYCODE, "P4", "an A-label that encodes only ASCII");
static const ew_rule decoding_overflow = EW_RULE(
    EW_ERR_OVERFLOW, "P4", "a Punycode number overflows", .defect = EW_IDNA_DEFECT_PUNYCODE);
static const ew_rule encoding_overflow = EW_RULE(
    EW_ERR_OVERFLOW, "A3", "a Punycode number overflows", .defect = EW_IDNA_DEFECT_PUNYCODE);
static const ew_rule not_nfc =
    EW_NAME_RULE(EW_IDNA_DEFECT_NOT_NFC, "V1", "text that is not in NFC");
static const ew_rule empty_ascii_name = EW_NAME_RULE(EW_IDNA_DEFECT_EMPTY, "A4_1", "empty name");
static const ew_rule empty_unicode_name = EW_NAME_RULE(EW_IDNA_DEFECT_EMPTY, "X4_2", "empty name");
const ew_rule ew_idna_empty_ascii_label = EW_NAME_RULE(EW_IDNA_DEFECT_EMPTY, "A4_2", "no text");
const ew_rule ew_idna_empty_unicode_label = EW_NAME_RULE(EW_IDNA_DEFECT_EMPTY, "X4_2", "no text");
static const ew_rule root_dot =
    EW_NAME_RULE(EW_IDNA_DEFECT_EMPTY, "A4_2", "this profile refuses the root dot");
static const ew_rule long_name =
    EW_NAME_RULE(EW_IDNA_DEFECT_TOO_LONG, "A4_1", "name too long: over 253 bytes as ASCII");
const ew_rule ew_idna_long_label =
    EW_NAME_RULE(EW_IDNA_DEFECT_TOO_LONG, "A4_2", "label too long: over 63 bytes as ASCII");

typedef struct job {
    ew_str input;
    uint32_t rules;
    ew_buf *out;
    ew_buf *chars;     /* of uint32_t: the current label */
    ew_error fault;    /* the first, with the defects of all */
    ew_status failure; /* what that is, unless the rules let it pass */
    bool is_bidi;      /* some label is known to be right-to-left */
    uint32_t traits;   /* of the labels so far */
    bool is_hopeless;  /* not even a best effort can be made */
} job;

/* A label's cells, and where it stands in the input. */
typedef struct source {
    const ew_cell *cells;
    size_t len;
    ew_span span;
    uint32_t number;
    bool is_decoded;
} source;

static ew_char input_char(const job *j, const ew_cell *cell)
{
    return ew_utf8_read_any(j->input.data + cell->origin, j->input.len - cell->origin);
}

static bool goes_on(const job *j)
{
    return !j->chars->failed && !j->is_hopeless &&
           (!j->fault.defects || j->rules & EW_IDNA_BEST_EFFORT);
}

/* Adds a verdict on the current label to the fault, in terms of the caller's input. */
static void report(job *j, const source *from, ew_verdict verdict)
{
    ew_error *const fault = &j->fault;
    fault->defects |= verdict.defects;
    if (!verdict.rule ||
        !ew_record_defect(fault, verdict.rule, from->span.offset, from->span.length))
        return;
    j->failure = verdict.rule->status;
    fault->label = from->number;
    if (verdict.at == EW_WHOLE_LABEL)
        return;
    if (from->is_decoded) {
        ew_blame_code_point(fault, EW_ITEMS(j->chars, uint32_t)[verdict.at]);
    } else {
        const ew_char c = input_char(j, &from->cells[verdict.at]);
        fault->offset = from->cells[verdict.at].origin;
        fault->length = c.len;
        ew_blame_code_point(fault, c.code_point);
    }
}

static void blame(job *j, const source *from, const ew_rule *broken)
{
    report(j, from, (ew_verdict){broken->defect, broken, EW_WHOLE_LABEL});
}

static ew_label current_label(const job *j)
{
    ew_label label = {EW_ITEMS(j->chars, uint32_t), EW_ITEM_COUNT(j->chars, uint32_t), 0};
    for (size_t i = 0; i < label.len; i++)
        label.traits |= ew_traits_of(label.chars[i]);
    return label;
}

static void load_label(job *j, const source *from)
{
    uint32_t *const chars = ew_scratch_room(j->chars, from->len, sizeof *chars);
    for (size_t i = 0; chars && i < from->len; i++)
        chars[i] = from->cells[i].code_point;
    j->chars->len = chars ? from->len * sizeof *chars : 0;
}

/* Step 4.1. Replaces the current label, which starts with "xn--", if it can be decoded. */
static bool decode_label(job *j, const source *from, ew_label ace)
{
    if (!ew_is_ascii_label(ace)) {
        blame(j, from, &non_ascii_ace);
        return false;
    }
    if (ace.traits & EW_MAPPED) /* without step 1, a capital digit is as invalid as any capital */
        return false;
    EW_SCRATCH(text, char, EW_MAX_LABEL);
    ew_put_code_points(&text, ace.chars + EW_ACE_PREFIX_LEN, ace.len - EW_ACE_PREFIX_LEN);
    const ew_punycode_result read = ew_read_punycode(ew_buf_text(&text), j->chars);
    ew_scratch_free(&text, j->chars);
    if (!read.fault && read.count == 0)
        blame(j, from, &needless_ace);
    if (read.fault && !(j->rules & EW_IDNA_IGNORE_INVALID_PUNYCODE))
        blame(j, from, read.fault == EW_PUNYCODE_OVERFLOW ? &decoding_overflow : &bad_punycode);
    return !read.fault;
}

/* V1, for a label that step 2 has not normalised. */
static void check_nfc(job *j, ew_label label, ew_verdict *verdict)
{
    EW_SCRATCH(normal, ew_cell, EW_CELLS_ON_STACK);
    for (size_t i = 0; i < label.len; i++)
        ew_put(&normal, &(ew_cell){.code_point = label.chars[i]}, sizeof(ew_cell));
    ew_nfc(&normal);
    const ew_cell *const cells = EW_ITEMS(&normal, ew_cell);
    size_t same = 0;
    while (same < label.len && same < EW_ITEM_COUNT(&normal, ew_cell) &&
           cells[same].code_point == label.chars[same])
        same++;
    if (same < label.len)
        ew_breach(verdict, &not_nfc, same);
    ew_scratch_free(&normal, j->out);
}

/* A label that keeps its "xn--" has been judged on that already. */
static void judge_label(job *j, const source *from, ew_label label, bool keeps_prefix)
{
    ew_verdict verdict = {0};
    if (keeps_prefix)
        ew_check_characters(label, j->rules, &verdict);
    else
        ew_validate(label, j->rules, &verdict);
    if (label.traits & EW_MAY_NOT_BE_NFC && (from->is_decoded || j->rules & EW_IDNA_REGISTRATION))
        check_nfc(j, label, &verdict);
    if (j->is_bidi)
        ew_check_bidi(label, j->rules, &verdict);
    report(j, from, verdict);
    j->traits |= label.traits;
}

/* Section 4.2, steps 3 and 4. Decoding is one to one, so an A-label is its own encoding. */
static void put_ascii_label(job *j, const source *from, ew_label label)
{
    const size_t start = j->out->len;
    if (from->is_decoded || ew_is_ascii_label(label)) {
        char *const room = ew_room(j->out, from->len);
        for (size_t i = 0; room && i < from->len; i++)
            room[i] = (char)from->cells[i].code_point;
        j->out->len += room ? from->len : 0;
    } else {
        ew_put(j->out, EW_ACE_PREFIX, EW_ACE_PREFIX_LEN);
        if (!ew_put_punycode(j->out, label.chars, label.len)) {
            j->is_hopeless = true;
            j->fault.rule = NULL;
            blame(j, from, &encoding_overflow);
        }
    }
    if (ew_limits_length(j->rules) && j->out->len - start > EW_MAX_LABEL)
        blame(j, from, &ew_idna_long_label);
}

static void convert_label(job *j, source from)
{
    if (from.len == 0 && j->rules & EW_IDNA_VERIFY_DNS_LENGTH)
        blame(j, &from, ew_empty_label_rule(j->rules));
    load_label(j, &from);
    ew_label label = current_label(j);
    const bool has_prefix = ew_has_ace_prefix(label);
    if (has_prefix && !(j->rules & EW_IDNA_TRUST_ASCII)) {
        from.is_decoded = decode_label(j, &from, label);
        label = current_label(j);
    }
    if (label.len > 0)
        judge_label(j, &from, label, has_prefix && !from.is_decoded);
    if (ew_limits_length(j->rules) && from.len > EW_MAX_LABEL) /* before Punycode is spent on it */
        blame(j, &from, &ew_idna_long_label);
    if (!goes_on(j))
        return;
    if (j->rules & EW_IDNA_TO_ASCII)
        put_ascii_label(j, &from, label);
    else
        ew_put_code_points(j->out, label.chars, label.len);
}

/* Steps 3 and 4, for the cells from `first` to `end`, which is the root dot or the end of all. */
static void convert_labels(job *j, source next, const ew_cell *end, size_t end_offset)
{
    for (;; next.number++) {
        const ew_cell *dot = next.cells;
        while (dot < end && dot->code_point != '.')
            dot++;
        next.len = (size_t)(dot - next.cells);
        next.span.length = (dot < end ? dot->origin : end_offset) - next.span.offset;
        convert_label(j, next);
        if (dot == end || !goes_on(j))
            return;
        ew_put_byte(j->out, '.');
        next.cells = dot + 1;
        next.span.offset = dot->origin + input_char(j, dot).len;
    }
}

static void convert_name(job *j, const ew_cell *cells, size_t count)
{
    const source whole = {.span = {0, j->input.len}};
    const size_t mark = j->out->len;
    const ew_cell *const root =
        count > 0 && cells[count - 1].code_point == '.' ? &cells[--count] : NULL;
    source first = {.cells = cells, .number = 1};
    if (count > 0 && cells[0].code_point == '.' && j->rules & EW_IDNA_ALLOW_LEADING_DOT) {
        first = (source){
            .cells = cells + 1, .span = {cells->origin + input_char(j, cells).len, 0}, .number = 2};
        ew_put_byte(j->out, '.');
    }
    const size_t start = j->out->len;
    if (count == 0 && !root && j->rules & EW_IDNA_VERIFY_DNS_LENGTH)
        blame(j, &whole, j->rules & EW_IDNA_TO_ASCII ? &empty_ascii_name : &empty_unicode_name);
    convert_labels(j, first, cells + count, root ? root->origin : j->input.len);
    if (!goes_on(j))
        return;

    if (ew_limits_length(j->rules) && j->out->len - start > EW_MAX_NAME)
        blame(j, &whole, &long_name);
    if (root && !(j->rules & EW_IDNA_DROP_ROOT_DOT)) {
        if (ew_refuses_root(j->rules))
            blame(j, &(source){.span = {root->origin, input_char(j, root).len}}, &root_dot);
        ew_put_byte(j->out, '.');
    }
    if (j->rules & EW_IDNA_REFUSE_EMPTY && j->out->len == mark)
        blame(j, &whole, &empty_ascii_name);
}

/* What becomes of a name with faults. `mark` is where its text starts in the output. */
static ew_status settle(job *j, size_t mark)
{
    if (j->rules & EW_IDNA_BEST_EFFORT && !j->is_hopeless)
        return EW_OK;
    if (!(j->rules & EW_IDNA_ECHO_INVALID && j->fault.defects))
        return j->failure;
    j->out->len = mark;
    ew_put_str(j->out, j->input);
    return EW_OK;
}

ew_status ew_idna_process(ew_str name, uint32_t rules, ew_buf *out, ew_error *error)
{
    if (ew_check_input_limit(name.len, error) != EW_OK)
        return EW_ERR_LIMIT;
    if (ew_utf8_check(name.data, name.len, error) != EW_OK)
        return EW_ERR_UTF8;
    if (rules & EW_IDNA_TRUST_ASCII && !ew_is_ascii(name))
        rules &= ~(uint32_t)EW_IDNA_TRUST_ASCII;

    EW_SCRATCH(cells, ew_cell, EW_CELLS_ON_STACK);
    EW_SCRATCH(chars, uint32_t, EW_MAX_LABEL);
    job j = {.input = name, .rules = rules, .out = out, .chars = &chars};
    const size_t mark = out->len;
    ew_map(name, rules, &cells);
    convert_name(&j, EW_ITEMS(&cells, ew_cell), EW_ITEM_COUNT(&cells, ew_cell));
    if (j.traits & EW_RIGHT_TO_LEFT && rules & EW_IDNA_CHECK_BIDI) {
        /* The Bidi rule holds for the earlier labels too, so start again. */
        j = (job){.input = name, .rules = rules, .out = out, .chars = &chars, .is_bidi = true};
        out->len = mark;
        convert_name(&j, EW_ITEMS(&cells, ew_cell), EW_ITEM_COUNT(&cells, ew_cell));
    }
    ew_scratch_free(&cells, out);
    ew_scratch_free(&chars, out);

    j.fault.status = settle(&j, mark);
    if (error)
        *error = j.fault;
    return j.fault.status;
}
