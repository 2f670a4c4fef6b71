#pragma once

#include <vector>

#include "core/system/files.hpp"

namespace moonbeam::web {

/// Moves the files that the page has put into `doorstep` among those that the browser keeps, with zip files
/// unpacked, and gives their new places. If any would replace a different file, all go into a new folder.
tl::expected<std::vector<std::filesystem::path>, FileError> take_in_files(
    const std::filesystem::path& doorstep);

}  // namespace moonbeam::web
