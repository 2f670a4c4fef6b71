#pragma once

#include <map>
#include <set>

#include "core/level/level.hpp"

// The solver's questions, answered by playing every arrangement in the real game. It follows the manual, and
// shares no code with the solver.
namespace moonbeam::test {

struct PlainWin {
    std::vector<Move> moves;  ///< One for each piece that is not as it starts.
    bool has_idle_move = false;
    /// It was won by taking a piece back at the last moment, and not by waiting.
    bool is_timed = false;
    std::set<std::vector<std::string>> ways;  ///< Pieces that are alike have one name.
    std::set<std::string> passed;             ///< The ids of all that is in those ways.
    std::set<std::array<long long, 4>> path;  ///< Where those ways bend or end, and how they come there.
};

class PlainJudge {
public:
    /// Nothing if that means tracing more than about `most_legs` legs. Every piece must have a step and a
    /// grid.
    static std::optional<PlainJudge> of(const Level& level, std::size_t most_legs);

    const std::vector<PlainWin>& wins() const { return wins_; }
    /// `level` is the one that was played, with any intent.
    bool is_shortcut(const Level& level, const PlainWin& win, const PlainWin& meant) const;

private:
    static bool states_an_intent(const Level& level);
    bool breaks_the_intent(const Level& level, const PlainWin& win) const;

    std::map<std::string, std::string> sorts_;  ///< By id: the first that is like it.
    std::vector<PlainWin> wins_;
};

}  // namespace moonbeam::test
