#pragma once

#include "core/play/game_screens.hpp"
#include "tests/web/browser.hpp"

namespace moonbeam::test {

/// Exports a level or a pack as game.html in the browser's folder.
std::filesystem::path exported(const Browser& browser, const std::filesystem::path& file,
                               const std::vector<std::string>& flags = {});

/// In pixels. A twin without a window knows where everything is in the page.
Vec2 button_at(const GameScreens& twin, const std::function<bool(const GameScreens::Button&)>& test);

}  // namespace moonbeam::test
