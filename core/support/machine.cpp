#include "core/support/machine.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace neurarium {

int usable_threads() {
    return std::max(1, static_cast<int>(usable_processors().size()));
}

void prefer_large_pages(std::span<std::byte> memory) {
    constexpr std::size_t page = 2 << 20;
    void* start = memory.data();
    std::size_t space = memory.size();
    if (std::align(page, page, start, space) != nullptr)
        advise_large_pages(start, space / page * page);
}

std::filesystem::path cache_folder() {
    if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && cache[0] == '/')
        return std::filesystem::path(cache) / "neurarium";
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home != nullptr ? home : "/nonexistent") / ".cache/neurarium";
}

} // namespace neurarium
