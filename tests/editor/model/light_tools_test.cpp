#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "tests/rigs/editor_rig.hpp"

namespace moonbeam::test {
namespace {

// Turns the puzzle's mirror from 200 to 225 degrees by its knob.
void play_winning_turn(EditorRig& rig) {
    rig.drag(rig.tab().playtest->session().knob_of(1, rig.tab().canvas.camera.view),
             Vec2{400, 100} + direction_of(225) * 90);
}

}  // namespace

TEST_CASE("a mirror dropped on a beam turns to send it where the pointer is") {
    EditorRig rig(level_of({light("l", {100, 100}, 10), house("h", {333, 444})}));
    rig.key("M");
    rig.click({500, 174});
    rig.hover({340, 450});
    CHECK(rig.tab().canvas.shown().trace.all_houses_lit());
    rig.click({340, 450});
    const Leg& onward = rig.tab().canvas.shown().trace.legs.at(1);
    CHECK(near(onward.direction, normalized(Vec2{333, 444} - onward.from), 1e-8));
    CHECK(rig.tab().document().steps().size() == 1);
}

TEST_CASE("aiming works for a beam that hits a mirror off its centre") {
    EditorRig rig(level_of({light("l", {100, 115}), mirror("m", {400, 100}, 250)}));
    rig.click({400, 100});
    rig.key("A");
    rig.click({300, 500});
    const Leg& onward = rig.tab().canvas.shown().trace.legs.at(1);
    CHECK(distance(Segment{onward.from, onward.to}, {300, 500}) < 1e-6);
}

TEST_CASE("a route places its mirrors and Make puzzle scrambles them") {
    EditorRig rig;
    rig.key("R");
    const std::vector<Vec2> route{{100, 100}, {700, 140}, {600, 300}, {200, 260}, {300, 460}};
    for (const Vec2 point : route) rig.click(point);
    rig.key("S");  // Any other command finishes the route, as Enter does.
    const std::vector<Leg> path = rig.tab().canvas.shown().trace.legs;
    REQUIRE(path.size() == 4);
    for (std::size_t i = 0; i < 4; ++i) CHECK(near(path[i].from, route[i], 1e-6));
    CHECK(rig.tab().canvas.shown().trace.all_houses_lit());

    rig.key("Ctrl+M");
    CHECK(rig.level().solution.size() == 3);
    CHECK_FALSE(rig.tab().canvas.shown().trace.all_houses_lit());
    CHECK(play_out(rig.level(), rig.level().solution).value());
    CHECK(rig.problems().empty());
}

TEST_CASE("a route can start at a light or on a beam and ends on a house") {
    for (const Vec2 start : {Vec2{100, 100}, Vec2{240, 100}}) {
        EditorRig rig(level_of({light("l", {100, 100}), house("h", {700, 400})}));
        rig.key("R");
        for (const Vec2 point : {start, {200, 400}, {710, 390}}) rig.click(point);
        CHECK_FALSE(rig.tab().gesture);
        CHECK(rig.tab().canvas.shown().trace.all_houses_lit());
        CHECK(rig.level().objects.size() == (start.x == 100 ? 3 : 4));
    }
}

TEST_CASE("Make puzzle says what is missing") {
    EditorRig rig(corner_puzzle());
    rig.key("Ctrl+M");
    CHECK(mentions(rig.prompt().text, "steer the light onto every house"));
}

TEST_CASE("in the solved state a player's freedom edits the solution and the rest edits the level") {
    EditorRig rig(corner_puzzle());
    rig.key("Tab");
    rig.click({400, 100});
    rig.drag(rig.handle(editor::Handle::Role::turn), Vec2{400, 100} + direction_of(135) * 90);
    CHECK(rig.object("m").angle == 200);
    CHECK(rig.level().solution == std::vector<Move>{{"m", {}, 225}});
    rig.key("Right");
    CHECK(rig.object("m").position == Vec2{401, 100});
    CHECK(rig.tab().canvas.shown().trace.all_houses_lit());
    CHECK_FALSE(rig.tab().canvas.derived().other()->lit().trace.all_houses_lit());
}

TEST_CASE("a playtest leaves the level and its mark and its history alone") {
    EditorRig rig(corner_puzzle());
    rig.key("P");
    play_winning_turn(rig);
    rig.wait(2.2);
    CHECK(rig.tab().playtest->session().game().won_at());
    rig.key("Ctrl+Z");
    CHECK(rig.tab().playtest->session().game().level() == corner_puzzle());
    rig.key("P");
    CHECK(rig.level() == corner_puzzle());
    CHECK_FALSE(rig.tab().document().unsaved());
    CHECK(rig.tab().document().steps().empty());
}

TEST_CASE("a win can be stored as the solution") {
    EditorRig rig(corner_puzzle());
    rig.key("P");
    play_winning_turn(rig);
    rig.wait(2.2);
    rig.key("Enter");
    CHECK(rig.level().solution == std::vector<Move>{{"m", {}, 225}});
}

TEST_CASE("the playtest clock does not jump after idling or while minimised") {
    EditorRig rig(corner_puzzle());
    rig.key("P");
    rig.wait(0.1);
    CHECK_FALSE(rig.whole.update(rig.now += 500));
    play_winning_turn(rig);
    CHECK(rig.tab().playtest->session().game().tick() < ticks_per_second / 2);
    rig.wait(1);
    for (int i = 0; i < 100; ++i) CHECK_FALSE(rig.whole.update(rig.now += 0.25, true));
    rig.wait(0.1);
    CHECK(rig.tab().playtest->session().game().charges().at(0) == doctest::Approx(0.55).epsilon(0.03));
}

TEST_CASE("stepping through hits and copying the scene for a report") {
    Random random(13);
    const Level level = random_level(random, 300, true);
    EditorRig rig(level);
    for (const char* key : {".", ".", ".", ","}) rig.key(key);
    CHECK(rig.editor.focused_leg() == &rig.tab().canvas.shown().trace.legs[1]);
    rig.perform(ActionId::copy_scene);
    const Level report = parse_level(rig.clipboard, "").value().level;
    CHECK(report.objects.size() < level.objects.size() / 2);
    const auto same_run = [](const Leg& a, const Leg& b) { return a.to == b.to && a.event == b.event; };
    CHECK(std::ranges::equal(trace_light(report).legs, trace_light(level).legs, same_run));
}

}  // namespace moonbeam::test
