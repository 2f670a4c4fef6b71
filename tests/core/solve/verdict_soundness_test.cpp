#include <doctest/doctest.h>

#include "core/io/level_file.hpp"
#include "core/solve/prove/coverage.hpp"
#include "tests/support/puzzles/feature_levels.hpp"
#include "tests/support/puzzles/plain_judge.hpp"
#include "tests/support/puzzles/proving.hpp"

namespace moonbeam::test {
namespace {

// One cheat hides all others, so each condition is also set alone: on one piece, and on all of its kind.
std::vector<Level> with_each_intent(const Level& drawn) {
    Level bare = drawn;
    bare.least_pieces = 0;
    for (std::size_t i = 0; i < bare.objects.size(); ++i)
        bare.objects.edit(i, [](Object& object) { object.must_be_moved = object.must_be_passed = false; });
    std::vector<Level> levels{bare};
    if (drawn != bare) levels.push_back(drawn);
    for (std::size_t piece = 0; piece < bare.objects.size(); ++piece) {
        if (!bare.objects[piece].is_piece()) continue;
        for (bool Object::*const condition : {&Object::must_be_moved, &Object::must_be_passed}) {
            Level level = bare;
            for (std::size_t i = piece; i < bare.objects.size(); ++i) {
                if (!bare.objects[i].is_piece() || bare.objects[i].kind != bare.objects[piece].kind) continue;
                level.objects.edit(i, [&](Object& object) { object.*condition = true; });
                levels.push_back(level);
            }
        }
    }
    return levels;
}

/// Sets each thing that the provers claim of a level against the wins that playing it has found.
class Hearing {
public:
    Hearing(const Level& level, const PlainJudge& judge) : puzzle_(level), judge_(judge) {}

    /// The first false claim. Empty if there is none.
    std::string false_claim(std::uint64_t seed) {
        if (judge_.wins().empty()) return {};
        if (is_ruled_out(puzzle_, any_win()) ||
            answer_of(*enumeration_of(puzzle_), puzzle_, work) == Answer::none)
            return "it cannot be won";
        std::size_t fewest = puzzle_.pieces().size();
        std::vector<const PlainWin*> lean;
        std::set<std::set<std::array<long long, 4>>> paths;
        for (const PlainWin& win : judge_.wins()) {
            fewest = std::min(fewest, win.moves.size());
            if (win.is_timed || win.has_idle_move) continue;
            lean.push_back(&win);
            paths.insert(win.path);
        }
        if (is_ruled_out(puzzle_, wins_with_at_most(puzzle_, fewest))) return "no win has so few pieces";
        Meter meter({.work = work, .threads = 1});
        if (const std::optional<SolutionCount> count = count_solutions(puzzle_, meter);
            count && count->is_all && count->found.size() < paths.size())
            return "it has only " + std::to_string(count->found.size()) + " solutions";
        return !lean.empty() && proves_a_shortcut_away(*lean[seed % lean.size()]) ? "it has no shortcut" : "";
    }

    bool has_proved_it() const { return has_proved_it_; }
    bool has_shortcut() const { return has_shortcut_; }

private:
    static constexpr std::size_t work = 2000;

    static bool is_ruled_out(const Puzzle& puzzle, const WantedWins& wanted) {
        if (prove(puzzle, wanted, work) == Answer::none) return true;
        if (gap_in_proofs(puzzle.level())) return false;
        return answer_of(*proof_by_boxes(puzzle, wanted), puzzle, work / 10) == Answer::none;
    }

    bool proves_a_shortcut_away(const PlainWin& meant) {
        Meter meter({.work = work, .threads = 1});
        Trial trial(puzzle_);
        const std::optional<Win> win = confirmed(trial, puzzle_.after(meant.moves), meter);
        if (!win || !has_whole_route(puzzle_, *win)) return false;
        for (const Level& level : with_each_intent(puzzle_.level())) {
            const bool is_cheated = std::ranges::any_of(judge_.wins(), [&](const PlainWin& other) {
                return judge_.is_shortcut(level, other, meant);
            });
            has_shortcut_ = has_shortcut_ || is_cheated;
            if (!is_cheated && has_proved_it_) continue;
            const Puzzle puzzle(level);
            const bool is_proved = is_ruled_out(puzzle, shortcuts_of(puzzle, win->moves.size(), win->route));
            has_proved_it_ = has_proved_it_ || is_proved;
            if (!is_cheated || !is_proved) continue;
            MESSAGE("with this intent:\n", level_text(level));
            return true;
        }
        return false;
    }

    Puzzle puzzle_;
    const PlainJudge& judge_;
    bool has_shortcut_ = false;
    bool has_proved_it_ = false;
};

TEST_CASE("no claim of a prover is refuted by playing every arrangement") {
    constexpr std::size_t most_legs = 20'000;
    constexpr std::uint64_t usual_levels = 4000;
    std::size_t proved = 0;
    std::size_t with_shortcut = 0;
    for (std::uint64_t seed = 0; seed < seeds(usual_levels); ++seed) {
        const Level level = feature_level(seed, true);
        const std::optional<PlainJudge> judge = PlainJudge::of(level, most_legs);
        if (!judge) continue;
        Hearing hearing(level, *judge);
        const std::string claim = hearing.false_claim(seed);
        if (!claim.empty()) FAIL("seed ", seed, ": a prover says that ", claim, ", of\n", level_text(level));
        proved += hearing.has_proved_it() ? 1U : 0U;
        with_shortcut += hearing.has_shortcut() ? 1U : 0U;
    }
    MESSAGE(proved, " levels were proved, and ", with_shortcut, " had a shortcut");
    CHECK(proved * 20 > seeds(usual_levels));
    CHECK(with_shortcut * 20 > seeds(usual_levels));
}

}  // namespace
}  // namespace moonbeam::test
