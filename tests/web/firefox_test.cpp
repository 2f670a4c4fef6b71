#include <doctest/doctest.h>
#include <fmt/core.h>

#include "core/report/gather.hpp"
#include "tests/rigs/browser.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

// The title has the frame's own, as a window's title is all that can be seen from outside.
constexpr std::string_view phone_sized_host = R"html(<!doctype html><title>Host</title>
<iframe width="390" height="640" onload="contentWindow.focus()"></iframe><script>
const frame = document.querySelector("iframe");
frame.srcdoc = decodeURIComponent(GAME);
setInterval(() => (document.title = frame.contentDocument.title), 50);</script>)html";

struct FirefoxRig : WindowRig {
    FirefoxRig() {
        std::vector<Level> levels{easy_level("a", "Dawn"), easy_level("b", "Noon"), easy_level("c", "Dusk")};
        for (Level& level : levels) level.objects.edit(1, [](Object& piece) { piece.player.step = 25; });
        REQUIRE(run_program({MOONBEAM_PROGRAM, "export", write_game(home, levels, {.name = "Day"}), "-o",
                             home / "game.html"})
                    .status == 0);
        std::filesystem::create_directory(home / "profile");
        std::filesystem::create_directory(home / "downloads");
        home.write("profile/user.js", firefox_preferences(home / "downloads"));
    }

    void open(const std::vector<std::string>& pages) {
        std::vector<std::string> command{"firefox-esr", "--offline", "--no-remote", "--profile",
                                         home / "profile"};
        for (const std::string& page : pages) command.push_back(home / page);
        launch_other(command);
        REQUIRE(shows("Day - Start - "));
    }

    void win(const std::string& name) const {
        keys({"Return"});
        REQUIRE(shows(name + " - Moonbeam"));
        keys({"Tab", "Right"});
        REQUIRE(shows(name + " - Won - "));
    }
};

TEST_CASE_FIXTURE(FirefoxRig, "in Firefox two tabs share their progress and one playtest file") {
    open({"game.html", "game.html"});
    win("Dawn");
    keys({"ctrl+Tab", "F5"});
    REQUIRE(shows("Day - Start - "));
    REQUIRE(eventually([&] {
        keys({"Return"});
        return mentions(title(), "Noon");
    }));
    keys({"alt+Left"});
    REQUIRE(shows("Day - Moonbeam"));
    win("Noon");
    keys({"Escape", "Escape", "Down", "Left", "Left", "Return"});
    REQUIRE(shows("Playtest file - "));
    keys({"Return"});
    CHECK(eventually([&] {
        return std::ranges::count_if(
                   gather_plays(std::array{home / "downloads"}).pile.plays(), [](const SharedPlay& kept) {
                       return kept->won_at &&
                              run_replay(kept->replay()).value().state_hash() == kept->play.hash;
                   }) == 2;
    }));
}

TEST_CASE_FIXTURE(FirefoxRig, "in Firefox a level is won in a frame as narrow as a phone") {
    std::string encoded;
    for (const char letter : home.read("game.html")) {
        constexpr std::string_view special = "%<\"\\\n\r";
        encoded += special.find(letter) != std::string_view::npos ? fmt::format("%{:02X}", letter)
                                                                  : std::string(1, letter);
    }
    std::string host(phone_sized_host);
    home.write("host.html", "\uFEFF" + host.replace(host.find("GAME"), 4, '"' + encoded + '"'));
    open({"host.html"});
    win("Dawn");
}

}  // namespace
}  // namespace moonbeam::test
