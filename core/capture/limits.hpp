#pragma once

#include <cstddef>
#include <cstdint>

namespace moonbeam {

inline constexpr std::uint64_t max_capture_bytes = std::uint64_t{2} << 30U;
inline constexpr std::size_t max_capture_line_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t max_capture_frames = 1'000'000;
inline constexpr std::size_t max_capture_ids = 1'000'000;
inline constexpr std::size_t max_capture_points = 100'000;
/// Anything larger counts as infinite, so that no product of two coordinates overflows.
inline constexpr double max_capture_number = 1e100;

}  // namespace moonbeam
