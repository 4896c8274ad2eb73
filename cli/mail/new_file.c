#include "cli/mail/new_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
static sigset_t ending_set;

static FILE *file;
static int write_failure; /* an errno value, or 0 */

/* The handler of signals reads these three. */
static volatile sig_atomic_t is_unfinished;
static volatile int file_folder;
static const char *volatile file_name;

static void remove_unfinished(void)
{
    if (is_unfinished)
        unlinkat(file_folder, file_name, 0);
    is_unfinished = false;
}

static void die_cleanly(int number)
{
    remove_unfinished();
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void cli_guard_new_files(void)
{
    sigemptyset(&ending_set);
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        sigaddset(&ending_set, endings[i]);
        if (signal(endings[i], die_cleanly) == SIG_IGN)
            (void)signal(endings[i], SIG_IGN);
    }
    (void)signal(SIGXFSZ, SIG_IGN); /* a file over the size limit is then a failed write */
}

int cli_create_new_file(int folder, const char *name)
{
    static char buffer[64 * 1024];
    /* A signal must wait until it is known whether the file is ours. */
    sigset_t blocked_before;
    sigprocmask(SIG_BLOCK, &ending_set, &blocked_before);
    const int fd = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    const int failure = errno;
    file_folder = folder;
    file_name = name;
    is_unfinished = fd >= 0;
    sigprocmask(SIG_SETMASK, &blocked_before, NULL);
    if (fd < 0)
        return failure;

    file = fdopen(fd, "wb");
    if (!file) {
        close(fd);
        remove_unfinished();
        return ENOMEM;
    }
    (void)setvbuf(file, buffer, _IOFBF, sizeof buffer);
    write_failure = 0;
    return 0;
}

bool cli_write_new_file(ew_str bytes)
{
    if (fwrite(bytes.data, 1, bytes.len, file) < bytes.len)
        write_failure = errno;
    return write_failure == 0;
}

int cli_close_new_file(int failure)
{
    if (failure == 0)
        failure = write_failure;
    if (fclose(file) != 0 && failure == 0)
        failure = errno;
    if (failure != 0)
        remove_unfinished();
    is_unfinished = false;
    return failure;
}
