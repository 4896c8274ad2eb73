/* HTML section 13.2.3, "The input byte stream", and XML 1.0 section 4.3.3. */
#include "page/encoding.h"

#include "core/utf8.h"

#include <encword/mime/charset.h>

static const ew_rule is_utf32 =
    EW_RULE(EW_ERR_CHARSET, "page-encoding", "the page is UTF-32; save it as UTF-8");
static const ew_rule is_unmarked_utf16le =
    EW_RULE(EW_ERR_CHARSET, "page-encoding", "the page is UTF-16LE with no byte order mark");
static const ew_rule is_unmarked_utf16be =
    EW_RULE(EW_ERR_CHARSET, "page-encoding", "the page is UTF-16BE with no byte order mark");

static const ew_charset_options as_a_browser = {.flags = EW_CHARSET_WEB};

const char *ew_page_charset_named(ew_str label)
{
    return ew_charset_name(label.data, label.len, &as_a_browser);
}

const char *ew_page_declared_charset(ew_str label)
{
    const char *const name = ew_page_charset_named(label);
    if (!name)
        return NULL;
    if (strcmp(name, "utf-16le") == 0 || strcmp(name, "utf-16be") == 0)
        return "utf-8";
    return strcmp(name, "x-user-defined") == 0 ? "windows-1252" : name;
}

static bool starts_with(const ew_page_reader *reader, ew_str bytes)
{
    return ew_str_starts_with(reader->bytes, bytes, false);
}

const char *ew_page_certain_charset(ew_page_reader *reader)
{
    if (starts_with(reader, EW_STR("\xFF\xFE\0\0")) ||
        starts_with(reader, EW_STR("\0\0\xFE\xFF"))) {
        ew_page_refuse(reader, &is_utf32);
        return NULL;
    }
    if (ew_bom_len(reader->bytes) > 0)
        return "utf-8";
    if (starts_with(reader, EW_STR("\xFF\xFE")))
        return "utf-16le";
    if (starts_with(reader, EW_STR("\xFE\xFF")))
        return "utf-16be";
    if (reader->given_charset)
        return reader->given_charset;
    if (starts_with(reader, EW_STR("<\0?\0x\0")))
        return "utf-16le";
    if (starts_with(reader, EW_STR("\0<\0?\0x")))
        return "utf-16be";
    /* A browser would show these as garbage, in which no selector would find anything. */
    if (starts_with(reader, EW_STR("<\0")) && ew_peek(reader->bytes, 3) == 0)
        ew_page_refuse(reader, &is_unmarked_utf16le);
    if (starts_with(reader, EW_STR("\0<\0")))
        ew_page_refuse(reader, &is_unmarked_utf16be);
    return NULL;
}

/* What follows the first `name` that has "=" after it, without white space at its start. */
static ew_str after_assignment(ew_str text, ew_str name)
{
    for (size_t at = 0; at < text.len; at++) {
        if (!ew_str_starts_with(ew_slice_from(text, at), name, true))
            continue;
        const size_t equals = ew_skip_spaces(text, at + name.len);
        if (ew_peek(text, equals) == '=')
            return ew_slice_from(text, ew_skip_spaces(text, equals + 1));
    }
    return EW_STR("");
}

static bool starts_with_quote(ew_str text)
{
    return ew_peek(text, 0) == '"' || ew_peek(text, 0) == '\'';
}

/* What stands between the quote that starts `text` and its match. */
static ew_str quoted(ew_str text)
{
    const char *const end = memchr(text.data + 1, text.data[0], text.len - 1);
    return end ? ew_slice(text, 1, (size_t)(end - text.data)) : EW_STR("");
}

/* "Extracting a character encoding from a meta element". */
ew_str ew_page_content_label(ew_str content)
{
    const ew_str value = after_assignment(content, EW_STR("charset"));
    if (starts_with_quote(value))
        return quoted(value);
    size_t end = 0;
    while (end < value.len && value.data[end] != ';' && !ew_is_space(ew_peek(value, end)))
        end++;
    return ew_slice(value, 0, end);
}

/* "Get an XML encoding". */
ew_str ew_page_declaration_label(ew_str bytes)
{
    const char *const end =
        ew_str_has_at(bytes, 0, "<?xml") ? memchr(bytes.data, '>', bytes.len) : NULL;
    if (!end)
        return EW_STR("");
    const ew_str declaration = ew_slice(bytes, 0, (size_t)(end - bytes.data));
    const ew_str value = after_assignment(declaration, EW_STR("encoding"));
    return starts_with_quote(value) ? quoted(value) : EW_STR("");
}

static bool needs_no_decoding(ew_str bytes, const char *charset)
{
    return strcmp(charset, "utf-8") == 0 && ew_bom_len(bytes) == 0 && ew_is_utf8(bytes);
}

ew_str ew_page_decode(ew_page_reader *reader, const char *charset)
{
    reader->page->charset = charset;
    reader->defects = 0;
    if (needs_no_decoding(reader->bytes, charset))
        return reader->bytes;
    /* Only XML can name a charset that is mail's alone. */
    const ew_str name = ew_str_of(charset);
    const char *const on_the_web = ew_page_charset_named(name);
    const bool is_web = on_the_web && strcmp(on_the_web, charset) == 0;
    const ew_charset_options *const options = is_web ? &as_a_browser : NULL;
    ew_error error;
    ew_buf_clear(&reader->decoded);
    if (ew_charset_decode(name.data, name.len, reader->bytes.data, reader->bytes.len, options,
                          &reader->decoded, &error) != EW_OK) {
        ew_page_refuse(reader, &ew_rule_no_memory);
        return EW_STR("");
    }
    if (error.defects != 0)
        reader->defects = EW_PAGE_DEFECT_MALFORMED;
    return ew_buf_text(&reader->decoded);
}
