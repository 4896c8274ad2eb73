/* Address lists: decoding keeps the mailboxes, and so does writing them and reading them back. */
#include "fields.h"

#include <encword/idna.h>

enum {
    IN_NAME = EW_MIME_DEFECT_BIDI_OVERRIDE | EW_MIME_DEFECT_ADDRESS_IN_NAME,
    DOUBTFUL = EW_MIME_UNTRUSTED_MAILBOX & ~IN_NAME,
    NOT_TEXT = EW_MIME_DEFECT_RAW_CHARSET | EW_MIME_DEFECT_MALFORMED | EW_MIME_DEFECT_CONTROL
};

static ew_address_list first;
static ew_address_list second;
static ew_buf out;

static void require_sound_list(const ew_address_list *list, ew_str body, uint32_t defects)
{
    for (size_t i = 0; i < list->count; i++) {
        const ew_mailbox *const m = &list->items[i];
        require_clean(m->name);
        require_clean(m->address);
        require_clean(m->group);
        REQUIRE(is_within(m->span, body) && (m->defects & ~defects) == 0);
        if (!m->is_empty_group && !(m->defects & DOUBTFUL))
            REQUIRE(m->local_part.len > 0 && m->domain.len > 0 &&
                    m->local_part.len + 1 + m->domain.len == m->address.len &&
                    m->domain.data[-1] == '@' && !strchr(m->domain.data, '@'));
    }
}

static void require_same_names(const ew_mailbox *a, const ew_mailbox *b)
{
    REQUIRE(a->is_empty_group == b->is_empty_group && same_text(a->group, b->group));
    REQUIRE(a->is_empty_group || same_text(a->name, b->name));
}

static void check_decoding(ew_str body, const ew_mime_decode_options *options, uint32_t defects)
{
    ew_error error;
    ew_buf_clear(&out);
    REQUIRE(ew_field_decode("To", 2, body.data, body.len, options, &out, &error) == EW_OK);
    require_sound_result(EW_OK, &error, body, &out);
    require_clean((ew_str){out.data, out.len});
    REQUIRE((defects & EW_MIME_UNTRUSTED_MAILBOX & ~error.defects) == 0);
    /* What follows an unclosed mark is only cleaned, and a space can part what a control
     * did not. */
    if (defects & EW_MIME_DEFECT_UNCLOSED && (defects | error.defects) & NOT_TEXT)
        return;
    REQUIRE(ew_address_parse(out.data, out.len, NULL, &second, NULL) == EW_OK);
    REQUIRE(second.count == first.count);
    for (size_t i = 0; i < first.count; i++) {
        require_same_names(&first.items[i], &second.items[i]);
        REQUIRE(same_text(first.items[i].address, second.items[i].address));
    }
}

/* Reads `out` into `second`. What we write has no defect, but for what a name says. */
static void read_back(const ew_mime_encode_options *options)
{
    ew_error error;
    require_one_field(&out, options);
    REQUIRE(ew_address_parse(out.data, out.len, NULL, &second, &error) == EW_OK);
    REQUIRE(
        !(error.defects & (options->flags & EW_MIME_KEEP_WORDS ? DOUBTFUL : ~(uint32_t)IN_NAME)));
}

static void require_same_address(ew_str given, const ew_mailbox *read)
{
    const size_t local = read->local_part.len + 1;
    REQUIRE(given.len > local && memcmp(given.data, read->address.data, local) == 0);
    const ew_str domain = {given.data + local, given.len - local};
    ew_buf ascii = {0};
    REQUIRE(same_text(domain, read->domain) ||
            (ew_idna_to_ascii(domain.data, domain.len, NULL, &ascii, NULL) == EW_OK &&
             same_text((ew_str){ascii.data, ascii.len}, read->domain)));
    ew_buf_free(&ascii);
}

static void check_writing(const ew_mailbox *mailboxes, size_t count, ew_mime_encode_options options)
{
    ew_error error;
    options.flags &= EW_MIME_SMTPUTF8;
    ew_buf_clear(&out);
    if (ew_address_write(mailboxes, count, &options, &out, &error) != EW_OK) {
        REQUIRE(out.len == 0 && error.rule && error.offset < count);
        return;
    }
    read_back(&options);
    REQUIRE(second.count == count);
    for (size_t i = 0; i < count; i++) {
        require_same_names(&mailboxes[i], &second.items[i]);
        if (!mailboxes[i].is_empty_group)
            require_same_address(mailboxes[i].address, &second.items[i]);
    }
}

static void check_reading(ew_str body, ew_mime_decode_options options,
                          const ew_mime_encode_options *writing)
{
    ew_error error;
    const ew_status status = ew_address_parse(body.data, body.len, &options, &first, &error);
    require_sound_error(status, &error, body);
    if (status != EW_OK) {
        REQUIRE(status == EW_ERR_LIMIT && first.count == 0);
        return;
    }
    require_sound_list(&first, body, error.defects);
    check_decoding(body, &options, error.defects);
    check_writing(first.items, first.count, *writing);
    options.flags = EW_MIME_STRICT;
    REQUIRE(ew_address_parse(body.data, body.len, &options, &second, NULL) ==
            (error.defects ? EW_ERR_DEFECT : EW_OK));
}

/* A comparable form is its own, and is a sound address. */
static void check_comparing(ew_str address)
{
    ew_error error;
    ew_buf_clear(&out);
    const ew_status status = ew_address_comparable(address.data, address.len, &out, &error);
    require_sound_result(status, &error, address, &out);
    ew_buf again = {0};
    if (status == EW_OK && !strstr(out.data, "=?")) {
        REQUIRE(ew_address_comparable(out.data, out.len, &again, NULL) == EW_OK);
        REQUIRE(same_bytes(out.data, out.len, again.data, again.len));
    }
    ew_buf_free(&again);
}

static size_t count_addresses(const ew_address_list *list)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += list->items[i].domain.len > 0;
    return count;
}

static void check_typing(ew_str text, const ew_mime_encode_options *options)
{
    ew_error error;
    ew_buf_clear(&out);
    const ew_status status = ew_address_encode(text.data, text.len, options, &out, &error);
    require_sound_result(status, &error, text, &out);
    if (status != EW_OK)
        return;
    read_back(options);
    /* No recipient is lost to a name, or made out of one. */
    REQUIRE(ew_address_parse(text.data, text.len, NULL, &first, NULL) == EW_OK);
    REQUIRE(count_addresses(&first) == count_addresses(&second));
}

static void check_pairs(ew_str input, const ew_mime_encode_options *options)
{
    ew_mailbox mailboxes[4] = {0};
    size_t count = 0;
    for (; input.len > 0 && count < 4; count++) {
        mailboxes[count].address = take_string(&input);
        mailboxes[count].name = take_string(&input);
        mailboxes[count].group = take_string(&input);
    }
    check_writing(mailboxes, count, *options);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    ew_str input = {(const char *)data, size};
    const ew_mime_decode_options reading = take_reading_options(&input);
    const ew_mime_encode_options writing = take_writing_options(&input);
    check_reading(input, reading, &writing);
    check_comparing(input);
    check_typing(input, &writing);
    check_pairs(input, &writing);
    ew_address_list_free(&first);
    ew_address_list_free(&second);
    ew_buf_free(&out);
    return 0;
}
