// The five pages that run benchmarks. Each only lays out its cards and says which drawing goes in which.
#pragma once

#include "ui/labs/speed/bench_page.h"

namespace neurarium {

/// The caller owns it.
BenchPage* make_bench_page(Topic topic, DeviceHub& devices);

} // namespace neurarium
