#include <benchmark/benchmark.h>

#include "tests/support/rooms.hpp"

namespace moonbeam::test {
namespace {

void leaks_in_every_room(benchmark::State& state) {
    for ([[maybe_unused]] const auto run : state) {
        Escapes count;
        for (std::uint32_t room = 0; room < 10'000; ++room) shine_in_room(room, 1000, count);
        state.counters = {{"beams", static_cast<double>(count.beams)},
                          {"escaped", static_cast<double>(count.escaped)},
                          {"went_on", static_cast<double>(count.went_on)}};
        if (count.escaped > 0) state.SkipWithError("light got out of a closed room");
    }
}

BENCHMARK(leaks_in_every_room)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
