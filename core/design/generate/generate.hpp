#pragma once

#include <tl/expected.hpp>

#include "core/design/generate/recipe.hpp"
#include "core/solve/effort.hpp"
#include "core/solve/rating/obvious_player.hpp"

namespace moonbeam {

struct Generated {
    Level level;
    Thinking thinking;  ///< Its rating is the nearest to the recipe's that was found in a few seconds' work.
};

/// A puzzle that is proved, fair and free of warnings, or why there is none. The same recipe and seed give
/// the same puzzle, unless it is cancelled. The effort's `work` is not used.
tl::expected<Generated, std::string> generate(const Recipe& recipe, const Effort& effort);

}  // namespace moonbeam
