#include "mime/words/base64.h"

#include <encword/mime/defects.h>

char *ew_base64_decode_plain(char *to, const char *text, size_t len, uint32_t *defects)
{
    ew_base64_group group = {0};
    bool is_exact = true;
    for (size_t at = 0; at < len; at++) {
        const int value = ew_base64_value(text[at]);
        if (value < 0) {
            if (text[at] == '=')
                group.pads++;
            else if (text[at] == '?' || !ew_char_is(text[at], EW_CHAR_VISIBLE))
                *defects |= EW_MIME_DEFECT_WORD_TEXT;
            else
                is_exact = false;
            continue;
        }
        if (group.pads > 0) { /* some mailers join padded pieces in one word */
            group = (ew_base64_group){0};
            is_exact = false;
        }
        to = ew_base64_take(&group, value, to);
    }
    if (!is_exact || !ew_base64_is_complete(&group))
        *defects |= EW_MIME_DEFECT_BASE64;
    return to;
}

#if EW_VECTOR

EW_USES_LOOKUP static char *encode_blocks(char *to, const char *octets, size_t len)
{
    char *end = to;
    /* Two blocks at a step, so that few lengths differ in their number of steps. */
    for (size_t at = 0; at < len;)
        for (int i = 0; i < 2; i++, at += 12, end += EW_VEC_SIZE)
            ew_base64_write_block(end, octets + at);
    return ew_base64_pad(to, octets, len);
}

/* Returns how much of the text it has read: the whole blocks of digits at its start. */
EW_USES_LOOKUP static size_t decode_blocks(char *to, const char *text, size_t len)
{
    size_t at = 0;
    while (len - at >= EW_VEC_SIZE && !ew_base64_block(to + at / 4 * 3, ew_vec_load(text + at)))
        at += EW_VEC_SIZE;
    return at;
}

#endif

char *ew_base64_decode(char *to, const char *text, size_t len, uint32_t *defects)
{
    size_t done = 0;
#if EW_VECTOR
    done = ew_has_lookup() ? decode_blocks(to, text, len) : 0;
#endif
    return ew_base64_decode_plain(to + done / 4 * 3, text + done, len - done, defects);
}

char *ew_base64_encode(char *to, const char *octets, size_t len)
{
#if EW_VECTOR
    if (ew_has_lookup())
        return encode_blocks(to, octets, len);
#endif
    return ew_base64_encode_plain(to, octets, len);
}
