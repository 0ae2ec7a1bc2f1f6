// The description of this computer that goes with every result.
#include "core/devices/cpu_kernels.h"
#include "core/measure/benchmark.h"
#include "core/support/machine.h"
#include "core/support/words.h"

#include <fmt/format.h>

namespace neurarium {

MachineFacts this_machine() {
#ifdef __clang__
    const std::string compiler = fmt::format("Clang {}.{}", __clang_major__, __clang_minor__);
#else
    const std::string compiler = fmt::format("GCC {}.{}", __GNUC__, __GNUC_MINOR__);
#endif
    return {.name = processor_name(),
            .processor = processor_name(),
            .cores = usable_cores(),
            .threads = usable_threads(),
            .memory = static_cast<double>(memory_bytes()),
            .instructions = std::string(vector_kernels().instructions),
            .system = system_name(),
            .compiler = compiler};
}

std::string describe(const MachineFacts& machine) {
    return fmt::format("{}, {}{}, {}, {:.0f} GB, {}", machine.processor, counted(machine.cores, "core"),
                       machine.threads == machine.cores ? "" : " (" + counted(machine.threads, "thread") + ')',
                       machine.instructions.empty() ? "no vectors" : machine.instructions, machine.memory / (1 << 30),
                       machine.system);
}

} // namespace neurarium
