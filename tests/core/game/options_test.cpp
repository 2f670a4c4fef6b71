#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/check/health.hpp"
#include "core/check/overlaps.hpp"
#include "core/game/game.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// The light "a" is on the switch until it is turned. The light "b" shines at the house through the gate.
Level gate_and_switch(const Switch& control, const Gate& gate = {}) {
    return level_of({with_rights(light("a", {100, 100}), {.rotate = true}),
                     circle("switch", control, {500, 100}, 20), light("b", {100, 500}),
                     box("gate", gate, {400, 500}, {20, 100}), house("home", {800, 500}, 100)});
}

// For how many ticks the gate is open once the light has left the switch, of at most 200.
int ticks_open_after_the_light(const Switch& control) {
    Game game(gate_and_switch(control));
    game.run(10);
    REQUIRE(game.make(std::vector<Move>{{"a", {}, 270}}).has_value());
    int open = 0;
    for (int tick = 0; tick < 200; ++tick, game.run()) open += game.trace().houses.front().lit ? 1 : 0;
    return open;
}

Analysis analysed(const Level& level) {
    return analyse(level, {.work = 4000, .threads = 1}, {.work_for_a_proof = usual_proof_work}, {});
}

// One mirror from the tray lights the house.
Level one_turn_with_a_tray_of(int mirrors) {
    Level level = level_of({light("moon", {40, 40}), box("home", House{}, {120, 120}, {20, 20})}, {240, 160});
    for (int i = 0; i < mirrors; ++i)
        level.objects.add(with_rights(mirror("m" + std::to_string(i), {}, 45, 30, true),
                                      {.step = 90, .grid = 40, .tray = true}));
    level.use_whole_tray = true;
    level.solution = {{"m0", Vec2{120, 40}}};
    return level;
}

}  // namespace

TEST_CASE("scenery of every kind changes nothing in a play") {
    Level plain = corner_puzzle();
    plain.objects.add(ball("ball", {500, 800}, 10, {200, 30}));
    plain.solution = {{"m", {}, 225}};
    Game expected(plain);
    REQUIRE(expected.replay(plain.solution, 200).has_value());
    REQUIRE(expected.won_at().has_value());
    for (const Kind& kind : each_alternative(Kind{})) {
        CAPTURE(name_of(kind));
        Level dressed = plain;
        // On the piece, and so on the beam, and in the ball's way.
        for (const Vec2 place : {plain.objects.find("m")->position, Vec2{700, 830}}) {
            Object scenery =
                has_shape(kind) ? box("", kind, place, {150, 150}) : Object{"", kind, PointShape{}, place};
            scenery.id = "s" + std::to_string(dressed.objects.size());
            scenery.scenery = true;
            dressed.objects.add(scenery);
        }
        Game game(dressed);
        REQUIRE(game.replay(plain.solution, 200).has_value());
        CHECK(game.state_hash() == expected.state_hash());
        CHECK(check_level(dressed).size() == check_level(plain).size());
        CHECK(find_overlaps(dressed)->pairs.size() == find_overlaps(plain)->pairs.size());
    }
}

TEST_CASE("scenery cannot be moved and keeps no proof from being made") {
    Level level = corner_puzzle();
    Object cloud = with_rights(with_motion(circle("cloud", Glass{}, {300, 100}, 80), {.path = {{300, 0}}}),
                               {.move = true});
    cloud.scenery = true;
    level.objects.add(cloud);
    CHECK(Game(level).make(std::vector<Move>{{"cloud", Vec2{500, 700}}}).error().reason == "is scenery");
    CHECK(analysed(level).verdict() == ShortcutVerdict::proved);
}

TEST_CASE("a scene follows an object that becomes scenery and back") {
    Level level = corner_puzzle();
    Scene scene(level);
    for (const bool scenery : {true, false}) {
        for (std::size_t i = 0; i < level.objects.size(); ++i) {
            level.objects.edit(i, [&](Object& object) { object.scenery = scenery; });
            scene.update(level);
            CHECK(trace_light(scene).legs == trace_light(level).legs);
            CHECK(scene.houses() == Scene(level).houses());
        }
    }
}

TEST_CASE("a switch stays on for its time or for good") {
    // Gates answer one tick late.
    CHECK(ticks_open_after_the_light({}) == 1);
    CHECK(ticks_open_after_the_light({.linger = 1.5}) == 1 + 90);
    CHECK(ticks_open_after_the_light({.latch = true}) == 200);
}

TEST_CASE("skipping ahead gives the same game as single ticks while a switch runs down") {
    Game stepped(gate_and_switch({.linger = 1}));
    Game skipped = stepped;
    const std::vector<Move> moves{{"a", {}, 270, {}, 10}};
    for (Tick end = 1; end <= 100; ++end) REQUIRE(stepped.replay(moves, end).has_value());
    REQUIRE(skipped.replay(moves, 100).has_value());
    CHECK(skipped.state_hash() == stepped.state_hash());
    CHECK(skipped.at_rest());
    CHECK_FALSE(skipped.trace().houses.front().lit);
}

TEST_CASE("a gate that needs all of its switches waits for the last") {
    for (const bool needs_all : {false, true}) {
        Level level = gate_and_switch({.latch = true}, {.needs_all = needs_all});
        level.objects.add(circle("second", Switch{}, {100, 300}, 20));
        Game game(level);
        game.run(5);
        CHECK(game.trace().houses.front().lit == !needs_all);
        REQUIRE(game.make(std::vector<Move>{{"a", {}, 90}}).has_value());
        game.run(5);
        CHECK(game.trace().houses.front().lit);
    }
}

TEST_CASE("a filter passes light one way or gives it its own colour") {
    const auto received = [](const Filter& filter, double angle, Color color) {
        const Object pane{"pane", filter, SegmentShape{}, {400, 500}, angle};
        return trace_light(level_of({light("l", {100, 500}, 0, color), pane, house("home", {800, 500})}))
            .houses.front()
            .received;
    };
    // At 270 degrees its front faces left.
    CHECK(received({.one_way = true}, 270, Color::red) == Color::red);
    CHECK(received({.one_way = true}, 90, Color::red) == Color::none);
    CHECK(received({Color::blue}, 90, Color::red) == Color::none);
    CHECK(received({.color = Color::blue, .recolor = true}, 90, Color::red) == Color::blue);
    CHECK(received({.color = Color::yellow, .recolor = true}, 90, Color::red) == Color::yellow);
}

TEST_CASE("the prover tells the two sides of a one-way filter apart") {
    for (const bool can_turn : {false, true}) {
        Object pane{"pane", Filter{.color = Color::red, .one_way = true}, SegmentShape{30}, {}, 90};
        pane.player = {.step = can_turn ? 180.0 : 0.0, .grid = 40, .tray = true};
        const Level level = level_of(
            {light("l", {40, 40}), pane, box("home", House{2, Color::red}, {200, 40}, {20, 20})}, {240, 80});
        CHECK(analysed(level).solving.result == (can_turn ? SolveResult::solved : SolveResult::impossible));
    }
}

TEST_CASE("the prover allows for a filter that recolours, and for a latch") {
    Level level = corner_puzzle();
    level.objects.edit(*level.objects.index_of("home"), [](Object& home) {
        home.kind = House{2, Color::blue};
    });
    level.objects.edit(0, [](Object& moon) { moon.kind = Light{Color::red}; });
    level.objects.add({"pane", Filter{.color = Color::blue, .recolor = true}, SegmentShape{},
                       level.objects[0].position + Vec2{60, 0}, 90});
    const Analysis analysis = analysed(level);
    CHECK(analysis.solving.result == SolveResult::solved);
    CHECK(analysis.verdict() == ShortcutVerdict::proved);

    // Only one move after the other wins this, and the solver must not call it impossible.
    Level timed = level_of({with_rights(light("a", {100, 100}, 180), {.step = 90}),
                            circle("switch", Switch{.latch = true}, {500, 100}, 20),
                            box("gate", Gate{}, {100, 300}, {200, 20}), house("home", {100, 600})});
    timed.solution = {{"a", {}, 0}, {"a", {}, 90, {}, 5}};
    CHECK(play_out(timed, timed.solution)->won_at.has_value());
    const Analysis of_timed = analysed(timed);
    CHECK(of_timed.solving.result != SolveResult::impossible);
    CHECK(of_timed.verdict() == ShortcutVerdict::proved);
}

TEST_CASE("with the whole tray to use a spare piece keeps the level from being won") {
    CHECK(play_out(one_turn_with_a_tray_of(1), one_turn_with_a_tray_of(1).solution)->won_at.has_value());
    CHECK(analysed(one_turn_with_a_tray_of(1)).verdict() == ShortcutVerdict::proved);
    Level level = one_turn_with_a_tray_of(2);
    CHECK_FALSE(play_out(level, level.solution)->won_at.has_value());
    level.solution.push_back({"m1", Vec2{200, 120}});  // On the board, but in the dark.
    CHECK_FALSE(play_out(level, level.solution)->won_at.has_value());
    const Problem problem = check_level(level).front();
    CHECK(problem.object == "m1");
    CHECK(mentions(problem.message, "the whole tray must be used"));
    const Analysis analysis = analysed(level);
    REQUIRE(analysis.solving.win.has_value());
    CHECK(analysis.solving.win->moves.size() == 2);
}

}  // namespace moonbeam::test
