#pragma once

#include <tl/expected.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace moonbeam::editor {

using Endings = std::vector<std::string>;

struct FolderEntry {
    std::filesystem::path path;
    std::string name;
    bool is_folder = false;
};

/// The folders and then the files with one of `endings` in `folder`, by name, without hidden ones. Fails with
/// the reason.
tl::expected<std::vector<FolderEntry>, std::string> list_folder(const std::filesystem::path& folder,
                                                                const Endings& endings = {".json"});

/// The paths within `folder` of the files in it and below it, in order.
std::vector<std::filesystem::path> names_without_litter(const std::filesystem::path& folder);

/// For a prompt: the first few, each on a new line, by their paths from `folder`.
std::string listed_files(std::span<const std::filesystem::path> files, const std::filesystem::path& folder);

/// What a name typed in a file dialog refers to: it may be relative to `folder`, absolute, or start with
/// "~/".
std::filesystem::path resolve_typed_path(const std::filesystem::path& folder, const std::string& typed);

/// `path`, with the first of `endings` added unless it has one of them.
std::filesystem::path with_ending(std::filesystem::path path, const Endings& endings = {".json"});

/// By whatever way each is reached. An empty path is no file.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// As few of the last folders of `file` as tell it from the others of its name among `files`. Empty if there
/// are none.
std::string telling_folders(const std::filesystem::path& file, std::span<const std::filesystem::path> files);

}  // namespace moonbeam::editor
