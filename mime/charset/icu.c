#include "mime/charset/convert.h"

#include "core/utf8.h"

#include <encword/mime/charset.h>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/utf16.h>
#include <unicode/uversion.h>

enum { CHUNK = 256 };

static ew_status status_of(UErrorCode code)
{
    if (code == U_MEMORY_ALLOCATION_ERROR)
        return EW_ERR_NO_MEMORY;
    return U_FAILURE(code) ? EW_ERR_CHARSET : EW_OK;
}

ew_status ew_icu_decode_char(const char *converter, uint32_t code, uint32_t *code_point)
{
    const char bytes[] = {(char)(code >> 24), (char)(code >> 16), (char)(code >> 8), (char)code};
    const char *const end = bytes + sizeof bytes;
    const char *at = end - 1 - ew_last_bit(code) / 8;
    UErrorCode opening = U_ZERO_ERROR;
    UConverter *const icu = ucnv_open(converter, &opening);
    ucnv_setToUCallBack(icu, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &opening);
    UErrorCode reading = opening;
    const UChar32 found = ucnv_getNextUChar(icu, &at, end, &reading);
    *code_point = U_SUCCESS(reading) && at == end ? (uint32_t)found : EW_REPLACEMENT_CHARACTER;
    ucnv_close(icu);
    return status_of(opening);
}

ew_status ew_icu_encode_char(const char *converter, uint32_t code_point, uint32_t *code)
{
    const bool is_pair = code_point > 0xFFFF;
    const UChar units[] = {is_pair ? U16_LEAD(code_point) : (UChar)code_point,
                           U16_TRAIL(code_point)};
    char bytes[sizeof *code];
    UErrorCode opening = U_ZERO_ERROR;
    UConverter *const icu = ucnv_open(converter, &opening);
    ucnv_setFromUCallBack(icu, UCNV_FROM_U_CALLBACK_STOP, NULL, NULL, NULL, &opening);
    UErrorCode writing = opening;
    const int32_t len = ucnv_fromUChars(icu, bytes, sizeof bytes, units, is_pair ? 2 : 1, &writing);
    *code = 0;
    for (int32_t i = 0; U_SUCCESS(writing) && i < len; i++)
        *code = *code << 8 | (unsigned char)bytes[i];
    ucnv_close(icu);
    return status_of(opening);
}

/* ICU's own callback would write U+001A for some bad bytes. This writes U+FFFD, except for two
 * things that real mail does: a shift that is undone at once, as where two words meet, and a raw
 * "~" or "\" in UTF-7. */
static void on_bad_bytes(const void *context, UConverterToUnicodeArgs *arguments, const char *bytes,
                         int32_t len, UConverterCallbackReason reason, UErrorCode *code)
{
    const ew_charset *const charset = context;
    if (reason > UCNV_IRREGULAR)
        return;
    const bool is_empty_shift = reason == UCNV_IRREGULAR && *code == U_ILLEGAL_ESCAPE_SEQUENCE;
    const bool is_raw =
        charset->scheme == EW_SCHEME_UTF7 && len == 1 && (*bytes == '~' || *bytes == '\\');
    const UChar unit = is_raw ? (UChar)*bytes : EW_REPLACEMENT_CHARACTER;
    *code = U_ZERO_ERROR;
    if (!is_empty_shift)
        ucnv_cbToUWriteUChars(arguments, &unit, 1, 0, code);
}

static char *put_malformed(ew_icu_stream *stream, char *to)
{
    stream->met_malformed = true;
    return ew_utf8_write(to, EW_REPLACEMENT_CHARACTER);
}

/* Writes UTF-16 units as UTF-8. A lead surrogate waits in the stream for its trail. */
static char *put_units(ew_icu_stream *stream, const UChar *units, const UChar *end, char *to)
{
    for (; units < end; units++) {
        const uint32_t lead = stream->lead;
        uint32_t c = *units;
        stream->lead = U16_IS_LEAD(c) ? c : 0;
        if (lead && U16_IS_TRAIL(c))
            c = ew_join_surrogates(lead, c);
        else if (lead)
            to = put_malformed(stream, to);
        if (!stream->lead)
            to = ew_is_surrogate(c) || c == EW_REPLACEMENT_CHARACTER ? put_malformed(stream, to)
                                                                     : ew_utf8_write(to, c);
    }
    return to;
}

void ew_icu_close(ew_icu_stream *stream)
{
    if (stream->converter)
        ucnv_close(stream->converter);
    stream->converter = NULL;
    stream->lead = 0;
}

ew_status ew_icu_convert(ew_icu_stream *stream, const ew_charset *charset, ew_str bytes,
                         bool is_last, char **to)
{
    UErrorCode code = U_ZERO_ERROR;
    if (!stream->converter) {
        stream->converter = ucnv_open(charset->icu_name, &code);
        ucnv_setToUCallBack(stream->converter, on_bad_bytes, charset, NULL, NULL, &code);
    }
    const char *at = bytes.data;
    const char *const end = at + bytes.len;
    for (bool has_more = U_SUCCESS(code); has_more;) {
        /* ICU refuses a source of over 2 GiB. */
        const char *const limit = end - at > CHUNK ? at + CHUNK : end;
        UChar units[CHUNK] = {0};
        UChar *units_end = units;
        code = U_ZERO_ERROR;
        ucnv_toUnicode(stream->converter, &units_end, units + CHUNK, &at, limit, NULL,
                       (UBool)(is_last && limit == end), &code);
        *to = put_units(stream, units, units_end, *to);
        has_more = code == U_BUFFER_OVERFLOW_ERROR || (U_SUCCESS(code) && at < end);
    }
    if (is_last || U_FAILURE(code)) {
        if (stream->lead)
            *to = put_malformed(stream, *to);
        ew_icu_close(stream);
    }
    return status_of(code);
}

bool ew_icu_is_inside(const ew_icu_stream *stream)
{
    UErrorCode code = U_ZERO_ERROR;
    return ucnv_toUCountPending(stream->converter, &code) > 0;
}

ew_status ew_charset_icu_version(ew_buf *out)
{
    UVersionInfo version;
    char text[U_MAX_VERSION_STRING_LENGTH];
    u_getVersion(version);
    u_versionToString(version, text);
    return ew_buf_append(out, text, strlen(text));
}
