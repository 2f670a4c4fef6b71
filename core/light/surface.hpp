#pragma once

#include <cstdint>
#include <vector>

#include "core/level/object.hpp"

namespace moonbeam {

/// An object's position in its level's list.
using ObjectIndex = std::uint32_t;

/// What one side of a surface does to light. Where surfaces lie on each other, the first listed here wins.
enum class Material : std::uint8_t { mirror, wall, house };

/// One straight piece of an object, as the tracer sees it. Its front is on the left going from `a` to `b`.
struct Surface {
    Segment segment;
    /// The direction of twice its angle, so that 2β − α needs no trigonometry and is exact at 45 degrees.
    Vec2 doubled;
    ObjectIndex object = 0;
    Material front = Material::wall;
    Material back = Material::wall;

    Vec2 front_normal() const { return left_of(normalized(segment.b - segment.a)); }
    bool faces(Vec2 direction) const { return cross(segment.b - segment.a, direction) > 0; }
    Material material_met(Vec2 direction) const { return faces(direction) ? front : back; }
    Vec2 reflect(Vec2 direction) const { return {dot(direction, doubled), cross(direction, doubled)}; }
};

/// Appends the surfaces of an object. Lights, pieces in the tray and edges of no length have none.
void add_surfaces(const Object& object, ObjectIndex index, std::vector<Surface>& surfaces);

}  // namespace moonbeam
