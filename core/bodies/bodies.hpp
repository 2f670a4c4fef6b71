#pragma once

#include "core/bodies/energy_audit.hpp"
#include "core/bodies/flight.hpp"
#include "core/bodies/pile.hpp"

namespace moonbeam {

/// The balls and crates of a level, stepped a tick at a time. The order of the file has no effect.
class Bodies {
public:
    explicit Bodies(const Level& level);

    /// Those on the board, in the order of their ids.
    const std::vector<Body>& all() const { return bodies_; }
    const StepRecord& last_step() const { return record_; }
    /// In how many ticks so far the limit was met.
    Tick ticks_at(StepLimit limit) const { return ticks_at_[limit]; }
    /// Kinetic, plus potential above the level's lowest corner.
    double energy() const;
    Vec2 momentum() const;
    /// Whether nothing will move until something is changed.
    bool at_rest() const { return bodies_.empty() || stillness_ >= stillness_to_sleep; }

    /// Tells it where everything else is at the start and the end of the next step.
    void set_scenery(const Level& now, const Level& next);
    /// Starts one body afresh from `level`, where it may have come onto the board or left it.
    void reset(const Level& level, ObjectIndex object);
    void set_velocity(ObjectIndex object, Vec2 velocity);
    void step();
    /// Gives the bodies in `level` their present positions and velocities.
    void place_in(Level& level) const;

private:
    static constexpr int stillness_to_sleep = 120;
    static constexpr int ticks_of_a_lasting_jam = 4;

    void wake() {
        stillness_ = 0;
        overlapping_ = true;
    }
    bool may_rest() const;
    void move();
    void move_under_audit();
    void fall_asleep_if_still(bool squeezed);

    std::vector<Body> bodies_;
    Vec2 gravity_;
    Vec2 lowest_corner_;
    Obstacles obstacles_;
    Flight flight_;
    Pile pile_;
    EnergyAudit audit_;
    ContactMode mode_ = ContactMode::quick;
    StepRecord record_;
    ByStepLimit<Tick> ticks_at_;
    bool overlapping_ = true;
    int jammed_ticks_ = 0;  ///< In a row.
    int stillness_ = 0;     ///< It grows with each tick in a row in which nothing moves.
};

}  // namespace moonbeam
