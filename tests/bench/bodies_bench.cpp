#include <benchmark/benchmark.h>

#include "core/check/overlaps.hpp"
#include "core/game/game.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

// A whole tick of the game, with a light among the balls.
void gas_tick(benchmark::State& state) {
    Level level = ball_gas(10'000);
    level.objects.add(light("moon", {1, 1}, 40));
    Game game(level);
    const double energy = game.bodies().energy();
    for ([[maybe_unused]] const auto tick : state) game.run();
    state.counters["energy_drift"] = std::abs(game.bodies().energy() / energy - 1);
    state.counters["overlaps"] = static_cast<double>(find_overlaps(game.level()).value().pairs.size());
}

void pile_settling(benchmark::State& state) {
    Level level = ball_gas(static_cast<std::size_t>(state.range(0)), 0.4);
    level.gravity = {0, 900};
    for ([[maybe_unused]] const auto run : state) {
        Bodies bodies(level);
        int ticks = 0;
        for (; !bodies.at_rest() && ticks < 3600; ++ticks) bodies.step();
        state.counters["ticks_to_rest"] = ticks;
    }
}

BENCHMARK(gas_tick)->Iterations(1000)->Unit(benchmark::kMillisecond);
BENCHMARK(pile_settling)->Arg(100)->Arg(1000)->Iterations(1)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace moonbeam::test
