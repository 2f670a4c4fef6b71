// Prints state hashes that every build, by any compiler, must agree on.

#include <fmt/core.h>

#include "core/io/level_file.hpp"
#include "core/io/replay_file.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

void print_hash(const std::string& name, const Replay& replay) {
    fmt::print("{} {}\n", hash_text(run_replay(replay).value().state_hash()), name);
}

void print_hashes() {
    for (const std::filesystem::path& file : shipped_level_files()) {
        Replay replay{load_level(file).value().level, {}, 900};
        replay.moves = replay.level.solution;
        for (Move& move : replay.moves) move.tick += 47;
        print_hash(file.filename(), replay);
    }
    print_hash("gas", {ball_gas(100), {}, 600});
    Level pile = ball_gas(60, 0.5);
    pile.gravity = {20, 700};
    pile.objects.add(box("crate", Crate{}, {80, 20}, {30, 20}, 25));
    print_hash("pile", {pile, {}, 300});
    Random random(22);
    for (int round = 0; round < 10; ++round) {
        Level level = random_optics(random, 40, round % 2 == 0);
        level.objects.edit(40, [](Object& moon) { moon.motion = {{{100, 30}}, 41.3, Repeat::loop, 17.9}; });
        print_hash(fmt::format("random optics {}", round), {level, {}, 3});
    }
}

}  // namespace
}  // namespace moonbeam::test

int main() try {
    moonbeam::test::print_hashes();
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
