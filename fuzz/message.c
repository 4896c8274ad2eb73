/* Whole messages: spans nest within the input, names are safe, decoding in chunks gives what whole
 * decoding does, and strict mode refuses exactly what has a defect. */
#include "fuzz.h"

#include <encword/mime.h>

static bool lies_in(ew_str inner, ew_str outer)
{
    const size_t offset = (uintptr_t)inner.data - (uintptr_t)outer.data;
    return offset <= outer.len && inner.len <= outer.len - offset;
}

static ew_str whole_of(const ew_part *part)
{
    return (ew_str){part->header.data, part->header.len + part->body.len};
}

static void check_place(const ew_part *part, ew_str input)
{
    const ew_part *const parent = part->parent;
    REQUIRE(part->body.data == part->header.data + part->header.len);
    REQUIRE(part->span.offset <= input.len && part->span.length <= input.len - part->span.offset);
    if (!part->is_copy)
        REQUIRE(part->header.data == input.data + part->span.offset &&
                whole_of(part).len == part->span.length);
    if (!parent) {
        REQUIRE(part->depth == 0 && part->span.length == input.len);
        return;
    }
    REQUIRE(parent < part && parent->is_container && part->depth == parent->depth + 1);
    if (parent->encoding != EW_TRANSFER_IDENTITY) {
        ew_buf decoded = {0};
        REQUIRE(part->is_copy && ew_part_bytes(parent, &decoded, NULL) == EW_OK);
        REQUIRE(ew_str_equal(ew_buf_text(&decoded), whole_of(part)));
        ew_buf_free(&decoded);
        return;
    }
    REQUIRE(lies_in(whole_of(part), parent->body));
    const ew_part *before = part - 1;
    while (before != parent && before->parent != parent)
        before = before->parent;
    REQUIRE(before == parent || before->body.data + before->body.len <= part->header.data);
}

static void check_names(const ew_message *message, const ew_part *part)
{
    const ew_str strings[] = {part->type, part->charset, part->disposition, part->content_id,
                              part->filename};
    for (size_t i = 0; i < EW_COUNT(strings); i++)
        REQUIRE(is_utf8(strings[i].data, strings[i].len) &&
                strlen(strings[i].data) == strings[i].len);
    ew_buf name = {0};
    REQUIRE(ew_part_file_name(part, part->depth * 7, &name, NULL) == EW_OK);
    REQUIRE(name.len > 0 && name.len <= EW_MAX_FILE_NAME && is_utf8(name.data, name.len));
    REQUIRE(!strchr(". ", name.data[0]) && !strpbrk(name.data, "/\\:\t\r\n\033"));
    for (size_t at = 0; at < name.len; at++)
        REQUIRE(!ew_is_bidi_override(ew_utf8_read(name.data + at, name.len - at).code_point));
    name.len = 0;
    REQUIRE(ew_part_number(part, &name, NULL) == EW_OK);
    REQUIRE(ew_message_part(message, name.data) == (name.len > 0 ? part : NULL));
    ew_buf_free(&name);
}

static bool take_bytes(const char *chunk, size_t len, void *out)
{
    REQUIRE(len > 0);
    return ew_buf_append(out, chunk, len) == EW_OK;
}

static bool take_text(const char *chunk, size_t len, void *out)
{
    REQUIRE(is_utf8(chunk, len));
    return take_bytes(chunk, len, out);
}

/* Under a label that counts, the text is what one call of the charset's decoder makes of
 * the bytes. */
static void check_labelled(const ew_part *part, const ew_buf *bytes, const ew_buf *text)
{
    const char *const name = ew_charset_name(part->charset.data, part->charset.len, NULL);
    if (!name || strcmp(name, ew_charset_name("ascii", 5, NULL)) == 0)
        return;
    ew_buf whole = {0};
    REQUIRE(ew_charset_decode(part->charset.data, part->charset.len, bytes->data, bytes->len, NULL,
                              &whole, NULL) == EW_OK);
    const ew_str expected = ew_buf_text(&whole);
    REQUIRE(ew_str_equal(ew_slice_from(expected, ew_bom_len(expected)), ew_buf_text(text)));
    ew_buf_free(&whole);
}

static void check_body(const ew_part *part, const ew_mime_decode_options *options, ew_str input)
{
    ew_buf bytes = {0};
    ew_buf text = {0};
    ew_buf chunks = {0};
    ew_error error;
    ew_error other;
    size_t size;
    REQUIRE(ew_part_bytes(part, &bytes, &error) == EW_OK);
    require_sound_error(EW_OK, &error, input);
    REQUIRE(ew_part_bytes_chunked(part, take_bytes, &chunks, &other) == EW_OK);
    REQUIRE(ew_str_equal(ew_buf_text(&bytes), ew_buf_text(&chunks)));
    REQUIRE(error.defects == other.defects && error.offset == other.offset);
    REQUIRE(ew_part_size(part, NULL, &size, NULL) == EW_OK && size == bytes.len);

    chunks.len = 0;
    REQUIRE(ew_part_text(part, options, &text, &error) == EW_OK);
    require_sound_result(EW_OK, &error, input, &text);
    REQUIRE(ew_part_text_chunked(part, options, take_text, &chunks, &other) == EW_OK);
    REQUIRE(ew_str_equal(ew_buf_text(&text), ew_buf_text(&chunks)));
    REQUIRE(error.defects == other.defects);
    check_labelled(part, &bytes, &text);

    const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};
    chunks.len = 0;
    const ew_status status = ew_part_display_text(part, &strict, &chunks, &other);
    require_sound_result(status, &other, input, &chunks);
    REQUIRE(status == (error.defects ? EW_ERR_DEFECT : EW_OK) && chunks.len <= text.len);

    chunks.len = 0;
    require_sound_result(ew_part_field(part, "Subject", options, &chunks, &error), &error, input,
                         &chunks);
    ew_buf_free(&bytes);
    ew_buf_free(&text);
    ew_buf_free(&chunks);
}

/* Checks a message that has been parsed with these `defects`. */
static void check_parts(const ew_message *message, uint32_t defects,
                        const ew_mime_decode_options *options, ew_str input)
{
    uint32_t of_parts = 0;
    for (const ew_part *part = message->parts; part < message->parts + message->count; part++) {
        check_place(part, input);
        check_names(message, part);
        if (!part->is_container)
            check_body(part, options, input);
        REQUIRE(!part->is_attachment || (!part->is_text_body && !part->is_html_body));
        of_parts |= part->defects;
    }
    REQUIRE(of_parts == defects);
}

/* Short inputs never reach the edge of a chunk, so each "~" stands for a run of letters that nearly
 * fills one. */
static void stretch(ew_str text, size_t run, ew_buf *out)
{
    enum { MOST = 12 * 1024 };
    ew_put_string(out, "");
    for (size_t i = 0; i < text.len; i++) {
        const size_t count = text.data[i] == '~' && out->len < MOST ? run : 1;
        memset(ew_room(out, count), count > 1 ? 'A' : text.data[i], count);
        out->len += count;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str rest = {(const char *)data, size};
    const uint8_t choice = take_byte(&rest);
    ew_buf stretched = {0};
    stretch(rest, choice & 2 ? 8192U - choice / 4U : 1, &stretched);
    const ew_str input = choice & 2 ? ew_buf_text(&stretched) : rest;
    ew_mime_decode_options options = {.fallback_charset = choice & 1 ? "shift_jis" : NULL};
    ew_message message = {0};
    ew_error error;
    ew_status status = ew_message_parse(input.data, input.len, &options, &message, &error);
    require_sound_error(status, &error, input);
    REQUIRE(status == EW_OK || (status == EW_ERR_LIMIT && message.count == 0));
    if (status == EW_OK && input.len > 0) {
        const uint32_t defects = error.defects;
        check_parts(&message, defects, &options, input);
        options.flags = EW_MIME_STRICT;
        status = ew_message_parse(input.data, input.len, &options, &message, &error);
        require_sound_error(status, &error, input);
        REQUIRE(status == (defects ? EW_ERR_DEFECT : EW_OK));
    }
    ew_message_free(&message);
    ew_buf_free(&stretched);
    return 0;
}
