#include "core/io/exchange/tiled/tiled_shape.hpp"

#include <algorithm>

#include "core/geometry/angle.hpp"
#include "core/level/level.hpp"

namespace moonbeam {
namespace {

bool about_equal(double a, double b) {
    return std::abs(a - b) <= 1e-5 * std::max({1.0, std::abs(a), std::abs(b)});
}
bool about_equal(Vec2 a, Vec2 b) {
    return about_equal(a.x, b.x) && about_equal(a.y, b.y);
}

}  // namespace

TiledShape tiled_shape_of(const Object& object) {
    using enum TiledShape::Form;
    TiledShape shape{point, object.position,
                     std::abs(object.angle) <= 360 ? object.angle : std::fmod(object.angle, 360)};
    const auto* circle = std::get_if<CircleShape>(&object.shape);
    const auto* box = std::get_if<BoxShape>(&object.shape);
    if (box != nullptr || (circle != nullptr && !circle->arc)) {
        shape.form = box != nullptr ? rectangle : ellipse;
        shape.size = box != nullptr ? box->size : Vec2{2, 2} * circle->radius;
        shape.origin = tidy(to_level(object, -shape.size / 2));
    } else if (has_shape(object.kind)) {
        Outline local = outline_of({{}, object.kind, object.shape});
        if (local.arc) std::ranges::reverse(local.points);  // Keeps the hollow side in front.
        shape.form = local.closed ? polygon : polyline;
        shape.points = std::move(local.points);
    }
    return shape;
}

bool is_oval(const TiledShape& shape) {
    return shape.form == TiledShape::Form::ellipse && !about_equal(shape.size.x, shape.size.y);
}

Vec2 centre_of(const TiledShape& shape) {
    return shape.origin + rotated(shape.size / 2, direction_of(shape.rotation));
}

Shape shape_from(const TiledShape& shape) {
    if (!shape.points.empty()) return PathShape{shape.points, shape.form == TiledShape::Form::polygon};
    if (shape.form == TiledShape::Form::rectangle) return BoxShape{shape.size};
    if (!is_oval(shape)) return CircleShape{shape.size.x / 2};
    PathShape oval{outline_of({{}, Wall{}, CircleShape{0.5}}).points, true};
    for (Vec2& point : oval.points) point = tidy(Vec2{point.x * shape.size.x, point.y * shape.size.y});
    return oval;
}

bool same_outline(const TiledShape& a, const TiledShape& b) {
    return a.form == b.form && about_equal(a.size, b.size) &&
           std::equal(a.points.begin(), a.points.end(), b.points.begin(), b.points.end(),
                      [](Vec2 p, Vec2 q) { return about_equal(p, q); });
}

bool same_pose(const TiledShape& a, const TiledShape& b) {
    return about_equal(a.origin, b.origin) && std::abs(turn_between(a.rotation, b.rotation)) < 1e-3;
}

}  // namespace moonbeam
