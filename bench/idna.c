#include "bench.h"

const bench_workload bench_idna_workloads[] = {{0}};
