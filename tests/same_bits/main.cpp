// Prints state hashes that every build, by any compiler, must agree on.

#include <fmt/core.h>

#include <set>

#include "core/check/health.hpp"
#include "core/io/file_type.hpp"
#include "core/io/level_file.hpp"
#include "core/io/replay_file.hpp"
#include "tests/support/levels.hpp"

namespace moonbeam::test {
namespace {

void print_hash(const std::string& name, const Replay& replay) {
    fmt::print("{} {}\n", hash_text(run_replay(replay).value().state_hash()), name);
}

// A browser counts in 32 bits and has another standard library, and the solver must not notice.
void print_verdict(const std::string& name, const Level& level) {
    const Analysis analysis = analyse(level, {.work = 3000});
    fmt::print("{} after {} tries and {} cases: {}\n", health_of(analysis).headline(), analysis.tries,
               analysis.cases, name);
}

// In an order that is the same on every system.
std::set<std::string> every_shipped_level() {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(MOONBEAM_LEVELS)) {
        if (type_of_file(entry.path()) == FileType::level)
            names.insert(entry.path().lexically_relative(MOONBEAM_LEVELS).generic_string());
    }
    return names;
}

void print_hashes() {
    for (const std::string& name : every_shipped_level()) {
        const std::filesystem::path file = std::filesystem::path(MOONBEAM_LEVELS) / name;
        Replay replay{load_level(file).value().level, {}, 900};
        replay.moves = replay.level.solution;
        for (Move& move : replay.moves) move.tick += 47;
        print_hash(name, replay);
        print_verdict(name, replay.level);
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
