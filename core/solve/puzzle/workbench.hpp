#pragma once

#include "core/game/placements.hpp"
#include "core/light/stage.hpp"
#include "core/solve/puzzle/puzzle.hpp"

namespace moonbeam {

/// A puzzle made ready for trying one arrangement after another: only what differs from the last is worked
/// out again, and in the same memory. One thread at a time may use it.
class Workbench {
public:
    explicit Workbench(const Puzzle& puzzle);

    const Arrangement& present() const { return present_; }
    void arrange(const Arrangement& arrangement);
    void place(std::size_t piece, const Pose& pose);

    /// Of the pieces as they are arranged, before any motion.
    Placements& placements();

    /// Turns all channels off.
    void rest_gates();
    /// Turns on just the switches that `trace` lights or that have latched. False if that changed nothing.
    bool answer_gates(const Trace& trace);
    /// After the start, bodies are taken to be out of the way, since only the game knows where they will be.
    void trace_at(Tick tick, const TraceLimits& limits, Trace& trace);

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
        bool latches = false;
        bool is_on = false;
    };
    /// The switches of one channel.
    struct Tally {
        bool any_on = false;
        bool any_off = false;

        bool works(const Gate& gate) const { return any_on && !(gate.needs_all && any_off); }
        bool operator==(const Tally&) const = default;
    };

    Workbench(const Puzzle& puzzle, const std::vector<ObjectIndex>& actors);
    void pose_actor(std::size_t number, Tick tick);

    const Puzzle& puzzle_;
    Arrangement present_;
    Stage stage_;
    std::vector<Actor> actors_;
    TracingRoom room_;

    Placements placements_;
    std::vector<Object> judged_;  ///< The pieces as `placements_` last saw them.

    std::vector<Control> switches_;
    std::vector<Tally> worked_;  ///< By channel.
    std::vector<Tally> lit_;
};

}  // namespace moonbeam
