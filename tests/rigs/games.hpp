#pragma once

#include "core/play/screens/game_screens.hpp"
#include "tests/support/scratch.hpp"

// Small games for tests of playing and exporting.
namespace moonbeam::test {

/// `corner_puzzle` with its solution.
Level easy_level(std::string id, std::string name);

/// Writes the levels as 1.json, 2.json and so on, and lists them in pack.json, whose path is returned.
std::filesystem::path write_game(const Scratch& folder, const std::vector<Level>& levels, Pack pack = {});

/// It keeps its progress in `folder`, and its playtest files in "playtests" there.
GameScreens game_in(std::vector<Playlist> packs, const std::filesystem::path& folder, GameHost host = {});
/// It keeps nothing, and has the buttons of the game in a window or in a page.
GameScreens twin_of(std::vector<Playlist> packs, GameHost::Place place = GameHost::Place::desktop);

/// From the title, the level select or the win screen.
void win_next_level(GameScreens& screens);

}  // namespace moonbeam::test
