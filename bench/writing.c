/* Composing messages and tagging a Subject, beside GMime. Both write into a buffer that is warm. */
#include "bench.h"
#include "mail.h"

#include <stdlib.h>
#include <string.h>

enum { TEXT_LINES = 40, SMALL_FILE = 20 * 1000, LARGE_FILE = 10 * 1000 * 1000 };

/* A typical message has a text, the same as HTML, and one time in four a small attachment. */
typedef struct letter {
    ew_buf text;
    ew_buf html;
    ew_buf draft;
    ew_buf delivered; /* its text under a header with trace fields, to be tagged */
} letter;

static letter *letters;
static size_t letter_count;
static char *noise;

static void put(ew_buf *buf, const char *const *strings)
{
    for (; *strings; strings++)
        if (ew_buf_append(buf, *strings, strlen(*strings)) != EW_OK)
            abort();
}

#define PUT(buf, ...) put(buf, (const char *const[]){__VA_ARGS__, NULL})

static size_t file_size(size_t index)
{
    return index % 4 == 0 ? SMALL_FILE : 0;
}

static bool composes(size_t index, size_t size, ew_buf *out)
{
    const letter *const l = &letters[index];
    const ew_file files[] = {{.role = EW_FILE_HTML, .bytes = {l->html.data, l->html.len}},
                             {.name = bench_mails[index].params[0].value,
                              .type = {"application/pdf", strlen("application/pdf")},
                              .bytes = {noise, size}}};
    return ew_compose(l->draft.data, l->draft.len, files, size > 0 ? 2 : 1, NULL, out, NULL) ==
           EW_OK;
}

static bool tags(const ew_buf *message, ew_buf *out)
{
    static const ew_header_change tag = {
        .action = EW_HEADER_PREFIX, .name = {"Subject", 7}, .text = {"[SPAM] ", 7}};
    return ew_header_edit(message->data, message->len, &tag, 1, NULL, out, NULL) == EW_OK;
}

BENCH_PASS(compose_typical, ((void)record, composes(i, file_size(i), &out)))
BENCH_PASS(compose_large, ((void)record, i > 0 || composes(i, LARGE_FILE, &out)))
BENCH_PASS(tag_subject, ((void)record, tags(&letters[i].delivered, &out)))

#ifdef HAVE_GMIME
#include <gmime/gmime.h>

static bool gmime_writes(GMimeMessage *message)
{
    static GByteArray *warm;
    warm = warm ? g_byte_array_set_size(warm, 0) : g_byte_array_new();
    GMimeStream *const stream = g_mime_stream_mem_new_with_byte_array(warm);
    g_mime_stream_mem_set_owner(GMIME_STREAM_MEM(stream), FALSE);
    const bool written = g_mime_object_write_to_stream(GMIME_OBJECT(message), NULL, stream) > 0;
    g_object_unref(stream);
    g_object_unref(message);
    return written;
}

static void gmime_add(GMimeMultipart *multipart, void *part)
{
    g_mime_multipart_add(multipart, part);
    g_object_unref(part);
}

static GMimeTextPart *gmime_text(const char *subtype, const ew_buf *text)
{
    GMimeTextPart *const part = g_mime_text_part_new_with_subtype(subtype);
    g_mime_text_part_set_charset(part, "utf-8");
    g_mime_text_part_set_text(part, text->data);
    g_mime_object_encode(GMIME_OBJECT(part), GMIME_ENCODING_CONSTRAINT_7BIT);
    return part;
}

/* The bytes are lent, not copied, and the encoding is set so that they are read only once. */
static GMimePart *gmime_file(const char *name, GByteArray *bytes)
{
    GMimeStream *const stream = g_mime_stream_mem_new_with_byte_array(bytes);
    g_mime_stream_mem_set_owner(GMIME_STREAM_MEM(stream), FALSE);
    GMimeDataWrapper *const content =
        g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT);
    GMimePart *const part = g_mime_part_new_with_type("application", "pdf");
    g_mime_part_set_filename(part, name);
    g_mime_part_set_content(part, content);
    g_mime_part_set_content_encoding(part, GMIME_CONTENT_ENCODING_BASE64);
    g_object_unref(content);
    g_object_unref(stream);
    return part;
}

static bool gmime_composes(size_t index, ew_str subject, size_t size)
{
    const bench_mail *const mail = &bench_mails[index];
    GMimeMessage *const message = g_mime_message_new(TRUE);
    g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_FROM, NULL, "desk@example.org");
    for (size_t i = 0; i < mail->mailbox_count; i++)
        g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_TO, mail->mailboxes[i].name.data,
                                   mail->mailboxes[i].address.data);
    g_mime_message_set_subject(message, subject.data, "utf-8");
    GDateTime *const now = g_date_time_new_now_utc();
    g_mime_message_set_date(message, now);
    g_date_time_unref(now);
    char *const id = g_mime_utils_generate_message_id("example.org");
    g_mime_message_set_message_id(message, id);
    g_free(id);

    GMimeMultipart *body = g_mime_multipart_new_with_subtype("alternative");
    gmime_add(body, gmime_text("plain", &letters[index].text));
    gmime_add(body, gmime_text("html", &letters[index].html));
    GByteArray bytes = {(guint8 *)noise, (guint)size};
    if (size > 0) {
        GMimeMultipart *const mixed = g_mime_multipart_new_with_subtype("mixed");
        gmime_add(mixed, body);
        gmime_add(mixed, gmime_file(mail->params[0].value.data, &bytes));
        body = mixed;
    }
    g_mime_message_set_mime_part(message, GMIME_OBJECT(body));
    g_object_unref(body);
    return gmime_writes(message);
}

static bool gmime_tags(const ew_buf *delivered)
{
    GByteArray bytes = {(guint8 *)delivered->data, (guint)delivered->len};
    GMimeStream *const stream = g_mime_stream_mem_new_with_byte_array(&bytes);
    g_mime_stream_mem_set_owner(GMIME_STREAM_MEM(stream), FALSE);
    GMimeParser *const parser = g_mime_parser_new_with_stream(stream);
    GMimeMessage *const message = g_mime_parser_construct_message(parser, NULL);
    char *const subject = g_strconcat("[SPAM] ", g_mime_message_get_subject(message), NULL);
    g_mime_message_set_subject(message, subject, "utf-8");
    g_free(subject);
    g_object_unref(parser);
    g_object_unref(stream);
    return gmime_writes(message);
}

BENCH_PASS(gmime_compose_typical, gmime_composes(i, record, file_size(i)))
BENCH_PASS(gmime_compose_large, i > 0 || gmime_composes(i, record, LARGE_FILE))
BENCH_PASS(gmime_tag_subject, ((void)record, gmime_tags(&letters[i].delivered)))

#define GMIME(pass, target) {"GMime", gmime_##pass, target},
#else
#define GMIME(pass, target)
#endif

static void set_up(const bench_corpus *corpus)
{
    bench_make_mails(corpus);
    letter_count = corpus->count;
    letters = calloc(letter_count, sizeof *letters);
    noise = malloc(LARGE_FILE);
    if (!letters || !noise)
        abort();
    for (size_t i = 0; i < LARGE_FILE; i++)
        noise[i] = (char)((uint32_t)i * 2654435761U >> 24);
    for (size_t i = 0; i < letter_count; i++) {
        letter *const l = &letters[i];
        for (size_t line = i; line < i + TEXT_LINES; line++) {
            PUT(&l->text, corpus->records[line % letter_count].data, "\n");
            PUT(&l->html, "<p class=\"a\">", corpus->records[line % letter_count].data, "</p>\n");
        }
        PUT(&l->draft, "From: desk@example.org\nTo: ", bench_mails[i].typed_to.data,
            "\nSubject: ", corpus->records[i].data, "\n\n", l->text.data);
        PUT(&l->delivered, bench_mails[i].header.data, "\n", l->text.data);
    }
#ifdef HAVE_GMIME
    g_mime_init();
#endif
}

static void tear_down(void)
{
    for (size_t i = 0; i < letter_count; i++) {
        ew_buf_free(&letters[i].text);
        ew_buf_free(&letters[i].html);
        ew_buf_free(&letters[i].draft);
        ew_buf_free(&letters[i].delivered);
    }
    free(letters);
    free(noise);
    bench_free_mails();
}

/* clang-format off */
#define WORKLOAD(name, text, pass, target) \
    {name, "mime/corpus/encode-" text ".txt", {{"encword", pass, 0}, GMIME(pass, target)}, \
     set_up, tear_down, false}

static const bench_workload workloads[] = {
    WORKLOAD("compose-ascii", "ascii", compose_typical, 5),
    WORKLOAD("compose-latin", "latin", compose_typical, 5),
    WORKLOAD("compose-nonlatin", "nonlatin", compose_typical, 5),
    WORKLOAD("compose-10mb", "latin", compose_large, 5),
    WORKLOAD("tag-ascii", "ascii", tag_subject, 20),
    WORKLOAD("tag-nonlatin", "nonlatin", tag_subject, 20),
    {0}};
/* clang-format on */

BENCH_WORKLOADS(workloads)
