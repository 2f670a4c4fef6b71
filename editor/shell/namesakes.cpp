#include "editor/shell/namesakes.hpp"

#include <algorithm>
#include <vector>

namespace moonbeam::editor {

namespace fs = std::filesystem;

std::string telling_folders(const fs::path& file, std::span<const fs::path> files) {
    const auto folders_of = [](const fs::path& path) {
        const fs::path folder = path.parent_path();
        return std::vector<fs::path>(folder.begin(), folder.end());
    };
    const std::vector<fs::path> own = folders_of(file);
    std::ptrdiff_t needed = 0;
    for (const fs::path& other : files) {
        if (other == file || other.filename() != file.filename()) continue;
        const std::vector<fs::path> theirs = folders_of(other);
        const auto differing = std::mismatch(own.rbegin(), own.rend(), theirs.rbegin(), theirs.rend()).first;
        needed = std::max(needed, differing - own.rbegin() + 1);
    }
    fs::path shown;
    for (auto folder = own.end() - std::min(needed, std::ssize(own)); folder != own.end(); ++folder)
        shown /= *folder;
    return shown.generic_string();
}

}  // namespace moonbeam::editor
