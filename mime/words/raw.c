/* Text that is not encoded: ASCII, UTF-8 (RFC 6532), or whatever an old mailer put there. */
#include "mime/words/decode.h"

/* The place after the escape that leads back to ASCII, or the end. */
static size_t jis_end(ew_str text, size_t at)
{
    for (; at < text.len; at++)
        if (ew_leaves_jis(text, at))
            return at + 3;
    return text.len;
}

__attribute__((nonnull)) static void put_in_charset(ew_decode_call *call, const ew_charset *charset,
                                                    ew_str text, ew_buf *out)
{
    ew_octet_run run;
    ew_octet_run_init(&run, call, out);
    char *const octets = ew_octet_run_room(&run, charset, text.len);
    if (!octets)
        return;
    size_t len = 0;
    for (size_t at = 0; at < text.len; at++) {
        at += ew_fold_at(text.data, text.len, at);
        octets[len++] = text.data[at];
    }
    ew_note_defects(call, EW_MIME_DEFECT_RAW_CHARSET, text.data, text.len);
    ew_octet_run_add(&run, octets, len, text);
    ew_octet_run_end(&run);
}

/* The first fold or raw ISO-2022-JP from `at` on, or the end. */
static size_t line_end(ew_str text, size_t at)
{
    for (; (at = ew_find_class(text.data, at, text.len, EW_CHAR_C0)) < text.len; at++)
        if (ew_fold_at(text.data, text.len, at) || ew_enters_jis(text, at))
            break;
    return at;
}

static void put_line(ew_decode_call *call, ew_str line, ew_buf *out)
{
    if (call->fallback && ew_has_any(line, EW_CHAR_NON_ASCII))
        put_in_charset(call, call->fallback, line, out);
    else
        ew_put_clean(call, line.data, line.len, out);
}

void ew_decode_raw(ew_decode_call *call, const char *text, size_t len, ew_buf *out)
{
    const ew_str all = {text, len};
    for (size_t at = 0; at < len;) {
        const size_t end = line_end(all, at);
        put_line(call, (ew_str){text + at, end - at}, out);
        if (end < len && ew_enters_jis(all, end)) {
            at = jis_end(all, end);
            put_in_charset(call, ew_charset_find("iso-2022-jp", 11), (ew_str){text + end, at - end},
                           out);
        } else {
            at = end < len ? end + ew_fold_at(text, len, end) : len;
        }
    }
}
