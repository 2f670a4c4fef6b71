#include <doctest/doctest.h>

#include <set>

#include <numbers>

#include "core/check/health.hpp"
#include "core/io/level_file.hpp"
#include "core/io/pack_file.hpp"
#include "core/solve/puzzle/leeway.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/puzzles/boards.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"

namespace moonbeam::test {
namespace {

Solving solved(const Level& level, std::size_t work = 100'000, std::size_t threads = 2) {
    Meter meter({.work = work, .threads = threads});
    return solve(Puzzle(level), meter);
}

bool is_won_by(const Level& level, std::span<const Move> moves) {
    return play_out(level, moves).value_or(Outcome{}).won_at.has_value();
}

// The intended way is round three sides of a box, but the first mirror can see the house.
Level detour() {
    const auto turnable = [](std::string id, Vec2 place) {
        return with_rights(mirror(std::move(id), place, 0), {.rotate = true});
    };
    Level level = level_of(
        {light("moon", {100, 100}), turnable("a", {800, 100}), turnable("b", {800, 400}),
         house("home", {300, 400}), with_rights(mirror("spare", {100, 500}, 0, 20), {.range = Vec2{0, 1}})},
        {960, 540});
    level.solution = {{"a", {}, 225}, {"b", {}, 315}};
    return level;
}

Level small_stepped_level(Random& random) {
    std::vector<Vec2> spots;
    for (int i = 0; i < 16; ++i) {
        const int row = i / 4;
        spots.push_back({200.0 + 100 * (i % 4), 200.0 + 100 * row});
    }
    const auto take = [&] {
        std::swap(spots[random.below(spots.size())], spots.back());
        const Vec2 spot = spots.back();
        spots.pop_back();
        return spot;
    };
    Level level = level_of({with_rights(light("l", take()), {.step = 90}), house("h", take(), 0)});
    for (const char* id : {"a", "b"})
        level.objects.add(with_rights(mirror(id, take(), 0, random.below(4) == 0 ? 190 : 60), {.step = 45}));
    level.objects.add(
        with_rights(mirror("c", take(), 45, 60, true), {.grid = 100, .rail = {{-100, 0}, {100, 0}}}));
    for (const char* id : {"v", "w"}) level.objects.add(box(id, Wall{}, take(), {50, 50}));
    return level;
}

bool any_case_wins(const Level& level) {
    for (int n = 0; n < 4 * 8 * 8 * 3; ++n) {
        const auto digit = [n](int place, int base) {
            const int value = n / place % base;
            return static_cast<double>(value);
        };
        Level played = level;
        played.solution = {{"l", {}, 90 * digit(1, 4)},
                           {"a", {}, 45 * digit(4, 8)},
                           {"b", {}, 45 * digit(32, 8)},
                           {"c", level.objects[4].position + Vec2{100 * digit(256, 3) - 100, 0}}};
        if (trace_light(solved_state(played)).meets_goals() && is_won_by(level, played.solution)) return true;
    }
    return false;
}

TEST_CASE("the solver wins planted puzzles of every kind without their solutions") {
    using enum MirrorRights;
    for (const MirrorRights rights : {turn, steps, tray, slide, shift}) {
        for (std::size_t mirrors = 2; mirrors <= 5; ++mirrors) {
            Level level = plant_puzzle(1000 + mirrors, mirrors, rights);
            level.solution = {{"moon", {}, 1}};
            CHECK(is_won_by(level, solved(level).win.value().moves));
        }
    }
}

TEST_CASE("the solver wins every shipped puzzle") {
    for (const std::filesystem::path& file : shipped_level_files()) {
        CAPTURE(file);
        const Level level = load_level(file).value().level;
        CHECK(is_won_by(level, solved(level, 500'000).win.value().moves));
    }
}

TEST_CASE("on small stepped levels the solver agrees with trying every case") {
    Random random(40);
    int impossible = 0;
    for (int round = 0; round < 60; ++round) {
        CAPTURE(round);
        const Level level = small_stepped_level(random);
        const bool possible = any_case_wins(level);
        REQUIRE(solved(level).result == (possible ? SolveResult::solved : SolveResult::impossible));
        impossible += possible ? 0 : 1;
    }
    CHECK(impossible > 5);
    CHECK(impossible < 55);
}

TEST_CASE("impossible is said only when every case was covered") {
    Level level = corner_puzzle();
    level.objects.add(box("cage", Wall{}, {400, 400}, {100, 100}));
    CHECK(solved(level, 3000).result == SolveResult::impossible);
    level.objects.edit(1, [](Object& piece) { piece.player = {.step = 0.7}; });
    CHECK(solved(level).result == SolveResult::impossible);
    CHECK(solved(level, 100).result == SolveResult::none_found);
    level.objects.edit(3, [](Object& cage) { cage.motion.spin = 1; });
    CHECK(solved(level, 3000).result == SolveResult::none_found);
}

TEST_CASE("a step that does not divide 360 wins only at an angle that a hand can reach") {
    // Only 225 wins, and from 180 in steps of 25 that is 1305, more than three turns away.
    Level level = corner_puzzle();
    level.objects.edit(1, [](Object& piece) {
        piece.player = {.step = 25};
        piece.angle = 180;
    });
    level.objects.edit(2, [](Object& home) { home.shape = BoxShape{{4, 4}}; });
    CHECK(solved(level).result == SolveResult::impossible);
    CHECK_FALSE(play_out(level, std::vector<Move>{{"m", {}, 1305}}).has_value());
    level.objects.edit(1, [](Object& piece) { piece.angle = 50; });
    CHECK(solved(level).win.value().moves.at(0).angle == 225);
}

TEST_CASE("steps too fine to list are searched as free turning") {
    for (const double step : {1e-9, 1e-6, 2e-6, 1e-3}) {
        CAPTURE(step);
        Level level = corner_puzzle();
        level.objects.edit(1, [&](Object& piece) { piece.player = {.step = step}; });
        CHECK(is_won_by(level, solved(level).win.value().moves));
    }
}

TEST_CASE("a win that needs its moves in a certain order is found") {
    // The zone must cover one mirror or the other, and each must be turned while it is away.
    Level level = level_of(
        {light("l", {100, 100}), with_rights(mirror("a", {400, 100}, 135, 60, true), {.step = 90}),
         with_rights(mirror("b", {400, 400}, 135, 60, true), {.step = 90}), house("h", {800, 400}),
         with_rights(box("z", Zone{}, {400, 100}, {100, 100}), {.grid = 300, .rail = {{0, 0}, {0, 300}}})});
    level.solution = {{"b", {}, 45}, {"z", Vec2{400, 400}, {}, {}, 1}, {"a", {}, 45, {}, 2}};
    REQUIRE(is_won_by(level, level.solution));
    const Win win = solved(level).win.value();
    CHECK(is_won_by(level, win.moves));
    CHECK(win.steps.size() == 2);
    const Analysis analysis = analyse(level, {.work = 3000});
    CHECK(health_of(analysis).result == SolveResult::solved);
    CHECK(deep_problems(analysis).empty());

    level.objects.edit(4, [](Object& zone) { zone.player = {}; });
    CHECK(solved(level, 3000).result == SolveResult::impossible);
}

TEST_CASE("a level is impossible if its time limit is shorter than a hold") {
    Level level = corner_puzzle();
    level.time_limit = 2;
    CHECK(solved(level).result == SolveResult::solved);
    level.time_limit = 1.98;
    CHECK(solved(level).result == SolveResult::impossible);
}

TEST_CASE("the same work gives the same answer on any number of threads and cancelling stops it") {
    const Level level = plant_puzzle(7, 5, MirrorRights::tray);
    CHECK(solved(level, 20'000, 1).win.value().moves == solved(level, 20'000, 5).win.value().moves);
    CHECK(analyse(detour(), {.keep_going = [](std::size_t done) { return done < 2000; }}).tries < 6000);
}

TEST_CASE(
    "the leeway of a mirror is half the angle that the house takes up and the answer is in its middle") {
    const Win win = solved(corner_puzzle()).win.value();
    const double half = std::atan(30.0 / 270) * 90 / std::numbers::pi;
    CHECK(std::abs(win.leeways.at(0).wins.from - (225 - half)) < 0.02);
    CHECK(std::abs(win.leeways.at(0).wins.to - (225 + half)) < 0.02);
    CHECK(win.moves.at(0).angle == 225);
    CHECK(leeway_text(win.leeways[0]) == "wins from 221.8° to 228.2°");
    Level level = corner_puzzle();
    level.objects.edit(2, [](Object& home) { home.shape = BoxShape{{2, 2}}; });
    CHECK(health_of(analyse(level, {.work = 20'000})).headline() == "proved, too tight");
}

TEST_CASE("a map of wins is the band that the geometry gives") {
    const Puzzle puzzle(
        level_of({light("l", {100, 100}), with_rights(mirror("m", {400, 100}, 225, 200), {.move = true}),
                  house("h", {400, 400})}));
    Trial trial(puzzle);
    Meter meter({});
    const WinMap map = map_wins(trial, puzzle.start(), {puzzle.freedoms_of(0)[0], puzzle.freedoms_of(0)[1]},
                                {320, 180}, meter);
    double area = 0;
    for (const Bounds& run : map.winning) area += run.size().x * run.size().y;
    // The house is 60 wide. The mirror reaches 70.7 up and down, and the level's edge takes some of that.
    CHECK(area == doctest::Approx(60 * 100).epsilon(0.06));
}

TEST_CASE("a shortcut is found and walls close it and spare the stored solution") {
    Level level = detour();
    Analysis analysis = analyse(level, {.work = 20'000});
    CHECK(win_text(*analysis.puzzle, analysis.shortcuts.at(0)) == "1 piece: moon → a → home");
    CHECK(analysis.idle_pieces == std::vector<std::string>{"spare"});
    for (int walls = 0; walls < 4 && !analysis.shortcuts.empty(); ++walls) {
        REQUIRE(is_won_by(level, analysis.shortcuts[0].moves));
        REQUIRE(wall_off_shortcut(level, analysis));
        CHECK_FALSE(is_won_by(level, analysis.shortcuts[0].moves));
        analysis = analyse(level, {.work = 20'000});
    }
    CHECK(analysis.shortcuts.empty());
    CHECK(is_won_by(level, level.solution));
}

// The levels of those of the campaign's packs whose numbers are in this range, by pack.
std::vector<std::vector<Level>> campaign_packs(char first, char last) {
    std::vector<std::vector<Level>> packs;
    for (const auto& folder : std::filesystem::directory_iterator(MOONBEAM_LEVELS "/campaign")) {
        const char number = folder.path().filename().string().front();
        if (number < first || number > last) continue;
        const Pack pack = load_pack(folder.path() / "pack.json").value().pack;
        packs.emplace_back();
        for (const std::string& name : pack.levels)
            packs.back().push_back(load_level(folder.path() / name).value().level);
    }
    REQUIRE(std::ssize(packs) == last - first + 1);
    return packs;
}

TEST_CASE("the lessons have no shortcut and nothing too tight, and need more precision through each pack") {
    for (const std::vector<Level>& pack : campaign_packs('1', '3')) {
        int rating = 1;
        for (const Level& level : pack) {
            CAPTURE(level.name);
            const Health health = health_of(analyse(level, {.work = 15'000}));
            CHECK(health.is_sound());
            if (!health.precision) continue;
            CHECK(health.precision->rating() >= rating);
            rating = health.precision->rating();
        }
    }
}

TEST_CASE("the puzzles move four to eight pieces, and each pack spreads over three thinking ratings" *
          doctest::skip(under_sanitizer)) {
    for (const std::vector<Level>& pack : campaign_packs('4', '5')) {
        std::set<int> ratings;
        for (const Level& level : pack) {
            CAPTURE(level.name);
            const Analysis analysis = analyse(level, {.work = usual_analysis_work},
                                              {.work_for_a_proof = usual_proof_work, .thinks = true}, {});
            CHECK(health_of(analysis).headline() == "proved");
            CHECK(analysis.intended.value().moves.size() >= 4);
            CHECK(analysis.puzzle->pieces().size() <= 8);
            ratings.insert(analysis.thinking.value().rating());
        }
        CHECK(ratings.size() >= 3);
    }
}

}  // namespace
}  // namespace moonbeam::test
