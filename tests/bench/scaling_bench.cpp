#include <benchmark/benchmark.h>
#include <malloc.h>

#include <fstream>

#include "core/io/level_file.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/rigs/editor_rig.hpp"
#include "tests/support/process.hpp"

namespace moonbeam::test {
namespace {

struct Cost {
    double seconds = infinity;
    double megabytes = 0;
};

double process_megabytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field)) return std::stod(line.substr(field.size())) / 1024;
    }
    return 0;
}

// How far the process's peak rises above where it stood.
void add_run(Cost& cost, const std::function<void()>& work) {
    ::malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5;
    const double before = process_megabytes("VmRSS:");
    cost.seconds = std::min(cost.seconds, seconds_for(work));
    cost.megabytes = std::max(cost.megabytes, process_megabytes("VmHWM:") - before);
}

void add_runs(std::map<std::string, Cost>& costs, std::size_t objects) {
    const Scratch scratch;
    const std::string file = scratch.write("level.json", level_text(large_level(objects)));
    for (std::vector<std::string> command : std::vector<std::vector<std::string>>{
             {"check", file}, {"trace", file}, {"render", file, "-o", scratch / "a.png"}}) {
        Cost& cost = costs[command.front()];
        command.insert(command.begin(), {"time", "-f", "%M", "-o", scratch / "peak", MOONBEAM_PROGRAM});
        cost.seconds = std::min(cost.seconds, seconds_for([&] { run_program(command); }));
        cost.megabytes = std::stod(scratch.read("peak")) / 1024;
    }
    Level level;
    add_run(costs["load"], [&] { level = load_level(file).value().level; });
    add_run(costs["save"], [&] { save_level(level, file).value(); });
    EditorRig rig(level);
    const auto press = [&](const char* key) {
        rig.key(key);
        benchmark::DoNotOptimize(rig.tab().canvas.shown());
        benchmark::DoNotOptimize(rig.tab().selected());
    };
    press("Esc");
    add_run(costs["select_all"], [&] { press("Ctrl+A"); });
    press("Ctrl+C");
    add_run(costs["paste"], [&] { press("Ctrl+Shift+V"); });
    add_run(costs["undo"], [&] { press("Ctrl+Z"); });
}

void ten_times_the_size(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        std::map<std::string, Cost> small;
        std::map<std::string, Cost> larger;
        for (int turn = 0; turn < 7; ++turn) {
            add_runs(small, 10'000);
            add_runs(larger, 100'000);
        }
        for (const auto& [name, large] : larger) {
            state.counters[name + "_ms"] = 1e3 * large.seconds;
            state.counters[name + "_time_ratio"] = large.seconds / small.at(name).seconds;
            state.counters[name + "_MB"] = large.megabytes;
            state.counters[name + "_memory_ratio"] = large.megabytes / small.at(name).megabytes;
        }
    }
}

BENCHMARK(ten_times_the_size)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
