#include "core/support/checksum.h"

#include <zlib.h>

namespace neurarium {

std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t earlier) {
    if (bytes.empty()) // zlib would take their null pointer for a wish to start again
        return earlier;
    return static_cast<std::uint32_t>(crc32_z(earlier, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

} // namespace neurarium
