/* Times encword and its peers in turn, round after round, and prints each one's best round. */
#include "bench.h"
#include "corpus.h"

#include <fnmatch.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <valgrind/callgrind.h>

static const double min_slice_seconds = 0.001;
static const double thread_slice_seconds = 0.02;
static const double thread_target = 1.8;
static double workload_seconds = 1;

typedef struct timing {
    const bench_runner *runner;
    const bench_corpus *corpus;
    size_t passes; /* in one slice */
    size_t failures;
    double best; /* seconds a pass */
} timing;

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

static void *run_slice(void *argument)
{
    const timing *const t = argument;
    for (size_t i = 0; i < t->passes; i++)
        t->runner->pass(t->corpus);
    return NULL;
}

static void time_slice(timing *t, bool with_second_thread)
{
    pthread_t thread;
    const double start = now();
    const bool started = with_second_thread && pthread_create(&thread, NULL, run_slice, t) == 0;
    run_slice(t);
    if (started)
        pthread_join(thread, NULL);
    const double seconds = (now() - start) / (double)t->passes / (started ? 2 : 1);
    t->best = seconds < t->best ? seconds : t->best;
}

static timing warm_up(const bench_runner *runner, const bench_corpus *corpus, double slice)
{
    timing t = {runner, corpus, 1, runner->pass(corpus), INFINITY};
    time_slice(&t, false);
    t.passes += (size_t)(slice / t.best);
    t.best = INFINITY;
    return t;
}

static void print_row(const char *workload, const char *name, const timing *t, double ratio,
                      double target)
{
    printf("%-26s %-12s %12.1f", workload, name, t->best * 1e9 / (double)t->corpus->count);
    if (ratio > 0)
        printf(" %8.2fx", ratio);
    if (target > 0)
        printf(" %7.1fx %s", target, ratio >= target ? "met" : "SHORT");
    if (t->failures > 0)
        printf("  (%zu of %zu refused)", t->failures, t->corpus->count);
    putchar('\n');
    fflush(stdout);
}

static void race_peers(const bench_workload *w, const bench_corpus *corpus)
{
    timing timings[BENCH_MAX_RUNNERS];
    size_t count = 0;
    for (; count < BENCH_MAX_RUNNERS && w->runners[count].name; count++)
        timings[count] = warm_up(&w->runners[count], corpus, min_slice_seconds);
    const double end = now() + workload_seconds;
    for (int round = 0; round < 3 || now() < end; round++)
        for (size_t i = 0; i < count; i++)
            time_slice(&timings[i], false);
    for (size_t i = 0; i < count; i++)
        print_row(w->name, w->runners[i].name, &timings[i],
                  i > 0 ? timings[i].best / timings[0].best : 0, w->runners[i].target);
}

static void race_threads(const bench_workload *w, const bench_corpus *corpus)
{
    timing one = warm_up(&w->runners[0], corpus, thread_slice_seconds);
    timing two = one;
    const double end = now() + workload_seconds;
    do {
        time_slice(&one, false);
        time_slice(&two, true);
    } while (now() < end);
    print_row(w->name, "two-threads", &two, one.best / two.best, thread_target);
}

/* Has callgrind count the instructions of one warm pass by encword, for instructions.py. */
static void count_instructions(const bench_workload *w, const bench_corpus *corpus)
{
    char title[128];
    snprintf(title, sizeof title, "%s %zu", w->name, corpus->count);
    w->runners[0].pass(corpus);
    CALLGRIND_ZERO_STATS;
    w->runners[0].pass(corpus);
    CALLGRIND_DUMP_STATS_AT(title);
}

static void run(const bench_workload *w)
{
    const bench_corpus corpus = bench_load(w->file);
    if (w->set_up)
        w->set_up(&corpus);
    if (RUNNING_ON_VALGRIND)
        count_instructions(w, &corpus);
    else
        race_peers(w, &corpus);
    if (w->two_threads && !RUNNING_ON_VALGRIND)
        race_threads(w, &corpus);
    if (w->tear_down)
        w->tear_down();
}

enum { MAX_TABLES = 32 };
static const bench_workload *tables[MAX_TABLES];
static size_t table_count;

void bench_register(const bench_workload *table)
{
    if (table_count == MAX_TABLES)
        abort();
    tables[table_count++] = table;
}

int main(int argc, char **argv)
{
    const char *pattern = "*";
    for (int key; (key = getopt(argc, argv, "w:t:")) != -1;) {
        if (key == '?') {
            fputs("usage: encword-bench [-w WORKLOAD-PATTERN] [-t SECONDS-EACH] [CORPUS-FOLDER]\n",
                  stderr);
            return 2;
        }
        if (key == 'w')
            pattern = optarg;
        else
            workload_seconds = strtod(optarg, NULL);
    }
    bench_folder = argv[optind];
    printf("%-26s %-12s %12s %9s %8s\n", "workload", "library", "ns/record", "ratio", "target");
    for (size_t i = 0; i < table_count; i++)
        for (const bench_workload *w = tables[i]; w->name; w++)
            if (fnmatch(pattern, w->name, 0) == 0)
                run(w);
    return 0;
}
