#include <doctest/doctest.h>

#include "levels/campaign.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/rigs/window_rig.hpp"

namespace moonbeam::test {
namespace {

TEST_CASE("play from level select to the win screen and on") {
    WindowRig rig;
    rig.launch({"play"});
    // A twin without a window knows where everything is.
    const Scratch twin_data;
    GameScreens twin(campaign(), twin_data.path());
    REQUIRE(rig.shows(twin.title()));
    const std::vector<GameScreens::Button> buttons = twin.buttons();
    const Vec2 card = std::ranges::find(buttons, 0U, &GameScreens::Button::level)->area.centre();
    rig.click(card);
    twin.press(card, {});
    for (int level = 0; level < 2; ++level) {
        REQUIRE(rig.shows(twin.title()));
        drag_to_solution(twin, [&](Vec2 from, Vec2 to) { rig.drag(from, to); });
        wait_for_end(twin);
        REQUIRE(rig.shows(" - Won - "));
        rig.click(twin.buttons().back().area.centre());
        click_button(twin, "Next level");
    }
    CHECK(mentions(rig.home.read("data/moonbeam/progress.json"), R"("stars": )"));
}

}  // namespace
}  // namespace moonbeam::test
