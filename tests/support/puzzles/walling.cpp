#include "tests/support/puzzles/walling.hpp"

#include "core/solve/prove/chains/chain_proof.hpp"
#include "tests/support/puzzles/boards.hpp"
#include "tests/support/puzzles/planted_puzzles.hpp"

namespace moonbeam::test {

Walling::Walling(std::uint64_t seed, std::size_t mirrors)
    : level_(plant_puzzle(seed, mirrors, MirrorRights::turn)) {}

WantedWins Walling::wanted() const {
    return shortcuts_of(puzzle(), analysis_.intended->pieces(), analysis_.intended->route);
}

Walling::Look Walling::look(std::size_t threads) {
    analysis_ = {std::make_shared<const Puzzle>(level_)};
    Meter meter({.work = 2 * usual_analysis_work, .threads = threads});
    Trials trials = make_trials(puzzle(), meter.effort());
    const auto won = [&](const Arrangement& win) {
        return win_without_leeways(trials.front(), win, trials.front().confirm(win, meter).value());
    };
    analysis_.intended = won(puzzle().after(level_.solution));
    const std::unique_ptr<Proof> proof = chains::proof_of_any_size(puzzle(), wanted());
    while (!proof->finished() && !meter.spent()) {
        if (const std::optional<Arrangement> cheat = proof->advance(trials, meter)) {
            analysis_.shortcuts = {won(*cheat)};
            return {meter.done(), analysis_.shortcuts.front().moves};
        }
    }
    return {meter.done(), {}, proof->covered_all()};
}

bool Walling::wall_off_all() {
    constexpr int most_walls = 100;
    for (int walls = 0; walls < most_walls; ++walls) {
        if (look(1).is_proved) return true;
        if (analysis_.shortcuts.empty() || !wall_off_shortcut(level_, analysis_)) break;
    }
    return false;
}

}  // namespace moonbeam::test
