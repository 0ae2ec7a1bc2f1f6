#include "core/support/machine.h"

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <set>
#include <vector>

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

int usable_threads() {
    return std::max(1, static_cast<int>(usable_processors().size()));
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

void prefer_large_pages(std::span<std::byte> memory) {
    constexpr std::size_t page = 2 << 20;
    void* start = memory.data();
    std::size_t space = memory.size();
    if (std::align(page, page, start, space) != nullptr)
        madvise(start, space / page * page, MADV_HUGEPAGE);
}

std::filesystem::path helper_program(const std::string& name) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "libexec/neurarium" / name;
}

std::filesystem::path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && cache[0] == '/')
        return std::filesystem::path(cache) / "neurarium";
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home != nullptr ? home : "/nonexistent") / ".cache/neurarium";
}

} // namespace neurarium
