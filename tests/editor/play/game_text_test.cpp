#include <doctest/doctest.h>

#include "core/play/session/time_text.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

bool draws_text(const GameScreens& screens, const std::string& text) {
    DisplayList list;
    screens.draw(list);
    return std::ranges::count(list.texts, text) > 0;
}

TEST_CASE("a win just past the limit shows a time past the limit") {
    Level level = easy_level("a", "Dawn");
    level.star_seconds = {15, 30};
    const Scratch data;
    GameScreens screens = game_in({{"p", {level}}}, data.path());
    CHECK(shows_words(screens, "Three stars: at most 15 s"));
    screens.press(screens.board().to_pixel({800, 400}), {});
    screens.release();
    // The house takes the last two seconds to fill.
    while (screens.session()->game().tick() < 810) screens.advance(1.0 / 60);
    drag_to_solution(screens);
    wait_for_end(screens);
    screens.advance(3);
    CHECK(draws_text(screens, "15.5 s, 1 piece"));
    CHECK(draws_text(screens, "Three stars: at most 15 s"));
    CHECK_FALSE(draws_text(screens, "0:15"));
}

TEST_CASE("a time looks within its limit exactly when it earns the star") {
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const double limit = std::round(random.between(1, 200) * 1000) / (i % 2 == 0 ? 1000 : 100);
        const LevelHeader level{.star_seconds = Vec2{limit, limit}};
        const Tick ticks = std::llround(limit * 60) + static_cast<Tick>(random.below(3)) - 1;
        CAPTURE(limit);
        CAPTURE(ticks);
        REQUIRE((std::stod(seconds_text(ticks)) <= std::stod(limit_text(limit))) ==
                (stars_for(level, ticks - 1, 0) == 3));
    }
}

TEST_CASE("a level without a name goes by its file's") {
    const Scratch folder;
    const auto pack = write_game(folder, {easy_level("", ""), easy_level("b", " ")});
    GameScreens screens = game_in({load_playlist(pack).value()}, folder / "data");
    click_button(screens, "Levels");
    CHECK(draws_text(screens, "2. 2"));
    screens.press_key({Key::enter});
    CHECK(screens.title() == "1 - Moonbeam");
    CHECK(draws_text(screens, "1"));
    CHECK(load_playlist(folder / "2.json")->name == "2");
    CHECK(playlist_of({}, {}).name == "Untitled");
}

}  // namespace
}  // namespace moonbeam::test
