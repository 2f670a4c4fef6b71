#pragma once

#include "core/bodies/body.hpp"

namespace moonbeam {

/// Keeps count of the energy that the bodies have gained from nothing, and takes it back.
class EnergyAudit {
public:
    /// Notes the bodies before gravity and their velocities act on them.
    void open(std::span<const Body> bodies);
    /// Whether, since `open`, they have come to hold more than settling can account for.
    bool finds_gain(std::span<const Body> bodies, Vec2 gravity) const;
    /// Puts them back as `open` found them.
    void undo(std::span<Body> bodies) const;
    /// Carries the gain forward to the next tick.
    void close(std::span<const Body> bodies, Vec2 gravity);
    /// After `close`: slows the bodies that were in a pile or a jam by what has been gained.
    void take_back(std::span<Body> bodies, Vec2 gravity);
    /// For when something outside has done work on them.
    void forgive() {
        surplus_ = 0;
        balance_ = std::min(balance_, 0.0);
    }

private:
    struct BodyBefore {
        Vec2 position;
        Vec2 velocity;
        bool packed = false;
        bool supported = false;
        bool jammed = false;
    };

    double gain(std::span<const Body> bodies, Vec2 gravity) const;
    void slow_along(std::span<Body> bodies, std::initializer_list<Vec2> axes);

    std::vector<BodyBefore> before_;
    double balance_ = 0;  ///< Gains less losses.
    double surplus_ = 0;  ///< Above the least that they have had.
};

}  // namespace moonbeam
