#pragma once

#include <cstdlib>

#include "core/solve/analysis.hpp"
#include "core/solve/prove/methods.hpp"
#include "core/solve/prove/prover.hpp"
#include "tests/support/levels.hpp"

// What the tests of the provers share.
namespace moonbeam::test {

// `./run soundness` sets the variable, to try many more seeds.
inline std::uint64_t seeds(std::uint64_t usual) {
    constexpr std::uint64_t factor = 25;
    if (under_sanitizer) return std::max<std::uint64_t>(1, usual / (2 * factor));
    return std::getenv("MOONBEAM_LONG_TESTS") != nullptr ? usual * factor
                                                         : usual;  // NOLINT(concurrency-mt-unsafe)
}

enum class Answer : std::uint8_t { found, none, open };

template <class Engine>
Answer answer_of(Engine& engine, const Puzzle& puzzle, std::size_t work) {
    Meter meter({.work = work, .threads = 1});
    Trials trials = make_trials(puzzle, meter.effort());
    while (!engine.finished() && !meter.spent()) {
        if (engine.advance(trials, meter)) return Answer::found;
    }
    if constexpr (std::is_same_v<Engine, Prover>) {
        return engine.has_proved_none() ? Answer::none : Answer::open;
    } else {
        return engine.covered_all() ? Answer::none : Answer::open;
    }
}

inline Answer prove(const Puzzle& puzzle, const WantedWins& wanted, std::size_t work = usual_analysis_work) {
    Prover prover(puzzle, wanted);
    return answer_of(prover, puzzle, work);
}

}  // namespace moonbeam::test
