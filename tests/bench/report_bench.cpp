#include <benchmark/benchmark.h>

#include "core/game/freedom.hpp"
#include "core/io/replay_file.hpp"
#include "core/play/records/sitting_file.hpp"
#include "levels/campaign.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/process.hpp"
#include "tests/support/sittings.hpp"

namespace moonbeam::test {
namespace {

constexpr std::size_t testers = 25;

// Ten seconds of dragging, with a move at every tick, within forty seconds of play. A win then makes the
// stored solution's moves.
Play wandering_play(const Level& level, bool wins, Random& random) {
    constexpr int drags = 10;
    Game game(level);
    Play play{.edition = edition_of(level, level.id, level.name), .end = PlayEnd::left};
    const auto make = [&](Move move) {
        move.tick = game.tick();
        if (game.make({&move, 1})) play.moves.push_back(move);
    };
    for (int drag = 0; drag < drags && !game.won_at(); ++drag) {
        const Object& piece = *level.objects.find(level.solution[random.below(level.solution.size())].object);
        const Segment path{random.point(50, 500), random.point(50, 500)};
        for (int step = 0; step < ticks_per_second && !game.won_at(); ++step) {
            const Vec2 hand = lerp(path.a, path.b, static_cast<double>(step) / ticks_per_second);
            const Vec2 rounded{std::round(hand.x * 100) / 100, std::round(hand.y * 100) / 100};
            make(piece.player.can_move()
                     ? Move{piece.id, nearest_legal_position(piece, rounded)}
                     : Move{piece.id, {}, nearest_legal_angle(piece, wrap_degrees(rounded.x))});
            game.run();
        }
        game.run(game.won_at() ? 0 : 3 * ticks_per_second);
    }
    for (const Move& move : wins && !game.won_at() ? level.solution : std::vector<Move>{}) {
        make(move);
        game.run();
    }
    for (Tick left = wins ? patience : 0; left > 0 && !game.won_at(); --left) game.run();
    if (game.won_at()) play.end = PlayEnd::won;
    play.ticks = game.tick();
    play.hash = game.state_hash();
    return play;
}

void report_on_a_thousand(benchmark::State& state, bool as_replays) {
    const Scratch folder;
    Random random(1);
    double plays = 0;
    double moves = 0;
    for (std::size_t tester = 0; tester < testers; ++tester) {
        std::vector<Play> sitting;
        for (const Playlist& pack : campaign()) {
            for (const auto& level : pack.levels)
                sitting.push_back(wandering_play(*level, random.below(3) > 0, random));
        }
        for (const Play& play : sitting) {
            moves += static_cast<double>(play.moves.size());
            ++plays;
            if (as_replays) folder.write(std::to_string(plays) + ".json", replay_text(play.replay()));
        }
        const std::string id = std::to_string(tester);
        if (!as_replays) folder.write(id + ".jsonl", sitting_text(id, "", {}, sitting));
    }
    for ([[maybe_unused]] const auto run : state) {
        state.counters["seconds"] = best_seconds(3, [&] {
            if (run_program(
                    {"time", "-f", "%M", "-o", folder / "peak", MOONBEAM_PROGRAM, "report", folder.path()})
                    .status != 0)
                state.SkipWithError("the report failed");
        });
    }
    state.counters["megabytes"] = std::stod(folder.read("peak")) / 1000;
    state.counters["plays"] = plays;
    state.counters["moves"] = moves;
}

BENCHMARK_CAPTURE(report_on_a_thousand, playtest_files, false)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(report_on_a_thousand, replays, true)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace moonbeam::test
