#pragma once

#include "core/publish/published_pictures.hpp"

namespace moonbeam {

bool is_web_page(const std::filesystem::path& path);

/// What players would run into: each level that cannot be loaded, and each error that `check` finds.
std::vector<std::string> errors_in(const Playlist& list);

/// Levels that could not be loaded are left out.
tl::expected<void, FileError> export_page(const Playlist& list, const PagePictures& pictures,
                                          const std::filesystem::path& path, bool with_solutions);

/// A single level for further work in Tiled, with all that it has. `path` ends in .tmj or .tmx.
tl::expected<void, FileError> export_map(const Playlist& list, const std::filesystem::path& path,
                                         bool with_solutions);

}  // namespace moonbeam
