#include "bench.h"

const bench_workload bench_match_workloads[] = {{0}};
