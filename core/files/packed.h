// Many bytes as one piece of text that JSON can hold: Zstandard with its checksum, and then Base64. It finds repeats
// that lie far apart, so each further edition of a data set costs little more than its changes.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace neurarium {

constexpr std::size_t most_packed_bytes = 800'000'000;

/// Throws an Error past the limit.
std::string packed_text(std::string_view bytes, const std::string& path);

class UnpackedBytes {
public:
    UnpackedBytes() = default;
    /// Throws an Error if the text is damaged, or holds more than the limit.
    UnpackedBytes(std::string_view text, const std::string& path);

    std::string_view bytes() const { return {bytes_.get(), size_}; }

private:
    /// Left untouched until they are filled, so a false size costs no memory.
    std::unique_ptr<char[]> bytes_; // NOLINT(modernize-avoid-c-arrays)
    std::size_t size_ = 0;
};

} // namespace neurarium
