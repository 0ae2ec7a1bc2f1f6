// What machine.h has to ask of the operating system, as far as standard C++ can tell. The hints do nothing.
#include "core/support/machine.h"

#include <algorithm>
#include <numeric>
#include <thread>

namespace neurarium {

const std::vector<int>& usable_processors() {
    static const std::vector<int> processors = [] {
        std::vector<int> all(std::max(1U, std::thread::hardware_concurrency()));
        std::iota(all.begin(), all.end(), 0);
        return all;
    }();
    return processors;
}

int usable_cores() {
    return usable_threads();
}

std::string processor_name() {
    return "CPU";
}

std::size_t memory_bytes() {
    return std::size_t{NEURARIUM_BUILT_MEGABYTES} << 20;
}

std::string system_name() {
    return NEURARIUM_BUILT_SYSTEM;
}

bool errors_go_to_terminal() {
    return false;
}

void advise_large_pages(const void* /*start*/, std::size_t /*bytes*/) {}
void pin_thread(int /*processor*/) {}
void suggest_variable(const char* /*name*/, const char* /*value*/) {}
void survive_size_limit() {}

} // namespace neurarium
