#include "bench.h"

const bench_workload bench_field_workloads[] = {{0}};
