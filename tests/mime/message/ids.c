#include "calls.h"

TEST(ids_are_what_stands_in_brackets)
{
    enum { BAD = EW_MIME_DEFECT_ID };
    static const struct {
        const char *body;
        const char *ids; /* each with a "|" after it */
        uint32_t defects;
    } rows[] = {{"", "", 0},
                {"<a.b@C>\r\n\t<a.b@C><d@[192.0.2.1]>", "a.b@C|a.b@C|d@[192.0.2.1]|", 0},
                {"<=?utf-8?Q?a?=@b>", "=?utf-8?Q?a?=@b|", 0},
                {"Mr. X \"of <no@a>\" <a@b> (or <no@b> (c))", "a@b|", 0},
                {"< a .\r\n b (c) @ d >", "a.b@d|", 0},
                {"<\"a >b\"@c>", "\"a >b\"@c|", 0},
                {"<é@ü>", "é@ü|", 0},
                {"Friday", "", 0},
                {"<a@b>, <c@d>", "a@b|c@d|", BAD},
                {"<12345> <a@> <@b> <a@b@c> <a..b@c>", "12345|a@|@b|a@b@c|a..b@c|", BAD},
                {"<a\"b@c> <d\"e@f>", "a\"b@c|d\"e@f|", BAD},
                {"<> <a@b>", "a@b|", BAD},
                {" a@b (c)", "a@b|", BAD},
                {"a@b wrote", "", BAD},
                {"\"open <a@b>", "a@b|", BAD},
                {"<a@b> <cut@c of it <d@e> <f@g", "a@b|cut@c|d@e|f@g|", BAD},
                {"1 < 2 <a@b>", "a@b|", BAD},
                {"<a\xFF@b>", "a\xEF\xBF\xBD@b|", EW_MIME_DEFECT_MALFORMED}};
    ew_ids ids = {0};
    for (size_t i = 0; i < EW_COUNT(rows); i++) {
        const ew_str body = ew_str_of(rows[i].body);
        ew_error error;
        assert_int_equal(
            ew_ids_parse(before_guard_page(body.data, body.len), body.len, NULL, &ids, &error),
            EW_OK);
        ew_buf found = {0};
        for (size_t j = 0; j < ids.count; j++) {
            ew_put_string(&found, ids.items[j].data);
            ew_put_byte(&found, '|');
        }
        ew_put_byte(&found, '\0');
        assert_string_equal(found.data, rows[i].ids);
        assert_int_equal(error.defects, rows[i].defects);
        assert_int_equal(ew_ids_parse(body.data, body.len, &strictly, &ids, NULL),
                         rows[i].defects ? EW_ERR_DEFECT : EW_OK);
        assert_true(!rows[i].defects || ids.count == 0);
        ew_buf_free(&found);
    }
    ew_ids_free(&ids);
}

static void expect_reply(const char *header, const char *in_reply_to, const char *references)
{
    ew_buf out = {0};
    assert_int_equal(ew_reply_in_reply_to(header, strlen(header), &out, NULL), EW_OK);
    assert_string_equal(out.data, in_reply_to);
    out.len = 0;
    assert_int_equal(ew_reply_references(header, strlen(header), &out, NULL), EW_OK);
    assert_string_equal(out.data, references);
    ew_buf_free(&out);
}

TEST(a_reply_cites_its_ancestors_and_its_parent)
{
    expect_reply("References: <a@x>\n <b@x>\nIn-Reply-To: <z@x>\nmessage-id: <c@x> <y@x>\n",
                 "<c@x>", "<a@x> <b@x> <c@x>");
    expect_reply("In-Reply-To: <b@x>\nMessage-ID: c@x\n", "<c@x>", "<b@x> <c@x>");
    expect_reply("In-Reply-To: <a@x> <b@x>\nMessage-ID: <c@x>\n", "<c@x>", "<c@x>");
    expect_reply("References: <12> <é@x> <\"a\"@x> <b@x>\n\nMessage-ID: <c@x>\n", "", "<b@x>");
    for (size_t over = 0; over <= 1; over++) {
        size_t len;
        char *const header = repeated("Message-ID: <", "a", 981 + over, "@x>", &len);
        const char *const id = over ? "" : strchr(header, '<');
        expect_reply(header, id, id);
        free(header);
    }
}

TEST(wrong_calls_are_refused)
{
    ew_ids ids = {.reserved = {1}};
    ew_buf out = {0};
    ew_error error;
    assert_int_equal(ew_ids_parse(LITERAL("<a@b>"), NULL, &ids, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_ids_parse(LITERAL("<a@b>"), NULL, NULL, NULL), EW_ERR_ARGUMENT);
    assert_int_equal(ew_reply_references(NULL, 1, &out, NULL), EW_ERR_ARGUMENT);
    ew_ids_free(NULL);
    size_t len;
    char *const header = repeated("References: ", "(", 257, "\nMessage-ID: <a@b>", &len);
    assert_int_equal(ew_reply_references(header, len, &out, &error), EW_ERR_LIMIT);
    assert_int_equal(error.offset, strlen("References: ") + 256);
    assert_int_equal(out.len, 0);
    ew_buf_free(&out);
    free(header);
}
