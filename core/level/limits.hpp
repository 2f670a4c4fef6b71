#pragma once

#include <cstddef>
#include <cstdint>

namespace moonbeam {

inline constexpr double max_coordinate = 1e6;
inline constexpr std::size_t max_objects = 500'000;
inline constexpr std::size_t max_layers = 256;
inline constexpr std::size_t max_prefabs = 1000;
inline constexpr std::size_t max_solution_moves = 10'000;
inline constexpr std::int64_t max_tick = 1'000'000'000;
inline constexpr std::size_t max_nesting = 64;
/// Bounds the memory that a file of nothing but tiny values can claim.
inline constexpr std::size_t max_file_values = 16'000'000;

}  // namespace moonbeam
