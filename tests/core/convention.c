/* The calling convention of core.h, as each part keeps it. */
#include "tests/support/test.h"

#include <encword/display.h>
#include <encword/encword.h>

static void expect_sentence(const ew_error *error, const char *input, const char *sentence)
{
    ew_buf out = {0};
    assert_int_equal(ew_error_format(error, input, input ? strlen(input) : 0, &out), EW_OK);
    assert_string_equal(out.data, sentence);
    ew_buf_free(&out);
}

TEST(a_flag_of_another_call_is_refused)
{
    ew_buf out = {0};
    ew_selector *selector;
    assert_int_equal(ew_mime_encode(LITERAL("a\n"),
                                    &(ew_mime_encode_options){.flags = EW_MIME_STRICT}, &out, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_mime_decode(LITERAL("a"),
                                    &(ew_mime_decode_options){.flags = EW_CHARSET_STRICT}, &out,
                                    NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(
        ew_idna_to_ascii(LITERAL("a"), &(ew_idna_options){.flags = EW_MIME_STRICT}, &out, NULL),
        EW_ERR_ARGUMENT);
    assert_int_equal(ew_selector_parse(LITERAL("a"),
                                       &(ew_selector_options){.flags = EW_FIND_OUTERMOST},
                                       &selector, NULL),
                     EW_ERR_ARGUMENT);
    assert_int_equal(ew_mime_encode(LITERAL("a"),
                                    &(ew_mime_encode_options){.flags = EW_MIME_SMTPUTF8}, &out,
                                    NULL),
                     EW_OK);
    ew_buf_free(&out);
}

TEST(a_message_stands_alone_and_is_joined_to_what_it_quotes)
{
    ew_selector *selector;
    ew_error error;
    assert_int_equal(ew_selector_parse(LITERAL("a[1]"), NULL, &selector, &error), EW_ERR_SYNTAX);
    assert_string_equal(error.message, "expected an attribute name");
    expect_sentence(&error, "a[1]", "expected an attribute name, not \"1\" at byte 2");
    expect_sentence(&error, NULL, "expected an attribute name at byte 2");
}

TEST(an_index_is_never_called_a_byte)
{
    ew_mailbox mailboxes[] = {{.address = {LITERAL("a@b")}}, {.address = {LITERAL("ü@b")}}};
    ew_buf out = {0};
    ew_error error;
    assert_int_equal(ew_address_write(mailboxes, 2, NULL, &out, &error), EW_ERR_SMTPUTF8);
    assert_true(error.has_item && error.item == 1 && error.offset == 0);
    expect_sentence(&error, NULL, "only SMTPUTF8 can carry the non-ASCII local part at index 1");
    ew_buf_free(&out);
}

TEST(reserved_words_are_checked)
{
    ew_buf out = {0};
    ew_error error;
    const ew_mailbox mailbox = {.address = {LITERAL("a@b")}, .reserved = {0, 1}};
    assert_int_equal(ew_address_write(&mailbox, 1, NULL, &out, &error), EW_ERR_ARGUMENT);
    assert_true(error.has_item);
    const ew_param param = {.name = {LITERAL("a")}, .reserved = {1}};
    assert_int_equal(ew_params_write(LITERAL("b"), &param, 1, NULL, &out, &error), EW_ERR_ARGUMENT);
    assert_int_equal(
        ew_address_parse(LITERAL("a@b"), NULL, &(ew_address_list){.reserved = {1}}, NULL),
        EW_ERR_ARGUMENT);
    assert_int_equal(ew_params_parse(LITERAL("a"), NULL, &(ew_params){.reserved = {1}}, NULL),
                     EW_ERR_ARGUMENT);
    ew_buf_free(&out);
}

TEST(a_defect_is_described_after_a_success_and_kept_after_a_failure)
{
    ew_selector *selector;
    ew_error error;
    assert_int_equal(ew_selector_parse(LITERAL("a[href"), NULL, &selector, &error), EW_OK);
    assert_int_equal(error.defects, EW_SELECTOR_DEFECT_UNCLOSED);
    assert_string_equal(error.rule, "unclosed");
    ew_selector_free(selector);

    ew_buf out = {0};
    assert_int_equal(ew_idna_to_ascii(LITERAL("a..b"), NULL, &out, &error), EW_ERR_DOMAIN);
    assert_int_equal(error.defects, EW_IDNA_DEFECT_EMPTY);
    assert_int_equal(ew_idna_display(LITERAL("a b"), NULL, &out, &error), EW_ERR_DOMAIN);
    assert_int_equal(error.defects, EW_IDNA_DEFECT_FORBIDDEN);
    const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};
    assert_int_equal(ew_mime_decode(LITERAL("\xFF"), &strict, &out, &error), EW_ERR_DEFECT);
    assert_int_equal(error.defects, EW_MIME_DEFECT_MALFORMED);
    ew_buf_free(&out);
}

TEST(a_result_that_fits_its_array_stays_there)
{
    const char body[] =
        "=?utf-8?Q?Gr=C3=BC=C3=9Fe_aus_K=C3=B6ln_und_M=C3=BCnchen?= =?koi8-r?Q?=D1?=";
    const char text[] = "Grüße aus Köln und Münchenя";
    char exact[sizeof text];
    ew_buf out = EW_BUF_ON(exact);
    assert_int_equal(ew_mime_decode(LITERAL(body), NULL, &out, NULL), EW_OK);
    assert_ptr_equal(out.data, exact);
    assert_string_equal(exact, text);
    assert_int_equal(ew_mime_encode(LITERAL("\n"), NULL, &out, NULL), EW_ERR_CONTROL);
    assert_ptr_equal(out.data, exact);
    assert_int_equal(ew_buf_append(&out, LITERAL("!")), EW_OK);
    assert_string_equal(out.data, "Grüße aus Köln und Münchenя!");
    ew_buf_free(&out);
}

TEST(settings_can_be_checked_without_any_input)
{
    assert_int_equal(ew_mime_check_encode_options(NULL, NULL), EW_OK);
    assert_int_equal(
        ew_mime_check_encode_options(&(ew_mime_encode_options){.charset = "utf-7"}, NULL),
        EW_ERR_CHARSET);
    assert_int_equal(
        ew_mime_check_decode_options(&(ew_mime_decode_options){.fallback_charset = "x"}, NULL),
        EW_ERR_CHARSET);
    assert_true(ew_field_name_is_valid(LITERAL("X-Tag")));
    assert_false(ew_field_name_is_valid(LITERAL("X Tag")) || ew_field_name_is_valid(NULL, 0));
    assert_null(ew_mime_describe_defect(3, (ew_span){0}).rule);

    ew_selector *selector;
    assert_int_equal(ew_selector_parse(LITERAL("a:valid::before"), NULL, &selector, NULL), EW_OK);
    assert_int_equal(ew_matcher_supports(selector, NULL), EW_ERR_UNSUPPORTED);
    assert_int_equal(ew_selector_check_scope(selector, NULL, NULL), EW_ERR_ARGUMENT);
    ew_selector_free(selector);
}

TEST(raw_text_is_read_in_the_charset_of_its_message)
{
    const char message[] =
        "To: a@b\nSubject: \xD1\nContent-Type: text/plain; charset=koi8-r\nX: \xD1\1\n";
    ew_header header = {.message = {LITERAL(message)}};
    ew_buf out = {0};
    ew_error error = {0};
    ew_field field;
    for (size_t at = 0; ew_header_next(LITERAL(message), &at, &field);)
        assert_int_equal(ew_header_decode(&header, &field, NULL, &out, &error), EW_OK);
    assert_string_equal(out.data, "a@bяtext/plain; charset=koi8-rя ");
    assert_int_equal(error.offset, sizeof message - 4);
    ew_buf_free(&out);
}
