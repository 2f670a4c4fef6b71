#pragma once

#include "core/check/problem.hpp"
#include "core/light/scene.hpp"

// The parts of check_level. Each appends what it finds.
namespace moonbeam {

using Problems = std::vector<Problem>;

/// The only one that sees the scenery.
void check_looks(const Level& level, Problems& problems);
void check_shapes(const Level& level, Problems& problems);
void check_pieces(const Level& level, Problems& problems);
void check_walls(const Level& level, Problems& problems);
void check_gaps(const Scene& scene, Problems& problems);
void check_lights(const Scene& scene, Problems& problems);
/// `check_play` reports its own progress from here on.
inline constexpr double progress_before_play = 0.4;

void check_play(const Level& level, const Scene& scene, Problems& problems);

}  // namespace moonbeam
