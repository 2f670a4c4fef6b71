#pragma once

#include <algorithm>
#include <filesystem>
#include <vector>

#include "core/system/files.hpp"

namespace moonbeam::test {

/// A file or a folder that the release wrote.
inline std::filesystem::path released(const std::filesystem::path& name) {
    return std::filesystem::path(MOONBEAM_TESTS_FOLDER) / "released/files" / name;
}

inline std::string released_text(const std::filesystem::path& name) {
    return read_file(released(name)).value();
}

inline std::vector<std::filesystem::path> released_files_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(released(folder)), {});
    std::ranges::sort(files);
    return files;
}

}  // namespace moonbeam::test
