/* Escaping text, so that it reads back as the same text. */
#include "page/markup.h"

enum {
    IN_HTML = EW_IN_HTML_TEXT | EW_IN_HTML_VALUE,
    IN_VALUES = EW_IN_HTML_VALUE | EW_IN_XML_VALUE,
    ANYWHERE = IN_HTML | EW_IN_XML_TEXT | EW_IN_XML_VALUE,
    NBSP_LEAD = 0xC2,
    NBSP_TRAIL = 0xA0
};

/* The places where each byte may start a character that is escaped. A raw CR would be read back as
 * LF, and XML reads a TAB or LF in a value as a space. */
static const uint8_t escaped_in[256] = {
    ['&'] = ANYWHERE,  ['<'] = ANYWHERE,         ['>'] = ANYWHERE,         ['\r'] = ANYWHERE,
    ['"'] = IN_VALUES, ['\t'] = EW_IN_XML_VALUE, ['\n'] = EW_IN_XML_VALUE, [NBSP_LEAD] = IN_HTML};

static ew_str reference_for(unsigned byte)
{
    switch (byte) {
    case '&': return EW_STR("&amp;");
    case '<': return EW_STR("&lt;");
    case '>': return EW_STR("&gt;");
    case '"': return EW_STR("&quot;");
    case '\t': return EW_STR("&#9;");
    case '\n': return EW_STR("&#10;");
    case '\r': return EW_STR("&#13;");
    default: return EW_STR("&nbsp;");
    }
}

void ew_markup_put_text(ew_buf *out, ew_str text, ew_markup_place place)
{
    size_t written = 0;
    for (size_t at = 0; at < text.len; at++) {
        const unsigned byte = (unsigned char)text.data[at];
        if (EW_LIKELY(!(escaped_in[byte] & place)))
            continue;
        if (byte == NBSP_LEAD && ew_peek(text, at + 1) != NBSP_TRAIL)
            continue;
        ew_put_str(out, ew_slice(text, written, at));
        ew_put_str(out, reference_for(byte));
        written = byte == NBSP_LEAD ? at + 2 : at + 1;
    }
    ew_put_str(out, ew_slice_from(text, written));
}

void ew_markup_put_attribute(ew_buf *out, ew_qualified_name name, ew_str value,
                             ew_markup_place place)
{
    ew_put_byte(out, ' ');
    ew_markup_put_name(out, name);
    ew_put_string(out, "=\"");
    ew_markup_put_text(out, value, place);
    ew_put_byte(out, '"');
}
