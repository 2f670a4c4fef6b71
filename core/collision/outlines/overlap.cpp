#include "core/collision/outlines/overlap.hpp"

#include <utility>

#include "core/collision/index/spatial_index.hpp"
#include "core/collision/outlines/self_meeting.hpp"
#include "core/geometry/angle.hpp"
#include "core/system/per_thread.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// Whether `chain` goes from one side of `edge` to the other between the edge's ends. It may do so through
// a vertex, or after running along the edge for a while.
bool passes_through(std::span<const Vec2> chain, bool closed, const Segment& edge) {
    const Vec2 along = normalized(edge.b - edge.a);
    const auto offset_of = [&](Vec2 point) { return cross(along, point - edge.a); };
    const auto between_ends = [&](Vec2 point) {
        return dot(point - edge.a, along) > touch_distance && dot(edge.b - point, along) > touch_distance;
    };
    double side = 0;  // Of the last vertex off the line; 0 once the chain has met the line past an end.
    bool on_line = false;
    Vec2 previous;
    const std::size_t count = chain.size();
    for (std::size_t i = 0; i < (closed ? 2 * count : count); ++i) {
        const Vec2 point = chain[i % count];
        const double offset = offset_of(point);
        if (std::abs(offset) <= touch_distance) {
            on_line = true;
            if (!between_ends(point)) side = 0;
            continue;
        }
        if (side * offset < 0 && (on_line || between_ends(lerp(previous, point, side / (side - offset)))))
            return true;
        side = offset;
        previous = point;
        on_line = false;
    }
    return false;
}

struct Joint {
    Vec2 before;
    Vec2 at;
    Vec2 after;
};

std::optional<Joint> joint_at(const Outline& outline, std::size_t index) {
    if (!outline.closed && (index == 0 || index + 1 == outline.points.size())) return std::nullopt;
    return Joint{outline.corner(outline.before(index)), outline.corner(index),
                 outline.corner(outline.after(index))};
}

// Two joints on one spot cross when their arms alternate around it.
bool joints_cross(const std::optional<Joint>& first, const std::optional<Joint>& second) {
    if (!first || !second || !touches(first->at, second->at)) return false;
    const double start = heading_of(first->before - first->at);
    const auto sweep_to = [&](Vec2 arm) { return wrap_degrees(heading_of(arm - first->at) - start); };
    const double divide = sweep_to(first->after);
    const auto [low, high] = std::minmax({sweep_to(second->before), sweep_to(second->after)});
    constexpr double same_arm = 1e-6;
    return low > same_arm && low < divide - same_arm && high > divide + same_arm && high < 360 - same_arm;
}

bool is_within(const Arc& arc, Vec2 point) {
    return arc.spans(point) && (arc.whole() || (!touches(arc.start(), point) && !touches(arc.end(), point)));
}

bool crosses(const Arc& first, const Arc& second) {
    const double gap = distance(first.centre, second.centre);
    if (gap >= first.radius + second.radius - touch_distance ||
        gap <= std::abs(first.radius - second.radius) + touch_distance)
        return false;
    const Vec2 axis = (second.centre - first.centre) / gap;
    const double along =
        (gap * gap + first.radius * first.radius - second.radius * second.radius) / (2 * gap);
    const auto meetings = meet_circle(first, {first.centre + axis * along, left_of(axis)});
    return meetings && std::ranges::any_of(*meetings, [&](Vec2 point) {
               return is_within(first, point) && is_within(second, point);
           });
}

// The chain crosses where it changes between the inside and the outside of the circle, within the arc.
bool crosses(const Arc& arc, std::span<const Vec2> chain, bool closed) {
    const std::size_t points = chain.size();
    if (points < 2) return false;
    int side = 0;
    for (std::size_t step = 0; step < (closed ? points + 1 : points - 1); ++step) {
        const Segment edge{chain[step % points], chain[(step + 1) % points]};
        std::array<Vec2, 4> stops{edge.a};
        std::size_t count = 1;
        if (const auto meetings = meet_circle(arc, {edge.a, normalized(edge.b - edge.a)})) {
            for (const Vec2 point : *meetings) {
                if (touches(edge, point)) stops[count++] = point;
            }
        }
        stops[count++] = edge.b;
        for (std::size_t i = 1; i < count; ++i) {
            const double height = distance(lerp(stops[i - 1], stops[i], 0.5), arc.centre) - arc.radius;
            if (std::abs(height) <= touch_distance) continue;
            const int next = height > 0 ? 1 : -1;
            if (side == -next && is_within(arc, stops[i - 1])) return true;
            side = next;
        }
    }
    return false;
}

template <class Test>
bool any_ring(const Outline& outline, const Test& test) {
    for (std::size_t ring = 0; ring < outline.ring_count(); ++ring) {
        if (test(outline.ring(ring))) return true;
    }
    return false;
}

bool crosses(const Arc& arc, const Outline& chain) {
    return any_ring(chain, [&](std::span<const Vec2> ring) { return crosses(arc, ring, chain.closed); });
}

bool crosses(const Outline& first, const Outline& second) {
    if (first.arc && second.arc) return crosses(*first.arc, *second.arc);
    if (first.arc || second.arc) return first.arc ? crosses(*first.arc, second) : crosses(*second.arc, first);
    const auto any_edge_passed = [](const Outline& edges, const Outline& chain) {
        return any_ring(chain, [&](std::span<const Vec2> ring) {
            const Bounds near_ring = bounds_of(ring).grown(touch_distance);
            for (std::size_t i = 0; i < edges.edge_count(); ++i) {
                stop_if_asked();
                const Segment edge = edges.edge(i);
                if (bounds_of(edge).overlaps(near_ring) && passes_through(ring, chain.closed, edge))
                    return true;
            }
            return false;
        });
    };
    if (any_edge_passed(first, second) || any_edge_passed(second, first)) return true;
    for (std::size_t i = 0; i < first.corner_count(); ++i) {
        stop_if_asked();
        for (std::size_t j = 0; j < second.corner_count(); ++j) {
            if (touches(first.corner(i), second.corner(j)) &&
                joints_cross(joint_at(first, i), joint_at(second, j))) {
                return true;
            }
        }
    }
    return false;
}

// With no crossing, an edge goes in or out only at the solid's vertices: one sample between each two decides.
bool edge_enters(const Segment& edge, const Outline& solid) {
    const auto enters_between = [&](double from, double to) {
        return encloses(solid, lerp(edge.a, edge.b, (from + to) / 2));
    };
    auto& cuts = per_thread<std::vector<double>,
                            struct KeptCuts>();  // Kept, so that a try of the solver allocates nothing.
    cuts.clear();
    for (std::size_t corner = 0; corner < solid.corner_count(); ++corner) {
        const Vec2 vertex = solid.corner(corner);
        if (touches(edge, vertex)) cuts.push_back(nearest_fraction(edge, vertex));
    }
    std::ranges::sort(cuts);
    double last = 0;
    for (const double cut : cuts) {
        if (enters_between(std::exchange(last, cut), cut)) return true;
    }
    return enters_between(last, 1);
}

// For a closed piece that lies along the solid's edges: whether it covers the solid, and does not fill a
// hole.
bool is_on_solid_side(const Outline& piece, const Outline& solid) {
    constexpr double just_inside = 100 * touch_distance;
    const double inwards = signed_area(piece.points) < 0 ? just_inside : -just_inside;
    for (std::size_t i = 0; i < piece.edge_count(); ++i) {
        const auto [a, b] = piece.edge(i);
        if (encloses(solid, lerp(a, b, 0.5) + left_of(normalized(b - a)) * inwards)) return true;
    }
    return false;
}

// A corner that was put on an edge may have been rounded to just beyond it.
bool is_at_an_end(const Segment& edge, Vec2 point) {
    return touches(edge.a, point) || touches(edge.b, point);
}

std::optional<Vec2> where_edges_cross(const Outline& outline, std::size_t i, std::size_t j) {
    const Segment one = outline.edge(i);
    const Segment other = outline.edge(j);
    if (i == j) return std::nullopt;
    const SegmentMeeting meeting = intersect(one, other);
    if (meeting.relation == SegmentRelation::crossing && !is_at_an_end(one, *meeting.point) &&
        !is_at_an_end(other, *meeting.point))
        return meeting.point;
    const std::optional<Joint> joint = joint_at(outline, i);
    if (!joint || !touches(other, joint->at)) return std::nullopt;
    const bool through = passes_through(std::array{joint->before, joint->at, joint->after}, false, other);
    return through || joints_cross(joint, joint_at(outline, j)) ? std::optional(joint->at) : std::nullopt;
}

// Two rings that run along each other leave a wall of no thickness, and may change sides unseen.
std::optional<Vec2> shared_stretch(const Segment& one, const Segment& other) {
    std::optional<Vec2> first;
    for (const Vec2 end : {one.a, one.b, other.a, other.b}) {
        if (!touches(one, end) || !touches(other, end)) continue;
        if (first && !touches(*first, end)) return lerp(*first, end, 0.5);
        first = end;
    }
    return std::nullopt;
}

}  // namespace

bool intrudes(const Outline& piece, const Outline& solid) {
    if (crosses(piece, solid)) return true;
    if (!solid.closed) return false;
    if (piece.edge_count() == 0) return encloses(solid, piece.points.front());
    if (piece.arc) {
        const auto is_inside = [&](Vec2 point) { return encloses(solid, point); };
        return std::ranges::any_of(piece.points, is_inside) ||
               (piece.closed && is_inside(piece.arc->centre) && solid.arc &&
                piece.arc->radius <= solid.arc->radius + touch_distance);
    }
    bool traces_solid = piece.closed;
    for (std::size_t i = 0; i < piece.edge_count(); ++i) {
        stop_if_asked();
        const Segment edge = piece.edge(i);
        if (edge_enters(edge, solid)) return true;
        traces_solid = traces_solid && distance(solid, lerp(edge.a, edge.b, 0.5)) <= touch_distance;
    }
    return traces_solid && (!solid.has_holes() || is_on_solid_side(piece, solid));
}

std::optional<RingCrossing> find_self_crossing(const Outline& outline, std::size_t& tests_left) {
    constexpr std::size_t most_edges_paired = 100;
    if (outline.edge_count() < 3) return std::nullopt;
    if (outline.closed && !outline.has_holes() && outline.edge_count() > most_edges_paired) {
        // Only an outline that touches itself needs the closer look below.
        const SegmentMeeting meeting = any_self_meeting(outline.points);
        if (meeting.relation == SegmentRelation::apart) return std::nullopt;
        const auto is_there = [&](Vec2 corner) { return touches(corner, *meeting.point); };
        if (meeting.point && std::ranges::none_of(outline.points, is_there))
            return RingCrossing{*meeting.point};
    }
    std::vector<IndexedSegment> edges(outline.edge_count());
    std::vector<std::size_t> rings(edges.size());
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
        edges[i] = {outline.edge(i), i};
        rings[i] = outline.ring_of(i);
    }
    std::optional<RingCrossing> found;
    const auto compare = [&](std::size_t i, std::size_t j) {
        const Segment& one = edges[i].segment;
        const Segment& other = edges[j].segment;
        if (!bounds_of(one).grown(touch_distance).overlaps(bounds_of(other))) return;
        std::optional<Vec2> where = where_edges_cross(outline, i, j);
        if (!where && rings[i] < rings[j]) where = shared_stretch(one, other);
        if (where) found = {*where, std::max(rings[i], rings[j]), std::min(rings[i], rings[j])};
    };
    const Bounds area = bounds_of(outline).grown(1);
    SpatialIndex(edges, area).visit_cells(area, [&](const Bounds&, SpatialIndex::Items items) {
        for (std::size_t i = 0; i < items.size() && !found && tests_left > 0; ++i) {
            stop_if_asked();
            tests_left -= std::min(tests_left, items.size());
            for (std::size_t j = 0; j < items.size() && !found; ++j) compare(items[i], items[j]);
        }
    });
    return found;
}

}  // namespace moonbeam
