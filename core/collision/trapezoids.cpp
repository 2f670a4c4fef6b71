#include "core/collision/trapezoids.hpp"

#include <map>
#include <utility>

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Exact at the edge's own ends.
Vec2 point_at_height(const Segment& edge, double y) {
    if (y == edge.b.y) return edge.b;
    return {lerp(edge.a, edge.b, (y - edge.a.y) / (edge.b.y - edge.a.y)).x, y};
}

// The edges that pass from `top` to `bottom`, from the left. No corner lies between those heights.
std::vector<std::size_t> edges_across(const Outline& outline, double top, double bottom) {
    std::vector<std::size_t> edges;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const Bounds box = bounds_of(outline.edge(i));
        if (box.min.y <= top && box.max.y >= bottom) edges.push_back(i);
    }
    std::ranges::stable_sort(edges, {}, [&](std::size_t i) {
        return point_at_height(outline.edge(i), top).x + point_at_height(outline.edge(i), bottom).x;
    });
    return edges;
}

}  // namespace

std::vector<Polygon> trapezoids_of(const Outline& outline) {
    std::vector<double> heights(outline.corner_count());
    for (std::size_t i = 0; i < heights.size(); ++i) heights[i] = outline.corner(i).y;
    std::ranges::sort(heights);
    heights.erase(std::unique(heights.begin(), heights.end()), heights.end());

    // A trapezoid goes on downwards for as long as it has the same two sides.
    using Sides = std::pair<std::size_t, std::size_t>;
    std::map<Sides, double> tops;
    std::vector<Polygon> parts;
    for (std::size_t row = 0; row < heights.size(); ++row) {
        stop_if_asked();
        const double y = heights[row];
        double next_y = infinity;
        if (row + 1 < heights.size()) next_y = heights[row + 1];
        const std::vector<std::size_t> edges = edges_across(outline, y, next_y);
        std::map<Sides, double> going_on;
        for (std::size_t i = 1; i < edges.size(); i += 2) {
            const auto above = tops.try_emplace({edges[i - 1], edges[i]}, y).first;
            going_on.insert(tops.extract(above));
        }
        for (const auto& [sides, top] : std::exchange(tops, std::move(going_on))) {
            const Segment left = outline.edge(sides.first);
            const Segment right = outline.edge(sides.second);
            Polygon part = convex_hull(std::array{point_at_height(left, top), point_at_height(right, top),
                                                  point_at_height(right, y), point_at_height(left, y)});
            if (part.size() > 2) parts.push_back(std::move(part));
        }
    }
    return parts;
}

}  // namespace moonbeam
