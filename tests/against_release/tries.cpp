// Uses only the released API, so that the same program can be built against an earlier release. For each
// level it prints the work before the search first wins, and the tries and seconds of a longer search, both
// on one thread.
#include <fmt/core.h>

#include <chrono>

#include "core/io/level_file.hpp"
#include "core/solve/analysis.hpp"

int main(int count, char** arguments) {
    using namespace moonbeam;
    using Clock = std::chrono::steady_clock;
    constexpr int runs = 3;
    for (const char* file : std::span(arguments, static_cast<std::size_t>(count)).subspan(1)) {
        const auto loaded = load_level(file);
        if (!loaded) return 2;
        const Puzzle puzzle(loaded->level);
        const Landmarks landmarks(puzzle);
        std::size_t first_win = 0;
        std::chrono::duration<double> best = std::chrono::hours(1);
        std::size_t tries = 0;
        for (int run = 0; run < runs; ++run) {
            Meter meter({.work = 50'000, .threads = 1});
            const Clock::time_point start = Clock::now();
            Trials trials = make_trials(puzzle, meter.effort());
            Exploration exploration(puzzle, landmarks, puzzle.pieces().size(), meter.effort().seed);
            while (first_win == 0 || !meter.spent()) {
                if (!exploration.advance(trials, meter).empty() && first_win == 0) first_win = meter.done();
            }
            best = std::min<std::chrono::duration<double>>(best, Clock::now() - start);
            tries = meter.done();
        }
        fmt::print("{} {} {} {:.6f}\n", std::filesystem::path(file).stem().string(), first_win, tries,
                   best.count());
    }
}
