#include <benchmark/benchmark.h>

#include "core/solve/analysis.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/slow_hand.hpp"

namespace moonbeam::test {
namespace {

// How long the first answer takes: a win without the stored solution, and then a verdict.
void puzzle_in_steps(benchmark::State& state, const char* name) {
    const Level level = level_in_steps(name);
    for ([[maybe_unused]] const auto run : state) {
        Meter meter({.work = usual_proof_work});
        state.counters["solved_ms"] = 1e3 * seconds_for([&] {
                                          state.counters["steps"] = static_cast<double>(
                                              solve(Puzzle(level), meter).win.value_or(Win{}).step_count());
                                      });
        Analysis analysis;
        state.counters["analysed_ms"] =
            1e3 * seconds_for([&] { analysis = analyse(level, {.work = usual_analysis_work}); });
        state.counters["settled"] = analysis.is_proved || !analysis.shortcuts.empty() ? 1 : 0;
    }
}
BENCHMARK_CAPTURE(puzzle_in_steps, latch, "latch")->Iterations(1);
BENCHMARK_CAPTURE(puzzle_in_steps, cloud_and_linger, "cloud-and-linger")->Iterations(1);
BENCHMARK_CAPTURE(puzzle_in_steps, two_locks, "two-locks")->Iterations(1);

}  // namespace
}  // namespace moonbeam::test
