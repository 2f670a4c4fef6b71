#pragma once

#include "core/level/pose.hpp"
#include "core/light/trace.hpp"

namespace moonbeam {

/// For how many ticks it stays on after the light has left.
Tick memory_of(const Switch& control);

/// What a level's switches remember from tick to tick, and what they tell the gates.
class Switches {
public:
    /// Takes in the light of a tick that has ended. `trace` is that of `level`. A switch that lingers loses
    /// `passed` ticks.
    void follow(const Level& level, const Trace& trace, Tick passed = 1);
    /// Whether this light would change nothing any more, however long it lasted.
    bool are_settled(const Level& level, const Trace& trace) const;
    /// For how many ticks this light surely leaves the signals as they are, and at least 1.
    Tick ticks_unchanged(const Level& level, const Trace& trace) const;

    const Signals& signals() const { return signals_; }
    /// By sensor, as in `Trace::sensors`: for how many more ticks it stays on without light. Empty in a
    /// level where no switch latches or lingers.
    const std::vector<Tick>& ticks_left() const { return ticks_left_; }
    /// The same as a share of the whole time, from 0 to 1.
    std::vector<double> shares_left(const Level& level, const Trace& trace) const;

    bool operator==(const Switches&) const = default;

private:
    Signals signals_;
    std::vector<Tick> ticks_left_;
};

}  // namespace moonbeam
