#pragma once

#include "core/draw/sketch.hpp"
#include "core/game/replay.hpp"
#include "core/play/session/input.hpp"

namespace moonbeam {

/// Turns the seconds of frames into whole ticks. A long gap, as after a suspend, counts as a short one.
class TickClock {
public:
    Tick ticks_in(double seconds, double speed = 1);

private:
    double spare_ticks_ = 0;
};

/// The room in points that the tray takes at the bottom of a view.
inline constexpr double tray_height = 72;

/// A person playing one level: turns the pointer, the keys and the clock into moves and ticks.
class PlaySession {
public:
    explicit PlaySession(Level level) : game_(std::move(level)) {}
    /// Starts at `tick`, after those of `moves` that are due by then. A reset comes back to this point.
    PlaySession(Level level, std::span<const Move> moves, Tick tick);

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
    /// The clock waits until the player presses on the board or works a piece, if there is one.
    void hold_clock();
    bool is_waiting() const { return is_waiting_; }
    Tick waited() const { return waited_; }

    /// It decides how near a press must be, and how advice is worded.
    void use(Device device) { device_ = device; }
    Device device() const { return device_; }
    bool has_grip_at(Vec2 point, const View& view) const { return grip_at(point, view).has_value(); }
    void press(const Pointer& pointer, const View& view);
    void move(const Pointer& pointer, const View& view);
    void release();
    bool dragging() const { return drag_.has_value(); }
    bool is_refused() const { return drag_ && drag_->is_refused; }
    /// Puts the piece back where the drag began.
    void cancel_drag();

    /// Goes through the pieces from left to right, and then through the tray.
    void choose_next(bool backwards);
    /// An arrow key: moves the chosen piece, or turns it if it cannot move. It hops over what is in the way.
    void nudge(Vec2 direction, bool fine);
    /// Clockwise for a `way` of 1.
    void turn(double way, bool fine);
    /// Takes the chosen piece out of the tray, or puts it back.
    void swap_with_tray();
    std::optional<std::size_t> chosen_piece() const { return chosen_; }

    bool can_undo() const { return !undo_.empty() || before_reset_; }
    /// Whether the next undo goes back to the attempt before this one.
    bool undoes_reset() const { return !drag_ && undo_.empty() && before_reset_; }
    void undo();
    bool can_redo() const { return !redo_.empty(); }
    void redo();
    /// Begins another attempt, with the hints that have been taken.
    void restart();
    /// Tells apart the attempts that resets have led to.
    std::size_t attempt() const { return attempt_; }
    /// Null for the first attempt.
    const PlaySession* before_reset() const { return before_reset_.get(); }

    bool has_hint() const;
    /// Shows where the stored solution has one more piece.
    void reveal_hint();
    /// Earlier attempts count too.
    std::size_t hints_taken() const { return hinted_.size(); }
    /// When this attempt took its own.
    const std::vector<Tick>& hint_ticks() const { return hint_ticks_; }

    bool has_tray() const { return !tray_pieces().empty(); }
    /// Where the player has a piece that is in the tray or on the board.
    Vec2 place_of(std::size_t piece, const View& view) const;
    /// The grip that turns a piece.
    Vec2 knob_of(std::size_t piece, const View& view) const;

    void draw(Sketch& unthemed, bool with_notes = true) const;
    /// What the player needs to know at this very moment, if anything. It names no object.
    std::optional<std::string> news() const;
    /// The news, or else what there is to do.
    std::string advice() const;
    /// What the level asks of the player, which is the advice while nothing else is.
    std::string task_words() const;

private:
    struct Grip {
        std::size_t piece = 0;
        bool turns = false;
    };
    struct Drag {
        Grip grip;
        Move back;      ///< Undoes the drag.
        Object wanted;  ///< Where the pointer would have the piece, legal or not.
        Vec2 last_pointer;
        bool is_refused = false;
        Object shown;  ///< The nearest pose that its rights allow.
    };
    /// A move that takes a piece to where it was.
    struct Step {
        std::size_t piece = 0;
        Move move;
    };
    /// Presses of one key in quick succession, as when it is held.
    struct Streak {
        Vec2 direction;  ///< For a turn, twice the way along x.
        int presses = 0;
        double seconds_since = 0;
    };

    bool is_changing() const;
    std::vector<std::size_t> pieces() const;
    std::vector<std::size_t> tray_pieces() const;
    Bounds tray_area(const View& view) const;
    std::optional<Grip> grip_at(Vec2 point, const View& view) const;
    Move move_to_present(std::size_t piece) const;
    /// False if it is not legal.
    bool make(std::size_t piece, const Move& move);
    void remember(std::size_t piece, Move back);
    void take_step(std::vector<Step>& from, std::vector<Step>& to);
    std::vector<Move> solution_so_far() const;

    /// False if no piece is ready for a key.
    bool ready_for_key();
    /// How far this press goes, which is further for a key that is held.
    double stride_for(Vec2 direction, bool fine);
    /// Makes the first of `tries` moves that is legal and changes something.
    void make_first_of(int tries, const std::function<Move(int)>& move_number);

    std::string refusal_words() const;
    std::string key_advice() const;
    void draw_hints(Sketch& sketch) const;
    void draw_tray(Sketch& sketch) const;

    Game game_;
    TickClock clock_;
    double slowed_seconds_ = 0;  ///< For how much longer to say so.
    bool is_waiting_ = false;
    Tick waited_ = 0;
    std::vector<Move> record_;
    std::optional<std::vector<Move>> winning_moves_;

    std::vector<std::string> hinted_;
    std::vector<Tick> hint_ticks_;
    bool explains_hint_ = false;

    Device device_ = Device::mouse;
    std::optional<Drag> drag_;
    std::string refusal_at_drop_;  ///< Why the last piece did not go where it was let go.
    std::optional<Grip> hovered_;
    std::optional<std::size_t> chosen_;
    Streak streak_;

    std::vector<Step> undo_;
    std::vector<Step> redo_;
    std::size_t attempt_ = 0;
    std::size_t last_attempt_ = 0;
    std::shared_ptr<const PlaySession> before_reset_;
    std::shared_ptr<const PlaySession> head_start_;
};

}  // namespace moonbeam
