#include <benchmark/benchmark.h>

#include "core/design/generate/generate.hpp"
#include "core/design/repair/harden.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"

namespace moonbeam::test {
namespace {

// These seeds were not looked at while the repairs and the generator were written.
constexpr std::uint64_t first_unseen_seed = 1000;

void put_spread(benchmark::State& state, std::vector<double> seconds) {
    std::ranges::sort(seconds);
    state.counters["levels"] = static_cast<double>(seconds.size());
    state.counters["median_s"] = seconds[seconds.size() / 2];
    state.counters["worst_s"] = seconds.back();
}

// The repair that counts is the one that `harden --seconds 5` would write.
void harden_routes(benchmark::State& state, std::size_t mirrors, MirrorRights rights, std::uint64_t count) {
    constexpr double limit = 5;
    constexpr std::size_t few_objects = 4;
    for ([[maybe_unused]] const auto run : state) {
        std::vector<double> seconds;
        double proved = 0;
        double with_few = 0;
        for (std::uint64_t seed = first_unseen_seed; seconds.size() < count; ++seed) {
            const Level level = plant_puzzle(seed, mirrors, rights, 0);
            const Stopwatch watch;
            const Hardening hardening =
                harden(level, {.keep_going = [&](std::size_t) { return watch.seconds() < limit; }});
            if (hardening.need == Hardening::Need::nothing) continue;
            seconds.push_back(watch.seconds());
            if (hardening.repairs.empty() || !hardening.repairs.front().is_proved) continue;
            ++proved;
            with_few +=
                hardening.repairs.front().level.objects.size() <= level.objects.size() + few_objects ? 1 : 0;
        }
        put_spread(state, seconds);
        state.counters["proved"] = proved;
        state.counters["with_at_most_4_objects"] = with_few;
    }
}

void generate_puzzles(benchmark::State& state, PuzzleStyle style, int difficulty) {
    constexpr std::uint64_t count = 10;
    const Recipe recipe{style, difficulty, 0, usual_ingredients(style, difficulty)};
    for ([[maybe_unused]] const auto run : state) {
        std::vector<double> seconds;
        double made = 0;
        double as_asked = 0;
        for (std::uint64_t seed = first_unseen_seed; seed < first_unseen_seed + count; ++seed) {
            const Stopwatch watch;
            const tl::expected<Generated, std::string> puzzle = generate(recipe, {.seed = seed});
            seconds.push_back(watch.seconds());
            made += puzzle ? 1 : 0;
            as_asked += puzzle && puzzle->thinking.rating() == difficulty ? 1 : 0;
        }
        put_spread(state, seconds);
        state.counters["made"] = made;
        state.counters["of_that_difficulty"] = as_asked;
    }
}

[[maybe_unused]] const bool design_is_registered = [] {
    const auto add = [](const std::string& name, auto... arguments) {
        benchmark::RegisterBenchmark(name.c_str(), arguments...)->Iterations(1)->Unit(benchmark::kSecond);
    };
    add("design/harden/turning/3", &harden_routes, 3U, MirrorRights::turn, 50U);
    add("design/harden/turning/5", &harden_routes, 5U, MirrorRights::turn, 20U);
    add("design/harden/tray/3", &harden_routes, 3U, MirrorRights::tray, 20U);
    add("design/harden/sliding/3", &harden_routes, 3U, MirrorRights::slide, 20U);
    for (const PuzzleStyle style : choices_of(PuzzleStyle{})) {
        for (int difficulty = 1; difficulty <= Thinking::highest_rating; ++difficulty)
            add("design/generate/" + std::string(name_of(style)) + "/" + std::to_string(difficulty),
                &generate_puzzles, style, difficulty);
    }
    return true;
}();

}  // namespace
}  // namespace moonbeam::test
