// Numbers as binary files store them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace neurarium {

struct BinaryType {
    int size = 0;
    double (*read)(const char* bytes, std::endian order) = nullptr;
};

template <typename Number>
double read_binary(const char* bytes, std::endian order) {
    std::array<char, sizeof(Number)> copy{};
    std::copy_n(bytes, copy.size(), copy.begin());
    if (order != std::endian::native)
        std::ranges::reverse(copy);
    return static_cast<double>(std::bit_cast<Number>(copy));
}

template <typename Number>
constexpr BinaryType binary_type{sizeof(Number), read_binary<Number>};

} // namespace neurarium
