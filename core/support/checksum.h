// Tells whether two lists of numbers are the same to the bit, without keeping both.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace neurarium {

/// CRC-32, going on from an `earlier` one.
std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t earlier);

template <class Number>
std::uint32_t checksum(const std::vector<Number>& numbers, std::uint32_t earlier) {
    return checksum(std::as_bytes(std::span(numbers)), earlier);
}

} // namespace neurarium
