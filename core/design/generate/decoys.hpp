#pragma once

#include "core/design/generate/recipe.hpp"
#include "core/solve/effort.hpp"
#include "core/solve/puzzle/dice.hpp"

namespace moonbeam {

/// Adds copies of `model` to a proved landscape whose pieces all turn in steps, and moves them about, until
/// the model player needs as much thought as the recipe asks for. The level stays proved.
Level with_tempting_decoys(Level level, const Object& model, const Recipe& recipe, Dice& dice, Meter& meter);

/// Deals the ids of the new mirrors out again from left to right, so that they do not give the route away.
void rename_mirrors(Level& level, const Level& kept);

}  // namespace moonbeam
