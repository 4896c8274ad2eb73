/* GMime reads back the messages that are composed. */
#include "letters.h"

#include <gmime/gmime.h>

typedef struct reading {
    ew_file expected[MAX_SENT_FILES + 1];
    size_t count;
    size_t found;
} reading;

static void compare_leaf(GMimeObject *parent, GMimeObject *object, gpointer user)
{
    (void)parent;
    reading *const so_far = user;
    if (!GMIME_IS_PART(object))
        return;
    assert_true(so_far->found < so_far->count);
    const ew_file *const sent = &so_far->expected[so_far->found++];
    GMimeStream *const stream = g_mime_stream_mem_new();
    GMimeDataWrapper *const content = g_mime_part_get_content(GMIME_PART(object));
    if (content)
        g_mime_data_wrapper_write_to_stream(content, stream);
    const GByteArray *const bytes = g_mime_stream_mem_get_byte_array(GMIME_STREAM_MEM(stream));
    const ew_str got = {(const char *)bytes->data, bytes->len};
    if (sent->role == EW_FILE_HTML) {
        assert_true(same_but_for_line_ends(got, sent->bytes));
    } else {
        assert_true(ew_str_equal(got, sent->bytes));
        assert_string_equal(g_mime_part_get_filename(GMIME_PART(object)), sent->name.data);
        assert_string_equal(g_mime_object_get_content_type_parameter(object, "name"),
                            sent->name.data);
    }
    g_object_unref(stream);
}

TEST(gmime_reads_random_letters)
{
    g_mime_init();
    uint64_t seed = 3;
    random_letter made = {0};
    for (int round = 0; round < 500; round++) {
        const ew_str message = compose_random(&seed, &made);
        GMimeStream *const stream = g_mime_stream_mem_new_with_buffer(message.data, message.len);
        GMimeParser *const parser = g_mime_parser_new_with_stream(stream);
        GMimeMessage *const read = g_mime_parser_construct_message(parser, NULL);
        assert_string_equal(g_mime_message_get_subject(read), "Grüße");
        reading so_far = {0};
        so_far.count = expected_leaves(&made.sent, so_far.expected);
        g_mime_message_foreach(read, compare_leaf, &so_far);
        assert_int_equal(so_far.found, so_far.count);
        g_object_unref(read);
        g_object_unref(parser);
        g_object_unref(stream);
    }
    free_random_letter(&made);
    g_mime_shutdown();
}
