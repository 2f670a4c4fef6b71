#pragma once

#include <functional>
#include <memory>

#include "core/game/replay.hpp"
#include "core/play/session/hints.hpp"

namespace moonbeam {

/// Turns the seconds of frames into whole ticks. A long gap, as after a suspend, counts as a short one.
class TickClock {
public:
    Tick ticks_in(double seconds, double speed = 1);

private:
    double spare_ticks_ = 0;
};

/// One try at a level: its clock, its moves with their history, and its hints. It knows no input and no
/// picture.
class Attempt {
public:
    explicit Attempt(Level level) : game_(std::move(level)) {}
    /// Starts at `tick`, after those of `moves` that are due by then.
    Attempt(Level level, std::span<const Move> moves, Tick tick);
    /// Another from the same start, with the hints that have been taken.
    Attempt afresh(std::size_t number) const;
    /// Tells apart the attempts that resets have led to.
    std::size_t number() const { return number_; }

    const Game& game() const { return game_; }
    /// The moves that led to the win, once there is one.
    const std::optional<std::vector<Move>>& winning_moves() const { return winning_moves_; }

    bool has_moved() const { return record_.size() > (head_start_ ? head_start_->record_.size() : 0); }
    bool has_head_start() const { return head_start_ != nullptr; }
    /// Everything so far, as timed moves.
    const std::vector<Move>& moves() const { return record_; }
    Replay replay() const { return {game_.authored(), record_, game_.tick(), game_.state_hash()}; }
    /// Runs the tick of the last move if it has not run, since a replay ends before its last tick's moves.
    void settle();

    /// Once `has_time` says no, the ticks that are still due are dropped, which slows the clock.
    void advance(double seconds, const std::function<bool()>& has_time = {});
    bool is_slowed() const { return slowed_seconds_ > 0; }
    /// Whether anything changes while the player does nothing.
    bool animating() const;
    /// The clock waits for `start_clock`, if there is a piece.
    void hold_clock();
    void start_clock() { is_waiting_ = false; }
    bool is_waiting() const { return is_waiting_; }
    Tick waited() const { return waited_; }

    std::vector<std::size_t> pieces() const;
    Move move_to_present(std::size_t piece) const;
    /// False if it is not legal.
    bool make(std::size_t piece, const Move& move);
    /// Adds a step to the history, which `back` undoes.
    void remember(std::size_t piece, Move back);
    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }
    /// Both are false if no step was taken.
    bool undo() { return take_step(undo_, redo_); }
    bool redo() { return take_step(redo_, undo_); }

    bool has_hint() const { return !game_.authored().solution.empty() && !game_.won_at(); }
    void take_hint();
    /// Call it in each frame. True if there is a new hint.
    bool follow_hints(bool is_holding);
    const Hints& hints() const { return hints_; }
    void keep_hints_of(const Attempt& other) { hints_.keep(other.hints_); }
    const std::vector<Tick>& hint_ticks() const { return hints_.ticks(); }

private:
    /// A move that takes a piece to where it was.
    struct Undo {
        std::size_t piece = 0;
        Move move;
    };

    bool is_changing() const;
    /// Whether the latest hint is counting down to a move.
    bool is_told_to_wait() const { return hints_.latest() && hints_.latest()->not_before > game_.tick(); }
    bool take_step(std::vector<Undo>& from, std::vector<Undo>& to);
    std::vector<Move> solution_so_far() const;

    Game game_;
    TickClock clock_;
    double slowed_seconds_ = 0;  ///< For how much longer to say so.
    bool is_waiting_ = false;
    Tick waited_ = 0;
    std::vector<Move> record_;
    std::optional<std::vector<Move>> winning_moves_;
    std::vector<Undo> undo_;
    std::vector<Undo> redo_;
    Hints hints_;
    std::size_t number_ = 0;
    std::shared_ptr<const Attempt> head_start_;
};

}  // namespace moonbeam
