#pragma once

#include "core/check/interruptions.hpp"
#include "core/check/problem.hpp"
#include "editor/level/derived/inputs.hpp"

namespace moonbeam::editor {

/// Finds what is wrong with the committed level, in the background.
class Checker {
public:
    /// True if there is something new to show.
    bool update(const DerivedInputs& inputs);

    /// Empty while they are being looked for.
    const std::vector<Problem>& problems() const {
        return checking_.result() ? *checking_.result() : failure_;
    }
    /// From 0 to 1, while the problems are being looked for.
    std::optional<double> progress() const;
    /// Why a house of the state on show gets light but never fills. Null until that is known, and for any
    /// other object.
    const Interruption* interruption_of(std::size_t index) const;
    /// Gives, once, a solution that suits the rights that the last edit has set, if the stored one does not.
    std::optional<std::vector<Move>> take_mended_solution() { return std::exchange(mended_solution_, {}); }
    bool is_busy() const { return checking_.running() || watching_.running() || playing_.running(); }

private:
    bool check(const DerivedInputs& inputs);
    bool watch_houses(const DerivedInputs& inputs);
    bool play_solution(const DerivedInputs& inputs);

    std::uint64_t revision_ = 0;
    Job<std::vector<Problem>> checking_;
    std::vector<Problem> failure_;  ///< An empty list would say that the level is sound.
    Job<std::vector<Interruption>> watching_;
    std::optional<bool> watched_solved_;
    bool shows_what_was_watched_ = false;
    /// Gives a mended solution, or why the stored one no longer wins.
    Job<std::variant<std::vector<Move>, std::string>> playing_;
    std::optional<std::vector<Move>> mended_solution_;
};

}  // namespace moonbeam::editor
