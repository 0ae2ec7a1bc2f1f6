// What makes large files quick to read: all cores, and memory in large pages.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace neurarium {

/// How many threads in_parallel() may use.
int reading_threads();

/// Calls `work` with each index below `count`, on several threads if `steps_each` makes that worthwhile.
void in_parallel(std::int64_t count, std::int64_t steps_each, const std::function<void(std::int64_t)>& work);

void ask_for_large_pages(const void* start, std::size_t bytes);

/// reserve(), for a vector or a string. Touching small pages for the first time can take longer than parsing.
template <class List>
void reserve_large(List& list, std::size_t count) {
    list.reserve(count);
    ask_for_large_pages(list.data(), list.capacity() * sizeof(*list.data()));
}

} // namespace neurarium
