#include "core/light/surface.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/overloaded.hpp"

namespace moonbeam {
namespace {

struct Sides {
    Material front;
    Material back;
};

std::optional<Sides> sides_of(const Kind& kind) {
    using Result = std::optional<Sides>;
    return std::visit(
        Overloaded{[](const Light&) -> Result { return std::nullopt; },
                   [](const Mirror& mirror) -> Result {
                       return Sides{Material::mirror, mirror.two_sided ? Material::mirror : Material::wall};
                   },
                   [](const Wall&) -> Result {
                       return Sides{Material::wall, Material::wall};
                   },
                   [](const House&) -> Result {
                       return Sides{Material::house, Material::house};
                   }},
        kind);
}

// From the shape's own numbers, not from its rounded corners in the level.
Vec2 doubled_direction(const Object& object, std::size_t edge) {
    Vec2 along = edge % 2 == 0 ? Vec2{1, 0} : Vec2{0, 1};
    if (const auto* path = std::get_if<PathShape>(&object.shape)) {
        along = path->points[(edge + 1) % path->points.size()] - path->points[edge];
    }
    return rotated(rotated(along, along) / dot(along, along), direction_of(2 * std::fmod(object.angle, 360)));
}

}  // namespace

void add_surfaces(const Object& object, ObjectIndex index, std::vector<Surface>& surfaces) {
    const std::optional<Sides> sides = sides_of(object.kind);
    if (!sides || !object.on_board()) return;
    const Outline outline = outline_of(object);
    const bool inside_out = outline.closed && signed_area(outline.points) < 0;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        Segment edge = outline.edge(i);
        if (touches(edge.a, edge.b)) continue;
        if (inside_out) std::swap(edge.a, edge.b);
        surfaces.push_back({edge, doubled_direction(object, i), index, sides->front, sides->back});
    }
}

}  // namespace moonbeam
