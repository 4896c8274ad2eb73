/* The text parts of a new message: their charset, and the transfer encoding that suits them. */
#include "mime/write/write.h"

/* The generation that stands at `at`, or 0 if there are not enough hex digits. */
static uint32_t generation_at(ew_str line, size_t at)
{
    uint32_t generation = 0;
    for (size_t i = 0; i < EW_GENERATION_DIGITS; i++) {
        const int digit = ew_hex_value(ew_peek(line, at + i));
        if (digit < 0)
            return 0;
        generation = generation * 16 + (uint32_t)digit;
    }
    return generation;
}

/* Text can hold the stem only by quoting a message that was made from the same random bytes. */
bool ew_composer_admit_line(ew_composer *c, ew_str line)
{
    enum { NOTABLE = EW_CHAR_C0 | EW_CHAR_NON_ASCII | EW_CHAR_EQUALS };
    const ew_str stem = {c->stem, sizeof c->stem};
    for (size_t at = ew_find_class(line.data, 0, line.len, NOTABLE); at < line.len;
         at = ew_find_class(line.data, at + 1, line.len, NOTABLE)) {
        if (line.data[at] == '\0' || line.data[at] == '\r' ||
            ew_char_is(line.data[at], EW_CHAR_NON_ASCII))
            return false;
        if (ew_str_starts_with(ew_slice_from(line, at), stem, false))
            c->generation = EW_MAX(c->generation, generation_at(line, at + stem.len) + 1);
    }
    return line.len <= EW_MAX_LINE;
}

/* A lone dot ends the input of sendmail, and an mbox would change a line that starts with "From ".
 * A message must also end in a line end, which only an encoding can add without a trace. */
static bool can_go_as_it_is(ew_composer *c, ew_str text, bool is_whole)
{
    if (is_whole && text.len > 0 && text.data[text.len - 1] != '\n')
        return false;
    while (text.len > 0) {
        const ew_str line = ew_take_line(&text);
        if (!ew_composer_admit_line(c, line) || ew_str_equal(line, EW_STR(".")) ||
            ew_str_has_at(line, 0, "From "))
            return false;
    }
    return true;
}

/* Quoted-printable adds two bytes for each that is not ASCII, and base64 one for every three. */
static ew_transfer_encoding shorter_encoding(ew_str bytes)
{
    size_t escaped = 0;
    for (size_t i = 0; i < bytes.len; i++)
        escaped += (unsigned char)bytes.data[i] >> 7; /* without a branch, so it is vectorised */
    return escaped <= bytes.len / 6 ? EW_TRANSFER_QUOTED_PRINTABLE : EW_TRANSFER_BASE64;
}

void ew_composer_prepare_text(ew_composer *c, ew_str text, bool is_whole, ew_text_part *part)
{
    part->bytes = text;
    if (strcmp(c->charset, EW_UTF8->name) != 0) {
        c->status = ew_charset_encode(c->charset, strlen(c->charset), text.data, text.len, NULL,
                                      &part->storage, c->error);
        part->bytes = ew_buf_text(&part->storage);
    }
    if (c->status == EW_OK && !can_go_as_it_is(c, part->bytes, is_whole))
        part->encoding = shorter_encoding(part->bytes);
}

static void put_encoded(ew_composer *c, ew_transfer_encoding encoding, ew_str bytes)
{
    const ew_transfer_encode_options options = {.uses_lf = c->draft.folding == EW_MIME_FOLD_LF};
    c->status = ew_transfer_encode(encoding, bytes.data, bytes.len, &options, c->out, c->error);
}

static void put_body(ew_composer *c, const ew_text_part *part, bool is_whole)
{
    const ew_str bytes = part->bytes;
    if (part->encoding == EW_TRANSFER_IDENTITY) {
        ew_put_lines(c->out, bytes, c->draft.line_end);
    } else if (part->encoding == EW_TRANSFER_QUOTED_PRINTABLE) {
        put_encoded(c, part->encoding, bytes);
        if (is_whole && bytes.data[bytes.len - 1] != '\n') { /* a soft line break */
            ew_put_byte(c->out, '=');
            ew_composer_end_line(c);
        }
    } else { /* RFC 2045 section 6.8: inside base64, lines of text end in CRLF */
        EW_SCRATCH(canonical, char, 4096);
        ew_put_lines(&canonical, bytes, EW_STR("\r\n"));
        put_encoded(c, part->encoding, ew_buf_text(&canonical));
        ew_scratch_free(&canonical, c->out);
    }
}

void ew_composer_put_text(ew_composer *c, const ew_params *type, const ew_text_part *part,
                          bool is_whole)
{
    const ew_param charset = {.name = EW_STR("charset"), .value = ew_str_of(c->charset)};
    EW_SCRATCH(params, ew_param, 4);
    ew_put(&params, &charset, sizeof charset);
    ew_copy_params(&params, type, "charset");
    ew_composer_put_params(c, "Content-Type", type->value, EW_ITEMS(&params, ew_param),
                           EW_ITEM_COUNT(&params, ew_param));
    ew_scratch_free(&params, c->out);
    ew_composer_end_line(c);
    ew_composer_end_header(c, part->encoding);
    if (ew_composer_ok(c))
        put_body(c, part, is_whole);
}
