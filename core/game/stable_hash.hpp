#pragma once

#include <cstdint>
#include <string_view>

namespace moonbeam {

/// FNV-1a. Replays and saves hold these hashes, so they must not change with the standard library, as
/// std::hash may.
class StableHash {
public:
    void add_byte(std::uint8_t byte) { value_ = (value_ ^ byte) * prime; }
    std::uint64_t value() const { return value_; }

private:
    static constexpr std::uint64_t prime = 0x100000001B3U;
    static constexpr std::uint64_t offset_basis = 0xCBF29CE484222325U;

    std::uint64_t value_ = offset_basis;
};

inline std::uint64_t hash_of(std::string_view text) {
    StableHash hash;
    for (const char byte : text) hash.add_byte(static_cast<std::uint8_t>(byte));
    return hash.value();
}

}  // namespace moonbeam
