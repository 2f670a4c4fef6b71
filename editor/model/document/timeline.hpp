#pragma once

#include "core/game/game.hpp"

namespace moonbeam::editor {

/// The bodies' totals after one tick.
struct BodySample {
    double energy = 0;
    Vec2 momentum;
    std::size_t pair_tests = 0;
};

/// A game that can be looked at at any tick. It keeps a copy every few seconds, so going back is quick.
class Timeline {
public:
    /// The moves must be legal.
    Timeline(Level level, std::vector<Move> moves);

    /// The game after `ticks` ticks have run.
    const Game& at(Tick ticks);
    /// Gives a body another velocity from `tick` on. Later throws are forgotten.
    void throw_body(Tick tick, ObjectIndex object, Vec2 velocity);
    /// By tick, as far as a level with bodies has been run.
    const std::vector<BodySample>& samples() const { return samples_; }

private:
    struct Throw {
        Tick tick = 0;
        ObjectIndex object = 0;
        Vec2 velocity;
    };

    void arrive();

    std::vector<Move> moves_;
    std::vector<Throw> throws_;
    Game present_;
    std::vector<Game> saved_;
    std::vector<BodySample> samples_;
    bool has_bodies_;
};

}  // namespace moonbeam::editor
