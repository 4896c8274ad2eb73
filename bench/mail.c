#include "mail.h"

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MIN_FILES = 3000, BODY_LINES = 80, NAME_CHARACTERS = 18 };

bench_mail *bench_mails;
static ew_buf strings; /* a pointer to each */
static char folder[PATH_MAX];

static void must(bool succeeded)
{
    if (!succeeded) {
        fputs("cannot make the benchmark's mail\n", stderr);
        exit(EXIT_FAILURE);
    }
}

static void keep(char *text)
{
    must(ew_buf_append(&strings, (const char *)&text, sizeof text) == EW_OK);
}

__attribute__((format(printf, 1, 2))) static ew_str text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int len = vasprintf(&text, format, arguments);
    va_end(arguments);
    must(len >= 0);
    keep(text);
    return (ew_str){text, (size_t)len};
}

/* Keeps what a call has written to `out`, and empties that. */
static ew_str taken(ew_status status, ew_buf *out)
{
    must(status == EW_OK);
    const ew_str text = text_of("%s", out->data);
    ew_buf_clear(out);
    return text;
}

/* The first characters of a line, without what would need a backslash if it were typed. */
static ew_str start_of(ew_str line, size_t characters)
{
    const size_t most = strcspn(line.data, "\"\\");
    size_t len = 0;
    while (len < most && ((line.data[len] & 0xC0) == 0x80 || characters-- > 0))
        len++;
    while (len > 0 && line.data[len - 1] == ' ')
        len--;
    return len > 0 ? text_of("%.*s", (int)len, line.data) : text_of("Desk");
}

static void make_addresses(bench_mail *mail, const bench_corpus *corpus, size_t index, ew_buf *out)
{
    static const char *const users[] = {"info", "front.desk", "sales+north", "accounts.payable",
                                        "it"};
    static const char *const domains[] = {
        "example.com", "mail.example.org", "example.net",   "lists.office.example",
        "example.com", "post.example",     "bücher.example"};
    mail->mailbox_count = index % 4 > 0 ? 1 : index % 8 > 0 ? 2 : 3;
    mail->typed_to = text_of("%s", "");
    for (size_t i = 0; i < mail->mailbox_count; i++) {
        const size_t line = (index + i) % corpus->count;
        ew_mailbox *const m = &mail->mailboxes[i];
        m->name = start_of(corpus->records[line], NAME_CHARACTERS);
        m->address = text_of("%s%zu@%s", users[line % 5], line % 97, domains[line % 7]);
        mail->typed_to = text_of("%s%s\"%s\" <%s>", mail->typed_to.data, i > 0 ? ", " : "",
                                 m->name.data, m->address.data);
    }
    mail->to = taken(ew_address_write(mail->mailboxes, mail->mailbox_count, NULL, out, NULL), out);
}

static void make_params(bench_mail *mail, ew_str line, size_t index, ew_buf *out)
{
    mail->param_count = index % 3 > 0 ? 2 : 1;
    mail->params[0] = (ew_param){text_of("filename"),
                                 .value = text_of("%s.pdf", start_of(line, 10 + index % 31).data)};
    mail->params[1] = (ew_param){text_of("size"), .value = text_of("%zu", index * 389)};
    mail->disposition = taken(
        ew_params_write("attachment", 10, mail->params, mail->param_count, NULL, out, NULL), out);
    mail->typed_disposition = text_of("attachment; filename=\"%s\"", mail->params[0].value.data);
}

static void make_headers(bench_mail *mail, ew_str line, size_t index, ew_buf *out)
{
    mail->draft =
        text_of("From: \"%s\" <%s>\nTo: %s\nSubject: %s\nDate: Sat, 2 Jan 2027 07:45:28 +0000\n"
                "Message-ID: <%zu.20270102074528@mail.example.org>\nMIME-Version: 1.0\n"
                "Content-Type: text/plain; charset=utf-8\nContent-Disposition: %s\n"
                "Content-Transfer-Encoding: 8bit\n",
                mail->mailboxes->name.data, mail->mailboxes->address.data, mail->typed_to.data,
                line.data, index, mail->typed_disposition.data);
    const ew_str hop =
        text_of("Received: from relay%zu.example.net (relay.example.net [192.0.2.%zu])\n"
                "\tby mx.example.org with ESMTPS id %zX\n"
                "\tfor <list@example.org>; Sat, 2 Jan 2027 07:45:30 +0000\n",
                index % 9, index % 256, index * 2654435);
    const ew_str sent =
        taken(ew_header_encode(mail->draft.data, mail->draft.len, NULL, out, NULL), out);
    mail->header =
        text_of("Return-Path: <bounces@example.org>\n%s%s%sX-Spam-Status: No, score=0.1\n%s",
                hop.data, hop.data, hop.data, sent.data);
}

/* Moves one string of every mail next to the others, as a corpus's lines lie. Scattered over the
 * heap, they would time the cache. */
static void pack(size_t count, size_t member)
{
    ew_buf all = {0};
    for (size_t i = 0; i < count; i++) {
        const ew_str *const text = (const ew_str *)((char *)&bench_mails[i] + member);
        must(ew_buf_append(&all, text->data, text->len + 1) == EW_OK);
    }
    keep(all.data);
    for (size_t i = 0, at = 0; i < count; i++) {
        ew_str *const text = (ew_str *)((char *)&bench_mails[i] + member);
        text->data = all.data + at;
        at += text->len + 1;
    }
}

void bench_make_mails(const bench_corpus *corpus)
{
    ew_buf out = {0};
    bench_mails = calloc(corpus->count, sizeof *bench_mails);
    must(bench_mails);
    for (size_t i = 0; i < corpus->count; i++) {
        make_addresses(&bench_mails[i], corpus, i, &out);
        make_params(&bench_mails[i], corpus->records[i], i, &out);
        make_headers(&bench_mails[i], corpus->records[i], i, &out);
    }
    ew_buf_free(&out);
    static const size_t members[] = {
        offsetof(bench_mail, to),       offsetof(bench_mail, disposition),
        offsetof(bench_mail, typed_to), offsetof(bench_mail, typed_disposition),
        offsetof(bench_mail, draft),    offsetof(bench_mail, header)};
    for (size_t i = 0; i < sizeof members / sizeof members[0]; i++)
        pack(corpus->count, members[i]);
}

const char *bench_mail_path(const char *name)
{
    static char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void save_message(FILE *file, const bench_corpus *corpus, size_t index)
{
    fprintf(file, "%s\n", bench_mails[index % corpus->count].header.data);
    for (size_t i = 0; i < BODY_LINES; i++)
        fprintf(file, " %s\n", corpus->records[(index + i) % corpus->count].data);
}

void bench_save_mails(const bench_corpus *corpus)
{
    const char *const parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/encword-bench-XXXXXX", parent ? parent : "/tmp");
    must(corpus->count > 0 && mkdtemp(folder) && mkdir(bench_mail_path(BENCH_MAILDIR), 0700) == 0 &&
         mkdir(bench_mail_path(BENCH_MAILDIR_CUR), 0700) == 0);
    FILE *const mbox = fopen(bench_mail_path(BENCH_MBOX), "w");
    must(mbox);
    for (size_t i = 0; i < corpus->count || i < MIN_FILES; i++) {
        const ew_str name = text_of(BENCH_MAILDIR_CUR "/%zu.bench:2,S", 1798875928 + i);
        FILE *const file = fopen(bench_mail_path(name.data), "w");
        must(file);
        save_message(file, corpus, i);
        must(fclose(file) == 0);
        fputs("From bounces@example.org Sat Jan  2 07:45:30 2027\n", mbox);
        save_message(mbox, corpus, i);
        fputc('\n', mbox);
    }
    must(fclose(mbox) == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

void bench_free_mails(void)
{
    for (size_t i = 0; i < strings.len / sizeof(char *); i++)
        free(((char **)strings.data)[i]);
    ew_buf_free(&strings);
    free(bench_mails);
    if (*folder)
        nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    *folder = '\0';
}

const char *bench_command(void)
{
    static char path[PATH_MAX];
    char *const slash = realpath("/proc/self/exe", path) ? strrchr(path, '/') : NULL;
    if (!slash)
        return "enc-word";
    memcpy(slash, "/enc-word", sizeof "/enc-word"); /* shorter than this program's name */
    return path;
}

bool bench_run_on_mail(const char *const *words, const char *name)
{
    const char *arguments[5] = {0};
    size_t count = 0;
    for (; words[count]; count++)
        arguments[count] = words[count];
    arguments[count] = bench_mail_path(name);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = -1;
    if (posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ) == 0)
        waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return status == 0;
}
