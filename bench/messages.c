/* Whole messages, and three of their fields, beside GMime.
 *
 * Each corpus is a list of the paths of messages, one a line. A path that is not absolute names a
 * file of the built-in sample. All are read into memory before anything is timed.
 */
#include "bench.h"

#include <encword/mime.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DATE, TYPE, REFERENCES, FIELD_COUNT };

typedef struct mail {
    ew_buf bytes;
    /* Each has a NUL after it, and is empty if there is no such field. */
    ew_str fields[FIELD_COUNT];
} mail;

static mail *mails;
static size_t mail_count;
static ew_message message;

#define MAIL (&mails[i])
#define MAIL_PASS(name, succeeds) BENCH_PASS(name, ((void)record, succeeds))
#define FIELD_PASS(name, field, reads)                                                             \
    MAIL_PASS(name, MAIL->fields[field].len == 0 || reads(MAIL->fields[field]))

static bool parses(const mail *m)
{
    return ew_message_parse(m->bytes.data, m->bytes.len, NULL, &message, NULL) == EW_OK;
}

/* Text becomes UTF-8, and every other leaf its bytes. */
static bool decodes(const mail *m, ew_buf *out)
{
    bool ok = parses(m);
    for (const ew_part *part = message.parts; part < message.parts + message.count; part++) {
        out->len = 0;
        if (strncmp(part->type.data, "text/", strlen("text/")) == 0)
            ok &= ew_part_text(part, NULL, out, NULL) == EW_OK;
        else if (!part->is_container)
            ok &= ew_part_bytes(part, out, NULL) == EW_OK;
    }
    return ok;
}

static bool reads_date(ew_str body)
{
    ew_date date;
    return ew_date_parse(body.data, body.len, NULL, &date, NULL) == EW_OK;
}

static bool reads_ids(ew_str body)
{
    static ew_ids ids;
    return ew_ids_parse(body.data, body.len, NULL, &ids, NULL) == EW_OK;
}

static bool reads_params(ew_str body)
{
    static ew_params params;
    return ew_params_parse(body.data, body.len, NULL, &params, NULL) == EW_OK;
}

FIELD_PASS(read_types, TYPE, reads_params)
MAIL_PASS(read_tree, parses(MAIL))
MAIL_PASS(read_bodies, decodes(MAIL, &out))
FIELD_PASS(read_dates, DATE, reads_date)
FIELD_PASS(read_references, REFERENCES, reads_ids)

#ifdef HAVE_GMIME
#include <gmime/gmime.h>

static void gmime_decode_leaf(GMimePart *part)
{
    static GMimeStream *out;
    GMimeDataWrapper *const content = g_mime_part_get_content(part);
    if (!out)
        out = g_mime_stream_mem_new();
    g_mime_stream_reset(out);
    if (GMIME_IS_TEXT_PART(part))
        g_free(g_mime_text_part_get_text(GMIME_TEXT_PART(part)));
    else if (content)
        g_mime_data_wrapper_write_to_stream(content, out);
}

/* NOLINTNEXTLINE(misc-no-recursion): GMime limits the depth of parts */
static void gmime_decode(GMimeObject *object)
{
    if (GMIME_IS_MULTIPART(object)) {
        GMimeMultipart *const multipart = GMIME_MULTIPART(object);
        for (int i = 0; i < g_mime_multipart_get_count(multipart); i++)
            gmime_decode(g_mime_multipart_get_part(multipart, i));
    } else if (GMIME_IS_MESSAGE_PART(object)) {
        GMimeMessage *const inner = g_mime_message_part_get_message(GMIME_MESSAGE_PART(object));
        if (inner)
            gmime_decode(g_mime_message_get_mime_part(inner));
    } else if (GMIME_IS_PART(object)) {
        gmime_decode_leaf(GMIME_PART(object));
    }
}

/* Like us, GMime borrows the bytes and keeps its parser. */
static bool gmime_parses(const mail *m, bool decodes_bodies)
{
    static GMimeParser *parser;
    if (!parser)
        parser = g_mime_parser_new();
    GByteArray bytes = {(guint8 *)m->bytes.data, (guint)m->bytes.len};
    GMimeStream *const stream = g_mime_stream_mem_new_with_byte_array(&bytes);
    g_mime_stream_mem_set_owner(GMIME_STREAM_MEM(stream), FALSE);
    g_mime_parser_init_with_stream(parser, stream);
    GMimeMessage *const parsed = g_mime_parser_construct_message(parser, NULL);
    if (parsed && decodes_bodies)
        gmime_decode(g_mime_message_get_mime_part(parsed));
    if (parsed)
        g_object_unref(parsed);
    g_object_unref(stream);
    return parsed != NULL;
}

static bool gmime_reads_date(ew_str body)
{
    GDateTime *const date = g_mime_utils_header_decode_date(body.data);
    if (date)
        g_date_time_unref(date);
    return date != NULL;
}

static bool gmime_reads_ids(ew_str body)
{
    GMimeReferences *const ids = g_mime_references_parse(NULL, body.data);
    g_mime_references_free(ids);
    return true;
}

static bool gmime_reads_type(ew_str body)
{
    g_object_unref(g_mime_content_type_parse(NULL, body.data));
    return true;
}

FIELD_PASS(gmime_read_types, TYPE, gmime_reads_type)
MAIL_PASS(gmime_read_tree, gmime_parses(MAIL, false))
MAIL_PASS(gmime_read_bodies, gmime_parses(MAIL, true))
FIELD_PASS(gmime_read_dates, DATE, gmime_reads_date)
FIELD_PASS(gmime_read_references, REFERENCES, gmime_reads_ids)

#define GMIME(pass, target) {"GMime", pass, target},
#else
#define GMIME(pass, target)
#endif

/* An mbox's "From " line is left out, since GMime would need to be told of it. */
static void load_mail(const char *name, mail *m)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", name[0] == '/' ? "" : SAMPLE_DIR, name);
    FILE *const file = fopen(path, "rb");
    if (!file) {
        perror(name);
        exit(EXIT_FAILURE);
    }
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t len; (len = getline(&line, &capacity, file)) > 0;)
        if (m->bytes.len > 0 || strncmp(line, "From ", strlen("From ")) != 0)
            ew_buf_append(&m->bytes, line, (size_t)len);
    free(line);
    fclose(file);
}

/* The copies of one field are made together, so that they lie as close as the lines of a corpus. */
static void copy_fields(size_t field, const char *name)
{
    for (size_t i = 0; i < mail_count; i++) {
        const ew_str found = ew_part_raw_field(parses(MAIL) ? message.parts : NULL, name);
        const char *const copy = strndup(found.data ? found.data : "", found.len);
        if (!copy)
            abort();
        MAIL->fields[field] = (ew_str){copy, strlen(copy)};
    }
}

static void set_up(const bench_corpus *corpus)
{
    mail_count = corpus->count;
    mails = calloc(mail_count, sizeof *mails);
    if (!mails)
        abort();
    for (size_t i = 0; i < mail_count; i++)
        load_mail(corpus->records[i].data, MAIL);
    copy_fields(DATE, "Date");
    copy_fields(TYPE, "Content-Type");
    copy_fields(REFERENCES, "References");
#ifdef HAVE_GMIME
    g_mime_init();
#endif
}

static void tear_down(void)
{
    for (size_t i = 0; i < mail_count; i++) {
        ew_buf_free(&MAIL->bytes);
        for (size_t field = 0; field < FIELD_COUNT; field++)
            free((void *)MAIL->fields[field].data);
    }
    free(mails);
}

/* clang-format off */
#define WORKLOAD(name, list, pass, target) \
    {name, "mime/corpus/" list "-mail.txt", {{"encword", pass, 0}, GMIME(gmime_##pass, target)}, \
     set_up, tear_down, false}

static const bench_workload workloads[] = {
    WORKLOAD("message-tree-old", "old", read_tree, 25),
    WORKLOAD("message-tree-modern", "modern", read_tree, 8),
    WORKLOAD("message-bodies-old", "old", read_bodies, 16),
    WORKLOAD("message-bodies-modern", "modern", read_bodies, 6),
    WORKLOAD("message-date", "old", read_dates, 14),
    WORKLOAD("message-references", "old", read_references, 3.5),
    WORKLOAD("content-type", "old", read_types, 21),
    {0}};
/* clang-format on */

BENCH_WORKLOADS(workloads)
