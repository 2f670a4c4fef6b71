#pragma once

#include "core/report/play_pile.hpp"
#include "core/solve/puzzle/shortcuts.hpp"

namespace moonbeam {

/// `unknown` where the level has neither a stored solution that wins nor a stated intent.
enum class Meant : std::uint8_t { yes, no, unknown };

/// How a play wins one version of a level.
struct Ruling {
    std::string route;              ///< "moon → m1 → home".
    std::vector<std::string> ways;  ///< The same, with a line for each beam.
    Meant meant = Meant::unknown;
    std::string reason;         ///< Why it was not meant.
    std::vector<Move> placing;  ///< Where it has the pieces, as moves at tick 0.
    std::vector<Segment> light;
    /// The level no longer allows a move as it was, and the nearest pose was taken.
    bool was_snapped = false;
};

/// Judges recorded wins on one version of a level, by the solver's rules. One thread at a time may use it.
class Referee {
public:
    explicit Referee(Level level);
    Referee(const Referee&) = delete;
    Referee& operator=(const Referee&) = delete;

    /// Nothing if the play does not win this version.
    std::optional<Ruling> rule_on(const KeptPlay& kept);

private:
    struct Finish {
        Arrangement arrangement;
        Trace trace;
        bool was_snapped = false;
    };

    /// The level at the moment when these moves win it, if they do.
    std::optional<Finish> finish_of(std::span<const Move> moves) const;
    std::optional<Finish> finish_of(const KeptPlay& kept) const;
    std::string reason_against(const Arrangement& arrangement, const Route& route) const;

    Puzzle puzzle_;
    Trial trial_;
    std::size_t meant_moves_ = 0;
    std::optional<WantedWins> shortcuts_;
};

}  // namespace moonbeam
