#pragma once

#include "core/design/draft.hpp"
#include "core/solve/effort.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {

struct GroundPlan {
    double relief = 0.3;               ///< How high hills may rise, as a share of the level's height.
    std::vector<Segment> sight_lines;  ///< They stay open.
};

/// Gives a level ground, unless it has some, and each house that floats something to stand on. Nothing unless
/// the stored solution wins with all of its leeway afterwards.
std::optional<Draft> with_ground(Draft draft, const GroundPlan& plan, Dice& dice, Meter& meter);

/// Whether a wall is right under the object.
bool stands_on_something(const Level& level, const Object& object);

}  // namespace moonbeam
