#include "tests/support/shapes.hpp"

namespace moonbeam::test {

Polygon box_corners(Vec2 min, Vec2 max) {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

Collider random_collider(Random& random, double spread) {
    enum Sort : std::uint8_t { disc, line, open_chain, convex, concave, sorts };
    const std::size_t sort = random.below(sorts);
    Geometry geometry{.radius = sort == disc || random.below(2) == 0 ? random.between(0.05, 0.5) : 0,
                      .chain = sort == open_chain};
    const std::size_t count = sort == disc ? 1 : sort == line ? 2 : 4 + random.below(6);
    for (std::size_t i = 0; i < count; ++i) {
        const double turn = (static_cast<double>(i) + random.between(0, 0.6)) / static_cast<double>(count);
        geometry.points.push_back(direction_of(360 * turn) * (sort == convex ? 1 : random.between(0.3, 1.2)));
    }
    if (random.below(2) == 0) std::ranges::reverse(geometry.points);
    return Collider::make(geometry, {random.point(-spread, spread), random.between(-360, 360)}).value();
}

}  // namespace moonbeam::test
