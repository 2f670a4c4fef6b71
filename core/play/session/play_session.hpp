#pragma once

#include "core/draw/sketch.hpp"
#include "core/play/session/attempt.hpp"
#include "core/play/session/input.hpp"

namespace moonbeam {

/// The room in points that the tray takes at the bottom of a view.
inline constexpr double tray_height = 72;

/// A person playing one level: turns the pointer and the keys into the moves of an attempt, and shows it.
class PlaySession {
public:
    explicit PlaySession(Level level) : attempt_(std::move(level)) {}
    /// Starts at `tick`, after those of `moves` that are due by then. A reset comes back to this point.
    PlaySession(Level level, std::span<const Move> moves, Tick tick)
        : attempt_(std::move(level), moves, tick) {}

    const Attempt& attempt() const { return attempt_; }
    const Game& game() const { return attempt_.game(); }
    void settle() { attempt_.settle(); }
    void advance(double seconds, const std::function<bool()>& has_time = {});
    /// The clock waits until the player presses on the board or works a piece, if there is one.
    void hold_clock() { attempt_.hold_clock(); }

    // As the attempt has them.
    const std::optional<std::vector<Move>>& winning_moves() const { return attempt_.winning_moves(); }
    bool has_moved() const { return attempt_.has_moved(); }
    bool has_head_start() const { return attempt_.has_head_start(); }
    const std::vector<Move>& moves() const { return attempt_.moves(); }
    bool is_slowed() const { return attempt_.is_slowed(); }
    bool animating() const { return attempt_.animating(); }
    bool can_redo() const { return attempt_.can_redo(); }
    bool has_hint() const { return attempt_.has_hint(); }
    const std::vector<Tick>& hint_ticks() const { return attempt_.hint_ticks(); }

    /// It decides how near a press must be, and how advice is worded.
    void use(Device device) { device_ = device; }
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

    bool can_undo() const { return attempt_.can_undo() || before_reset_; }
    /// Whether the next undo goes back to the attempt before this one.
    bool undoes_reset() const { return !drag_ && !attempt_.can_undo() && before_reset_; }
    void undo();
    void redo();
    /// Begins another attempt, with the hints that have been taken.
    void restart();
    /// Null for the first attempt.
    const PlaySession* before_reset() const { return before_reset_.get(); }
    /// Shows what to do next. In a level that changes by itself, that may take a few frames to work out.
    void reveal_hint();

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
    /// Presses of one key in quick succession, as when it is held.
    struct Streak {
        Vec2 direction;  ///< For a turn, twice the way along x.
        int presses = 0;
        double seconds_since = 0;
    };

    std::vector<std::size_t> tray_pieces() const;
    Bounds tray_area(const View& view) const;
    std::optional<Grip> grip_at(Vec2 point, const View& view) const;
    /// False if it is not legal.
    bool make(std::size_t piece, const Move& move);
    /// What was said about the last hint or drop no longer holds.
    void drop_news();

    /// False if no piece is ready for a key.
    bool ready_for_key();
    /// How far this press goes, which is further for a key that is held.
    double stride_for(Vec2 direction, bool fine);
    /// Makes the first of `tries` moves that is legal and changes something.
    void make_first_of(int tries, const std::function<Move(int)>& move_number);

    std::string refusal_words() const;
    std::string key_advice() const;
    void draw_tray(Sketch& sketch) const;
    void draw_hints(Sketch& sketch) const;

    Attempt attempt_;
    std::size_t last_attempt_ = 0;
    std::shared_ptr<const PlaySession> before_reset_;

    Device device_ = Device::mouse;
    std::optional<Drag> drag_;
    std::string refusal_at_drop_;  ///< Why the last piece did not go where it was let go.
    bool explains_hint_ = false;
    std::optional<Grip> hovered_;
    std::optional<std::size_t> chosen_;
    Streak streak_;
};

}  // namespace moonbeam
