#include <benchmark/benchmark.h>

#include "core/io/level_file.hpp"
#include "core/system/supervision.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/heavy_levels.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/long_jobs.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

struct HeavyCase {
    std::string name;
    Level (*make)(std::size_t);
    std::size_t size = 0;
    std::vector<std::string> command;
};

std::vector<HeavyCase> heavy_cases() {
    return {{"glass", nested_glass, 100, {"trace"}},
            {"moves", timed_solution, 10'000, {"check"}},
            {"crate", many_sided_crate, 3000, {"simulate", "--ticks", "300"}},
            {"walls", convex_walls, 30'000, {"collide"}},
            {"star", star_wall, 10'000, {"check"}},
            {"chain", spinning_chain, 10'000, {"check"}},
            {"fans", fans_in_mirror_room, 1000, {"render", "-o", "-"}}};
}

struct CommandCost {
    double seconds = 0;
    double kilobytes = 0;
};

CommandCost cost_of_command(const HeavyCase& heavy, std::size_t size) {
    const Scratch scratch;
    std::vector<std::string> command{"time", "-f", "%M", "-o", scratch / "peak", MOONBEAM_PROGRAM};
    command.insert(command.end(), heavy.command.begin(), heavy.command.end());
    command.push_back(scratch.write("level.json", level_text(heavy.make(size))));
    const double seconds = best_seconds(3, [&] { run_program(command); });
    return {seconds, std::stod(scratch.read("peak"))};
}

void ten_times_the_weight(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        for (const HeavyCase& heavy : heavy_cases()) {
            const CommandCost small = cost_of_command(heavy, heavy.size / 10);
            const CommandCost large = cost_of_command(heavy, heavy.size);
            state.counters[heavy.name + "_ms"] = 1e3 * large.seconds;
            state.counters[heavy.name + "_time_ratio"] = large.seconds / small.seconds;
            state.counters[heavy.name + "_memory_ratio"] = large.kilobytes / small.kilobytes;
        }
    }
}

// How long a job goes on after it has been asked to stop, at worst over several moments of asking.
double seconds_to_stop(const LongJob& job) {
    double worst = 0;
    for (const double asked_at : {0.0, 0.03, 0.1, 0.3, 0.6}) {
        const Stopwatch watch;
        Supervisor supervisor{[&] { return watch.seconds() >= asked_at; }};
        const Supervision supervision(&supervisor);
        until_stopped(job.run);
        if (!is_asked_to_stop()) break;
        worst = std::max(worst, watch.seconds() - asked_at);
    }
    return worst;
}

void time_to_stop(benchmark::State& state) {
    std::vector<Level> levels{large_level(100'000)};
    for (const HeavyCase& heavy : heavy_cases()) levels.push_back(heavy.make(heavy.size));
    for ([[maybe_unused]] const auto run : state) {
        for (const Level& level : levels) {
            for (const LongJob& job : long_jobs(level)) {
                double& worst = state.counters[job.name + "_ms"].value;
                worst = std::max(worst, 1e3 * seconds_to_stop(job));
            }
        }
    }
}

BENCHMARK(ten_times_the_weight)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(time_to_stop)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
