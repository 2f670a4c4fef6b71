#include "core/check/check.hpp"

#include "core/check/validators.hpp"

namespace moonbeam {

std::vector<Problem> check_level(const Level& level) {
    const Scene scene(level);
    Problems problems;
    check_play(level, scene, problems);
    check_lights(scene, problems);
    check_shapes(level, problems);
    check_pieces(level, problems);
    check_walls(level, problems);
    check_gaps(scene, problems);
    std::ranges::stable_sort(problems, {}, &Problem::severity);
    return problems;
}

}  // namespace moonbeam
