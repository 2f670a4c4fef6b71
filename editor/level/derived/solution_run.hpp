#pragma once

#include "editor/level/derived/inputs.hpp"

namespace moonbeam::editor {

/// What comes of playing the stored solution.
struct SolutionRun {
    /// From one tick up to another, for which a switch is on or a gate is open.
    struct Stretch {
        Tick from = 0;
        Tick to = 0;
        bool is_remembered = false;  ///< The switch is on without light.
    };
    struct Lane {
        std::string id;
        bool is_gate = false;
        std::vector<Stretch> stretches;
    };

    std::optional<Tick> won_at;
    std::optional<Tick> refused_at;  ///< The tick of a step that is not legal.
    std::string fault;               ///< Why it does not win. Empty if it does, or if that cannot be told.
    std::vector<Lane> lanes;         ///< The switches, and then the gates.
};

SolutionRun run_solution(const Level& level);

bool needs_timeline(const Level& level);
/// How many switches and gates its timeline marks. Nothing if that has no steps to offer, for lack of a
/// piece.
std::optional<std::size_t> lanes_under_steps(const Level& level);

/// Plays the stored solution again after each change, even within a drag, if the level has a timeline.
class SolutionWatch {
public:
    /// True if there is something new to show.
    bool update(const DerivedInputs& inputs);

    /// The last that has ended, so that nothing blinks. Null if there is none.
    const SolutionRun* run() const { return run_ ? &*run_ : nullptr; }
    bool is_busy() const { return job_.running(); }

private:
    bool take_run(const DerivedInputs& inputs, Grace grace);

    std::uint64_t revision_ = 0;
    Job<SolutionRun> job_;
    std::optional<SolutionRun> run_;
};

}  // namespace moonbeam::editor
