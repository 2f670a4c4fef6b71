#include <doctest/doctest.h>

#include "levels/campaign.hpp"
#include "tests/rigs/games.hpp"
#include "tests/rigs/hands.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

GameScreens phone_game(std::vector<Playlist> packs, Vec2 points = {390, 844}) {
    GameScreens screens = twin_of(std::move(packs));
    screens.resize(points, 1);
    screens.use(Device::touch);
    return screens;
}

Vec2 knob_pixel(const GameScreens& screens) {
    return screens.board().to_pixel(screens.session()->knob_of(1, screens.board().view));
}

void check_sizes(const GameScreens& screens, Vec2 points) {
    CAPTURE(screens.title());
    const std::vector<GameButton> buttons = screens.sheet().buttons;
    for (const GameButton& button : buttons) {
        CAPTURE(button.label);
        CHECK(std::min(button.area.size().x, button.area.size().y) >= 44 - 1e-9);
        CHECK(Bounds{{}, points}.contains(button.area));
        CHECK(std::ranges::count_if(
                  buttons, [&](const GameButton& other) { return other.area.overlaps(button.area); }) == 1);
    }
    DisplayList list;
    screens.draw(list);
    for (const Command& command : list.commands) {
        if (command.primitive == Primitive::text) CHECK(command.size >= 14);
    }
}

TEST_CASE("on a phone every screen has text of 14 and targets of 44 that lie apart") {
    for (const Vec2 points : {Vec2{390, 844}, Vec2{844, 390}, Vec2{360, 640}}) {
        CAPTURE(points);
        GameScreens screens = phone_game(campaign(), points);
        check_sizes(screens, points);
        for (const char* label : {"Levels", "Back", "Playtest file", "Back", "Play", "Menu", "Resume"}) {
            click_button(screens, label);
            screens.use(Device::touch);
            check_sizes(screens, points);
        }
        const Vec2 board = screens.session()->game().level().size * screens.board().view.zoom;
        CHECK(board.x * board.y > points.x * points.y * 0.45);
        drag_to_solution(screens);
        wait_for_end(screens);
        screens.advance(3);
        check_sizes(screens, points);
        CHECK_FALSE(screens.sheet().plates.at(0).overlaps(screens.board().area));
    }
}

TEST_CASE("on a phone no advice and no note is cut off and the board stays where it is") {
    Level demanding = easy_level("a", "Dawn");
    demanding.use_whole_tray = true;
    demanding.objects.add(box("star", Checkpoint{}, {300, 400}, {30, 30}));
    demanding.objects.add(box("owl", Sleeper{}, {400, 400}, {30, 30}));
    std::vector<Level> levels{demanding};
    for (const Playlist& pack : campaign()) {
        for (const auto& level : pack.levels) levels.push_back(level.value());
    }
    for (const Vec2 points : {Vec2{320, 480}, Vec2{360, 640}, Vec2{568, 320}, Vec2{844, 390}}) {
        for (Level level : levels) {
            CAPTURE(points);
            CAPTURE(level.name);
            level.name = "A";
            GameScreens screens = phone_game({{"p", {level}}}, points);
            const Bounds board = screens.board().area;
            for (const Key key : {Key::none, key_of('H')}) {
                press_keys(screens, {key});
                for (const Sheet::Words& words : screens.sheet().words) {
                    CAPTURE(words.text);
                    CHECK_FALSE(words.text.ends_with("…"));
                    CHECK(Bounds{{}, points}.contains(words.centre));
                }
                CHECK(screens.board().area.max == board.max);
            }
        }
    }
}

TEST_CASE("a resting thumb does not block a drag, and Fine slows it to a tenth") {
    std::array<double, 2> turns{};
    for (const bool is_fine : {false, true}) {
        GameScreens screens = phone_game({{"p", {easy_level("a", "Dawn")}}});
        if (is_fine) {
            screens.touch(0, button_named(screens, "Fine"));
            screens.lift(0);
        }
        screens.touch(1, screens.board().to_pixel({900, 500}));
        screens.advance(1);
        const Vec2 knob = knob_pixel(screens);
        screens.touch(2, knob);
        screens.slide(2, knob + Vec2{30, 0});
        turns.at(is_fine ? 1 : 0) = screens.session()->game().piece(1).angle - 200;
    }
    CHECK(std::abs(turns[0]) > 10);
    CHECK(turns[1] == doctest::Approx(turns[0] / 10).epsilon(0.01));
}

TEST_CASE("a pinch zooms about the fingers and moves no piece") {
    GameScreens screens = phone_game({{"p", {easy_level("a", "Dawn")}}});
    const double zoom = screens.board().view.zoom;
    const Vec2 middle = screens.board().to_pixel({600, 300});
    screens.touch(1, middle - Vec2{0, 40});
    screens.touch(2, middle + Vec2{0, 40});
    screens.slide(1, middle - Vec2{0, 80});
    screens.slide(2, middle + Vec2{0, 80});
    CHECK(screens.board().view.zoom == doctest::Approx(2 * zoom));
    CHECK(near(screens.board().to_pixel({600, 300}), middle, 1));
    CHECK_FALSE(screens.session()->has_moved());
}

TEST_CASE("the second half of a double click does nothing on the next screen") {
    GameScreens screens = twin_of(campaign());
    click_button(screens, "Play");
    click_button(screens, "Menu");
    const Vec2 pixel = button_named(screens, "Skip level");
    screens.advance(1);
    for (int click = 0; click < 2; ++click) {
        screens.press(pixel, {});
        screens.release();
        screens.advance(0.15);
    }
    CHECK(screens.shows(play_screen));
    // A press on the board would have started the clock.
    CHECK(screens.session()->attempt().is_waiting());
}

TEST_CASE("the finished light has the screen to itself before the result") {
    GameScreens screens = twin_of({{"p", {easy_level("a", "Dawn")}}});
    win_next_level(screens);
    screens.advance(1);
    CHECK(screens.sheet().plates.empty());
    screens.advance(1);
    CHECK(shows_words(screens, "The lights are on"));
}

TEST_CASE("the clock waits for the first touch, and a refusal names no object") {
    Level level = easy_level("a", "Dawn");
    level.objects.edit(1, [](Object& piece) { piece.player = {.move = true}; });
    level.objects.add(box("wall-secret", Wall{}, {700, 300}, {100, 100}));
    GameScreens screens = twin_of({{"p", {level}}});
    for (int frame = 0; frame < 60; ++frame) screens.advance(0.1);
    CHECK(screens.session()->game().tick() == 0);
    screens.press(screens.board().to_pixel({400, 100}), {});
    screens.move(screens.board().to_pixel({700, 300}), {});
    screens.advance(0.1);
    CHECK(screens.session()->game().tick() > 0);
    CHECK(shows_words(screens, "a wall is in the way"));
}

TEST_CASE("the keys alone take a piece from the tray to a win") {
    Level level = easy_level("a", "Dawn");
    level.objects.edit(1, [](Object& piece) {
        piece.angle = 135;
        piece.player = {.rotate = true, .step = 90, .move = true, .grid = 100, .tray = true};
    });
    GameScreens screens = twin_of({{"p", {level}}});
    press_keys(screens, {Key::tab, key_of('T'), Key::left, Key::up, Key::up, key_of('E')});
    wait_for_end(screens);
    CHECK(shows_win(screens));
}

TEST_CASE("sounds stop when they are muted, and the choice lasts") {
    const Scratch data;
    std::vector<Sound> heard;
    const GameHost host{.play = [&](Sound sound) { heard.push_back(sound); }};
    GameScreens loud = game_in({{"p", {easy_level("a", "Dawn")}}}, data.path(), host);
    win_next_level(loud);
    CHECK(heard.back() == Sound::won);
    press_keys(loud, {key_of('M')});
    heard.clear();
    GameScreens quiet = game_in({{"p", {easy_level("a", "Dawn")}}}, data.path(), host);
    win_next_level(quiet);
    CHECK(heard.empty());
}

}  // namespace
}  // namespace moonbeam::test
