#pragma once

#include "core/game/game.hpp"

namespace moonbeam::editor {

/// The bodies' totals after one tick.
struct BodySample {
    double energy = 0;
    Vec2 momentum;
    std::size_t pair_tests = 0;
    std::shared_ptr<const std::vector<Touch>>
        news;  ///< The first contacts that began in the tick; may be null.
    std::size_t news_count = 0;
};

/// Another velocity for a body, from a tick on.
struct Throw {
    Tick tick = 0;
    ObjectIndex object = 0;
    Vec2 velocity;
};

/// A game that can be taken to any tick. It keeps a copy every few seconds, so going back is quick. Copies of
/// a timeline share those.
class Timeline {
public:
    /// The moves must be legal.
    Timeline(Level level, std::span<const Move> moves);

    const Game& game() const { return present_; }
    void seek(Tick tick);
    /// A part of that, which runs one tick at most. Called often enough, it gets there.
    void approach(Tick tick);
    /// Later throws are forgotten.
    void add(const Throw& thrown);
    /// By tick, as far as a level with bodies has been run.
    const std::vector<BodySample>& samples() const { return samples_; }

private:
    void step_towards(Tick tick);
    void arrive();
    void sample(std::vector<Touch> news);

    std::shared_ptr<const std::vector<Move>> moves_;  ///< In tick order.
    std::vector<Throw> throws_;
    Game present_;
    std::vector<std::shared_ptr<const Game>> saved_;
    std::vector<BodySample> samples_;
    bool has_bodies_;
};

}  // namespace moonbeam::editor
