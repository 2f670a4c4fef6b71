#include "core/design/repair/wall_ends.hpp"

namespace moonbeam {

std::vector<WallEnd> ends_of(const Object& wall) {
    const Outline outline = outline_of(wall);
    const std::vector<Vec2>& points = outline.points;
    if (const auto* box = std::get_if<BoxShape>(&wall.shape)) {
        const std::size_t first = box->size.x > box->size.y ? 1 : 0;
        std::vector<WallEnd> ends{{outline.edge(first)}, {outline.edge(first + 2)}};
        for (WallEnd& end : ends) end.way = normalized(lerp(end.edge.a, end.edge.b, 0.5) - wall.position);
        return ends;
    }
    if (outline.closed || outline.arc || points.size() < 2) return {};
    return {{{points[0], points[0]}, normalized(points[0] - points[1])},
            {{points.back(), points.back()}, normalized(points.back() - points[points.size() - 2])}};
}

void extend(Object& wall, const WallEnd& end, double more) {
    if (auto* path = std::get_if<PathShape>(&wall.shape)) {
        const bool is_first = touches(to_level(wall, path->points.front()), end.edge.a);
        (is_first ? path->points.front() : path->points.back()) =
            tidy(to_local(wall, end.edge.a + end.way * more));
        return;
    }
    wall.position = tidy(wall.position + end.way * (more / 2));
    if (auto* line = std::get_if<SegmentShape>(&wall.shape)) line->length += more;
    if (auto* box = std::get_if<BoxShape>(&wall.shape))
        (box->size.x > box->size.y ? box->size.x : box->size.y) += more;
}

}  // namespace moonbeam
