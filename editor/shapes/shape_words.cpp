#include "editor/shapes/shape_words.hpp"

#include <fmt/core.h>

namespace moonbeam::editor {

Reading verdict_of(const Separation& found) {
    if (found.overlaps()) return {"Verdict", "they overlap", theme::error};
    return found.depth == 0 ? Reading{"Verdict", "they just touch", theme::warning}
                            : Reading{"Verdict", "they are apart", theme::player};
}

std::vector<Reading> exact_readings(const Separation& found) {
    return {verdict_of(found),
            {found.depth < 0 ? "Gap" : "Depth", fmt::format("{}", std::abs(found.depth))},
            {"Normal", exact_text(found.normal)}};
}

std::string short_text(Vec2 point) {
    return fmt::format("({:.5g}, {:.5g})", point.x + 0.0, point.y + 0.0);
}

std::string exact_text(Vec2 point) {
    constexpr std::size_t longest_on_one_line = 24;
    const std::string text = fmt::format("({}, {})", point.x + 0.0, point.y + 0.0);
    return text.size() <= longest_on_one_line ? text
                                              : fmt::format("x {}\ny {}", point.x + 0.0, point.y + 0.0);
}

std::string geometry_text(const Geometry& geometry) {
    const Polygon& points = geometry.points;
    const bool round = geometry.radius != 0;
    const std::string radius = round ? fmt::format(", radius {:.6g}", geometry.radius) : "";
    if (points.size() == 1)
        return fmt::format("a {} {}{}", round ? "circle about" : "point at", short_text(points[0]), radius);
    if (points.size() == 2)
        return fmt::format("a {} from {} to {}{}", round ? "capsule" : "segment", short_text(points[0]),
                           short_text(points[1]), radius);
    const Bounds box = bounds_of(points);
    const bool is_box = !geometry.chain && points.size() == 4 && std::ranges::all_of(points, [&](Vec2 point) {
        return (point.x == box.min.x || point.x == box.max.x) &&
               (point.y == box.min.y || point.y == box.max.y);
    }) && !polygon_fault(points);
    const std::string sort = is_box ? "box"
                                    : fmt::format("{} of {} points that reaches",
                                                  geometry.chain ? "chain" : "polygon", points.size());
    return fmt::format("a {} from {} to {}{}", sort, short_text(box.min), short_text(box.max), radius);
}

std::string transform_text(const Transform& transform) {
    const std::string turn = transform.angle != 0 ? fmt::format("turned by {:.6g}°", transform.angle) : "";
    const std::string move = transform.position != Vec2{} ? "moved by " + short_text(transform.position) : "";
    return turn + (turn.empty() || move.empty() ? "" : " and ") + move;
}

std::string fault_text(const PolygonFault& fault) {
    return fmt::format("{} at ({}, {})", describe(fault.cause), fault.where.x + 0.0, fault.where.y + 0.0);
}

}  // namespace moonbeam::editor
