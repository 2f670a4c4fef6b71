#pragma once

#include <map>

#include "core/solve/prove/boxes/box_search.hpp"

namespace moonbeam {

/// Settles one question of a level that moves, where the houses can be lit for a moment. One dark tick
/// empties a house, so a tick at which no arrangement lights them all rules out a win for the length of a
/// hold, however the pieces are steered. It goes once round a clock from one such tick to the next, while the
/// other clocks may show anything. If that fails it tries the next clock.
class HoldWatch {
public:
    /// `first` are all of the question's boxes. `search` is used by nothing else until this has ended.
    HoldWatch(const Puzzle& puzzle, BoxSearch& search, std::vector<PoseBox> first);

    /// Gives an arrangement that lights the houses at its moment, if it comes upon a new one.
    std::optional<Arrangement> advance(Trials& trials, Meter& meter);

    bool has_ended() const {
        return is_proved_ || !play_.empty() || clock_ == search_.boxes().clocks().size();
    }
    bool is_proved() const { return is_proved_; }
    /// If it has ended with a win by steering, which the game has confirmed, those moves.
    const std::vector<Move>& play() const { return play_; }

private:
    struct Look {
        Tick tick = 0;
        BoxAim aim = BoxAim::light_houses;
        std::size_t doubts = 0;  ///< Boxes that were neither dropped nor hit.
    };

    void start_clock(std::size_t clock);
    void rule_out_wins_before(Tick tick);
    std::optional<Tick> unknown_tick();
    bool lights_at(Trial& trial, Arrangement arrangement, Tick tick) const;
    void begin_a_look(Trial& trial, Meter& meter);
    void try_steering(const Arrangement& last, Trial& trial, Meter& meter);

    const Puzzle& puzzle_;
    BoxSearch& search_;
    std::vector<PoseBox> first_;
    Tick hold_ = 0;  ///< The shortest.
    std::size_t clock_ = 0;
    Tick win_at_ = 0;  ///< The first tick at which a win is not ruled out.
    /// Ticks of the hold before that which are not proved dark, each with what lights the houses, if that is
    /// known.
    std::map<Tick, std::optional<Arrangement>> lit_;
    Tick stride_ = 1;
    Tick back_ = 0;
    std::optional<Look> look_;  ///< What the search is at.
    bool is_proved_ = false;
    std::vector<Move> play_;
};

}  // namespace moonbeam
