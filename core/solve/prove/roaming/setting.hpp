#pragma once

#include "core/solve/prove/roaming/floor_plan.hpp"
#include "core/solve/puzzle/puzzle.hpp"

namespace moonbeam {

/// Something straight that light may meet, in any of a set of poses.
struct LightTarget {
    ObjectIndex object = 0;
    Material front = Material::wall;
    Material back = Material::wall;
    Interval angles;                        ///< From its first point to its last.
    std::vector<FloorPlan::Patch> patches;  ///< Where its points may be.
    bool is_in_floor_plan = false;
    Region hull;  ///< Round its patches.
};

/// Whether it is a straight piece that steers light, and is tied to no rail or place. A grid is not heeded.
bool is_roamer(const Object& object);

/// What is the same in every arrangement. It leaves out what can only take light away and is not always in
/// the same place: gates that have a switch, bodies, and walls that move by themselves.
struct RoamingSetting {
    /// Nothing if the light could meet something that is not allowed for.
    static std::optional<RoamingSetting> of(const Puzzle& puzzle);

    LightTarget target_of(const LooseEdge& edge) const;

    /// By cell: the places from which light can get to a house without meeting a roamer. None if they are not
    /// known.
    std::vector<Region> places_that_lead_to(const Puzzle& puzzle, ObjectIndex house) const;

    FloorPlan floor;
    /// The surfaces of the floor plan in its order, and then the chords of round houses.
    std::vector<LightTarget> targets;
    std::vector<LooseEdge> chords;  ///< Of all that is round.
    std::vector<Outline> zones;
    std::vector<ObjectIndex> lights;
    std::vector<std::size_t> pieces;  ///< Those that light can meet.
};

}  // namespace moonbeam
