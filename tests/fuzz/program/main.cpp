// The libFuzzer program. NEURARIUM_FUZZ names the target, whose seeds it writes to ./corpus; without a name it lists
// them.
#include "tests/fuzz/target.h"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

using neurarium::fuzz::Target;

Target named_target() {
    const char* const name = std::getenv("NEURARIUM_FUZZ");
    for (const Target& target : neurarium::fuzz::all_targets()) {
        if (name == nullptr)
            std::cout << target.name << '\n';
        else if (target.name == name)
            return target;
    }
    if (name != nullptr)
        std::cerr << "There is no target called " << name << ".\n";
    std::cout.flush();
    std::_Exit(name == nullptr ? 0 : 2);
}

const Target& chosen_target() {
    static const Target target = named_target();
    return target;
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const Target& target = chosen_target();
    std::filesystem::create_directories("corpus");
    int count = 0;
    for (const std::string& seed : target.seeds)
        for (std::size_t way = 0; way < target.ways.size(); ++way)
            std::ofstream("corpus/seed-" + std::to_string(++count), std::ios::binary) << static_cast<char>(way) << seed;
    return 0;
}

/// The first byte picks the way, and the rest is the file.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    const auto& ways = chosen_target().ways;
    if (size > 0)
        accepts(ways[bytes[0] % ways.size()], {reinterpret_cast<const char*>(bytes) + 1, size - 1},
                std::filesystem::temp_directory_path());
    return 0;
}
// NOLINTEND(readability-identifier-naming)
