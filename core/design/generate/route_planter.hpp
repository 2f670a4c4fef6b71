#pragma once

#include "core/design/generate/recipe.hpp"
#include "core/design/room.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {

/// Of the pieces of a landscape, where they turn in steps.
inline constexpr double landscape_step_degrees = 7.5;

struct LandscapePlan {
    std::size_t pieces = 0;
    std::size_t splitters = 0;
    bool has_decoy = false;
    bool has_lake = false;
};

/// The light, the pieces and the houses of a landscape, with no ground yet.
struct PlantedRoute {
    Level level;
    std::vector<Segment> sight_lines;  ///< To the decoy, which would not tempt from behind a rock.
};

Object turning_mirror(double scale);

/// One try at laying a random route in the room that the recipe's kept objects leave.
std::optional<PlantedRoute> plant_route(const Recipe& recipe, const LandscapePlan& plan, const Room& room,
                                        Dice& dice);

}  // namespace moonbeam
