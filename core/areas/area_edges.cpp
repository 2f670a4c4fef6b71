#include "core/areas/area_edges.hpp"

#include <numeric>
#include <set>
#include <tuple>

#include "core/collision/index/box_tree.hpp"
#include "core/collision/outlines/self_meeting.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

struct EdgeCut {
    std::size_t edge = 0;
    double along = 0;
    Vec2 at;

    auto operator<=>(const EdgeCut&) const = default;
};

class CutFinder {
public:
    CutFinder(std::span<const AreaEdge> edges, double reach) : edges_(edges), reach_(reach) {}

    /// In order along each edge.
    std::vector<EdgeCut> find() && {
        std::vector<std::size_t> unchecked;
        std::vector<Bounds> boxes;
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (!edges_[i].is_unchecked) continue;
            unchecked.push_back(i);
            boxes.push_back(bounds_of(edges_[i].ends).grown(reach_));
        }
        BoxTree tree;
        tree.reset(boxes);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            stop_if_asked();
            tree.for_each_overlapping(bounds_of(edges_[i].ends), [&](std::size_t number) {
                if (!edges_[i].is_unchecked || i < unchecked[number]) compare(i, unchecked[number]);
            });
        }
        std::ranges::sort(cuts_);
        cuts_.erase(std::unique(cuts_.begin(), cuts_.end()), cuts_.end());
        return std::move(cuts_);
    }

private:
    void cut(std::size_t edge, Vec2 at) {
        const auto [a, b] = edges_[edge].ends;
        if (at != a && at != b) cuts_.push_back({edge, dot(at - a, b - a), at});
    }

    void weld(std::size_t edge, Vec2 corner) {
        const auto [a, b] = edges_[edge].ends;
        if (dot(corner - a, b - a) > 0 && dot(b - corner, b - a) > 0 &&
            std::abs(cross(b - a, corner - a)) < reach_ * distance(a, b))
            cut(edge, corner);
    }

    void compare(std::size_t i, std::size_t j) {
        // Edges that coincide must get the same cuts, so the order of the two may not matter.
        if (std::tie(edges_[j].ends.a, edges_[j].ends.b) < std::tie(edges_[i].ends.a, edges_[i].ends.b))
            std::swap(i, j);
        const Segment& one = edges_[i].ends;
        const Segment& other = edges_[j].ends;
        const std::size_t before = cuts_.size();
        for (const Vec2 corner : {other.a, other.b}) weld(i, corner);
        for (const Vec2 corner : {one.a, one.b}) weld(j, corner);
        if (cuts_.size() > before) return;
        const SegmentMeeting meeting = intersect(one, other);
        if (meeting.relation != SegmentRelation::crossing) return;
        const Vec2 at{std::round(meeting.point->x), std::round(meeting.point->y)};
        cut(i, at);
        cut(j, at);
    }

    std::span<const AreaEdge> edges_;
    double reach_;
    std::vector<EdgeCut> cuts_;
};

// Puts edges in the order in which a sweep meets them, and makes one of those that coincide.
void merge_edges(std::vector<AreaEdge>& edges) {
    std::ranges::stable_sort(edges, [](const AreaEdge& first, const AreaEdge& second) {
        const Segment& one = first.ends;
        const Segment& other = second.ends;
        return one.a != other.a ? one.a < other.a : orientation(one.a, one.b, other.b) > 0;
    });
    std::size_t kept = 0;
    for (const AreaEdge edge : edges) {
        if (kept == 0 || edges[kept - 1].ends != edge.ends) {
            edges[kept++] = edge;
            continue;
        }
        edges[kept - 1].base += edge.base;
        edges[kept - 1].tool += edge.tool;
    }
    edges.resize(kept);
    std::erase_if(edges, [](const AreaEdge& edge) { return edge.base == 0 && edge.tool == 0; });
}

// A line passes from left to right, and keeps the edges that it cuts in order from the top. Each edge learns
// from the one above it how often each area winds round the place between them.
class WindingSweep {
public:
    struct Winding {
        int base = 0;
        int tool = 0;
    };

    explicit WindingSweep(std::span<const AreaEdge> edges)
        : edges_(edges), cut_(FromTheTop{edges}), places_(edges.size()), above_(edges.size()) {}

    /// The windings just above each edge. Nothing if two edges meet other than at their ends.
    std::optional<std::vector<Winding>> run(double start) && {
        std::vector<std::size_t> by_end(edges_.size());
        std::iota(by_end.begin(), by_end.end(), std::size_t{0});
        std::ranges::stable_sort(by_end, {}, [&](std::size_t edge) { return edges_[edge].ends.b; });
        // Those that come in from the left are not met from the top down.
        std::size_t next = 0;
        for (; next < edges_.size() && edges_[next].ends.a.x < start && is_sound_; ++next) enter(next);
        for (auto place = cut_.begin(); place != cut_.end(); ++place) wind(place);
        for (auto leaving = by_end.begin(); leaving != by_end.end() && is_sound_;) {
            stop_if_asked();
            if (next < edges_.size() && edges_[next].ends.a < edges_[*leaving].ends.b) {
                enter(next++);
            } else {
                compare_with_previous(cut_.erase(places_[*leaving++]));
            }
        }
        return is_sound_ ? std::optional(std::move(above_)) : std::nullopt;
    }

private:
    struct FromTheTop {
        std::span<const AreaEdge> edges;

        bool operator()(std::size_t i, std::size_t j) const { return is_above(edges[i].ends, edges[j].ends); }
    };
    using Place = std::set<std::size_t, FromTheTop>::const_iterator;

    void enter(std::size_t edge) {
        const auto [place, is_new] = cut_.insert(edge);
        is_sound_ = is_sound_ && is_new;
        places_[edge] = place;
        wind(place);
        compare_with_previous(place);
        compare_with_previous(std::next(place));
    }

    void wind(Place place) {
        above_[*place] = {};
        if (place == cut_.begin()) return;
        const std::size_t previous = *std::prev(place);
        above_[*place] = {above_[previous].base + edges_[previous].base,
                          above_[previous].tool + edges_[previous].tool};
    }

    void compare_with_previous(Place place) {
        if (place == cut_.begin() || place == cut_.end()) return;
        const Segment& one = edges_[*std::prev(place)].ends;
        const Segment& other = edges_[*place].ends;
        const SegmentRelation relation = intersect(one, other).relation;
        const bool share_an_end = one.a == other.a || one.b == other.b;
        if (relation != (share_an_end ? SegmentRelation::touching : SegmentRelation::apart))
            is_sound_ = false;
    }

    std::span<const AreaEdge> edges_;
    std::set<std::size_t, FromTheTop> cut_;
    std::vector<Place> places_;
    std::vector<Winding> above_;
    bool is_sound_ = true;
};

bool is_in_result(int base, int tool, Overlay how) {
    switch (how) {
        case Overlay::unite: return base != 0 || tool != 0;
        case Overlay::subtract: return base != 0 && tool == 0;
        case Overlay::intersect: break;
    }
    return base != 0 && tool != 0;
}

}  // namespace

// Iterated snap rounding. Within half a step, each piece is smaller than the edge that it came from, so it
// ends.
bool untangle(std::vector<AreaEdge>& edges, Interval slab) {
    constexpr double half_a_step = 0.5;
    for (double reach = welding_steps;; reach = half_a_step) {
        const std::vector<EdgeCut> cuts = CutFinder(edges, reach).find();
        if (cuts.empty()) return true;
        for (AreaEdge& edge : edges) edge.is_unchecked = false;
        for (auto cut = cuts.begin(); cut != cuts.end();) {
            const std::size_t index = cut->edge;
            AreaEdge whole = edges[index];
            if (whole.ends.a.x < slab.from || whole.ends.b.x > slab.to) return false;
            whole.is_unchecked = true;
            Vec2 from = whole.ends.a;
            for (; cut != cuts.end() && cut->edge == index; ++cut) {
                edges.push_back(whole.along(from, cut->at));
                from = cut->at;
            }
            edges[index] = whole.along(from, whole.ends.b);
        }
    }
}

std::optional<AreaBorder> border_among(std::vector<AreaEdge> edges, Interval slab, Overlay how) {
    merge_edges(edges);
    const std::optional<std::vector<WindingSweep::Winding>> above = WindingSweep(edges).run(slab.from);
    if (!above) return std::nullopt;
    AreaBorder border;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const AreaEdge& edge = edges[i];
        const auto [base, tool] = (*above)[i];
        const int way = static_cast<int>(is_in_result(base + edge.base, tool + edge.tool, how)) -
                        static_cast<int>(is_in_result(base, tool, how));
        border.differs = border.differs || way != edge.base;
        if (way != 0) border.edges.push_back(way > 0 ? edge.ends : Segment{edge.ends.b, edge.ends.a});
    }
    return border;
}

}  // namespace moonbeam
