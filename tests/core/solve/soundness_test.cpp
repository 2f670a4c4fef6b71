#include <doctest/doctest.h>

#include "core/solve/prove/boxes/box_judge.hpp"
#include "core/solve/search/exploration.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/puzzles/boards.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"
#include "tests/support/puzzles/proving.hpp"
#include "tests/support/puzzles/small_puzzles.hpp"

// A false proof is the worst fault there is, so these set the prover against what only plays arrangements.
namespace moonbeam::test {
namespace {

// Nothing if there are too many arrangements.
std::optional<std::vector<Arrangement>> wins_by_brute_force(Trial& trial) {
    constexpr std::size_t most_arrangements = 6000;
    const Puzzle& puzzle = trial.puzzle();
    std::vector<std::vector<Pose>> poses;
    std::size_t count = 1;
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        poses.push_back(poses_of(puzzle, piece, most_arrangements).value());
        std::ranges::sort(poses.back(), {}, [](const Pose& pose) {
            return std::tuple(pose.position, pose.angle, pose.on_board);
        });
        poses.back().erase(std::unique(poses.back().begin(), poses.back().end()), poses.back().end());
        count *= poses.back().size();
    }
    if (count > most_arrangements) return std::nullopt;
    std::vector<Arrangement> wins;
    Arrangement arrangement = puzzle.start();
    for (std::size_t number = 0; number < count; ++number) {
        for (std::size_t piece = 0, rest = number; piece < poses.size(); rest /= poses[piece++].size())
            arrangement.poses[piece] = poses[piece][rest % poses[piece].size()];
        if (trial.wins(arrangement)) wins.push_back(arrangement);
    }
    return wins;
}

// Any win, and for one that is taken as intended: its shortcuts, wins with fewer pieces, and wins that miss a
// piece.
std::vector<WantedWins> wanted_wins_about(Trial& trial, const std::vector<Arrangement>& wins,
                                          std::uint64_t seed) {
    const Puzzle& puzzle = trial.puzzle();
    if (wins.empty()) return {any_win()};
    const Arrangement intended = without_idle_moves(trial, wins[seed % wins.size()]);
    trial.arrange(intended);
    const std::size_t moves = puzzle.pieces_moved(intended);
    return {any_win(),
            shortcuts_of(puzzle, moves, route_of(puzzle, trial.light())),
            wins_with_at_most(puzzle, std::max<std::size_t>(moves, 1) - 1),
            {{{.stops = puzzle.twins_of(puzzle.pieces().back().object)}}}};
}

bool has_case(Trial& trial, const WantedWins& wanted, const std::vector<Arrangement>& wins) {
    Meter meter({});
    return std::ranges::any_of(wins, [&](const Arrangement& win) {
        const std::optional<Arrangement> found = wanted.simplest_form_of(trial, win);
        return found && trial.confirm(*found, meter);
    });
}

// One level in four must use its whole tray, and in another the filters pass light one way.
Level with_options(Level level, std::uint64_t seed) {
    level.use_whole_tray = seed % 4 == 1;
    for (std::size_t i = 0; i < level.objects.size() && seed % 4 == 2; ++i) {
        level.objects.edit(i, [](Object& object) {
            if (auto* filter = std::get_if<Filter>(&object.kind)) filter->one_way = true;
        });
    }
    return level;
}

struct Tally {
    std::size_t proved = 0;
    std::size_t found = 0;
    std::size_t open = 0;

    void add(Answer answer) { ++(answer == Answer::none ? proved : answer == Answer::found ? found : open); }
};

TEST_CASE("both provers agree with brute force on small levels") {
    Tally by_cases;
    Tally by_boxes;
    for (std::uint64_t seed = 0; seed < seeds(4000); ++seed) {
        CAPTURE(seed);
        const Puzzle puzzle(with_options(small_puzzle(seed, true), seed));
        Trial trial(puzzle);
        const std::optional<std::vector<Arrangement>> wins = wins_by_brute_force(trial);
        if (!wins) continue;
        for (const WantedWins& wanted : wanted_wins_about(trial, *wins, seed)) {
            const Answer wrong = has_case(trial, wanted, *wins) ? Answer::none : Answer::found;
            for (const auto& [tally, answer] :
                 {std::pair{&by_cases, prove(puzzle, wanted)},
                  {&by_boxes, answer_of(*proof_by_boxes(puzzle, wanted), puzzle, 1000)}}) {
                CAPTURE(tally == &by_boxes);
                // Only the game sees a win that comes and goes with the gates, so brute force may lack one.
                if (wrong == Answer::none || !puzzle.is_timed()) CHECK(answer != wrong);
                tally->add(answer);
            }
        }
    }
    MESSAGE("by cases: ", by_cases.proved, " proved, ", by_cases.found, " found, ", by_cases.open,
            " open; by boxes: ", by_boxes.proved, ", ", by_boxes.found, ", ", by_boxes.open);
    CHECK(by_cases.open * 20 < by_cases.proved);
    CHECK(by_cases.found * 10 > by_cases.proved);
    CHECK(by_boxes.open < by_boxes.proved);
}

// Puts goals that the real light meets on its legs: houses where beams end, and sleepers where none does.
Level won_as_it_stands(const Level& level, const Arrangement& arrangement, Dice& dice) {
    Level won = level;
    for (std::size_t i = 0; i < level.objects.size(); ++i) {
        if (level.objects[i].is<House>() || level.objects[i].is<Checkpoint>())
            won.objects.edit(i, [](Object& goal) { goal.kind = Wall{}; });
    }
    const Puzzle puzzle(won);
    Trial trial(puzzle);
    trial.arrange(arrangement);
    const Leg leg = dice.chance(0.5) ? trial.light().legs.back() : dice.pick(trial.light().legs);
    House house;
    if (dice.chance(0.5)) house.color = leg.color;
    const double size = dice.pick(std::array{1e-4, 1e-2, 1.0});
    won.objects.add(box("target", house, lerp(leg.from, leg.to, dice.between(0.1, 0.9)), {size, size}));
    return won;
}

TEST_CASE("no box that holds a win is dropped, however it is halved") {
    std::size_t wins = 0;
    for (std::uint64_t seed = 0; seed < seeds(3000); ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Puzzle drawn(small_puzzle(seed, false));
        Arrangement win = drawn.start();
        for (std::size_t piece = 0; piece < win.poses.size(); ++piece) {
            for (const Freedom& freedom : drawn.freedoms_of(piece)) {
                const double value = dice.between(freedom.span.from, freedom.span.to);
                win.poses[piece] = drawn.with_value(freedom, win.poses[piece],
                                                    seed % 3 == 0 ? 5 * std::floor(value / 5) : value);
            }
        }
        const Puzzle puzzle(won_as_it_stands(drawn.level(), win, dice));
        Trial trial(puzzle);
        if (!trial.wins(win) ||
            (puzzle.is_timed() && !play_out(puzzle.level(), puzzle.moves_to(win)).value_or(Outcome{}).won_at))
            continue;
        ++wins;
        const Goals goals(puzzle.level());
        const PoseBoxes boxes(puzzle);
        BoxJudge judge(puzzle, goals, boxes);
        PoseBox box = boxes.covering(any_win()).value().front();
        for (int halvings = 0; halvings < 120; ++halvings) {
            REQUIRE(judge.judge(box, {}).may_win);
            const std::size_t piece = dice.below(win.poses.size());
            const BoxAxis axis{piece, dice.below(puzzle.freedoms_of(piece).size())};
            if (boxes.width(box, axis) < 1e-7) continue;
            const std::array<PoseBox, 2> halves = boxes.halves(box, axis);
            const double value = puzzle.value_of(puzzle.freedoms_of(piece)[axis.freedom], win.poses[piece]);
            box = halves[value <= halves[0].pieces[piece].values[axis.freedom].to ? 0 : 1];
        }
    }
    CHECK(wins * 4 > seeds(3000));
}

// The intended way goes round a wall by three mirrors. The wall has a gap, through which the first sees the
// house.
Level level_with_gap(double gap, double place) {
    Level level =
        level_of({light("moon", {100, 100}), with_rights(mirror("a", {400, 100}, 0), {.rotate = true}),
                  wall("west", {0, 500}, {place, 500}), wall("east", {place + gap, 500}, {700, 500}),
                  with_rights(mirror("b", {900, 300}, 0), {.rotate = true}),
                  box("home", House{}, {350, 900}, {600, 40}), wall("screen", {700, 500}, {700, 450})});
    level.least_pieces = 2;
    return level;
}

TEST_CASE("a cheat through a gap is never proved away, however narrow the gap") {
    Dice dice(1);
    for (const double gap : {1.0, 0.1, 1e-2, 1e-3, 1e-4}) {
        for (std::uint64_t i = 0; i < seeds(20); ++i) {
            const double place = dice.between(250, 500);
            CAPTURE(gap);
            CAPTURE(place);
            const Puzzle open(level_with_gap(gap, place));
            CHECK(prove(open, shortcuts_of(open, 2, {})) == Answer::found);
            const Puzzle shut(level_with_gap(0, place));
            CHECK(prove(shut, shortcuts_of(shut, 2, {})) == Answer::none);
        }
    }
}

// The search alone, with no prover to tell it when to stop.
bool search_finds_case(const Puzzle& puzzle, const WantedWins& wanted, std::size_t work) {
    const Landmarks landmarks(puzzle);
    Exploration exploration(puzzle, landmarks, puzzle.pieces().size(), work);
    Meter meter({.work = work, .threads = 1});
    Trials trials = make_trials(puzzle, meter.effort());
    while (!meter.spent()) {
        for (const Find& find : exploration.advance(trials, meter)) {
            if (wanted.includes(puzzle, find.arrangement, find.route) &&
                has_case(trials.front(), wanted, {find.arrangement}))
                return true;
        }
    }
    return false;
}

TEST_CASE("a proved level withstands the search, and is no longer proved without a wall that it needs") {
    constexpr std::size_t most_added_walls = 12;
    std::size_t proved = 0;
    for (std::uint64_t seed = 0; seed < seeds(24); ++seed) {
        CAPTURE(seed);
        Level level = seed % 3 == 2
                          ? plant_board(seed, {3, 1, 7})
                          : plant_puzzle(seed, 3, seed % 3 == 0 ? MirrorRights::turn : MirrorRights::slide);
        std::optional<Level> with_cheat;
        const auto look = [&] {
            return analyse(level, {.work = 20'000}, {.work_for_a_proof = usual_analysis_work}, {});
        };
        Analysis analysis = look();
        for (std::size_t walls = 0; walls < most_added_walls && !analysis.shortcuts.empty(); ++walls) {
            with_cheat = level;
            if (!wall_off_shortcut(level, analysis)) break;
            analysis = look();
        }
        if (!analysis.is_proved) continue;
        ++proved;
        const WantedWins wanted =
            shortcuts_of(*analysis.puzzle, analysis.intended->moves.size(), analysis.intended->route);
        CHECK_FALSE(search_finds_case(*analysis.puzzle, wanted, under_sanitizer ? 5000 : 100'000));
        if (with_cheat) CHECK(prove(Puzzle(*with_cheat), wanted) != Answer::none);
    }
    CHECK(proved * 2 >= seeds(24));
}

}  // namespace
}  // namespace moonbeam::test
