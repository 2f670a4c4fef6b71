#include "core/design/repair/harden.hpp"

#include <doctest/doctest.h>

#include "core/check/check.hpp"
#include "core/design/measures.hpp"
#include "core/game/freedom.hpp"
#include "core/solve/analysis.hpp"
#include "core/solve/puzzle/trial.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/puzzles/boards.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"

namespace moonbeam::test {
namespace {

using Need = Hardening::Need;

// It stops at the first proved repair, since the others take most of the time.
Repair first_repair(const Level& level) {
    bool has_one = false;
    const Hardening hardening = harden(
        level, {.threads = 1, .keep_going = [&](std::size_t) { return !has_one; }},
        [&](const Hardening& early) { has_one = !early.repairs.empty() && early.repairs.front().is_proved; });
    REQUIRE(has_one);
    return hardening.repairs.front();
}

bool allows(const Object& piece, double angle) {
    return nearest_legal_angle(piece, angle) == doctest::Approx(angle);
}

// Without the prover: every pair of mirrors is turned through all its angles, and the rest stay.
bool is_won_with_two_mirrors(const Level& level) {
    const int degrees = under_sanitizer ? 8 : 1;
    const Puzzle puzzle(level);
    Trial trial(puzzle);
    for (std::size_t one = 0; one < puzzle.pieces().size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            Arrangement tried = puzzle.start();
            for (int i = 0; i < 360 * 360; i += i % 360 + degrees < 360 ? degrees : 360 * degrees - i % 360) {
                const auto [first, second] = std::div(i, 360);
                tried.poses[one].angle = first;
                tried.poses[other].angle = second;
                if (allows(puzzle.authored(one), first) && allows(puzzle.authored(other), second) &&
                    trial.wins(tried))
                    return true;
            }
        }
    }
    return false;
}

double leeway_sum(const Level& level) {
    double sum = 0;
    const Analysis analysis = analyse(level, {.work = 3000});
    REQUIRE(analysis.intended_is_stored);
    for (const Leeway& leeway : analysis.intended.value().leeways) sum += leeway.width();
    return sum;
}

void check_new_solids(const Level& repaired, const Level& before) {
    for (const Object& added : repaired.objects) {
        if (before.objects.find(added.id) != nullptr) continue;
        CAPTURE(added.id);
        CHECK(outline_of(added).closed);
        CHECK(repaired.bounds().contains(bounds_of(added)));
        for (const Object& other : repaired.objects) {
            if (added.is<Wall>() && other.is_solid() && other.id != added.id && !is_ground(added, repaired))
                CHECK(gap_between(outline_of(added), outline_of(other)) > 0);
        }
    }
}

TEST_CASE(
    "a repair leaves no cheat for brute force, keeps the solution and its leeway, and adds whole solids") {
    for (std::uint64_t seed = 1; seed <= (under_sanitizer ? 1U : 4U); ++seed) {
        CAPTURE(seed);
        const Level open = plant_puzzle(seed, 3, MirrorRights::turn, 0);
        REQUIRE(is_won_with_two_mirrors(open));
        const Repair repair = first_repair(open);
        CHECK_FALSE(is_won_with_two_mirrors(repair.level));
        CHECK(repair.level.solution == open.solution);
        CHECK(play_out(repair.level, repair.level.solution).value().won_at);
        CHECK(leeway_sum(repair.level) >= 0.98 * leeway_sum(open));
        CHECK(check_level(repair.level).empty());
        check_new_solids(repair.level, open);
    }
}

TEST_CASE("several different repairs are offered, and none alters what is locked") {
    Level level = plant_puzzle(2, under_sanitizer ? 2 : 3, MirrorRights::steps, 0);
    for (std::size_t i = 0; i < level.objects.size(); ++i)
        level.objects.edit(i, [](Object& object) { object.locked = true; });
    const Hardening hardening = harden(level, {});
    CHECK(hardening.need == Need::closing);
    REQUIRE(hardening.repairs.size() >= 2);
    CHECK(hardening.repairs[0].title() != hardening.repairs[1].title());
    for (const Repair& repair : hardening.repairs) {
        for (const Object& object : level.objects) CHECK(*repair.level.objects.find(object.id) == object);
    }
}

TEST_CASE("a range is not taken to stop a cheat that never touches its mirror" *
          doctest::skip(under_sanitizer)) {
    CHECK(first_repair(plant_puzzle(14, 5, MirrorRights::turn, 6)).is_proved);
}

TEST_CASE("pieces that can go anywhere are confined, so that there can be a proof" *
          doctest::skip(under_sanitizer)) {
    const Level level = plant_puzzle(2, 3, MirrorRights::tray, 0);
    const Repair repair = first_repair(level);
    CHECK(play_out(repair.level, repair.level.solution).value().won_at);
    for (const Object& object : repair.level.objects)
        CHECK((!object.player.can_move() || object.player.grid > 0 || !object.player.rail.empty()));
}

TEST_CASE("a board is repaired with whole cells") {
    const Level board = plant_board(3, {.pieces = 3, .splitters = 0, .side = 8});
    REQUIRE_FALSE(analyse(board, {.work = 20'000}).shortcuts.empty());
    Level level = board;
    level.cell = board_cell;
    const Repair repair = first_repair(level);
    for (const Object& object : repair.level.objects) {
        if (level.objects.find(object.id) == nullptr)
            CHECK(std::remainder(bounds_of(object).size().x, board_cell) == 0);
    }
}

TEST_CASE("a level that is too tight is widened") {
    // From 900 away, a house 20 wide takes 1.3° of the beam, and so 0.64° of the mirror.
    Level level =
        level_of({light("moon", {100, 50}), with_rights(mirror("m", {400, 50}, 0), {.rotate = true}),
                  box("home", House{}, {400, 960}, {20, 20})});
    level.solution = {{"m", {}, 225}};
    REQUIRE(leeway_sum(level) < 0.76);
    const Hardening hardening = harden(level, {});
    CHECK(hardening.need == Need::room);
    REQUIRE_FALSE(hardening.repairs.empty());
    CHECK(leeway_sum(hardening.repairs.front().level) >= 0.76);
}

TEST_CASE("a wall that no longer matters is removed, and one that does is kept") {
    Level level = corner_puzzle();
    level.objects.add(with_rights(mirror("far", {800, 300}, 0), {.rotate = true}));
    level.solution = {{"m", {}, 193.283}, {"far", {}, 276.264}};
    level.objects.add(box("needed", Wall{}, {400, 250}, {200, 40}));
    level.objects.add(box("idle", Wall{}, {100, 400}, {60, 60}));
    const Hardening hardening = harden(level, {});
    CHECK(hardening.need == Need::nothing);
    REQUIRE(hardening.repairs.size() == 1);
    CHECK(hardening.repairs.front().steps() == std::vector<std::string>{"Remove idle"});
}

TEST_CASE("without a repair it says why") {
    Level open = plant_puzzle(1, 2, MirrorRights::steps, 0);
    open.solution.clear();
    const Hardening unsolved = harden(open, {});
    CHECK(unsolved.need == Need::solution);
    CHECK(unsolved.repairs.empty());
    CHECK(mentions(unsolved.finding, "no stored solution"));

    // The second mirror starts all but right, and being locked it has to stay so.
    Level level =
        level_of({light("moon", {100, 100}), with_rights(mirror("a", {400, 100}, 0), {.rotate = true}),
                  with_rights(mirror("b", {400, 400}, 45.5), {.rotate = true}), house("home", {700, 400})});
    level.solution = {{"a", {}, 225}, {"b", {}, 45}};
    for (std::size_t i = 0; i < level.objects.size(); ++i)
        level.objects.edit(i, [](Object& object) { object.locked = true; });
    const Hardening locked = harden(level, {});
    CHECK(locked.need == Need::closing);
    CHECK(locked.repairs.empty());
    CHECK(mentions(locked.reason, "fewer pieces"));
}

}  // namespace
}  // namespace moonbeam::test
