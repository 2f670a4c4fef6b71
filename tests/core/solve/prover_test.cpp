#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/check/health.hpp"
#include "core/design/generate/generate.hpp"
#include "core/io/level_file.hpp"
#include "core/solve/prove/reach/reach.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/puzzles/boards.hpp"

namespace moonbeam::test {
namespace {

Analysis settled(const Level& level, std::size_t threads = 2) {
    return analyse(level, {.work = 20'000, .threads = threads},
                   {.work_for_a_proof = usual_proof_work, .counts = true}, {});
}

Object turning(std::string id, Vec2 place) {
    return with_rights(mirror(std::move(id), place, 0), {.rotate = true});
}

// The stored solution goes by both mirrors, but the first can see the house.
Level two_ways() {
    Level level = level_of({light("moon", {100, 100}), turning("a", {800, 100}), turning("b", {800, 400}),
                            house("home", {300, 400})});
    level.solution = {{"a", {}, 225}, {"b", {}, 315}};
    return level;
}

// Two mirrors from the tray must take the light down and then right, which they can do in any of three
// columns.
Level three_columns() {
    const auto piece = [](std::string id) {
        return with_rights(mirror(std::move(id), {}, 45, 30, true), {.grid = 40, .tray = true});
    };
    return level_of({light("moon", {40, 40}), piece("a"), piece("b"),
                     box("post", Wall{}, {200, 40}, {40, 40}), box("home", House{}, {240, 120}, {20, 20})},
                    {280, 160});
}

TEST_CASE("each of the three verdicts is given for its own reason") {
    Level level = two_ways();
    CHECK(settled(level).verdict() == ShortcutVerdict::shortcuts);
    CHECK(settled(level).fewest == 1);
    level.objects.add(wall("screen", {250, 250}, {740, 330}));
    level.objects.add(wall("eave", {250, 250}, {150, 400}));
    const Analysis proved = settled(level);
    CHECK(proved.verdict() == ShortcutVerdict::proved);
    CHECK(proved.fewest == 2);
    CHECK(deep_problems(proved).empty());
    level.star_pieces = {1, 2};
    CHECK(mentions(deep_problems(settled(level)).at(0).message, "three stars are out of reach"));
    level.objects.add(with_rights(box("block", Wall{}, {100, 900}, {10, 10}), {.move = true}));
    level.objects.add(circle("lens", Glass{}, {900, 300}, 20));
    const Analysis open = settled(level);
    CHECK(open.verdict() != ShortcutVerdict::proved);
    CHECK(mentions(obstacle_text(level, open.obstacle), "block can go anywhere"));
    CHECK_FALSE(analyse(level_of({light("moon", {100, 100}), house("home", {300, 400})}), {}).verdict());
}

TEST_CASE("glass keeps a level from being proved only where the light meets two faces at once") {
    Level level = corner_puzzle();
    level.objects.add(box("pane", Glass{}, {250, 100}, {20, 100}));
    level.objects.add(box("other", Glass{1.8}, {271, 100}, {20, 100}));
    CHECK(settled(level).is_proved);
    level.objects.edit(4, [](Object& other) { other.position.x = 270; });
    CHECK(settled(level).verdict() == ShortcutVerdict::unproved);
    CHECK(mentions(verdict_text(settled(level)), "enters or leaves pane"));
}

TEST_CASE("with an intent, only wins that break it are shortcuts") {
    Level level = two_ways();
    level.objects.edit(1, [](Object& first) { first.must_be_passed = true; });
    CHECK(mentions(verdict_text(settled(level)), "proved that every win has a in its route"));
    for (bool Object::*const condition : {&Object::must_be_moved, &Object::must_be_passed}) {
        Level strict = level;
        strict.objects.edit(2, [&](Object& second) { second.*condition = true; });
        const Analysis analysis = settled(strict);
        REQUIRE(analysis.shortcuts.size() == 1);
        CHECK(mentions(shortcut_remarks(*analysis.puzzle, analysis.shortcuts.front()), " b."));
    }
    level.least_pieces = 3;
    CHECK(settled(level).shortcuts.size() == 2);
    CHECK(mentions(verdict_text(settled(level)), "The stored solution itself breaks"));
}

TEST_CASE("an intent is saved, and a file that used its keys for something else keeps them") {
    Level level = two_ways();
    level.least_pieces = 2;
    level.objects.edit(1, [](Object& first) { first.must_be_moved = first.must_be_passed = true; });
    CHECK(parse_level(level_text(level), "new").value().level == level);
    const Level old =
        parse_level(R"({"format": "moonbeam-level", "version": 1, "size": [9, 9], "least_pieces": "few",
                                      "objects": [{"type": "light", "must_be_moved": "later"}]})",
                    "old")
            .value()
            .level;
    CHECK(old.least_pieces == 0);
    CHECK(mentions(level_text(old), R"("least_pieces": "few")"));
    CHECK(mentions(level_text(old), R"("must_be_moved": "later")"));
    level.objects.edit(3, [](Object& home) { home.must_be_moved = true; });
    CHECK(std::ranges::count_if(check_level(level), [](const Problem& each) {
              return mentions(each.message, "is ignored");
          }) == 1);
}

TEST_CASE("a house that is shut off is impossible whatever the pieces may do") {
    Level level = corner_puzzle();
    level.objects.edit(1, [](Object& piece) { piece.player = {.rotate = true, .tray = true}; });
    const auto shut_off_by = [&](const std::vector<Object>& barriers) {
        Level shut = level;
        for (const Object& barrier : barriers) shut.objects.add(barrier);
        return goal_out_of_reach(shut).has_value();
    };
    CHECK(shut_off_by({box("cage", Wall{}, {400, 400}, {200, 200})}));
    CHECK(shut_off_by({circle("ring", Mirror{}, {400, 400}, 100)}));
    CHECK(shut_off_by({wall("west", {0, 250}, {300, 250}), wall("east", {300, 250}, {1000, 250})}));
    CHECK_FALSE(
        shut_off_by({wall("west", {0, 250}, {300, 250}), wall("east", {300.00001, 250}, {1000, 250})}));
    CHECK_FALSE(shut_off_by({with_rights(box("cage", Wall{}, {400, 400}, {200, 200}), {.move = true})}));
    const Object red = box("red", Filter{Color::red}, {400, 400}, {200, 200});
    CHECK_FALSE(shut_off_by({red}));
    CHECK(shut_off_by({red, box("blue", Filter{Color::blue}, {400, 400}, {150, 150})}));
    const Object gate = box("gate", Gate{}, {400, 400}, {200, 200});
    CHECK(shut_off_by({gate, circle("inside", Switch{}, {330, 330}, 10)}));
    CHECK_FALSE(shut_off_by({gate, circle("outside", Switch{}, {800, 400}, 10)}));
    level.objects.add(box("cage", Wall{}, {400, 400}, {200, 200}));
    CHECK(mentions(verdict_text(analyse(level, {.work = 10'000})), "home is shut off"));
}

TEST_CASE("a filter that recolours brings its colour wherever any light gets to it") {
    Level level = level_of({light("moon", {100, 100}, 0, Color::red),
                            box("home", House{.color = Color::blue}, {800, 100}, {50, 50}),
                            box("dye", Filter{.color = Color::blue, .recolor = true}, {400, 500}, {20, 20})});
    CHECK_FALSE(goal_out_of_reach(level));
    CHECK(goal_out_of_reach(level, 2));
    level.objects.add(box("green", Filter{Color::green}, {400, 500}, {100, 100}));
    CHECK(goal_out_of_reach(level));
    level.objects.edit(3, [](Object& cage) { cage.kind = Filter{Color::magenta}; });
    CHECK_FALSE(goal_out_of_reach(level));
    level.objects.edit(3, [](Object& cage) { cage.kind = Filter{.color = Color::green, .recolor = true}; });
    CHECK(goal_out_of_reach(level));
}

TEST_CASE("what lies on a barrier is not taken to be behind it") {
    const Level dark = level_of({light("moon", {100, 100}),
                                 {"red", Filter{Color::red}, SegmentShape{1000}, {500, 500}, 90},
                                 box("home", House{.color = Color::white}, {800, 100}, {50, 50})});
    CHECK(goal_out_of_reach(dark));
    Level split = dark;
    split.objects.add(with_rights({"half", Splitter{}, SegmentShape{50}, {}, 90}, {.tray = true}));
    REQUIRE(play_out(split, std::vector<Move>{{"half", Vec2{500, 100}}}).value().won_at);
    CHECK_FALSE(goal_out_of_reach(split));
    Level touching = dark;
    touching.objects.edit(2, [](Object& home) { home.position.x = 525; });
    REQUIRE(trace_light(touching).meets_goals());
    CHECK_FALSE(goal_out_of_reach(touching));
}

TEST_CASE("a board's solutions are counted, and one with none is impossible") {
    Level level = three_columns();
    const Analysis analysis = settled(level);
    CHECK(analysis.is_proved);
    CHECK(solutions_text(analysis.solutions.value()) == "It has exactly 3 solutions.");
    CHECK(analysis.fewest == 2);
    level.objects.add(box("ban", Zone{}, {120, 120}, {200, 40}));
    CHECK(settled(level).solving.result == SolveResult::impossible);
}

TEST_CASE("a gate that its own light can hold open is not proved away") {
    // With the gate open, the splitter keeps it so. The mirror can open it first, and then step aside.
    Level level = level_of({light("moon", {100, 100}),
                            with_rights(mirror("m", {200, 100}, 0), {.step = 15}),
                            {"gate", Gate{}, SegmentShape{100}, {300, 100}, 90},
                            {"half", Splitter{}, SegmentShape{40}, {400, 100}, 45},
                            circle("switch", Switch{}, {400, 300}, 20),
                            house("home", {600, 100})});
    level.objects.add({"bounce", Mirror{true}, SegmentShape{40}, {200, 300}, 45});
    level.solution = {{"m", {}, 225}, {"m", {}, 0, {}, 10}};
    REQUIRE(play_out(level, level.solution).value().won_at);
    const Analysis analysis = analyse(level, {.work = 20'000});
    CHECK(analysis.solving.result == SolveResult::solved);
    CHECK(analysis.intended.value().steps.size() == 2);
}

TEST_CASE("a win that needs a falling crate to block the light is not proved to be the only one") {
    // The crate lands in the blue beam, which would spoil the red house.
    Level level = level_of(
        {light("red", {100, 100}, 0, Color::red), with_rights(mirror("m", {400, 100}, 200), {.rotate = true}),
         light("blue", {100, 520}, 0, Color::blue), box("crate", Crate{}, {200, 300}, {60, 60}),
         box("home", House{.color = Color::red}, {400, 510}, {60, 60})},
        {960, 540});
    level.gravity = {0, 900};
    level.solution = {{"m", {}, 225}};
    const Analysis analysis = analyse(level, {.work = 20'000});
    REQUIRE(analysis.intended_is_stored);
    CHECK(analysis.verdict() == ShortcutVerdict::unproved);
}

TEST_CASE("a leeway has every range that wins") {
    Level level = corner_puzzle();
    level.objects.edit(1, [](Object& piece) { piece.kind = Mirror{true}; });
    const Leeway leeway = settled(level).intended.value().leeways.at(0);
    REQUIRE(leeway.elsewhere.size() == 1);
    CHECK(std::abs(leeway.elsewhere.front().from - leeway.wins.from) == doctest::Approx(180).epsilon(1e-3));
}

TEST_CASE("a proof is the same on any number of threads, and a cancelled one proves nothing") {
    const Level level = generate({.difficulty = 1, .pieces = 3}, {.seed = 4}).value().level;
    const Analysis analysis = settled(level, 1);
    CHECK(analysis.is_proved);
    CHECK(settled(level, 3).cases == analysis.cases);
    const Effort cut_short{.keep_going = [&](std::size_t done) { return done < analysis.tries - 500; }};
    CHECK_FALSE(analyse(level, cut_short).is_proved);
}

TEST_CASE("each campaign level is proved, but for the ferry, which one mirror can follow") {
    std::size_t count = 0;
    for (const std::filesystem::path& file : shipped_level_files()) {
        CAPTURE(file.string());
        const Level level = load_level(file).value().level;
        if (!mentions(file.string(), "campaign")) continue;
        ++count;
        const auto is_slow = [](const Object& each) { return each.player.tray || each.motion.any(); };
        if (under_sanitizer && std::ranges::any_of(level.objects, is_slow)) continue;
        const Analysis analysis = analyse(level, {.work = 5000}, {.work_for_a_proof = usual_proof_work}, {});
        if (file.stem() != "the-ferry") {
            CHECK(analysis.is_proved);
            CHECK(mentions(verdict_text(analysis), "steering") == has_motion(level));
            continue;
        }
        REQUIRE(analysis.verdict() == ShortcutVerdict::shortcuts);
        CHECK(analysis.shortcuts.front().pieces() == 1);
        CHECK(play_out(level, analysis.shortcuts.front().moves).value().won_at);
    }
    CHECK(count == 40);
}

TEST_CASE("a board of twelve pieces with five splitters is solved") {
    Meter meter({.work = usual_analysis_work});
    const Level level = plant_board(1, {12, 5});
    CHECK(play_out(level, solve(Puzzle(level), meter).win.value().moves).value().won_at);
}

}  // namespace
}  // namespace moonbeam::test
