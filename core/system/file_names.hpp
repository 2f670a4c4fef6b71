#pragma once

#include <filesystem>
#include <string_view>

// What the name of a file says, and how names change on their way between systems.
namespace moonbeam {

/// ".git" is, and "...and then.json" is not.
inline bool is_hidden_name(std::string_view name) {
    return name.starts_with('.') && !name.starts_with("..");
}

/// Whether a path within a folder is one that tools leave there, such as ".git/HEAD" or ".DS_Store". A level
/// named ".5 moons.json" is not.
bool is_litter(const std::filesystem::path& inside);

/// Windows and macOS ignore the case of letters, and macOS stores an accent apart from its letter. Paths that
/// differ in no other way are near each other, and have the same key.
std::string near_key(const std::filesystem::path& path);
/// If there is nothing at `path`, the only file whose path is near it. Otherwise `path`.
std::filesystem::path near_file(const std::filesystem::path& path);

/// `text`, in which each path that starts with `folder` starts with `name` instead.
std::string with_folder_as(std::string_view text, std::string_view folder, std::string_view name);

}  // namespace moonbeam
