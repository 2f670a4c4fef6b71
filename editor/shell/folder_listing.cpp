#include "editor/shell/folder_listing.hpp"

#include <algorithm>
#include <vector>

#include "core/io/file_type.hpp"
#include "core/io/text.hpp"
#include "core/system/file_names.hpp"
#include "core/system/platform.hpp"
#include "core/system/user_folders.hpp"

namespace moonbeam::editor {

tl::expected<std::vector<FolderEntry>, std::string> list_folder(const std::filesystem::path& folder,
                                                                const Endings& endings) {
    std::vector<FolderEntry> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator next(folder, error); !error && next != end(next);
         next.increment(error)) {
        std::error_code broken_link;
        FolderEntry entry{next->path(), next->path().filename().string(), next->is_directory(broken_link)};
        // Only this list leads to a browser's files, so it shows them whatever their names.
        const bool is_hidden = is_hidden_name(entry.name) && (entry.is_folder || !is_in_browser);
        if (!is_hidden && (entry.is_folder || with_ending(entry.path, endings) == entry.path))
            entries.push_back(std::move(entry));
    }
    if (error) return tl::make_unexpected(error.message());
    std::ranges::sort(entries, {}, [](const FolderEntry& entry) {
        return std::pair(!entry.is_folder, lower_case(entry.name));
    });
    return entries;
}

std::vector<std::filesystem::path> names_without_litter(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> names;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator next(folder, error); !error && next != end(next);
         next.increment(error)) {
        std::filesystem::path name = next->path().lexically_relative(folder);
        if (std::error_code gone; next->is_regular_file(gone) && !is_litter(name))
            names.push_back(std::move(name));
    }
    std::sort(names.begin(), names.end());
    return names;
}

std::string listed_files(std::span<const std::filesystem::path> files, const std::filesystem::path& folder) {
    constexpr std::size_t most_lines = 10;
    const std::size_t shown = std::min(files.size(), most_lines);
    std::string text;
    for (const std::filesystem::path& file : files.first(shown))
        text += "\n• " + printable(file.lexically_proximate(folder).generic_string());
    return shown == files.size() ? text : text + "\n• and " + std::to_string(files.size() - shown) + " more";
}

std::filesystem::path resolve_typed_path(const std::filesystem::path& folder, const std::string& typed) {
    if (typed == "~") return home_folder();
    return (typed.starts_with("~/") ? home_folder() / typed.substr(2) : folder / typed).lexically_normal();
}

std::filesystem::path with_ending(std::filesystem::path path, const Endings& endings) {
    if (std::ranges::count(endings, ending_of(path)) == 0) path += endings.front();
    return path;
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code error;
    return !a.empty() && (a == b || std::filesystem::equivalent(a, b, error));
}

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
