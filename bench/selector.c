#include "bench.h"

const bench_workload bench_selector_workloads[] = {{0}};
