#pragma once

#include <span>
#include <string_view>

namespace moonbeam {

struct ShippedFile {
    std::string_view path;  ///< Relative to the `levels` folder.
    std::string_view text;
};

/// The files of the `levels` folder, sorted by path.
std::span<const ShippedFile> shipped_files();

}  // namespace moonbeam
