#include <doctest/doctest.h>

#include "core/game/replay.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

Object gate_across(std::string id, Vec2 position, Gate gate) {
    return {std::move(id), std::move(gate), SegmentShape{80}, position, 90};
}

// At 45 degrees, "half" sends light to the switch that opens the door. "spare" is out of the way.
Level door_level(double hold = 2) {
    return level_of({light("moon", {100, 200}),
                     with_rights({"half", Splitter{}, SegmentShape{70}, {300, 200}, 90}, {.step = 45}),
                     circle("bell", Switch{}, {300, 440}, 20), gate_across("door", {560, 200}, {}),
                     house("home", {800, 200}, hold),
                     with_rights(mirror("spare", {800, 800}, 0), {.step = 45})});
}

Move turn_at(Tick tick, std::string piece, double angle) {
    return {std::move(piece), {}, angle, {}, tick};
}

std::optional<Tick> tick_of_win(const Level& level, const std::vector<Move>& moves) {
    return play_out(level, moves).value().won_at;
}

// The door opens for tick 1, so the house is full at tick 120.
TEST_CASE("a piece that is taken back as the house fills takes the win with it") {
    const Level level = door_level();
    CHECK(tick_of_win(level, {turn_at(0, "half", 45)}) == 120);
    CHECK_FALSE(tick_of_win(level, {turn_at(0, "half", 45), turn_at(120, "half", 90)}));
    CHECK(tick_of_win(level, {turn_at(0, "half", 45), turn_at(121, "half", 90)}) == 120);
}

TEST_CASE("a chain of gates lends no win either") {
    Level level = door_level();
    level.objects.edit(3, [](Object& door) { std::get<Gate>(door.kind).channel = "b"; });
    level.objects.add(light("lamp", {100, 600}));
    level.objects.add(gate_across("hatch", {200, 600}, {}));
    level.objects.add(circle("knob", Switch{"b"}, {400, 600}, 20));
    CHECK(tick_of_win(level, {turn_at(0, "half", 45)}) == 121);
    for (const Tick tick : {120, 121})
        CHECK_FALSE(tick_of_win(level, {turn_at(0, "half", 45), turn_at(tick, "half", 90)}));
}

TEST_CASE("a move that needs no lag does not delay a win, even beside a gate that never rests") {
    Level level = door_level();
    level.objects.add(light("lamp", {100, 600}));
    level.objects.add(gate_across("shutter", {200, 600}, {"b", true}));
    level.objects.add(circle("knob", Switch{"b"}, {400, 600}, 20));
    for (const Tick tick : {100, 119, 120})
        CHECK(tick_of_win(level, {turn_at(0, "half", 45), turn_at(tick, "spare", 45)}) == 120);
}

TEST_CASE("a latch or a timed switch still holds the door when its piece is taken back") {
    for (const Switch& control : {Switch{.latch = true}, Switch{.linger = 1}}) {
        Level level = door_level();
        level.objects.edit(2, [&](Object& bell) { bell.kind = control; });
        CHECK(tick_of_win(level, {turn_at(0, "half", 45), turn_at(120, "half", 90)}) == 120);
    }
}

TEST_CASE("a flash of light still wins where it would from the start") {
    Level level = door_level(0);
    level.objects.edit(3, [](Object& door) { door.kind = Gate{"a", true}; });
    // Now the light gets to the house only by the mirror, and shuts the door as soon as it does.
    level.objects.edit(1, [](Object& half) {
        half = {"half", Splitter{}, SegmentShape{70}, {300, 200}, 45};
    });
    level.objects.edit(0, [](Object& moon) {
        moon = with_rights(light("moon", {100, 200}, 90), {.step = 90});
    });
    for (const Tick tick : {0, 50}) CHECK(tick_of_win(level, {turn_at(tick, "moon", 0)}) == tick);
}

TEST_CASE("a replay that won by the lag is verified under its own rules, and under no others") {
    Replay replay{door_level(), {turn_at(0, "half", 45), turn_at(120, "half", 90)}, 130};
    replay.hash = run_replay(replay).value().state_hash_with_lagging_gates();
    CHECK(rerun(replay).value().ending == Rerun::Ending::different);
    replay.rules = 2;
    CHECK(rerun(replay).value().ending == Rerun::Ending::earlier_rules);
    ++replay.hash;
    CHECK(rerun(replay).value().ending == Rerun::Ending::different);
}

TEST_CASE("a replay of the first rules with a body says that it cannot be verified") {
    Replay replay{level_of({ball("ball", {100, 100}, 10, {50, 0})}), {}, 60, 12345, 1};
    CHECK(mentions(describe(rerun(replay).value().ending), "cannot be verified"));
    replay.rules = present_rules;
    CHECK(rerun(replay).value().ending == Rerun::Ending::different);
}

TEST_CASE("shifts that are too small to notice do not add up to a move") {
    Game game(door_level());
    const auto creeps_to = [&](double shift, double angle) {
        return game.make(std::vector<Move>{{"spare", Vec2{800 + shift, 800}, angle}}).has_value();
    };
    CHECK(creeps_to(0.9e-6, 45));
    CHECK_FALSE(creeps_to(1.8e-6, 90));
}

}  // namespace
}  // namespace moonbeam::test
