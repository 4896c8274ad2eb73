#include "mime/clean.h"

#include "core/utf8_kernel.h"
#include "mime/charset/convert.h"

static const ew_rule control =
    EW_RULE(EW_ERR_CONTROL, "control", "a header cannot hold a control or line break");

EW_INLINE bool is_clean(uint32_t c)
{
    return c != EW_MALFORMED && !ew_is_bidi_override(c) && (!ew_is_control(c) || c == '\t');
}

size_t ew_clean_prefix(const char *text, size_t len)
{
    size_t at = 0;
    while (at < len) {
        const ew_char c = ew_utf8_read(text + at, len - at);
        if (!is_clean(c.code_point))
            break;
        at += c.len;
    }
    return at;
}

#if EW_VECTOR

/* Each character that is not clean starts with a C0 control, DEL, C2 or E2. In "a€b", which is
 * 61 E2 82 AC 62, only lane 1 is suspect, and a closer look finds it clean. */
EW_INLINE ew_vec is_suspect(ew_vec v)
{
    return ew_vec_char_is(v, EW_CHAR_C0) | ew_vec_equal(v, 0x7F) | ew_vec_equal(v | 0x20, 0xE2);
}

/* Looks at each suspect character of valid UTF-8. */
EW_NOINLINE static bool are_suspects_clean(const char *text, size_t len)
{
    for (size_t at = 0; at < len; at += EW_VEC_SIZE) {
        const size_t size = len - at < EW_VEC_SIZE ? len - at : EW_VEC_SIZE;
        const ew_vec v =
            size < EW_VEC_SIZE ? ew_vec_load_short(text + at, size) : ew_vec_load(text + at);
        for (unsigned mask = ew_vec_mask(is_suspect(v)) & ((1U << size) - 1); mask;
             mask &= mask - 1) {
            const size_t place = at + ew_first_bit(mask);
            if (!is_clean(ew_utf8_read(text + place, len - place).code_point))
                return false;
        }
    }
    return true;
}

EW_USES_LOOKUP static bool scan(const char *text, size_t len)
{
    ew_vec suspects;
    return ew_utf8_scan(text, len, is_suspect, &suspects) &&
           (ew_vec_mask(suspects) == 0 || are_suspects_clean(text, len));
}

#endif

bool ew_is_clean(const char *text, size_t len)
{
#if EW_VECTOR
    if (len > 0 && ew_has_lookup())
        return scan(text, len);
#endif
    return ew_clean_prefix(text, len) == len;
}

/* Copies `text` with its repairs, and returns the end. `to` may lie 2 * `len` before `text`. A
 * defect is blamed on `source`, or if that is NULL, on the character itself. */
static char *repair(ew_decode_call *call, char *to, const char *text, size_t len,
                    const ew_str *source)
{
    for (size_t at = 0;;) {
        const size_t clean = ew_clean_prefix(text + at, len - at);
        memmove(to, text + at, clean);
        to += clean;
        at += clean;
        if (at == len)
            return to;
        const ew_char c = ew_utf8_read(text + at, len - at);
        const ew_str place = source ? *source : (ew_str){text + at, c.len};
        if (c.code_point == EW_MALFORMED) {
            ew_note_defects(call, EW_MIME_DEFECT_MALFORMED, place.data, place.len);
            to = ew_utf8_write(to, EW_REPLACEMENT_CHARACTER);
        } else if (ew_is_control(c.code_point)) {
            ew_note_defects(call, EW_MIME_DEFECT_CONTROL, place.data, place.len);
            *to++ = ' ';
        } else {
            ew_note_defects(call, EW_MIME_DEFECT_BIDI_OVERRIDE, place.data, place.len);
            to = ew_utf8_write(to, c.code_point);
        }
        at += c.len;
    }
}

void ew_put_clean(ew_decode_call *call, const char *text, size_t len, ew_buf *out)
{
    if (ew_is_clean(text, len)) {
        ew_put(out, text, len);
        return;
    }
    char *const room = ew_room(out, EW_DECODER_GROWTH * len);
    if (room)
        ew_commit(out, repair(call, room, text, len, NULL));
}

/* The text first moves far enough ahead for its repaired copy never to catch up with it. */
void ew_repair_from(ew_decode_call *call, ew_buf *out, size_t mark, ew_str source)
{
    const size_t len = out->len - mark;
    const size_t ahead = (EW_DECODER_GROWTH - 1) * len;
    if (!ew_room(out, ahead))
        return;
    char *const text = out->data + mark;
    memmove(text + ahead, text, len);
    ew_commit(out, repair(call, text, text + ahead, len, &source));
}

static ew_status refuse_character(ew_error *error, const ew_rule *rule, size_t at, ew_char c)
{
    ew_describe(error, rule, at, c.len);
    ew_blame_code_point(error, c.code_point);
    return rule->status;
}

ew_status ew_check_text_plain(const ew_charset *charset, uint32_t flags, ew_str *text,
                              ew_buf *scratch, ew_error *error)
{
    const ew_str all = *text;
    ew_encoder encoder = {.charset = charset};
    bool has_control = false;
    for (size_t at = 0; at < all.len;) {
        char bytes[EW_ENCODER_MAX];
        const ew_char c = ew_utf8_read(all.data + at, all.len - at);
        if (c.code_point == EW_MALFORMED)
            return ew_fail(error, &ew_rule_invalid_utf8, at, c.len);
        if (ew_is_control(c.code_point) && c.code_point != '\t') {
            if (!(flags & EW_MIME_REPLACE_CONTROLS))
                return refuse_character(error, &control, at, c);
            has_control = true;
        } else if (charset != EW_UTF8 && c.len > 1 &&
                   !ew_encoder_write(&encoder, c.code_point, bytes)) {
            return encoder.status != EW_OK ? ew_fail_conversion(error, encoder.status)
                                           : refuse_character(error, &ew_rule_unmappable, at, c);
        }
        at += c.len;
    }
    if (!has_control)
        return EW_OK;
    ew_decode_call unreported = {.input = all};
    ew_put_clean(&unreported, all.data, all.len, scratch);
    *text = ew_buf_text(scratch);
    return scratch->failed ? ew_fail(error, &ew_rule_no_memory, 0, 0) : EW_OK;
}
