#include "bench.h"

const bench_workload bench_word_workloads[] = {{0}};
