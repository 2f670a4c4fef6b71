#pragma once

#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam {

/// Follows the way of one beam to one house, and tells whether a win of a pattern could have that way. Ways
/// that have the same future are in the same state.
class WayWatch {
public:
    using State = std::uint32_t;
    /// No such win has a way that begins like this.
    static constexpr State hopeless = 0;

    /// `pattern` is one of `wanted`. Wins that another of those takes care of are left to it.
    WayWatch(const Puzzle& puzzle, const WantedWins& wanted, const WinPattern& pattern, ObjectIndex house);

    /// Once the beam has left a light, or has met something and gone on.
    State after(State state, ObjectIndex object) const { return states_[state].next[letters_[object]]; }
    State before_the_light() const { return first_; }
    /// Whether the beam may end on the house.
    bool may_end(State state) const { return states_[state].may_end; }

private:
    struct Row {
        std::vector<State> next;  ///< By letter.
        bool may_end = false;
    };

    void drop_dead_ends();

    std::vector<std::size_t> letters_;  ///< By object, for lights and for what steers light.
    std::vector<Row> states_;
    State first_ = hopeless;
};

}  // namespace moonbeam
