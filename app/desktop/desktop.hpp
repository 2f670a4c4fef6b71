#pragma once

#include <filesystem>
#include <span>
#include <tl/expected.hpp>
#include "core/play/records/playlist.hpp"

namespace moonbeam::desktop {

/// Runs the editor until it is closed. Fails, with the reason, if no window can be opened.
tl::expected<void, std::string> run_editor_window(std::span<const std::filesystem::path> files,
                                                  std::optional<std::size_t> lab_page = {});

/// The same for the game.
tl::expected<void, std::string> run_game_window(std::vector<Playlist> packs);

}  // namespace moonbeam::desktop
