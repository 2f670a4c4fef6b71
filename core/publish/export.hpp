#pragma once

#include "core/play/playlist.hpp"

namespace moonbeam {

bool is_web_page(const std::filesystem::path& path);

/// What players would run into: each level that cannot be loaded, and each error that `check` finds.
std::vector<std::string> errors_in(const Playlist& list);

/// What the designer should know before a page is written: each picture that cannot be shown, and each that
/// lies outside the folder of its level and of its pack. It reads the list's pictures.
std::vector<std::string> picture_warnings(Playlist& list);

/// The format goes by the ending of `path`: .html, or for a single level .tmj or .tmx. Levels that could not
/// be loaded are left out.
tl::expected<void, FileError> export_playlist(const Playlist& list, const std::filesystem::path& path,
                                              bool with_solutions);

}  // namespace moonbeam
