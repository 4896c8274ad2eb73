/* Mapping may drop, join and multiply characters. Rather than repeat its rules, this asks how many
 * characters a part of the label becomes, and searches for the part that reaches the one at fault.
 * That happens once for a name, and only if it has a defect. */
#include "idna/display/place.h"

ew_span ew_span_of_label(ew_str name, const ew_idna_options *options, uint32_t number)
{
    const bool maps = options->profile != EW_IDNA_REGISTER;
    size_t start = 0;
    size_t at = 0;
    while (at < name.len) {
        const ew_char c = ew_valid_char_at(name.data, at);
        if (maps ? ew_is_full_stop(c.code_point) : c.code_point == '.') {
            if (--number == 0)
                break;
            start = at + c.len;
        }
        at += c.len;
    }
    return (ew_span){start, at - start};
}

/* The offset of the character at `index`, or the length of a text that has too few. */
static size_t offset_of(ew_str text, size_t index)
{
    size_t at = 0;
    for (; at < text.len && index > 0; index--)
        at += ew_valid_char_at(text.data, at).len;
    return at;
}

/* Maps the first `len` bytes of a label into `mapped`, after a digit, which keeps "xn--" from being
 * decoded and composes with nothing. Returns the text without the digit; it is empty if the digit
 * takes the part past the limit on input. */
static ew_str map_part(ew_str label, size_t len, const ew_idna_options *options, ew_buf *mapped)
{
    EW_SCRATCH(part, char, EW_LABEL_TEXT);
    ew_put_byte(&part, '0');
    ew_put(&part, label.data, len);
    mapped->len = 0;
    if (mapped->failed ||
        ew_idna_to_unicode(part.data, part.len, options, mapped, NULL) == EW_ERR_NO_MEMORY)
        part.failed = true;
    ew_scratch_free(&part, mapped);
    return ew_slice_from(ew_buf_text(mapped), EW_MIN(mapped->len, 1));
}

/* The offset of the character of `label` that makes the one at `index` of its Unicode form. */
static size_t origin_of(ew_str label, const ew_idna_options *options, size_t index, ew_buf *mapped)
{
    size_t low = 0;
    size_t high = ew_utf8_start(label.data, label.len - 1);
    while (low < high) {
        const size_t middle = ew_utf8_start(label.data, low + (high - low) / 2);
        const size_t end = middle + ew_valid_char_at(label.data, middle).len;
        const ew_str part = map_part(label, end, options, mapped);
        if (offset_of(part, index) < part.len)
            high = middle;
        else
            low = end;
    }
    return low;
}

EW_COLD bool ew_blame_character(ew_error *error, ew_str name, const ew_idna_options *options,
                                ew_str unicode, size_t index)
{
    const ew_str label = {name.data + error->offset, error->length};
    const size_t in_unicode = offset_of(unicode, index);
    const bool is_unchanged = ew_str_equal(label, unicode);
    EW_SCRATCH(mapped, char, EW_LABEL_TEXT);
    /* An A-label may be written in full width, or with characters that mapping drops. */
    if (ew_is_ascii(label) ||
        (!is_unchanged &&
         ew_str_has_at(map_part(label, label.len, options, &mapped), 0, EW_ACE_PREFIX))) {
        ew_blame_code_point(error, ew_valid_char_at(unicode.data, in_unicode).code_point);
    } else {
        const size_t at = is_unchanged ? in_unicode : origin_of(label, options, index, &mapped);
        const ew_char c = ew_valid_char_at(label.data, at);
        error->offset += at;
        error->length = c.len;
        ew_blame_code_point(error, c.code_point);
    }
    const bool has_memory = !mapped.failed;
    ew_scratch_release(&mapped);
    return has_memory;
}
