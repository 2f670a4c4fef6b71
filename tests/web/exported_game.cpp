#include "tests/web/exported_game.hpp"

#include <doctest/doctest.h>

#include <thread>

#include "core/report/gather.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"

namespace moonbeam::test {

std::filesystem::path exported(const Browser& browser, const std::filesystem::path& file,
                               const std::vector<std::string>& flags) {
    std::vector<std::string> command{MOONBEAM_PROGRAM, "export", file, "-o", browser.folder / "game.html"};
    command.insert(command.end(), flags.begin(), flags.end());
    REQUIRE(run_program(command).status == 0);
    CHECK(std::filesystem::file_size(browser.folder / "game.html") < 2'000'000);
    return browser.folder / "game.html";
}

GameScreens page_twin(const std::filesystem::path& file, Vec2 pixels, double scale) {
    GameScreens twin = twin_of({load_playlist(file).value()}, GameHost::Place::page);
    twin.resize(pixels, scale);
    return twin;
}

void choose_in_both(Browser& browser, GameScreens& twin, std::string_view label) {
    // Otherwise it could be the second half of a double click.
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    browser.click(button_named(twin, label));
    click_button(twin, label);
    REQUIRE(browser.shows(twin.title()));
}

std::vector<SharedPlay> download_plays(Browser& browser, GameScreens& twin) {
    choose_in_both(browser, twin, "Playtest file");
    choose_in_both(browser, twin, "Save the file");
    std::vector<SharedPlay> plays;
    REQUIRE(eventually([&] {
        for (const auto& entry : std::filesystem::directory_iterator(browser.folder.path())) {
            if (entry.path().extension() == ".jsonl")
                plays = gather_plays(std::array{entry.path()}).pile.plays();
        }
        return !plays.empty();
    }));
    return plays;
}

}  // namespace moonbeam::test
