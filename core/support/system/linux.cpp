// What machine.h has to ask of the operating system, on Linux.
#include "core/support/machine.h"

#include <fmt/format.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <set>

namespace neurarium {

const std::vector<int>& usable_processors() {
    static const std::vector<int> processors = [] {
        cpu_set_t allowed;
        CPU_ZERO(&allowed);
        sched_getaffinity(getpid(), sizeof allowed, &allowed);
        std::vector<int> found;
        for (int processor = 0; processor < CPU_SETSIZE; ++processor)
            if (CPU_ISSET(processor, &allowed))
                found.push_back(processor);
        return found;
    }();
    return processors;
}

int usable_cores() {
    static const int cores = [] {
        std::set<std::string> siblings;
        for (const int processor : usable_processors()) {
            std::string list = std::to_string(processor);
            std::ifstream("/sys/devices/system/cpu/cpu" + list + "/topology/thread_siblings_list") >> list;
            siblings.insert(list);
        }
        return std::max(1, static_cast<int>(siblings.size()));
    }();
    return cores;
}

std::string processor_name() {
    static const std::string name = [] {
        std::ifstream file("/proc/cpuinfo");
        for (std::string line; std::getline(file, line);)
            if (const auto colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos)
                return line.substr(colon + 2);
        return std::string("CPU");
    }();
    return name;
}

std::size_t memory_bytes() {
    static const std::size_t bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    return bytes;
}

std::string system_name() {
    utsname system{};
    uname(&system);
    return fmt::format("{} {} {}", system.sysname, system.release, system.machine);
}

bool errors_go_to_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void advise_large_pages(const void* start, std::size_t bytes) {
    const std::size_t into_page = reinterpret_cast<std::uintptr_t>(start) % getpagesize();
    madvise(const_cast<char*>(static_cast<const char*>(start)) - into_page, into_page + bytes, MADV_HUGEPAGE);
}

void pin_thread(int processor) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(processor, &only);
    sched_setaffinity(0, sizeof only, &only);
}

void suggest_variable(const char* name, const char* value) {
    setenv(name, value, 0);
}

} // namespace neurarium
