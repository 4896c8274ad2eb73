#include "cli/io/progress.h"

#include "cli/io/output.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { FIRST_DELAY_MS = 1000, INTERVAL_MS = 200 };

static bool is_wanted;
static int64_t due;

static int64_t milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void cli_progress_start(void)
{
    is_wanted = isatty(STDERR_FILENO);
    due = milliseconds() + FIRST_DELAY_MS;
}

void cli_progress(size_t count, const char *things)
{
    if (!is_wanted || milliseconds() < due)
        return;
    char line[64];
    snprintf(line, sizeof line, "enc-word: %zu %s", count, things);
    cli_show_status(line);
    due = milliseconds() + INTERVAL_MS;
}

void cli_progress_end(void)
{
    is_wanted = false;
    cli_erase_status();
}
