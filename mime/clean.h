/* Clean text is UTF-8 with no bidi override, and no control but TAB. Reading mail makes text clean
 * by repairing it, and writing mail refuses what a header cannot hold. */
#ifndef EW_MIME_CLEAN_H
#define EW_MIME_CLEAN_H

#include "core/utf8.h"
#include "mime/decode_call.h"

/* The length of the longest clean start of `text`. */
size_t ew_clean_prefix(const char *text, size_t len);

/* The same as ew_clean_prefix(text, len) == len, but faster. */
bool ew_is_clean(const char *text, size_t len);

/* Appends UTF-8 of the input as clean text, blaming the very bytes for each defect. */
void ew_put_clean(ew_decode_call *call, const char *text, size_t len, ew_buf *out);

/* Repairs the text of `out` from `mark` on, and blames `source` for each defect. */
EW_COLD void ew_repair_from(ew_decode_call *call, ew_buf *out, size_t mark, ew_str source);

/* As ew_check_text(), a character at a time. */
ew_status ew_check_text_plain(const ew_charset *charset, uint32_t flags, ew_str *text,
                              ew_buf *scratch, ew_error *error);

/* Checks that `text` can be written: it is UTF-8 that the charset has, with no control but TAB.
 * With EW_MIME_REPLACE_CONTROLS in `flags`, it may instead point `text` at a copy in `scratch`. */
EW_INLINE ew_status ew_check_text(const ew_charset *charset, uint32_t flags, ew_str *text,
                                  ew_buf *scratch, ew_error *error)
{
    if (text->len > EW_MIME_MAX_BODY)
        return ew_fail(error, &ew_rule_body_too_long, 0, 0);
    if (charset == EW_UTF8 && ew_is_clean(text->data, text->len))
        return EW_OK;
    return ew_check_text_plain(charset, flags, text, scratch, error);
}

#endif
