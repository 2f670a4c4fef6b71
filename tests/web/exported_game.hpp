#pragma once

#include "core/play/screens/game_screens.hpp"
#include "core/report/play_pile.hpp"
#include "tests/rigs/browser.hpp"

namespace moonbeam::test {

/// Exports a level or a pack as game.html in the browser's folder.
std::filesystem::path exported(const Browser& browser, const std::filesystem::path& file,
                               const std::vector<std::string>& flags = {});

/// A game without a window, which knows where everything is in the page.
GameScreens page_twin(const std::filesystem::path& file, Vec2 pixels, double scale = 1);
/// Chooses the button in both, and waits until the page has the twin's title.
void choose_in_both(Browser& browser, GameScreens& twin, std::string_view label);
/// From a screen that offers the playtest file.
std::vector<SharedPlay> download_plays(Browser& browser, GameScreens& twin);

}  // namespace moonbeam::test
