#pragma once

#include <cstddef>

namespace moonbeam {

inline constexpr std::size_t max_file_bytes = std::size_t{256} << 20U;

}  // namespace moonbeam
