#pragma once

#include "core/design/free_space.hpp"
#include "core/solve/puzzle/dice.hpp"

// Random shapes of rock that cover a given point and fit into the free space. Each gives nothing where what
// fits would be a sliver.
namespace moonbeam {

/// An island with a flat top, or a boulder.
std::optional<Outline> free_rock(const FreeSpace& space, const Level& level, Vec2 point, Dice& dice);

/// A hill or a crag that rises from a wall or from the level's edge.
struct Peak {
    Outline outline;  ///< Its foot reaches into the wall, or ends on the edge.
    FreeSpace::Host host;
    Vec2 rise;  ///< The direction from its foot to its tip.
};
std::optional<Peak> peak_through(const FreeSpace& space, const Level& level, Vec2 point, Dice& dice);

/// An island whose flat top is `top`, which runs from left to right.
Outline island_under(const Segment& top, double scale, Dice& dice);

}  // namespace moonbeam
