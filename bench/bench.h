/* A workload is one corpus file and the libraries that race on it. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include <encword/core.h>

typedef struct bench_corpus {
    ew_str whole;          /* the file as it is */
    const ew_str *records; /* its lines, each followed by a NUL */
    size_t count;
} bench_corpus;

typedef struct bench_runner {
    const char *name;
    size_t (*pass)(const bench_corpus *corpus); /* goes through it once; returns the failures */
    double target;                              /* how much faster encword should be, or 0 */
} bench_runner;

enum { BENCH_MAX_RUNNERS = 5 };

typedef struct bench_workload {
    const char *name;
    const char *file;                           /* "PART/corpus/NAME" */
    bench_runner runners[BENCH_MAX_RUNNERS];    /* encword first, then the installed peers */
    void (*set_up)(const bench_corpus *corpus); /* optional, and not timed */
    void (*tear_down)(void);
    bool two_threads; /* encword's pass is also timed on two threads at once */
} bench_workload;

/* Adds a file's table of workloads, which ends with a zeroed one, to those that main() runs. */
#define BENCH_WORKLOADS(table)                                                                     \
    __attribute__((constructor)) static void register_workloads(void)                              \
    {                                                                                              \
        bench_register(table);                                                                     \
    }

void bench_register(const bench_workload *table);

/* Reads another file of the corpus. The result lasts until the program ends. */
bench_corpus bench_load(const char *file);

/* Defines a pass that evaluates `succeeds` for each `record`, with `out` empty and warm. */
#define BENCH_PASS(name, succeeds)                                                                 \
    static size_t name(const bench_corpus *corpus)                                                 \
    {                                                                                              \
        static _Thread_local ew_buf warm;                                                          \
        ew_buf out = warm;                                                                         \
        size_t failures = 0;                                                                       \
        for (size_t i = 0; i < corpus->count; i++) {                                               \
            const ew_str record = corpus->records[i];                                              \
            out.len = 0;                                                                           \
            failures += !(succeeds);                                                               \
        }                                                                                          \
        warm = out;                                                                                \
        return failures;                                                                           \
    }

#endif
