/* Telling whether two addresses are the same, and whether a name holds somebody else's. */
#include "mime/fields/address/address.h"
#include "mime/fields/field.h"

/* Appends a domain as A-labels in lower case, or a domain literal in lower case. */
static ew_status put_comparable_domain(ew_str domain, ew_buf *out, ew_error *error)
{
    if (!ew_is_domain_literal(domain))
        return ew_put_a_labels(domain, out, error);
    ew_put_lower(out, domain.data, domain.len);
    return EW_OK;
}

/* RFC 5322 section 3.2.4: quotes and backslashes are no part of the text that they protect. */
static void put_unquoted(ew_str local_part, ew_buf *out)
{
    for (size_t at = 0; at < local_part.len; at++) {
        if (local_part.data[at] == '"')
            continue;
        at = ew_skip_byte(local_part, at, '\\');
        ew_put_byte(out, local_part.data[at]);
    }
}

/* Appends the local part with quotes only if it needs them. */
static void put_comparable_local_part(ew_str local_part, ew_buf *out)
{
    EW_SCRATCH(scratch, char, 256);
    put_unquoted(local_part, &scratch);
    const ew_str text = ew_buf_text(&scratch);
    if (text.len > 0 &&
        ew_skip_dot_atom(text.data, 0, text.len, EW_CHAR_ATEXT | EW_CHAR_NON_ASCII) == text.len)
        ew_put_str(out, text);
    else
        ew_put_enclosed(out, text, "\"\"", false);
    ew_scratch_free(&scratch, out);
}

/* Reads the one address that the lexer holds into `text`, and returns where its domain starts. */
static size_t read_address(ew_lexer *l, ew_buf *text)
{
    if (l->end > 0 && l->masked[l->end - 1] == '>')
        ew_lexer_note(l, EW_MIME_DEFECT_BAD_ADDRESS, 0, l->end);
    const ew_member whole = {.kind = EW_MEMBER_BARE, .close = l->end, .end = l->end};
    return ew_put_address(l, &whole, text);
}

ew_status ew_address_comparable(const char *address, size_t len, ew_buf *out, ew_error *error)
{
    if (!ew_begin(address, len, out, error))
        return EW_ERR_ARGUMENT;
    const size_t mark = out->len;
    EW_SCRATCH(text, char, 256);
    ew_lexer lexer;
    ew_lexer_begin(&lexer, address, len, &(ew_mime_decode_options){.flags = EW_MIME_STRICT}, error);
    const size_t domain = read_address(&lexer, &text);
    ew_status status = ew_lexer_end(&lexer);
    if (status == EW_OK && !text.failed) {
        put_comparable_local_part(ew_slice(ew_buf_text(&text), 0, domain - 1), out);
        ew_put_byte(out, '@');
        status = put_comparable_domain(ew_slice_from(ew_buf_text(&text), domain), out, error);
        if (status != EW_OK && error) /* its place was in the copy */
            error->offset = error->length = 0;
    }
    ew_scratch_free(&text, out);
    return ew_end(out, mark, status, error);
}

/* An address inside a name is found as a person finds it: by an "@" with something on each side. */

static bool is_in_domain(unsigned c)
{
    return ew_is_letter(c) || ew_is_digit(c) || c == '-' || c == '_' || c == '.' ||
           ew_in_range(c, 0x80, 0xFF);
}

/* A full stop, or a bracket or quotation mark from the blocks that hold the common ones. */
static bool is_closing_punctuation(uint32_t c)
{
    return c == '.' || ew_in_range(c, 0xA0, 0xBF) || ew_in_range(c, 0x2000, 0x206F) ||
           ew_in_range(c, 0x3000, 0x301F) || ew_in_range(c, 0xFF01, 0xFF0F);
}

/* The domain that starts at `start` in the name; it may be empty. */
static ew_str domain_at(ew_str name, size_t start)
{
    size_t end = start < name.len ? ew_skip_literal(name.data, start, name.len) : start;
    if (end > start)
        return ew_slice(name, start, end);
    for (size_t at = start; is_in_domain(ew_peek(name, at));) {
        const ew_char c = ew_utf8_read(name.data + at, name.len - at);
        at += c.len;
        if (!is_closing_punctuation(c.code_point))
            end = at;
    }
    return ew_slice(name, start, end);
}

/* True if `text` ends with the whole of the local part, and not with a longer one. */
static bool ends_with_local_part(ew_str text, ew_str local_part)
{
    if (text.len < local_part.len)
        return false;
    const size_t start = text.len - local_part.len;
    const unsigned before = start > 0 ? ew_peek(text, start - 1) : ' ';
    const bool goes_on = before == '+' || (before < 0x80 && is_in_domain(before));
    return !goes_on && ew_str_equal(ew_slice_from(text, start), local_part);
}

/* `forms` keeps the comparable form of the mailbox's own domain from one call to the next. */
static bool is_own_domain(ew_str domain, const ew_mailbox *mailbox, ew_buf *forms)
{
    if (ew_str_alike(domain, mailbox->domain, true))
        return true;
    ew_status status = forms->len > 0 ? EW_OK : put_comparable_domain(mailbox->domain, forms, NULL);
    const size_t own = forms->len;
    if (status == EW_OK)
        status = put_comparable_domain(domain, forms, NULL);
    const ew_str both = ew_buf_text(forms);
    forms->len = own;
    forms->failed |= status == EW_ERR_NO_MEMORY;
    return status == EW_OK && ew_str_equal(ew_slice(both, 0, own), ew_slice_from(both, own));
}

bool ew_name_holds_other_address(const ew_mailbox *mailbox, ew_buf *out)
{
    const ew_str name = mailbox->name;
    EW_SCRATCH(forms, char, 512);
    bool is_other = false;
    for (size_t at = 1; at < name.len && !is_other; at++) {
        const char before = name.data[at - 1];
        if (name.data[at] != '@' || !(before == '"' || before == '.' ||
                                      ew_char_is(before, EW_CHAR_ATEXT | EW_CHAR_NON_ASCII)))
            continue;
        const ew_str domain = domain_at(name, at + 1);
        is_other =
            domain.len > 0 && !(ends_with_local_part(ew_slice(name, 0, at), mailbox->local_part) &&
                                is_own_domain(domain, mailbox, &forms));
    }
    ew_scratch_free(&forms, out);
    return is_other;
}
