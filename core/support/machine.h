// Facts about this computer and this installation.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace neurarium {

/// The numbers of the hardware threads that this process may use.
const std::vector<int>& usable_processors();
/// How many those are.
int usable_threads();
/// The physical cores among them.
int usable_cores();
std::string processor_name();
std::size_t memory_bytes();
/// A hint that makes jumping about in a large array quicker.
void prefer_large_pages(std::span<std::byte> memory);

/// Where one of Neurarium's own helper programs is installed.
std::filesystem::path helper_program(const std::string& name);
/// A folder of the user's for what can be made again. It may not exist yet.
std::filesystem::path cache_folder();

} // namespace neurarium
