#include <benchmark/benchmark.h>

#include "core/light/tracer.hpp"
#include "tests/bench/peers/ray_engines.hpp"
#include "tests/bench/stopwatch.hpp"

namespace moonbeam::test {
namespace {

constexpr std::array engine_names{"moonbeam", "embree", "box2d"};

std::array<std::unique_ptr<RayEngine>, 3> engines_for(const MirrorScene& scene) {
    return {moonbeam_engine(scene), embree_engine(scene), box2d_engine(scene)};
}

// Bouncing is chaotic, so engines can agree only on the first hit; floats may then take one graze
// differently.
bool agree(const std::vector<BeamResult>& ours, const std::vector<BeamResult>& theirs) {
    std::size_t differing = 0;
    for (std::size_t i = 0; i < ours.size(); ++i)
        differing += near(ours[i].first_hit, theirs[i].first_hit, 0.02) ? 0U : 1U;
    return differing * 100 <= ours.size();
}

void bounce(benchmark::State& state, Spread spread) {
    const auto engines = engines_for(mirror_scene(static_cast<std::size_t>(state.range(0)), spread));
    for ([[maybe_unused]] const auto run : state) {
        std::array<std::vector<BeamResult>, 3> results;
        std::array nanoseconds{infinity, infinity, infinity};
        // In turns, so that a busy spell on the machine falls on both. Box2D is far slower, and runs once.
        for (int turn = 0; turn < 25; ++turn) {
            for (std::size_t i = 0; i < (turn == 0 ? engines.size() : 2); ++i) {
                const double seconds =
                    best_seconds(i == 2 ? 1 : 2, [&] { results[i] = engines[i]->shine(bounces_per_beam); });
                double bounces = 0;
                for (const BeamResult& beam : results[i]) bounces += static_cast<double>(beam.bounces);
                nanoseconds[i] = std::min(nanoseconds[i], 1e9 * seconds / bounces);
            }
        }
        for (std::size_t i = 0; i < engines.size(); ++i) {
            state.counters[std::string(engine_names[i]) + "_ns"] = nanoseconds[i];
            if (!agree(results[0], results[i])) state.SkipWithError("the engines disagree");
        }
        state.counters["ratio_to_embree"] = nanoseconds[0] / nanoseconds[1];
    }
}

void build_index(benchmark::State& state) {
    const MirrorScene scene = mirror_scene(100'000, Spread::even);
    const auto engines = engines_for(scene);
    const Level level = scene.as_level();
    for ([[maybe_unused]] const auto run : state) {
        for (std::size_t i = 0; i < engines.size(); ++i)
            state.counters[std::string(engine_names[i]) + "_ms"] =
                1e3 * best_seconds(i == 2 ? 1 : 9, [&] { engines[i]->build(); });
        state.counters["ratio_to_embree"] = state.counters["moonbeam_ms"] / state.counters["embree_ms"];
        state.counters["from_objects_ms"] =
            1e3 * best_seconds(9, [&] { benchmark::DoNotOptimize(Scene(level)); });
    }
}

double upkeep_microseconds(std::size_t count) {
    constexpr int moves = 2000;
    Level level = mirror_scene(count, Spread::even).as_level();
    Scene scene(level);
    return 1e6 / moves * best_seconds(9, [&] {
               for (int i = 0; i < moves; ++i) {
                   level.objects.edit(count / 2, [](Object& mirror) { mirror.angle += 1; });
                   scene.update(level);
               }
           });
}

void move_one_object(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        const double small = upkeep_microseconds(10'000);
        const double large = upkeep_microseconds(100'000);
        state.counters = {{"at_10000_us", small}, {"at_100000_us", large}, {"ratio", large / small}};
    }
}

// Only the first cast counts. After it the engines would be doing different work: Moonbeam's beam stops at
// the corner, and the others' would depend on how this harness steps off a wall.
void leaks_at_joints(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        Random random(13);
        for (int room = 0; room < 100; ++room) {
            const auto engines = engines_for(joint_room(random));
            for (std::size_t i = 0; i < engines.size(); ++i)
                state.counters[engine_names[i]].value +=
                    static_cast<double>(std::ranges::count(engines[i]->shine(1), true, &BeamResult::escaped));
        }
    }
}

BENCHMARK_CAPTURE(bounce, even, Spread::even)
    ->Arg(20)
    ->Arg(50)
    ->Arg(300)
    ->RangeMultiplier(10)
    ->Range(100, 100'000)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(bounce, clustered, Spread::clustered)->Arg(10'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(bounce, mixed, Spread::mixed)->Arg(10'000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(build_index)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(move_one_object)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(leaks_at_joints)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
