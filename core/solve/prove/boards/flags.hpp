#pragma once

#include <cstdint>
#include <vector>

namespace moonbeam {

/// A yes or no for each of some things. Copying `std::vector<bool>`, which does its last word bit by bit,
/// took a large part of a proof's time.
class FlagSet {
public:
    FlagSet() = default;
    explicit FlagSet(std::size_t things) : words_(things / word_size + 1) {}

    bool operator[](std::size_t thing) const { return (words_[thing / word_size] & bit_of(thing)) != 0; }
    void set(std::size_t thing) { words_[thing / word_size] |= bit_of(thing); }
    void reset(std::size_t thing) { words_[thing / word_size] &= ~bit_of(thing); }

private:
    static constexpr std::size_t word_size = 64;
    static std::uint64_t bit_of(std::size_t thing) { return std::uint64_t{1} << thing % word_size; }

    std::vector<std::uint64_t> words_;
};

}  // namespace moonbeam
