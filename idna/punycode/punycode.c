#include "idna/punycode/punycode.h"

#include "idna/rules.h"

static const ew_rule rule_for[] = {
    [EW_PUNYCODE_BAD_CHARACTER] = EW_RULE(EW_ERR_SYNTAX, "punycode-character",
                                          "a character that Punycode does not allow there"),
    [EW_PUNYCODE_UNFINISHED] =
        EW_RULE(EW_ERR_SYNTAX, "punycode-unfinished", "unfinished Punycode number"),
    [EW_PUNYCODE_NOT_SCALAR] =
        EW_RULE(EW_ERR_SYNTAX, "punycode-code-point", "a Punycode number that gives no character"),
    [EW_PUNYCODE_OVERFLOW] =
        EW_RULE(EW_ERR_OVERFLOW, "punycode-overflow", "a Punycode number overflows"),
};

/* `work` has room for twice `len`. */
static bool encode(ew_buf *out, const uint32_t *chars, size_t len, ew_insertion *work)
{
    size_t count = 0;
    for (size_t i = 0; i < len; i++) {
        if (chars[i] < EW_FIRST_NON_BASIC) {
            ew_put_byte(out, (char)chars[i]);
        } else {
            work[count] = (ew_insertion){chars[i], (uint32_t)(i - count)};
            count++;
        }
    }
    /* The digits go by way of scratch, so that `out` grows only by what they really take. */
    EW_SCRATCH(digits, char, 1 + EW_MAX_LABEL * EW_MAX_DELTA_DIGITS);
    char *const start = ew_room(&digits, 1 + count * EW_MAX_DELTA_DIGITS);
    const char *const end =
        start ? ew_write_deltas(start, ew_sort_insertions(work, count, work + count), count,
                                len - count)
              : NULL;
    if (end)
        ew_put(out, start, (size_t)(end - start));
    ew_scratch_free(&digits, out);
    return end != NULL;
}

bool ew_put_punycode(ew_buf *out, const uint32_t *chars, size_t len)
{
    EW_SCRATCH(scratch, ew_insertion, 2 * EW_MAX_LABEL);
    ew_insertion *const work = ew_scratch_room(&scratch, 2 * len, sizeof *work);
    const bool fits = work && encode(out, chars, len, work);
    ew_scratch_free(&scratch, out);
    return fits;
}

static ew_punycode_result read_insertions(ew_str text, size_t basics, ew_insertion *insertions)
{
    ew_coder coder = ew_coder_after(basics);
    uint32_t count = 0;
    for (size_t start = basics > 0 ? basics + 1 : 0; start < text.len; count++) {
        const char *at = text.data + start;
        const ew_punycode_fault fault =
            ew_read_delta(&coder, &at, text.data + text.len, &insertions[count]);
        const size_t end = (size_t)(at - text.data);
        if (fault)
            return (ew_punycode_result){
                fault, (uint32_t)(fault == EW_PUNYCODE_BAD_CHARACTER ? end - 1 : start)};
        start = end;
    }
    return (ew_punycode_result){EW_PUNYCODE_OK, count};
}

/* The basic characters end at the last hyphen. */
static size_t count_basics(ew_str text)
{
    while (text.len > 0 && text.data[--text.len] != '-')
        continue;
    return text.len;
}

/* `work` and `spare` have room for as many items as `text` has bytes. */
static ew_punycode_result decode(ew_str text, ew_buf *chars, ew_insertion *work, uint32_t *spare)
{
    const ew_str basics = {text.data, count_basics(text)};
    for (uint32_t i = 0; i < basics.len; i++)
        if ((unsigned char)text.data[i] >= EW_FIRST_NON_BASIC)
            return (ew_punycode_result){EW_PUNYCODE_BAD_CHARACTER, i};
    const ew_punycode_result read = read_insertions(text, basics.len, work);
    if (read.fault)
        return read;
    uint32_t *const to = ew_scratch_room(chars, basics.len + read.count, sizeof *to);
    if (to) {
        ew_apply_insertions(basics, work, read.count, to, spare);
        chars->len = (basics.len + read.count) * sizeof *to;
    }
    return read;
}

ew_punycode_result ew_read_punycode(ew_str text, ew_buf *chars)
{
    EW_SCRATCH(insertions, ew_insertion, EW_MAX_LABEL);
    EW_SCRATCH(tree, uint32_t, EW_MAX_LABEL);
    ew_insertion *const work = ew_scratch_room(&insertions, text.len, sizeof *work);
    uint32_t *const spare = ew_scratch_room(&tree, text.len, sizeof *spare);
    const ew_punycode_result read =
        work && spare ? decode(text, chars, work, spare) : (ew_punycode_result){EW_PUNYCODE_OK, 0};
    ew_scratch_free(&insertions, chars);
    ew_scratch_free(&tree, chars);
    return read;
}

void ew_put_code_points(ew_buf *out, const uint32_t *chars, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        char bytes[EW_UTF8_MAX];
        if (ew_fits(out, sizeof bytes))
            ew_put_code_point(out, chars[i]);
        else /* asks for no more room than it takes */
            ew_put(out, bytes, (size_t)(ew_utf8_write(bytes, chars[i]) - bytes));
    }
}

static ew_status encode_text(ew_str text, ew_buf *chars, ew_buf *out, ew_error *error)
{
    if (ew_utf8_check(text.data, text.len, error) != EW_OK)
        return EW_ERR_UTF8;
    for (size_t at = 0; at < text.len;) {
        const ew_char c = ew_utf8_read(text.data + at, text.len - at);
        ew_put(chars, &c.code_point, sizeof c.code_point);
        at += c.len;
    }
    return ew_put_punycode(out, EW_ITEMS(chars, uint32_t), EW_ITEM_COUNT(chars, uint32_t))
               ? EW_OK
               : ew_fail(error, &rule_for[EW_PUNYCODE_OVERFLOW], 0, text.len);
}

static ew_status decode_text(ew_str text, ew_buf *chars, ew_buf *out, ew_error *error)
{
    const ew_punycode_result read = ew_read_punycode(text, chars);
    const size_t at = read.count;
    if (read.fault == EW_PUNYCODE_BAD_CHARACTER)
        return ew_fail(error, &rule_for[read.fault], at,
                       ew_utf8_read_any(text.data + at, text.len - at).len);
    if (read.fault)
        return ew_fail(error, &rule_for[read.fault], at, text.len - at);
    ew_put_code_points(out, EW_ITEMS(chars, uint32_t), EW_ITEM_COUNT(chars, uint32_t));
    return EW_OK;
}

static ew_status call(ew_status (*convert)(ew_str, ew_buf *, ew_buf *, ew_error *), ew_str text,
                      ew_buf *out, ew_error *error)
{
    if (!ew_begin(text.data, text.len, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    EW_SCRATCH(chars, uint32_t, EW_MAX_LABEL);
    ew_status status = ew_check_input_limit(text.len, error);
    if (status == EW_OK)
        status = convert(text, &chars, out, error);
    ew_scratch_free(&chars, out);
    return ew_end(out, mark, status, error);
}

ew_status ew_punycode_encode(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    return call(encode_text, (ew_str){text, len}, out, error);
}

ew_status ew_punycode_decode(const char *text, size_t len, ew_buf *out, ew_error *error)
{
    return call(decode_text, (ew_str){text, len}, out, error);
}
