#pragma once

#include "core/draw/sketch.hpp"
#include "core/game/replay.hpp"
#include "core/play/input.hpp"

namespace moonbeam {

/// Turns the seconds of frames into whole ticks. A long gap, as after a suspend, counts as a short one.
class TickClock {
public:
    Tick ticks_in(double seconds);

private:
    double spare_ticks_ = 0;
};

/// A person playing one level: turns the pointer, the keys and the clock into moves and ticks.
class PlaySession {
public:
    explicit PlaySession(Level level) : game_(std::move(level)) {}

    const Game& game() const { return game_; }
    /// The moves that led to the win, once there is one.
    const std::optional<std::vector<Move>>& winning_moves() const { return winning_moves_; }

    bool has_moved() const { return !record_.empty(); }
    /// Everything so far, as timed moves.
    Replay replay() const { return {game_.authored(), record_, game_.tick(), game_.state_hash()}; }

    /// Once `has_time` says no, the ticks that are still due are dropped, which slows the clock.
    void advance(double seconds, const std::function<bool()>& has_time = {});
    bool is_slowed() const { return slowed_seconds_ > 0; }
    /// Whether anything changes while the player does nothing.
    bool animating() const;

    void press(const Pointer& pointer, const View& view);
    void move(const Pointer& pointer, const View& view);
    void release();
    bool dragging() const { return drag_.has_value(); }
    /// Puts the piece back where the drag began.
    void cancel_drag();
    /// An arrow key: moves the piece last touched, or turns it if it cannot move.
    void nudge(Vec2 direction, bool fine);

    bool can_undo() const { return !undo_.empty(); }
    void undo();
    void restart();
    bool has_hint() const;
    /// Shows where the stored solution has one more piece.
    void reveal_hint();
    bool has_tray() const { return !tray_pieces().empty(); }

    /// Where the player has a piece that is in the tray or on the board.
    Vec2 place_of(std::size_t piece, const View& view) const;
    /// The grip that turns a piece.
    Vec2 knob_of(std::size_t piece, const View& view) const;

    void draw(Sketch& sketch) const;
    std::string hint() const;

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
        std::optional<Refusal> refusal;
        Object shown;  ///< The nearest pose that its rights allow.
    };

    std::optional<Grip> grip_at(Vec2 point, const View& view) const;
    std::vector<std::size_t> tray_pieces() const;
    Bounds tray_area(const View& view) const;
    Move move_to_present(std::size_t piece) const;
    tl::expected<void, Refusal> make(std::size_t piece, const Move& move);
    std::vector<Move> solution_so_far() const;
    void draw_hints(Sketch& sketch) const;
    void draw_tray(Sketch& sketch) const;

    Game game_;
    TickClock clock_;
    double slowed_seconds_ = 0;  ///< For how much longer to say so.
    std::vector<Move> record_;
    std::vector<std::string> hinted_;
    std::optional<Drag> drag_;
    std::optional<Grip> hovered_;
    std::optional<std::size_t> last_piece_;
    std::vector<std::pair<std::size_t, Move>> undo_;
    std::optional<std::vector<Move>> winning_moves_;
};

}  // namespace moonbeam
