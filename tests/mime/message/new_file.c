/* What `parts save` leaves behind when a signal ends it. A child process raises the signal itself,
 * at a known place, so nothing depends on timing. */
#include "cli/mail/new_file.h"
#include "core/str.h"
#include "tests/support/test.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Finishes the file "whole", and is signalled while it writes "partial". */
static _Noreturn void write_two_files(int folder, int number, void (*inherited)(int))
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    (void)signal(number, inherited);
    cli_guard_new_files();
    if (cli_create_new_file(folder, "whole") != 0 || cli_close_new_file(0) != 0 ||
        cli_create_new_file(folder, "partial") != 0 || !cli_write_new_file(EW_STR("some")))
        _exit(1);
    (void)raise(number);
    _exit(cli_close_new_file(0));
}

/* Returns the child's status as waitpid() gives it. */
static int signal_a_writer(int number, void (*inherited)(int), bool *has_partial)
{
    char path[] = "new-file-XXXXXX";
    assert_non_null(mkdtemp(path));
    const int folder = open(path, O_RDONLY | O_DIRECTORY);
    const pid_t child = fork();
    if (child == 0)
        write_two_files(folder, number, inherited);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(unlinkat(folder, "whole", 0), 0);
    *has_partial = unlinkat(folder, "partial", 0) == 0;
    close(folder);
    assert_int_equal(rmdir(path), 0);
    return status;
}

TEST(a_signal_removes_the_unfinished_file_and_still_ends_the_program)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < EW_COUNT(numbers); i++) {
        bool has_partial;
        const int status = signal_a_writer(numbers[i], SIG_DFL, &has_partial);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == numbers[i]);
        assert_false(has_partial);
    }
}

TEST(a_signal_that_nohup_ignores_stays_ignored)
{
    bool has_partial;
    assert_int_equal(signal_a_writer(SIGHUP, SIG_IGN, &has_partial), 0);
    assert_true(has_partial);
}
