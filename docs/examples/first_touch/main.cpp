// Sweeps a capsule against a thin wall that it would otherwise jump in one step.

#include <iostream>
#include <moonbeam/collision.hpp>

int main() {
    using namespace moonbeam;
    const auto wall = Collider::polygon({{5, -2}, {5.1, -2}, {5.1, 2}, {5, 2}});
    if (!wall) return 1;
    const Collider hero = Collider::capsule({0, -0.5}, {0, 0.5}, 0.3);
    const Transform next_pose{.position = {10, 0}};
    if (const auto touch = time_of_impact(*wall, wall->transform(), hero, next_pose)) {
        std::cout << "it meets the wall " << 100 * touch->fraction << "% of the way along, with the normal ("
                  << touch->normal.x << ", " << touch->normal.y << ")\n";
    }
}
