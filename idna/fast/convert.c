/* The fast path for valid names: label by label, in one pass and on the stack. */
#include "idna/fast/label.h"
#include "idna/validate.h"

enum {
    MAX_TEXT = 1024, /* a name of DNS length is no longer in UTF-8 */
    MAX_STEP = EW_WINDOW + EW_ACE_PREFIX_LEN + EW_FEW * EW_MAX_DELTA_DIGITS,
    COPY_SIZE = 2 * EW_VEC_SIZE
};

/* A name being converted. Places count from the start of the window, which is a label's. */
typedef struct job {
    ew_str rest; /* from there on */
    ew_window *window;
    size_t end;       /* of the window, which is cut after its last whole label */
    uint64_t special; /* as ew_special_bytes() */
    uint64_t stops;   /* as ew_read_label() wants them */
    size_t at;
    uint32_t rules;
    bool is_bidi;  /* some label is right-to-left */
    bool is_first; /* no label has been passed */
    char *to;
} job;

/* Copies `len` bytes and up to COPY_SIZE more, which spares memcpy()'s branches on the length. */
EW_INLINE char *copy_roughly(char *to, const char *from, size_t len)
{
    memcpy(to, from, COPY_SIZE);
    for (size_t at = COPY_SIZE; EW_UNLIKELY(at < len); at += COPY_SIZE)
        memcpy(to + at, from + at, COPY_SIZE);
    return to + len;
}

EW_INLINE void set_window_end(job *j, size_t end)
{
    const uint64_t beyond = UINT64_MAX << end;
    j->end = end;
    j->special = ew_special_bytes(j->window->masks, end) & ~beyond;
    j->stops = j->window->masks.dots | j->window->masks.others | beyond;
}

EW_INLINE void move_window(job *j)
{
    j->rest = ew_slice_from(j->rest, j->at);
    j->at = 0;
    const ew_str text = {j->rest.data, EW_MIN(j->rest.len, EW_WINDOW)};
    ew_masks *const masks = &j->window->masks;
    char *const copy = j->window->text;
    /* Under most rules the scan is as it is under none, and the constant makes it shorter. */
    *masks = ew_allows_underscore(j->rules) ? ew_scan_window(text, 0, copy, copy)
                                            : ew_scan_window(text, j->rules, copy, copy);
    const bool is_cut = text.len < j->rest.len;
    if (is_cut && !masks->dots) /* the label runs on, so it is not ordinary */
        masks->others |= UINT64_C(1) << (EW_WINDOW - 1);
    set_window_end(j, is_cut && masks->dots ? ew_last_bit(masks->dots) + 1 : text.len);
}

/* Copies the labels that need only lower-casing, up to the next that may need more. That is all up
 * to the last dot before the first special byte.
 *
 *     text           w w w . a b . m ö ö w e       (ö is two bytes; bit 0 first)
 *     special        0 0 0 0 0 0 0 0 1 1 0 0
 *     dots_before    0 0 0 1 0 0 1 0 0 0 0 0       so seven bytes are copied
 */
EW_INLINE void pass_ordinary_labels(job *j)
{
    const ew_masks masks = j->window->masks;
    const uint64_t special = j->special >> j->at | ((masks.dots | masks.hyphens) >> j->at & 1);
    const uint64_t dots_before = masks.dots >> j->at & (special - 1) & ~special;
    const size_t len = special ? ew_last_bit(dots_before << 1 | 1) : j->end - j->at;
    j->to = copy_roughly(j->to, j->window->text + j->at, len);
    j->at += len;
    if (len > 0)
        j->is_first = false;
}

EW_NOINLINE static bool passes_checks(ew_label label, uint32_t rules, bool is_bidi)
{
    ew_verdict verdict = {0};
    if (!ew_is_clearly_valid(label, rules))
        ew_validate(label, rules, &verdict);
    if (is_bidi)
        ew_check_bidi(label, rules, &verdict);
    return !verdict.defects;
}

/* Having set `is_bidi`, it may give up so that the labels before are read again. */
EW_INLINE bool is_valid(job *j, ew_label label)
{
    if (label.traits & EW_RIGHT_TO_LEFT && j->rules & EW_IDNA_CHECK_BIDI && !j->is_bidi) {
        j->is_bidi = true;
        if (!j->is_first)
            return false;
    }
    if (!j->is_bidi && ew_is_clearly_valid(label, j->rules))
        return true;
    return passes_checks(label, j->rules, j->is_bidi);
}

EW_INLINE bool is_nfc(ew_label label)
{
    for (size_t i = 1; label.traits & (EW_COMPOSES | EW_NON_STARTER) && i < label.len; i++)
        if (ew_traits_of(label.chars[i]) & (EW_COMPOSES | EW_NON_STARTER) &&
            ew_nfc_step(label.chars[i - 1], label.chars[i]) != EW_NFC_APPEND)
            return false;
    return true;
}

/* Characters of one and two bytes alternate unpredictably, so no branch tells them apart. */
EW_INLINE char *write_unicode(char *to, ew_label label)
{
    for (size_t i = 0; i < label.len; i++) {
        const uint32_t c = label.chars[i];
        if (c >= 0x800) {
            to = ew_utf8_write(to, c);
            continue;
        }
        const uint32_t is_long = c >= 0x80;
        to[0] = (char)(0xC0 | c >> 6);
        to[is_long] = (char)((c | is_long << 7) & ~(is_long << 6));
        to += 1 + is_long;
    }
    return to;
}

/* Decodes Punycode that starts with `basics` letters, digits and hyphens, of which `lowered` is a
 * copy. The label is empty if it is bad or has nothing else. Out of line, it has all registers. */
EW_NOINLINE static ew_label decode(ew_str text, size_t basics, const char *lowered, uint32_t *chars)
{
    for (size_t i = 0; i == 0 || i < basics; i += EW_VEC_SIZE)
        ew_widen(chars + i, lowered + i);
    ew_coder coder = ew_coder_after(basics);
    uint32_t traits = 0;
    const char *const end = text.data + text.len;
    for (const char *at = text.data + (basics > 0 ? basics + 1 : 0); at < end;) {
        ew_insertion next;
        if (EW_UNLIKELY(ew_read_delta(&coder, &at, end, &next) != EW_PUNYCODE_OK))
            return (ew_label){0};
        ew_insert_among_few(chars, coder.places - 2, next);
        traits |= ew_traits_of(next.code_point);
    }
    return (ew_label){chars, coder.index > 0 ? coder.places - 1 : 0, traits};
}

/* Step 4.1, for the `len` letters, digits and hyphens of a label that starts with "xn--". */
EW_INLINE bool convert_ace_label(job *j, size_t len)
{
    const size_t start = j->at + EW_ACE_PREFIX_LEN;
    const ew_str text = {j->rest.data + start, len - EW_ACE_PREFIX_LEN};
    const size_t basics =
        ew_last_bit((j->window->masks.hyphens >> start & ((UINT64_C(1) << text.len) - 1)) | 1);
    uint32_t chars[EW_FEW_ROOM];
    const ew_label label = decode(text, basics, j->window->text + start, chars);
    if (label.len == 0 || !is_nfc(label) || !is_valid(j, label))
        return false;
    j->to = j->rules & EW_IDNA_TO_ASCII ? copy_roughly(j->to, j->window->text + j->at, len)
                                        : write_unicode(j->to, label);
    j->at += len + 1;
    return true;
}

/* Completes an A-label whose basic characters are in place. It is too short to overflow. */
EW_INLINE char *write_ace(char *to, const ew_label_builder *r)
{
    const size_t count = r->len - r->basics;
    ew_insertion insertions[EW_FEW];
    ew_sort_few(r->keys, count, insertions);
    memcpy(to, EW_ACE_PREFIX, EW_ACE_PREFIX_LEN);
    return ew_write_deltas(r->basic_text + r->basics, insertions, count, r->basics);
}

/* Any other label. One that turns out to start with "xn--" is not valid, so it is handed over. */
EW_INLINE bool convert_text_label(job *j)
{
    uint32_t chars[EW_FEW_ROOM];
    uint32_t keys[EW_FEW_ROOM];
    char *const start = j->to;
    ew_label_builder r = {.chars = chars, .keys = keys, .basic_text = start + EW_ACE_PREFIX_LEN};
    j->at = ew_read_label(&r, j->rest, j->window->text, j->stops, j->at);
    const ew_label label = {chars, r.len, r.traits & ~(uint32_t)EW_MAPPED};
    if (EW_UNLIKELY(j->at == 0 || r.len == 0 || !is_valid(j, label)))
        return false;
    /* These two rules change what mapping does, which is the plain path's work. */
    if (EW_UNLIKELY(j->rules & (EW_IDNA_REGISTRATION | EW_IDNA_TRANSITIONAL)) &&
        ((j->rules & EW_IDNA_REGISTRATION && r.traits & EW_MAPPED) ||
         (j->rules & EW_IDNA_TRANSITIONAL && r.traits & EW_DEVIATION)))
        return false;
    j->to = j->rules & EW_IDNA_TO_ASCII && r.basics < r.len ? write_ace(start, &r)
                                                            : write_unicode(start, label);
    return j->to - start <= EW_MAX_LABEL || !ew_limits_length(j->rules);
}

/* True for a whole label of `ldh_len` letters, digits and hyphens that is "xn--" and more.
 *
 *     text       x n - - m w e - s n a
 *     hyphens    0 0 1 1 0 0 0 1 0 0 0     (bit 0 first)
 */
EW_INLINE bool is_a_label(const job *j, size_t ldh_len)
{
    enum { FIRST_FOUR = 0xF, THIRD_AND_FOURTH = 0xC };
    const size_t end = j->at + ldh_len;
    return (j->window->masks.hyphens >> j->at & FIRST_FOUR) == THIRD_AND_FOURTH &&
           ldh_len > EW_ACE_PREFIX_LEN && memcmp(j->window->text + j->at, "xn", 2) == 0 &&
           (end == j->rest.len || j->rest.data[end] == '.');
}

/* Converts the next label, and moves past its full stop, or one byte past the end. */
EW_INLINE bool convert_label(job *j)
{
    const size_t ldh_len = ew_first_bit(j->stops >> j->at);
    if (!(is_a_label(j, ldh_len) ? convert_ace_label(j, ldh_len) : convert_text_label(j)))
        return false;
    j->is_first = false;
    if (j->at <= j->rest.len)
        *j->to++ = '.';
    return true;
}

EW_INLINE bool convert_name(job *j, char *text)
{
    j->to = text;
    if (EW_UNLIKELY(j->rest.data[0] == '.') && j->rules & EW_IDNA_ALLOW_LEADING_DOT &&
        j->rest.len > 1)
        *j->to++ = j->rest.data[j->at++];
    const char *const start = j->to;
    if (j->end > 0)
        set_window_end(j, j->end);
    do {
        if (EW_UNLIKELY(j->to - text > MAX_TEXT))
            return false;
        if (j->at >= j->end)
            move_window(j);
        if (!j->is_bidi)
            pass_ordinary_labels(j);
        if (j->at < j->end && !convert_label(j))
            return false;
    } while (j->at < j->rest.len);
    const char *end = j->to;
    if (EW_UNLIKELY(end[-1] == '.')) { /* the root, which does not count */
        end--;
        if (ew_refuses_root(j->rules))
            return false;
        if (j->rules & EW_IDNA_DROP_ROOT_DOT)
            j->to--;
    }
    return end - start <= EW_MAX_NAME || !ew_limits_length(j->rules);
}

bool ew_convert_fast(ew_str name, uint32_t rules, ew_window *window, bool is_scanned, ew_buf *out)
{
    if (name.len == 0 || name.len > EW_IDNA_MAX_INPUT)
        return false;
    char text[MAX_TEXT + MAX_STEP + COPY_SIZE];
    job j;
    for (bool is_bidi = false;; is_bidi = true) {
        j = (job){.rest = name,
                  .window = window,
                  .end = is_scanned ? name.len : 0,
                  .rules = rules,
                  .is_bidi = is_bidi,
                  .is_first = true};
        if (EW_LIKELY(convert_name(&j, text)))
            break;
        if (j.is_bidi == is_bidi)
            return false;
    }
    const size_t len = (size_t)(j.to - text);
    if (ew_fits(out, len + COPY_SIZE))
        ew_commit(out, copy_roughly(out->data + out->len, text, len));
    else
        ew_put(out, text, len);
    return true;
}
