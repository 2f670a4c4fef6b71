#include <doctest/doctest.h>

#include <csignal>

#include "core/report/gather.hpp"
#include "levels/campaign.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("play from the title to the win screen and on, and type a note that outlasts a kill") {
    WindowRig rig;
    Process& game = rig.launch({"play"});
    // A twin without a window knows where everything is.
    GameScreens twin = twin_of(campaign());
    const auto choose = [&](const char* label) {
        rig.click(button_named(twin, label));
        click_button(twin, label);
        REQUIRE(rig.shows(twin.title()));
    };
    REQUIRE(rig.shows(twin.title()));
    choose("Play");
    drag_to_solution(twin, [&](Vec2 from, Vec2 to) { rig.drag(from, to); });
    wait_for_end(twin);
    REQUIRE(rig.shows(" - Won - "));
    rig.keys({"Return"});
    twin.advance(3);
    choose("Next level");
    CHECK(mentions(rig.home.read("data/moonbeam/progress.json"), R"("stars": )"));

    rig.keys({"n"});
    rig.enter("why here?");
    rig.keys({"Return"});
    REQUIRE(rig.shows(twin.title()));
    game.stop(SIGKILL);
    const std::vector<SharedPlay> plays =
        gather_plays(std::array{rig.home / "Moonbeam playtests"}).pile.plays();
    REQUIRE(plays.size() == 2);
    CHECK(plays[1]->play.notes.at(0).text == "why here?");
}

}  // namespace
}  // namespace moonbeam::test
