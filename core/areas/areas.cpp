#include "core/areas/areas.hpp"

#include <functional>
#include <limits>
#include <map>

#include "core/areas/area_edges.hpp"
#include "core/collision/index/box_tree.hpp"
#include "core/collision/outlines/ring_fault.hpp"
#include "core/collision/polygon.hpp"
#include "core/geometry/orientation.hpp"
#include "core/geometry/slits.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

// A part of an area's border, with the inside on its right: one edge, or a run of them that nothing touched.
struct BorderRun {
    Vec2 from;
    Vec2 to;
    std::span<const Vec2> between;
};

Vec2 second_point_of(const BorderRun& run) {
    return run.between.empty() ? run.to : run.between.front();
}

Vec2 last_but_one_of(const BorderRun& run) {
    return run.between.empty() ? run.from : run.between.back();
}

// Whether going on to `one` is a sharper turn to the right than to `other`, and so keeps closer to the
// inside.
bool turns_further_right(const BorderRun& arriving, const BorderRun& one, const BorderRun& other) {
    const auto turns_right = [&](const BorderRun& run) {
        return orientation(last_but_one_of(arriving), arriving.to, second_point_of(run)) > 0;
    };
    if (turns_right(one) != turns_right(other)) return turns_right(one);
    return orientation(arriving.to, second_point_of(other), second_point_of(one)) > 0;
}

// A walk along a border, which sheds a ring whenever it comes back to a junction.
class BorderWalk {
public:
    explicit BorderWalk(Area& rings) : rings_(rings) {}

    void pass(std::span<const Vec2> points) { path_.insert(path_.end(), points.begin(), points.end()); }

    void pass_junction(Vec2 point) {
        std::size_t& earlier = junctions_.try_emplace(point, path_.size()).first->second;
        if (earlier < path_.size() && path_[earlier] == point) {
            rings_.emplace_back(path_.begin() + static_cast<std::ptrdiff_t>(earlier), path_.end());
            path_.resize(earlier);
        }
        earlier = path_.size();
        path_.push_back(point);
    }

    void finish() { rings_.push_back(std::move(path_)); }

private:
    Area& rings_;
    std::vector<Vec2> path_;
    std::map<Vec2, std::size_t> junctions_;  ///< Where in the path each was last passed.
};

// Joins runs into rings. Where the border touches itself at their ends it is parted, so that pieces which
// only share a corner are separate and a hole is a ring of its own. Nothing if the runs do not close up.
std::optional<Area> rings_from(std::vector<BorderRun> runs) {
    std::ranges::stable_sort(runs, {}, &BorderRun::from);
    std::vector<bool> is_walked(runs.size());
    Area rings;
    for (std::size_t first = 0; first < runs.size(); ++first) {
        if (is_walked[first]) continue;
        BorderWalk walk(rings);
        std::size_t at = first;
        do {
            stop_if_asked();
            const BorderRun& run = runs[at];
            const auto [from, to] = std::ranges::equal_range(runs, run.to, {}, &BorderRun::from);
            if (is_walked[at] || from == to) return std::nullopt;
            is_walked[at] = true;
            const auto next = std::min_element(from, to, [&](const BorderRun& one, const BorderRun& other) {
                return turns_further_right(run, one, other);
            });
            walk.pass(run.between);
            if (to - from > 1) {
                walk.pass_junction(run.to);
            } else if (orientation(last_but_one_of(run), run.to, second_point_of(*next)) != 0) {
                walk.pass({&run.to, 1});
            }
            at = static_cast<std::size_t>(next - runs.begin());
        } while (at != first);
        walk.finish();
    }
    return rings;
}

constexpr Interval every_x{-infinity, infinity};

template <class Visit>
void for_each_edge_of(const Area& area, const Visit& visit) {
    for (const std::vector<Vec2>& ring : area) {
        for (std::size_t i = 0; i < ring.size(); ++i)
            visit(Segment{ring[i], ring[i + 1 < ring.size() ? i + 1 : 0]});
    }
}

Bounds bounds_of_rings(const Area& area) {
    Bounds bounds;
    for (const std::vector<Vec2>& ring : area) bounds.add(bounds_of(ring));
    return bounds;
}

struct InSteps {
    Area rings;  ///< No edge is without length.
    bool was_rounded = false;
};

InSteps in_steps(const Area& area) {
    InSteps result;
    for (const std::vector<Vec2>& ring : area) {
        std::vector<Vec2>& steps = result.rings.emplace_back();
        steps.reserve(ring.size() + 1);
        for (const Vec2 point : ring) {
            const Vec2 whole{std::round(point.x * steps_per_unit), std::round(point.y * steps_per_unit)};
            result.was_rounded = result.was_rounded || !touches(whole / steps_per_unit, point);
            if (steps.empty() || steps.back() != whole) steps.push_back(whole);
        }
        if (steps.size() > 1 && steps.back() == steps.front()) steps.pop_back();
        if (steps.size() < 3) result.rings.pop_back();
    }
    return result;
}

// The range of x that holds the tool, and every edge that it may cut.
Interval slab_around(const Area& base, const Area& tool) {
    const Bounds reach = bounds_of_rings(tool).grown(2 * welding_steps);
    Bounds touched = reach;
    for_each_edge_of(base, [&](const Segment& edge) {
        if (reach.overlaps(bounds_of(edge))) touched.add(bounds_of(edge));
    });
    return {touched.min.x - 2 * welding_steps, touched.max.x + 2 * welding_steps};
}

// Anything smaller is a crumb or a pinhole that nobody meant.
bool is_crumb(const std::vector<Vec2>& ring) {
    constexpr double least_area = 1 * steps_per_unit * steps_per_unit;
    return std::abs(signed_area(ring)) < least_area;
}

enum class BaseEdges : std::uint8_t { trusted, checked };

// In steps. What is outside the slab stays as it is. Nothing if that, or trusting the base, does not work
// out.
std::optional<Combination> combined_within(Area base, const Area& tool, Overlay how, Interval slab,
                                           BaseEdges trust) {
    const auto is_in_slab = [&](Vec2 a, Vec2 b) {
        return std::max(a.x, b.x) >= slab.from && std::min(a.x, b.x) <= slab.to;
    };
    const AreaEdge of_base{.base = 1, .is_unchecked = trust == BaseEdges::checked};
    const AreaEdge of_tool{.tool = 1, .is_unchecked = true};
    std::vector<AreaEdge> edges;
    std::vector<BorderRun> runs;
    Area untouched;
    for_each_edge_of(tool, [&](const Segment& edge) { edges.push_back(of_tool.along(edge.a, edge.b)); });
    for (std::vector<Vec2>& ring : base) {
        // The ring is turned to start with an edge in the slab, so that no run goes round its end.
        const auto first = std::adjacent_find(ring.begin(), ring.end(), is_in_slab);
        if (first == ring.end()) {
            untouched.push_back(std::move(ring));
            continue;
        }
        std::ranges::rotate(ring, first);
        ring.push_back(ring.front());
        for (std::size_t from = 0, to = 1; to < ring.size(); from = to++) {
            if (is_in_slab(ring[from], ring[to])) {
                edges.push_back(of_base.along(ring[from], ring[to]));
                continue;
            }
            while (to + 1 < ring.size() && !is_in_slab(ring[to], ring[to + 1])) ++to;
            runs.push_back({ring[from], ring[to], {ring.data() + from + 1, to - from - 1}});
        }
    }
    if (!untangle(edges, slab)) return std::nullopt;
    const std::optional<AreaBorder> border = border_among(std::move(edges), slab, how);
    if (!border) return std::nullopt;
    for (const Segment& edge : border->edges) runs.push_back({edge.a, edge.b});
    std::optional<Area> rings = rings_from(std::move(runs));
    if (!rings) return std::nullopt;
    std::erase_if(*rings, is_crumb);
    for (std::vector<Vec2>& ring : untouched) rings->push_back(std::move(ring));
    return Combination{std::move(*rings), border->differs};
}

bool covers_point(const Area& area, Vec2 point) {
    int winding = 0;
    for (const std::vector<Vec2>& ring : area) {
        if (bounds_of(ring).contains(point) && side_of_polygon(ring, point) == Side::inside)
            winding += signed_area(ring) > 0 ? 1 : -1;
    }
    return winding != 0;
}

// Gives whether it had any. Rough ground has narrow spikes too, but a slit's sides nearly meet at its bend.
bool shut_slits(Outline& outline) {
    constexpr double widest_bend = 5 * slit_width;
    bool any = false;
    for (const auto& [one, other] : slit_edges(outline)) {
        const Segment side = outline.edge(one);
        const Segment facing = outline.edge(other);
        if (outline.after(one) == other || outline.after(other) == one ||
            std::min(distance(side.a, facing.b), distance(side.b, facing.a)) > widest_bend)
            continue;
        outline.points[other] = side.b;
        outline.points[outline.after(other)] = side.a;
        any = true;
    }
    return any;
}

}  // namespace

Combination combined(const Area& base, const Area& tool, Overlay how) {
    InSteps first = in_steps(base);
    const Area second = in_steps(tool).rings;
    // Rounding may have made edges cross anywhere.
    const bool is_local = !first.was_rounded && !second.empty() && how != Overlay::intersect;
    const Interval slab = is_local ? slab_around(first.rings, second) : every_x;
    std::optional<Combination> result =
        combined_within(std::move(first.rings), second, how, slab, BaseEdges::trusted);
    if (!result)
        result = combined_within(in_steps(base).rings, second, how, every_x, BaseEdges::checked).value();
    for (std::vector<Vec2>& ring : result->area) {
        for (Vec2& point : ring) point = point / steps_per_unit;
    }
    return std::move(*result);
}

bool areas_meet(const Area& base, const Area& tool) {
    constexpr double near = welding_steps / steps_per_unit;
    std::vector<Segment> edges;
    std::vector<Bounds> boxes;
    for_each_edge_of(tool, [&](const Segment& edge) {
        edges.push_back(edge);
        boxes.push_back(bounds_of(edge).grown(near));
    });
    BoxTree tree;
    tree.reset(boxes);
    bool meet = false;
    for_each_edge_of(base, [&](const Segment& edge) {
        if (meet) return;
        tree.for_each_overlapping(bounds_of(edge), [&](std::size_t number) {
            const Segment& other = edges[number];
            meet = meet || intersect(edge, other).point || distance(edge, other.a) < near ||
                   distance(other, edge.a) < near;
        });
    });
    const auto any_ring_in = [](const Area& inner, const Area& outer) {
        const Bounds reach = bounds_of_rings(outer);
        return std::ranges::any_of(inner, [&](const std::vector<Vec2>& ring) {
            return !ring.empty() && reach.contains(ring.front()) && covers_point(outer, ring.front());
        });
    };
    return meet || any_ring_in(tool, base) || any_ring_in(base, tool);
}

Area inside_of(Outline outline) {
    const bool had_slits = shut_slits(outline);
    Area area = holes_of(outline);
    area.insert(area.begin(), std::move(outline.points));
    if (signed_area(area.front()) < 0) {
        for (std::vector<Vec2>& ring : area) std::ranges::reverse(ring);
    }
    return had_slits ? combined(area, {}, Overlay::unite).area : area;
}

std::vector<Outline> polygons_of(Area area) {
    std::vector<double> sizes;
    std::vector<std::size_t> pieces;
    std::vector<RingProbes::Probe> inner_points;
    for (std::size_t ring = 0; ring < area.size(); ++ring) {
        if (sizes.emplace_back(signed_area(area[ring])) > 0) {
            pieces.push_back(ring);
        } else if (const std::optional<Vec2> inner = point_well_inside(area[ring])) {
            inner_points.push_back({*inner, ring});
        }
    }
    std::ranges::stable_sort(pieces, std::greater{}, [&](std::size_t ring) { return sizes[ring]; });

    // A hole belongs to the smallest piece round it. One that is smaller than the hole is an island in it.
    std::vector<std::optional<std::size_t>> owners(area.size());
    const bool has_holes = !inner_points.empty();
    RingProbes probes(std::move(inner_points));
    std::size_t tests_left = std::numeric_limits<std::size_t>::max();
    for (std::size_t piece = 0; has_holes && piece < pieces.size(); ++piece) {
        for (const RingProbes::Probe& probe : probes.test(area[pieces[piece]], tests_left)) {
            if (probe.is_within && sizes[pieces[piece]] > -sizes[probe.ring]) owners[probe.ring] = piece;
        }
    }
    std::vector<Area> holes(pieces.size());
    for (std::size_t ring = 0; ring < area.size(); ++ring) {
        if (owners[ring]) holes[*owners[ring]].push_back(std::move(area[ring]));
    }
    std::vector<Outline> polygons;
    for (std::size_t piece = 0; piece < pieces.size(); ++piece)
        set_holes(polygons.emplace_back(Outline{std::move(area[pieces[piece]]), true}), holes[piece]);
    return polygons;
}

}  // namespace moonbeam
