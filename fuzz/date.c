/* Dates and ids: a date that is read can be written in both forms and reads back the same, and the
 * ids of a reply read back without a defect. */
#include "fuzz.h"
#include "mime/chars.h"

#include <encword/mime.h>

static const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};

static bool is_same_date(const ew_date *a, const ew_date *b)
{
    return a->seconds == b->seconds && a->offset_minutes == b->offset_minutes &&
           a->is_offset_unknown == b->is_offset_unknown;
}

static void check_round_trips(const ew_date *date)
{
    ew_buf text = {0};
    ew_date again;
    REQUIRE(ew_date_write(date, &text, NULL) == EW_OK);
    REQUIRE(ew_date_parse(text.data, text.len, &strict, &again, NULL) == EW_OK);
    REQUIRE(is_same_date(date, &again));
    text.len = 0;
    REQUIRE(ew_date_write_rfc3339(date, &text, NULL) == EW_OK);
    REQUIRE(ew_date_parse_rfc3339(text.data, text.len, &again, NULL) == EW_OK);
    REQUIRE(is_same_date(date, &again));
    ew_buf_free(&text);
}

/* A comment at the start changes nothing, but keeps a date off the fast path. */
static void check_plain_path(ew_str input, const ew_date *date, uint32_t defects)
{
    ew_buf text = {0};
    ew_date plain;
    ew_error error;
    ew_put_string(&text, "()");
    ew_put_str(&text, ew_trim(input.data, input.len));
    REQUIRE(ew_date_parse(text.data, text.len, NULL, &plain, &error) == EW_OK);
    REQUIRE(is_same_date(date, &plain) && error.defects == defects);
    ew_buf_free(&text);
}

static void check_date(ew_str input)
{
    ew_date date;
    ew_date other;
    ew_error error;
    ew_status status = ew_date_parse(input.data, input.len, NULL, &date, &error);
    require_sound_error(status, &error, input);
    if (status == EW_OK) {
        check_round_trips(&date);
        check_plain_path(input, &date, error.defects);
        REQUIRE(ew_date_parse(input.data, input.len, &strict, &other, NULL) ==
                (error.defects ? EW_ERR_DEFECT : EW_OK));
    }
    status = ew_date_parse_rfc3339(input.data, input.len, &other, &error);
    require_sound_error(status, &error, input);
    if (status == EW_OK)
        check_round_trips(&other);
}

static void check_ids(ew_str input)
{
    ew_ids ids = {0};
    ew_error error;
    require_sound_error(ew_ids_parse(input.data, input.len, NULL, &ids, &error), &error, input);
    for (size_t i = 0; i < ids.count; i++) {
        const ew_str id = ids.items[i];
        REQUIRE(id.len > 0 && strlen(id.data) == id.len && is_utf8(id.data, id.len));
        REQUIRE(!strpbrk(id.data, "\r\n\033"));
    }
    ew_buf reply = {0};
    require_sound_result(ew_reply_references(input.data, input.len, &reply, &error), &error, input,
                         &reply);
    REQUIRE(ew_is_ascii(ew_buf_text(&reply)));
    REQUIRE(ew_ids_parse(reply.data, reply.len, &strict, &ids, NULL) == EW_OK);
    ew_buf_free(&reply);
    ew_ids_free(&ids);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_date((ew_str){(const char *)data, size});
    check_ids((ew_str){(const char *)data, size});
    return 0;
}
