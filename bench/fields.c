/* Addresses, parameters and whole headers, beside GMime and mblaze. */
#include "bench.h"
#include "mail.h"

#define SUCCEEDS(call) ((call) == EW_OK)

static const ew_mime_decode_options strict = {.flags = EW_MIME_STRICT};

static bool reads_addresses(ew_str body, const ew_mime_decode_options *options)
{
    static _Thread_local ew_address_list list;
    return SUCCEEDS(ew_address_parse(body.data, body.len, options, &list, NULL));
}

static bool reads_params(ew_str body)
{
    static _Thread_local ew_params params;
    return SUCCEEDS(ew_params_parse(body.data, body.len, NULL, &params, NULL));
}

static bool writes_params(const bench_mail *mail, ew_buf *out)
{
    return SUCCEEDS(
        ew_params_write("attachment", 10, mail->params, mail->param_count, NULL, out, NULL));
}

static bool decodes_fields(ew_str message, ew_buf *out)
{
    bool ok = true;
    ew_field f;
    for (size_t at = 0; ew_header_next(message.data, message.len, &at, &f);)
        ok &= SUCCEEDS(
            ew_field_decode(f.name.data, f.name.len, f.body.data, f.body.len, NULL, out, NULL));
    return ok;
}

/* Defines a pass over the mail that was made from each record. */
#define MAIL (&bench_mails[i])
#define MAIL_PASS(name, succeeds) BENCH_PASS(name, ((void)record, succeeds))
#define ENCODES(call, text) SUCCEEDS(call((text).data, (text).len, NULL, &out, NULL))

MAIL_PASS(read_addresses, reads_addresses(MAIL->to, NULL))
MAIL_PASS(write_addresses,
          SUCCEEDS(ew_address_write(MAIL->mailboxes, MAIL->mailbox_count, NULL, &out, NULL)))
MAIL_PASS(type_addresses, ENCODES(ew_address_encode, MAIL->typed_to))
MAIL_PASS(refuse_addresses, !reads_addresses((ew_str){MAIL->to.data, MAIL->to.len - 1}, &strict))
MAIL_PASS(read_params, reads_params(MAIL->disposition))
MAIL_PASS(write_params, writes_params(MAIL, &out))
MAIL_PASS(type_params, ENCODES(ew_params_encode, MAIL->typed_disposition))
MAIL_PASS(decode_header, decodes_fields(MAIL->header, &out))
MAIL_PASS(encode_header, ENCODES(ew_header_encode, MAIL->draft))

static size_t decode_mbox(const bench_corpus *corpus)
{
    return bench_run_on_mail((const char *[]){bench_command(), "headers", "decode", NULL},
                             BENCH_MBOX)
               ? 0
               : corpus->count;
}

static size_t decode_maildir(const bench_corpus *corpus)
{
    return bench_run_on_mail((const char *[]){bench_command(), "headers", "decode", NULL},
                             BENCH_MAILDIR)
               ? 0
               : corpus->count;
}

static size_t mblaze_maildir(const bench_corpus *corpus)
{
    return bench_run_on_mail((const char *[]){"mhdr", "-d", NULL}, BENCH_MAILDIR_CUR)
               ? 0
               : corpus->count;
}

#ifdef HAVE_GMIME
#include <gmime/gmime.h>

#include <fcntl.h>

static bool released(void *object)
{
    if (object)
        g_object_unref(object);
    return object;
}

static bool freed_with(char *text, void *object)
{
    const bool made = text;
    g_free(text);
    return released(object) && made;
}

static bool gmime_writes_addresses(const bench_mail *mail)
{
    InternetAddressList *const list = internet_address_list_new();
    for (size_t i = 0; i < mail->mailbox_count; i++) {
        InternetAddress *const mailbox = internet_address_mailbox_new(
            mail->mailboxes[i].name.data, mail->mailboxes[i].address.data);
        internet_address_set_charset(mailbox, "UTF-8");
        internet_address_list_add(list, mailbox);
        g_object_unref(mailbox);
    }
    return freed_with(internet_address_list_to_string(list, NULL, TRUE), list);
}

static bool gmime_writes_params(const bench_mail *mail)
{
    GMimeContentDisposition *const disposition = g_mime_content_disposition_new();
    g_mime_content_disposition_set_disposition(disposition, "attachment");
    for (size_t i = 0; i < mail->param_count; i++)
        g_mime_content_disposition_set_parameter(disposition, mail->params[i].name.data,
                                                 mail->params[i].value.data);
    return freed_with(g_mime_content_disposition_encode(disposition, NULL), disposition);
}

MAIL_PASS(gmime_read_addresses, released(internet_address_list_parse(NULL, MAIL->to.data)))
MAIL_PASS(gmime_write_addresses, gmime_writes_addresses(MAIL))
MAIL_PASS(gmime_read_params,
          released(g_mime_content_disposition_parse(NULL, MAIL->disposition.data)))
MAIL_PASS(gmime_write_params, gmime_writes_params(MAIL))

static void gmime_decode_fields(GMimeObject *object)
{
    GMimeHeaderList *const fields = g_mime_object_get_header_list(object);
    for (int i = 0; i < g_mime_header_list_get_count(fields); i++)
        g_mime_header_get_value(g_mime_header_list_get_header_at(fields, i));
}

/* GMime has it easier: no process is started, and nothing is printed. */
static size_t gmime_mbox(const bench_corpus *corpus)
{
    GMimeStream *const stream =
        g_mime_stream_fs_open(bench_mail_path(BENCH_MBOX), O_RDONLY, 0, NULL);
    GMimeParser *const parser = g_mime_parser_new_with_stream(stream);
    g_mime_parser_set_format(parser, GMIME_FORMAT_MBOX);
    size_t count = 0;
    for (GMimeMessage *message;
         !g_mime_parser_eos(parser) && (message = g_mime_parser_construct_message(parser, NULL));
         count++) {
        gmime_decode_fields(GMIME_OBJECT(message));
        gmime_decode_fields(g_mime_message_get_mime_part(message));
        g_object_unref(message);
    }
    g_object_unref(parser);
    g_object_unref(stream);
    return count < corpus->count ? corpus->count - count : 0;
}

#define GMIME(pass, target) {"GMime", pass, target},
#else
#define GMIME(pass, target)
#endif

static void set_up(const bench_corpus *corpus)
{
    bench_make_mails(corpus);
#ifdef HAVE_GMIME
    g_mime_init();
#endif
}

static void set_up_files(const bench_corpus *corpus)
{
    set_up(corpus);
    bench_save_mails(corpus);
}

#define SHOWS(name)                                                                                \
    (ew_field_decode(name, strlen(name), record.data, record.len, NULL, &out, NULL) == EW_OK)

BENCH_PASS(show_addresses, SHOWS("To"))
BENCH_PASS(show_params, SHOWS("Content-Type"))

/* clang-format off */
#define WORKLOAD(name, text, pass, peers, threads) \
    {name, "mime/corpus/encode-" text ".txt", {{"encword", pass, 0}, peers}, set_up, \
     bench_free_mails, threads}
#define FILE_WORKLOAD(name, pass, peers) \
    {name, "mime/corpus/encode-latin.txt", {{"enc-word", pass, 0}, peers}, set_up_files, \
     bench_free_mails, false}
#define IN_EACH_SCRIPT(name, pass) \
    WORKLOAD(name "-ascii", "ascii", pass, GMIME(gmime_##pass, 10), false), \
    WORKLOAD(name "-latin", "latin", pass, GMIME(gmime_##pass, 10), false), \
    WORKLOAD(name "-nonlatin", "nonlatin", pass, GMIME(gmime_##pass, 10), false)
#define MBLAZE {"mblaze", mblaze_maildir, 2},

static const bench_workload workloads[] = {
    IN_EACH_SCRIPT("address-read", read_addresses),
    IN_EACH_SCRIPT("address-write", write_addresses),
    WORKLOAD("address-typed", "latin", type_addresses, , false),
    WORKLOAD("address-refused", "latin", refuse_addresses, , false),
    IN_EACH_SCRIPT("params-read", read_params),
    IN_EACH_SCRIPT("params-write", write_params),
    WORKLOAD("params-typed", "latin", type_params, , false),
    {"address-show", "mime/corpus/addresses.txt", .runners = {{"encword", show_addresses, 0}}},
    {"params-show", "mime/corpus/params.txt", .runners = {{"encword", show_params, 0}}},
    WORKLOAD("headers-decode", "latin", decode_header, , true),
    WORKLOAD("headers-encode", "latin", encode_header, , true),
    FILE_WORKLOAD("headers-mbox", decode_mbox, GMIME(gmime_mbox, 2)),
    FILE_WORKLOAD("headers-maildir", decode_maildir, MBLAZE),
    {0}};
/* clang-format on */

BENCH_WORKLOADS(workloads)
