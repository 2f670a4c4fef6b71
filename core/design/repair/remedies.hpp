#pragma once

#include "core/design/free_space.hpp"
#include "core/design/judging.hpp"
#include "core/design/repair/alterations.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {

/// An arrangement by which a cheat sets off a switch, or wins.
struct CheatStep {
    Arrangement arrangement;
    std::vector<Leg> legs;
    std::vector<Segment> moved_edges;  ///< Of the pieces that it moves away from their places.
};

/// One win that is not meant. A shortcut has many, which take its route in different places. What stops one
/// of its steps stops it.
struct Cheat {
    std::vector<CheatStep> steps;
    Route route;
};

/// Samples from all over each of the analysis's shortcuts.
std::vector<Cheat> cheats_in(const Analysis& analysis, Dice& dice, Meter& meter);

/// An alteration that could be made, and which cheats it would stop.
struct Remedy {
    Alteration alteration;
    std::function<bool(const CheatStep&)> stops;
    /// It keeps every object at its index. A new one is added at the end.
    std::function<void(Level&)> apply;
    bool takes_room = false;  ///< Then no other such remedy may come near its place.
    /// Whether a cheat that is found once it is applied is its own fault. It may be empty.
    std::function<bool(const CheatStep&)> invites;
};

/// An `apply` that changes one object.
inline std::function<void(Level&)> changing(ObjectIndex index, std::function<void(Object&)> change) {
    return [index, change = std::move(change)](Level& level) { level.objects.edit(index, change); };
}

/// What remedies are thought up for. It must outlive them.
struct RepairContext {
    const Level& level;
    const Puzzle& puzzle;
    const Win& intended;
    const FreeSpace& space;
    Layers layers{level};
};

/// Longer walls, whatever the cheats are.
std::vector<Remedy> wall_extensions(const RepairContext& context);
/// Gates that go on to the next wall, so that no light gets round them.
std::vector<Remedy> gate_extensions(const RepairContext& context);
/// A random rock, hill or wall cell in the way of the cheat, if that fits.
std::optional<Remedy> solid_against(const RepairContext& context, const CheatStep& cheat, Dice& dice);

/// Ranges, shorter mirrors and moved houses, whatever the cheats are.
std::vector<Remedy> piece_remedies(const RepairContext& context);
/// A random zone over a piece of the cheat, if that fits.
std::optional<Remedy> zone_against(const RepairContext& context, const CheatStep& cheat, Dice& dice);

}  // namespace moonbeam
