#pragma once

#include "core/bodies/obstacles.hpp"
#include "core/collision/broad_phase.hpp"

namespace moonbeam {

/// Deals with contacts that last: bodies that overlap, and bodies that rest on each other. Its cost in a tick
/// is a fixed number of passes over those contacts.
class Pile {
public:
    /// Moves overlapping bodies apart by their translation vectors, leaving their velocities alone. True if
    /// any were in each other by more than a pile gives.
    bool separate(std::span<Body> bodies, const Obstacles& obstacles, StepRecord& record);
    /// After `separate` and gravity: takes away the approach at resting contacts, by sequential impulses.
    void support(std::span<Body> bodies, const Obstacles& obstacles, Vec2 gravity, StepRecord& record);

private:
    /// The normal points towards `second`. Against a wall, `first` is the same body.
    struct Rest {
        std::uint32_t first = 0;
        std::uint32_t second = 0;
        Vec2 normal;
        double least_speed = 0;  ///< Apart, along the normal.
        double impulse = 0;

        bool on_wall() const { return first == second; }
        std::tuple<bool, std::uint32_t, std::uint32_t> key() const { return {on_wall(), first, second}; }
    };

    std::vector<Rest> find_rests(std::span<const Body> bodies, const Obstacles& obstacles, Vec2 gravity,
                                 StepRecord& record) const;
    const Rest* earlier_rest(const Rest& rest) const;

    BroadPhase grid_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
    std::vector<Rest>
        rests_;  ///< Of the last tick, by key. Starting from their impulses lets a deep pile settle.
};

}  // namespace moonbeam
