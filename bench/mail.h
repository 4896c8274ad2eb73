/* Mail made from a corpus of text, one message for each line. */
#ifndef BENCH_MAIL_H
#define BENCH_MAIL_H

#include "bench.h"

#include <encword/mime.h>

/* Each string has a NUL after it. */
typedef struct bench_mail {
    ew_mailbox mailboxes[3]; /* mostly one; each is named with the first words of a line */
    size_t mailbox_count;
    ew_param params[2]; /* the line as a file name, and mostly a size */
    size_t param_count;
    ew_str to; /* those as field bodies, which end in ">" and in the last parameter */
    ew_str disposition;
    ew_str typed_to;
    ew_str typed_disposition;
    ew_str draft;  /* a header as it is typed */
    ew_str header; /* and as it is delivered, with trace fields */
} bench_mail;

extern bench_mail *bench_mails;

void bench_make_mails(const bench_corpus *corpus);

/* Writes them, with bodies of some 4 KB, as an mbox and as a maildir in a temporary folder.
 * A short corpus is repeated, or the time would be that of starting a process. */
void bench_save_mails(const bench_corpus *corpus);

/* Frees them, and removes any files. */
void bench_free_mails(void);

#define BENCH_MBOX "mbox"
#define BENCH_MAILDIR "maildir"
#define BENCH_MAILDIR_CUR BENCH_MAILDIR "/cur"

/* The path of a file in that folder. It lasts until the next call. */
const char *bench_mail_path(const char *name);

/* The enc-word that was built beside this program. */
const char *bench_command(void);

/* Runs up to three words and the path of `name`, with the output thrown away. */
bool bench_run_on_mail(const char *const *words, const char *name);

#endif
