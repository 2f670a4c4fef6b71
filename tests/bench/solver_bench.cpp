#include <benchmark/benchmark.h>

#include "core/game/freedom.hpp"
#include "core/geometry/angle.hpp"
#include "core/io/level_file.hpp"
#include "core/solve/analysis.hpp"
#include "core/solve/puzzle/trial.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"

namespace moonbeam::test {
namespace {

Effort for_seconds(double seconds) {
    return {.keep_going = [seconds, watch = Stopwatch()](std::size_t) { return watch.seconds() < seconds; }};
}

bool game_is_won(const Level& level, std::span<const Move> moves) {
    return play_out(level, moves).value_or(Outcome{}).won_at.has_value();
}

void time_solving(benchmark::State& state, const std::vector<Level>& levels, double seconds) {
    for ([[maybe_unused]] const auto run : state) {
        std::vector<double> times;
        double solved = 0;
        double wrong = 0;
        for (const Level& level : levels) {
            const Stopwatch watch;
            Meter meter(for_seconds(seconds));
            const Solving found = solve(Puzzle(level), meter);
            times.push_back(watch.seconds());
            solved += found.win && times.back() <= seconds ? 1 : 0;
            wrong += found.result == SolveResult::impossible ||
                             (found.win && !game_is_won(level, found.win->moves))
                         ? 1
                         : 0;
        }
        std::ranges::sort(times);
        state.counters = {{"puzzles", static_cast<double>(levels.size())},
                          {"solved", solved},
                          {"wrong", wrong},
                          {"median_ms", 1e3 * times[times.size() / 2]},
                          {"slowest_ms", 1e3 * times.back()}};
    }
}

std::vector<Level> planted(MirrorRights rights, std::size_t count) {
    std::vector<Level> levels;
    for (std::size_t seed = 0; seed < count; ++seed)
        levels.push_back(plant_puzzle(seed, 2 + seed % 4, rights));
    return levels;
}

void solve_planted(benchmark::State& state, MirrorRights rights) {
    time_solving(state, planted(rights, 200), 1);
}

void solve_shipped(benchmark::State& state) {
    std::vector<Level> levels;
    for (const std::filesystem::path& file : shipped_level_files())
        levels.push_back(load_level(file).value().level);
    time_solving(state, levels, 5);
}

// Every tenth of a degree, every half unit of a rail, or every 4 units along the light with every degree.
bool scan_finds_one_mirror_win(const Puzzle& puzzle) {
    Trial trial(puzzle);
    const Trace start = trial.light();
    for (std::size_t piece = 0; piece < puzzle.pieces().size(); ++piece) {
        if (puzzle.pieces()[piece].first_twin != piece) continue;
        Arrangement arrangement = puzzle.start();
        const auto wins_with = [&](const Pose& pose) {
            arrangement.poses[piece] = pose;
            return trial.wins(arrangement);
        };
        const Pose authored = puzzle.start().poses[piece];
        const std::vector<Freedom>& freedoms = puzzle.freedoms_of(piece);
        const Freedom& first = freedoms.front();
        const double stride = first.way == Freedom::Way::angle ? 0.1 : 0.5;
        for (int i = 0; freedoms.size() == 1 && i * stride < first.span.to; ++i) {
            if (wins_with(puzzle.with_value(first, authored, i * stride))) return true;
        }
        for (const Leg& leg : freedoms.size() > 1 ? start.legs : std::vector<Leg>{}) {
            for (int along = 4; along < distance(leg.from, leg.to); along += 4) {
                for (int turn = 0; turn < (freedoms.size() == 3 ? 360 : 1); ++turn) {
                    if (wins_with({leg.from + leg.direction * along, authored.angle + turn})) return true;
                }
            }
        }
    }
    return false;
}

void one_mirror_shortcuts(benchmark::State& state, MirrorRights rights) {
    for ([[maybe_unused]] const auto run : state) {
        double by_scan = 0;
        double by_finder = 0;
        for (const Level& level : planted(rights, 60)) {
            if (!scan_finds_one_mirror_win(Puzzle(level))) continue;
            Effort effort = for_seconds(1);
            effort.work = usual_analysis_work;
            const std::vector<Shortcut> found = analyse(level, effort).shortcuts;
            ++by_scan;
            by_finder +=
                !found.empty() && found.front().moves.size() == 1 && game_is_won(level, found.front().moves)
                    ? 1
                    : 0;
        }
        state.counters = {{"by_scan", by_scan}, {"by_finder", by_finder}};
    }
}

[[maybe_unused]] const bool solver_benchmarks_added = [] {
    using enum MirrorRights;
    for (const auto& [name, rights] :
         {std::pair{"turn", turn}, {"steps", steps}, {"tray", tray}, {"slide", slide}, {"shift", shift}}) {
        benchmark::RegisterBenchmark(("solve_planted/" + std::string(name)).c_str(), solve_planted, rights)
            ->Iterations(1)
            ->Unit(benchmark::kSecond);
        benchmark::RegisterBenchmark(("one_mirror_shortcuts/" + std::string(name)).c_str(),
                                     one_mirror_shortcuts, rights)
            ->Iterations(1)
            ->Unit(benchmark::kSecond);
    }
    return true;
}();
BENCHMARK(solve_shipped)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
