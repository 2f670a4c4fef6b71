#include "core/level/object.hpp"

#include "core/geometry/angle.hpp"
#include "core/level/overloaded.hpp"

namespace moonbeam {
namespace {

// Calls `visit` with each point in level coordinates, and says whether the shape is closed.
template <class Visit>
bool visit_points(const Object& object, const Visit& visit) {
    const Vec2 turn = object.angle == 0 ? Vec2{1, 0} : direction_of(object.angle);
    const auto place = [&](Vec2 local) { visit(object.position + rotated(local, turn)); };
    return std::visit(Overloaded{[&](const PointShape&) {
                                     place({});
                                     return false;
                                 },
                                 [&](const SegmentShape& segment) {
                                     place({-segment.length / 2, 0});
                                     place({segment.length / 2, 0});
                                     return false;
                                 },
                                 [&](const BoxShape& box) {
                                     const Vec2 half = box.size / 2;
                                     place(-half);
                                     place({half.x, -half.y});
                                     place(half);
                                     place({-half.x, half.y});
                                     return true;
                                 },
                                 [&](const PathShape& path) {
                                     for (const Vec2 point : path.points) place(point);
                                     return path.closed;
                                 }},
                      object.shape);
}

}  // namespace

void trace_outline(const Object& object, Outline& outline) {
    outline.points.clear();
    outline.closed = visit_points(object, [&](Vec2 point) { outline.points.push_back(point); });
}

Outline outline_of(const Object& object) {
    Outline outline;
    trace_outline(object, outline);
    return outline;
}

Bounds bounds_of(const Object& object) {
    Bounds bounds;
    visit_points(object, [&](Vec2 point) { bounds.add(point); });
    return bounds;
}

Vec2 to_level(const Object& object, Vec2 local) {
    return object.position + rotated(local, direction_of(object.angle));
}

Vec2 to_local(const Object& object, Vec2 point) {
    return unrotated(point - object.position, direction_of(object.angle));
}

}  // namespace moonbeam
