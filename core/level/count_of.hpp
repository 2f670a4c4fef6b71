#pragma once

#include <string>
#include <string_view>

namespace moonbeam {

/// "1 wall", "2 walls".
inline std::string count_of(std::size_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace moonbeam
