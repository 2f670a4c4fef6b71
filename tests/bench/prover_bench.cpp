#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "core/solve/prove/methods.hpp"
#include "tests/bench/stopwatch.hpp"
#include "tests/support/puzzles/boards.hpp"
#include "tests/support/puzzles/optical_puzzles.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"
#include "tests/support/puzzles/walling.hpp"

namespace moonbeam::test {
namespace {

constexpr std::uint64_t levels_of_a_kind = 20;
// These seeds were not looked at while the prover was written.
constexpr std::uint64_t first_seed = 1000;

Effort until(double seconds) {
    return {.keep_going = [seconds, watch = Stopwatch()](std::size_t) { return watch.seconds() < seconds; }};
}

// The time to the first shortcut or to the proof. Infinite if neither comes in time.
double seconds_to_settle(const Level& level, double limit, Analysis& analysis) {
    const Stopwatch watch;
    double found_at = infinity;
    const Effort effort{
        .keep_going = [&](std::size_t) { return watch.seconds() < limit && found_at == infinity; }};
    analysis = analyse(level, effort, {}, [&](const Analysis& early) {
        if (!early.shortcuts.empty()) found_at = std::min(found_at, watch.seconds());
    });
    if (analysis.verdict() == ShortcutVerdict::unproved) return infinity;
    return std::min(found_at, watch.seconds());
}

void put_times(benchmark::State& state, const std::string& name, std::vector<double> times) {
    std::ranges::sort(times);
    state.counters[name + "_in_time"] =
        static_cast<double>(times.size()) - static_cast<double>(std::ranges::count(times, infinity));
    state.counters[name + "_median_ms"] = 1e3 * times[times.size() / 2];
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["peak_MB"] =
        static_cast<double>(usage.ru_maxrss) / 1024;  // NOLINT(cppcoreguidelines-pro-type-union-access)
}

// As planted, most levels have a wide cheat. They are hardest once all that can be walled off are.
void settle_with(benchmark::State& state, const std::function<Level(std::uint64_t)>& plant, double limit,
                 int most_walls) {
    for ([[maybe_unused]] const auto run : state) {
        std::vector<double> planted;
        std::vector<double> walled;
        double proved = 0;
        for (std::uint64_t seed = first_seed; seed < first_seed + levels_of_a_kind; ++seed) {
            Level level = plant(seed);
            Analysis analysis;
            planted.push_back(seconds_to_settle(level, limit, analysis));
            walled.push_back(planted.back());
            for (int walls = 0;
                 walls < most_walls && !analysis.shortcuts.empty() && wall_off_shortcut(level, analysis);
                 ++walls)
                walled.back() = seconds_to_settle(level, limit, analysis);
            proved += analysis.is_proved ? 1 : 0;
        }
        put_times(state, "planted", planted);
        put_times(state, "walled", walled);
        state.counters["proved"] = proved;
    }
}

void settle(benchmark::State& state, const std::function<Level(std::uint64_t)>& plant, double limit) {
    settle_with(state, plant, limit, 40);
}

// The proof by chains alone, on levels whose cheats are walled off.
void chains_on_two_threads(benchmark::State& state, std::size_t mirrors) {
    for ([[maybe_unused]] const auto run : state) {
        std::array<double, 2> seconds{};
        double same = 0;
        for (std::uint64_t seed = first_seed; seed < first_seed + levels_of_a_kind; ++seed) {
            Walling walling(seed, mirrors);
            walling.wall_off_all();
            std::array<Walling::Look, 2> looks;
            for (std::size_t i = 0; i < looks.size(); ++i) {
                const Stopwatch watch;
                looks[i] = walling.look(i + 1);
                seconds[i] += watch.seconds();
            }
            same += looks[0] == looks[1] ? 1 : 0;
        }
        state.counters["one_thread_ms"] = 1e3 * seconds[0];
        state.counters["times_as_fast"] = seconds[0] / seconds[1];
        state.counters["same_answers"] = same;
    }
}

Level board_for(std::uint64_t seed, std::size_t pieces, std::size_t splitters) {
    return plant_board(seed, {pieces, splitters, 13, seed % 2 == 0 ? 90.0 : 45.0});
}

enum class Lack : std::uint8_t { nothing, splitter, mirror };

// A mirror takes the place of a splitter that it lacks.
Level board_that_lacks(Lack lack, std::uint64_t seed, std::size_t pieces, std::size_t splitters) {
    Level level = board_for(seed, lack == Lack::mirror ? pieces + 1 : pieces, splitters);
    std::size_t first = 0;
    while (lack == Lack::mirror ? !level.objects[first].is<Mirror>() : !level.objects[first].is<Splitter>())
        ++first;
    level.objects.edit(first, [&](Object& piece) {
        if (lack == Lack::splitter) piece.kind = Mirror{true};
        if (lack != Lack::mirror) return;
        piece.scenery = true;
        piece.player = {};
    });
    return level;
}

// Some boards that lack a piece still have a win. Those that are left open may have none.
void solve_boards(benchmark::State& state, std::size_t pieces, std::size_t splitters, Lack lack,
                  double limit) {
    for ([[maybe_unused]] const auto run : state) {
        std::vector<double> times;
        double impossible = 0;
        for (std::uint64_t seed = first_seed; seed < first_seed + levels_of_a_kind; ++seed) {
            const Level level = board_that_lacks(lack, seed, pieces, splitters);
            const Stopwatch watch;
            Meter meter(until(limit));
            const SolveResult result = solve(Puzzle(level), meter).result;
            times.push_back(watch.seconds());
            if (result == SolveResult::none_found) times.back() = infinity;
            impossible += result == SolveResult::impossible ? 1 : 0;
        }
        put_times(state, "settled", times);
        state.counters["impossible"] = impossible;
        state.counters["open"] = static_cast<double>(std::ranges::count(times, infinity));
    }
}

// `job` gives how many wins or cases it has come to with so much work.
void job_on_two_threads(benchmark::State& state, const std::function<Level(std::uint64_t)>& plant,
                        const std::function<std::size_t(const Puzzle&, Meter&)>& job) {
    constexpr std::uint64_t levels = 10;
    for ([[maybe_unused]] const auto run : state) {
        std::array<double, 2> seconds{};
        double same = 0;
        for (std::uint64_t seed = first_seed; seed < first_seed + levels; ++seed) {
            const Puzzle puzzle(plant(seed));
            std::array<std::pair<std::size_t, std::size_t>, 2> answers;
            for (std::size_t i = 0; i < answers.size(); ++i) {
                Meter meter({.work = usual_proof_work / 5, .threads = i + 1});
                seconds[i] += seconds_for([&] { answers[i].first = job(puzzle, meter); });
                answers[i].second = meter.done();
            }
            same += answers[0] == answers[1] ? 1 : 0;
        }
        state.counters["one_thread_ms"] = 1e3 * seconds[0];
        state.counters["times_as_fast"] = seconds[0] / seconds[1];
        state.counters["same_answers"] = same;
    }
}

std::size_t cases_seen_by(Proof& proof, const Puzzle& puzzle, Meter& meter) {
    Trials trials = make_trials(puzzle, meter.effort());
    while (!proof.finished() && !meter.spent()) proof.advance(trials, meter);
    return proof.cases();
}

template <class Add>
void add_rows_for_two_threads(const Add& add) {
    const auto by = [](ProofMethod* method) {
        return [method](const Puzzle& puzzle, Meter& meter) {
            return cases_seen_by(*method(puzzle, any_win()), puzzle, meter);
        };
    };
    const auto small_board = [](std::uint64_t seed) { return board_for(seed, 6, 3); };
    add(
        "prove/two_threads/board", &job_on_two_threads,
        [](std::uint64_t seed) { return board_that_lacks(Lack::mirror, seed, 10, 9); }, by(proof_on_board));
    add(
        "prove/two_threads/board_at_a_slant", &job_on_two_threads,
        [](std::uint64_t seed) {
            return plant_board(seed, {3, 1, 6, 11.25});
        },
        by(proof_on_board));
    add(
        "prove/two_threads/boxes", &job_on_two_threads,
        [](std::uint64_t seed) { return plant_puzzle(seed, 6, MirrorRights::turn); }, by(proof_by_boxes));
    add(
        "prove/two_threads/anchors", &job_on_two_threads,
        [](std::uint64_t seed) { return plant_puzzle_with_a_tray_mirror(seed, 4); }, by(proof_by_anchors));
    add("prove/two_threads/enumeration", &job_on_two_threads, small_board,
        [](const Puzzle& puzzle, Meter& meter) {
            return cases_seen_by(*enumeration_of(puzzle), puzzle, meter);
        });
    add("prove/two_threads/counting", &job_on_two_threads, small_board,
        [](const Puzzle& puzzle, Meter& meter) {
            return count_solutions(puzzle, meter).value().found.size();
        });
}

[[maybe_unused]] const bool prover_benchmarks_added = [] {
    const auto add = [](const std::string& name, const auto&... arguments) {
        benchmark::RegisterBenchmark(name.c_str(), arguments...)->Iterations(1)->Unit(benchmark::kSecond);
    };
    for (const auto& [name, kind] : {std::pair{"turn", MirrorRights::turn}, {"slide", MirrorRights::slide}}) {
        for (const std::size_t count : {4U, 5U}) {
            add(
                "prove/" + std::string(name) + "/" + std::to_string(count), &settle,
                [count, rights = kind](std::uint64_t seed) { return plant_puzzle(seed, count, rights); },
                count == 4 ? 1.0 : 10.0);
        }
    }
    for (const std::size_t count : {2U, 3U}) {
        add(
            "prove/tray/" + std::to_string(count), &settle,
            [count](std::uint64_t seed) { return plant_puzzle(seed, count, MirrorRights::tray); }, 2.0);
        add(
            "prove/tray_among_turning/" + std::to_string(count), &settle,
            [count](std::uint64_t seed) { return plant_puzzle_with_a_tray_mirror(seed, count + 1); }, 2.0);
    }
    for (const auto& [name, kind] :
         {std::pair{"prism", Optic::prism}, {"arc", Optic::arc}, {"spinner", Optic::spinner}})
        add(
            "prove/turn_with/" + std::string(name), &settle,
            [optic = kind](std::uint64_t seed) { return plant_with_optic(seed, optic); }, 2.0);
    for (const std::size_t count : {8U, 10U}) {
        // So many mirrors have cheats enough for 30 to 70 walls.
        add(
            "prove/turn/" + std::to_string(count), &settle_with,
            [count](std::uint64_t seed) { return plant_puzzle(seed, count, MirrorRights::turn); },
            count == 8 ? 3.0 : 10.0, 100);
    }
    add("prove/turn_on_two_threads/10", &chains_on_two_threads, 10U);
    for (const std::size_t count : {6U, 8U}) {
        const double limit = count == 6 ? 1 : 10;
        add(
            "prove/board/" + std::to_string(count), &settle,
            [count](std::uint64_t seed) { return board_for(seed, count, 2); }, limit);
        add("prove/board_short_of_a_splitter/" + std::to_string(count), &solve_boards, count, 2U,
            Lack::splitter, limit);
    }
    add("prove/board_short_of_a_splitter/10", &solve_boards, 10U, 2U, Lack::splitter, 10.0);
    // Counting beams settles only some of the first, and none of the second.
    add("prove/board_short_of_a_third_splitter/10", &solve_boards, 10U, 3U, Lack::splitter, 10.0);
    add("prove/board_short_of_a_mirror/10", &solve_boards, 10U, 9U, Lack::mirror, 10.0);
    add("prove/solve_board/12", &solve_boards, 12U, 5U, Lack::nothing, 2.0);
    add_rows_for_two_threads(add);
    return true;
}();

}  // namespace
}  // namespace moonbeam::test
