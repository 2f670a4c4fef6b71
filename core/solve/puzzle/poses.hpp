#pragma once

#include "core/solve/puzzle/puzzle.hpp"

namespace moonbeam {

/// Every pose that a piece's rights allow, the one that it starts in first. Some may be listed twice. Nothing
/// if it turns or moves freely, or has more than `most_poses`.
std::optional<std::vector<Pose>> poses_of(const Puzzle& puzzle, std::size_t piece, std::size_t most_poses);

}  // namespace moonbeam
