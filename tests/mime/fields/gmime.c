/* GMime reads back the addresses and parameters that are written. */
#include "fields.h"

#include <gmime/gmime.h>

static void expect_mailbox(InternetAddress *read, const char *name, const char *address,
                           const char *body)
{
    if (strcmp(internet_address_get_name(read), name) != 0)
        fail_msg("[%s]\n[%s]\n[%s]", name, body, internet_address_get_name(read));
    assert_string_equal(internet_address_mailbox_get_idn_addr(INTERNET_ADDRESS_MAILBOX(read)),
                        address);
}

TEST(gmime_reads_our_addresses)
{
    static const ew_mime_encode_options options = {.folding = EW_MIME_FOLD_NONE};
    uint64_t seed = 1;
    ew_buf name = {0};
    ew_buf body = {0};
    for (int round = 0; round < 3000; round++) {
        random_name(&seed, 20, &name);
        const ew_str text = {name.data, name.len};
        const ew_mailbox two[] = {{text, STR("a@bücher.example")},
                                  {text, STR("b@example.org"), .group = STR("Büro, Nord")}};
        ew_buf_clear(&body);
        assert_int_equal(ew_address_write(two, 2, &options, &body, NULL), EW_OK);
        InternetAddressList *const list = internet_address_list_parse(NULL, body.data);
        assert_int_equal(internet_address_list_length(list), 2);
        InternetAddress *const group = internet_address_list_get_address(list, 1);
        InternetAddressList *const members =
            internet_address_group_get_members(INTERNET_ADDRESS_GROUP(group));
        assert_string_equal(internet_address_get_name(group), "Büro, Nord");
        expect_mailbox(internet_address_list_get_address(list, 0), name.data,
                       "a@xn--bcher-kva.example", body.data);
        expect_mailbox(internet_address_list_get_address(members, 0), name.data, "b@example.org",
                       body.data);
        g_object_unref(list);
    }
    ew_buf_free(&name);
    ew_buf_free(&body);
}

static void expect_subject_and_name(const char *line)
{
    static const ew_mime_encode_options options = {.folding = EW_MIME_FOLD_NONE};
    ew_buf body = {0};
    assert_int_equal(ew_mime_encode(line, strlen(line), &options, &body, NULL), EW_OK);
    char *const subject = g_mime_utils_header_decode_text(NULL, body.data);
    assert_string_equal(subject, line);
    g_free(subject);

    const ew_mailbox mailbox = {ew_str_of(line), STR("a@example.org")};
    ew_buf_clear(&body);
    assert_int_equal(ew_address_write(&mailbox, 1, &options, &body, NULL), EW_OK);
    InternetAddressList *const list = internet_address_list_parse(NULL, body.data);
    assert_int_equal(internet_address_list_length(list), 1);
    expect_mailbox(internet_address_list_get_address(list, 0), line, "a@example.org", body.data);
    g_object_unref(list);
    ew_buf_free(&body);
}

TEST(gmime_reads_every_corpus_line_as_a_subject_and_as_a_name)
{
    static const char *const corpora[] = {"mime/corpus/encode-ascii.txt",
                                          "mime/corpus/encode-latin.txt",
                                          "mime/corpus/encode-nonlatin.txt"};
    for (size_t i = 0; i < EW_COUNT(corpora); i++) {
        char *const text = read_public_data(corpora[i], NULL);
        size_t count = 0;
        char *rest = NULL;
        for (char *line = strtok_r(text, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest), count++)
            expect_subject_and_name(line);
        assert_true(count > 3000);
        free(text);
    }
}

TEST(gmime_reads_our_parameters)
{
    uint64_t seed = 2;
    ew_buf value = {0};
    ew_buf body = {0};
    for (int round = 0; round < 3000; round++) {
        random_name(&seed, 60, &value);
        const ew_param param = {STR("filename"), {value.data, value.len}};
        ew_buf_clear(&body);
        assert_int_equal(ew_params_write(LITERAL("attachment"), &param, 1, NULL, &body, NULL),
                         EW_OK);
        GMimeContentDisposition *const read = g_mime_content_disposition_parse(NULL, body.data);
        assert_string_equal(g_mime_content_disposition_get_parameter(read, "filename"), value.data);
        g_object_unref(read);
    }
    ew_buf_free(&value);
    ew_buf_free(&body);
}

BEFORE_TESTS()
{
    g_mime_init();
}
