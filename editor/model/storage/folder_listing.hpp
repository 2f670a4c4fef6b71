#pragma once

#include <filesystem>
#include <tl/expected.hpp>
#include <vector>

namespace moonbeam::editor {

struct FolderEntry {
    std::filesystem::path path;
    std::string name;
    bool is_folder = false;
};

/// The folders and then the .json files in `folder`, by name, without hidden ones. Fails with the reason.
tl::expected<std::vector<FolderEntry>, std::string> list_folder(const std::filesystem::path& folder);

/// What a name typed in a file dialog refers to: it may be relative to `folder`, absolute, or start with
/// "~/".
std::filesystem::path resolve_typed_path(const std::filesystem::path& folder, const std::string& typed);

/// `path`, with ".json" added unless it already ends so.
std::filesystem::path with_json_ending(std::filesystem::path path);

}  // namespace moonbeam::editor
