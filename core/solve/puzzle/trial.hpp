#pragma once

#include "core/game/placements.hpp"
#include "core/light/stage.hpp"
#include "core/solve/effort.hpp"
#include "core/solve/puzzle/win.hpp"

namespace moonbeam {

/// So much of the real game's work, which is counted in objects posed, counts as one try.
inline constexpr std::size_t game_work_of_a_try = 128;

/// Tries one arrangement after another with the real tracer. Only what differs from the last is worked out
/// again, and in the same memory. In a level that changes by itself its verdict is a forecast, which only
/// `confirm` settles. One thread at a time may use it.
class Trial {
public:
    explicit Trial(const Puzzle& puzzle);

    const Puzzle& puzzle() const { return puzzle_; }
    void arrange(const Arrangement& arrangement) { present_ = arrangement; }
    /// Whether the player may leave this piece where it now is.
    bool is_legal(std::size_t piece);
    /// The same, if the player may wait for what moves by itself to get out of the way.
    bool may_become_legal(std::size_t piece);
    /// Whether no order of moves could leave it there, with the others where they now are.
    bool is_out_of_reach(std::size_t piece);
    bool has_piece_out_of_reach();
    /// At the arrangement's moment, once the gates have answered. The next `light` or `wins` overwrites it.
    const Trace& light() {
        switches_on_ = light_at(present_.moment, light_);
        return light_;
    }
    /// What the last `light` or `wins` traced.
    const Trace& last_light() const { return light_; }
    /// Those that the last `light` left on. One that lingers is taken not to run out.
    SwitchSet switches_on() const { return switches_on_; }
    const Trace& light_of(const Arrangement& arrangement) {
        arrange(arrangement);
        return light();
    }
    /// For a light that meets the goals: how much of the time needed it does so, up to 1.
    double lasting();
    /// Arranges, and says whether that is legal and wins.
    bool wins(const Arrangement& arrangement);
    /// Where the whole tray must be used, a piece that the present arrangement and its light do not use.
    std::optional<ObjectIndex> unused_piece(const Trace& trace) const;
    /// Plays the arrangement in the real game. Gives the tick of the win.
    std::optional<Tick> confirm(const Arrangement& arrangement, Meter& meter);

    std::size_t take_work() { return std::exchange(work_, 0); }

private:
    /// An object that can change, by a player's hand or by itself.
    struct Actor {
        const Object* authored = nullptr;
        std::optional<std::size_t> piece;
        std::size_t channel = 0;  ///< If it is a gate.
    };

    struct Control {
        ObjectIndex object = 0;
        std::size_t channel = 0;
        SwitchSet bit = 0;
        bool remembers = false;
        bool is_on = false;
    };
    /// The switches of one channel.
    struct Tally {
        bool any_on = false;
        bool any_off = false;

        bool works(const Gate& gate) const { return any_on && !(gate.needs_all && any_off); }
        bool operator==(const Tally&) const = default;
    };

    Trial(const Puzzle& puzzle, const std::vector<ObjectIndex>& actors);
    /// Of the pieces as they are arranged, before any motion.
    Placements& placements();
    /// After the start, bodies are taken to be out of the way, since only the game knows where they will be.
    void pose_actor(std::size_t number, Tick tick);
    /// Works the gates as the switches say. False if that changed nothing.
    bool work_gates();
    /// Gives the switches that are on afterwards.
    SwitchSet light_at(Tick tick, Trace& trace);

    const Puzzle& puzzle_;
    Arrangement present_;
    Stage stage_;
    std::vector<Actor> actors_;
    TracingRoom room_;
    Trace light_;
    Trace light_at_other_tick_;

    Placements placements_;
    std::vector<Object> judged_;  ///< The pieces as `placements_` last saw them.

    std::vector<Control> switches_;
    std::vector<Tally> worked_;  ///< By channel.
    std::vector<Tally> lit_;
    SwitchSet switches_on_ = 0;

    bool moves_;
    bool has_bodies_;
    Tick longest_hold_;
    std::size_t work_of_points_;
    std::size_t work_ = 0;
};

/// One trial for each thread.
using Trials = std::vector<Trial>;
Trials make_trials(const Puzzle& puzzle, const Effort& effort);

}  // namespace moonbeam
