#include "tests/web/exported_game.hpp"

#include <doctest/doctest.h>

namespace moonbeam::test {

std::filesystem::path exported(const Browser& browser, const std::filesystem::path& file,
                               const std::vector<std::string>& flags) {
    std::vector<std::string> command{MOONBEAM_PROGRAM, "export", file, "-o", browser.folder / "game.html"};
    command.insert(command.end(), flags.begin(), flags.end());
    REQUIRE(run_program(command).status == 0);
    CHECK(std::filesystem::file_size(browser.folder / "game.html") < 2'000'000);
    return browser.folder / "game.html";
}

Vec2 button_at(const GameScreens& twin, const std::function<bool(const GameScreens::Button&)>& test) {
    const std::vector<GameScreens::Button> buttons = twin.buttons();
    return std::ranges::find_if(buttons, test)->area.centre() * twin.scale();
}

}  // namespace moonbeam::test
