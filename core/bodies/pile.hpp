#pragma once

#include "core/bodies/obstacles.hpp"
#include "core/bodies/rest.hpp"
#include "core/collision/broad_phase.hpp"

namespace moonbeam {

/// Deals with contacts that last: bodies that overlap, and bodies that rest on each other. Its cost in a tick
/// is bounded.
class Pile {
public:
    /// Lists the pairs that are near enough to rest on each other. `separate` begins with this.
    void find_neighbours(std::span<const Body> bodies, StepRecord& record);
    /// Moves overlapping bodies apart by their translation vectors, leaving their velocities alone. True if
    /// any were in each other by more than a pile gives.
    bool separate(std::span<Body> bodies, const Obstacles& obstacles, StepRecord& record);
    /// After `separate` and gravity: takes away the approach at resting contacts.
    void support(std::span<Body> bodies, const Obstacles& obstacles, Vec2 gravity, ContactMode mode,
                 StepRecord& record);

private:
    std::vector<Rest> find_rests(std::span<const Body> bodies, const Obstacles& obstacles, Vec2 gravity,
                                 ContactMode mode, StepRecord& record) const;
    const Rest* earlier_rest(const Rest& rest) const;

    BroadPhase grid_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
    /// Of the last tick, by key. Starting from their impulses lets a deep pile settle.
    std::vector<Rest> rests_;
};

}  // namespace moonbeam
