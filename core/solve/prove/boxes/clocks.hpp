#pragma once

#include "core/solve/prove/cones/loose.hpp"

namespace moonbeam {

/// Puts `pose` anywhere on a stretch of a rail.
void spread_along(const Outline& rail, Interval travelled, LoosePose& pose);

/// Time as a few bounded axes. Motions that repeat together share a clock, which counts ticks and goes round.
/// So do all that come to an end, and their clock then stops. Any tick is some reading of each clock.
class Clocks {
public:
    /// The clocks that move one object.
    struct Drive {
        std::optional<std::size_t> path;
        std::optional<std::size_t> spin;
    };

    explicit Clocks(const Level& level);

    std::size_t size() const { return clocks_.size(); }
    Drive drive_of(ObjectIndex object) const;
    /// After this many ticks the clock has nothing new to show.
    double length_of(std::size_t clock) const { return clocks_[clock].length; }
    double reading_at(std::size_t clock, Tick tick) const;
    /// For each clock, all that it shows.
    std::vector<Interval> all_times() const;
    /// The readings that are nearer to this tick than to any other.
    Interval times_round(std::size_t clock, Tick tick) const;
    std::array<Interval, 2> halves(std::size_t clock, Interval times) const;
    /// A tick at which the clocks show these times, or come near to it.
    Tick tick_among(std::span<const Interval> times) const;

    /// Spreads the pose over all that the object's motion makes of it at these times.
    void add_motion(ObjectIndex object, std::span<const Interval> times, LoosePose& pose) const;

private:
    struct Clock {
        double length = 0;
        bool goes_round = true;
        bool shows_whole_ticks = false;
    };
    struct Mover {
        ObjectIndex object = 0;
        Drive drive;
        Outline track;  ///< Two laps of its path, if that repeats.
        double lap = 0;
    };

    std::size_t clock_for(Clock own);
    const Mover* mover_of(ObjectIndex object) const;

    const Level& level_;
    std::vector<Clock> clocks_;
    std::vector<Mover> movers_;  ///< In file order.
};

}  // namespace moonbeam
