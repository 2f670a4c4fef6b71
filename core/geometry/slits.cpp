#include "core/geometry/slits.hpp"

#include <algorithm>

namespace moonbeam {

std::vector<std::pair<std::size_t, std::size_t>> slit_edges(const Outline& outline) {
    constexpr std::size_t fewest_corners = 12;  // Two triangles and the slit between them.
    // Where a slit comes out on a slope, its two sides end at different heights.
    constexpr double near = 25 * slit_width;
    constexpr std::size_t most_tried = 16;
    if (!outline.closed || outline.has_holes() || outline.points.size() < fewest_corners) return {};
    // Twins have nearly the same middle, so they come together in this order.
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t i = 0; i < outline.edge_count(); ++i) {
        const Segment edge = outline.edge(i);
        // The bend is half way along, so each of a slit's edges is next to one of its own length.
        const auto is_alike = [&](std::size_t other) {
            return std::abs(length(outline.edge(other)) - length(edge)) < 4 * near;
        };
        if (length(edge) > 2 * near && (is_alike(outline.before(i)) || is_alike(outline.after(i))))
            order.emplace_back(dot(lerp(edge.a, edge.b, 0.5), {0.8, 0.6}), i);
    }
    std::ranges::sort(order);
    std::vector<std::pair<std::size_t, std::size_t>> twins;
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Segment edge = outline.edge(order[i].second);
        for (std::size_t j = i + 1;
             j < std::min(order.size(), i + most_tried) && order[j].first - order[i].first < near; ++j) {
            const Segment other = outline.edge(order[j].second);
            if (distance(edge.a, other.b) < near && distance(edge.b, other.a) < near)
                twins.emplace_back(order[i].second, order[j].second);
        }
    }
    return twins;
}

}  // namespace moonbeam
