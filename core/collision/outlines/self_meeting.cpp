#include "core/collision/outlines/self_meeting.hpp"

#include <numeric>
#include <set>

#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr SegmentMeeting some_touch{SegmentRelation::touching, std::nullopt};

// Shamos and Hoey's sweep. A line passes over the corners in their sorted order, and keeps the edges that it
// cuts in order along itself. The first two edges to meet are next to each other there before they do.
class EdgeSweep {
public:
    explicit EdgeSweep(std::vector<Vec2> corners) : corners_(std::move(corners)), places_(corners_.size()) {}

    SegmentMeeting run() {
        std::vector<std::size_t> order(corners_.size());
        std::iota(order.begin(), order.end(), 0U);
        const auto place_of = [&](std::size_t corner) { return corners_[corner]; };
        std::ranges::sort(order, {}, place_of);
        if (std::ranges::adjacent_find(order, {}, place_of) != order.end()) return some_touch;
        for (const std::size_t corner : order) {
            stop_if_asked();
            pass(corner);
            if (has_found()) break;
        }
        return found_;
    }

private:
    struct Edge {
        Segment ends;  ///< The line comes to `a` first.
        std::size_t number = 0;

        bool operator<(const Edge& other) const { return is_above(ends, other.ends); }
    };
    using Place = std::set<Edge>::const_iterator;

    bool has_found() const { return found_.relation != SegmentRelation::apart; }
    std::size_t after(std::size_t corner) const { return (corner + 1) % corners_.size(); }

    Edge edge_from(std::size_t corner) const {
        const auto [first, last] = std::minmax(corners_[corner], corners_[after(corner)]);
        return {{first, last}, corner};
    }

    void pass(std::size_t corner) {
        const std::array edges{edge_from(corner),
                               edge_from((corner + corners_.size() - 1) % corners_.size())};
        for (const Edge& edge : edges) {
            if (edge.ends.b == corners_[corner]) compare_with_previous(cut_.erase(places_[edge.number]));
        }
        for (const Edge& edge : edges) {
            if (edge.ends.a == corners_[corner] && !has_found()) enter(edge);
        }
    }

    void enter(const Edge& edge) {
        const auto [place, is_new] = cut_.insert(edge);
        if (!is_new) {
            found_ = some_touch;
            return;
        }
        places_[edge.number] = place;
        compare_with_previous(place);
        compare_with_previous(std::next(place));
    }

    // Neighbours that double back along each other are found when the second enters.
    void compare_with_previous(Place place) {
        if (has_found() || place == cut_.begin() || place == cut_.end()) return;
        const Edge& previous = *std::prev(place);
        if (after(previous.number) == place->number || after(place->number) == previous.number) return;
        const SegmentMeeting meeting = intersect(previous.ends, place->ends);
        if (meeting.relation == SegmentRelation::apart) return;
        found_ = meeting.relation == SegmentRelation::crossing ? meeting : some_touch;
    }

    std::vector<Vec2> corners_;
    std::set<Edge> cut_;
    std::vector<Place> places_;  ///< By edge, while it is cut.
    SegmentMeeting found_;
};

}  // namespace

SegmentMeeting any_self_meeting(std::span<const Vec2> polygon) {
    std::vector<Vec2> corners(polygon.begin(), polygon.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
    if (corners.size() < 3) return some_touch;
    return EdgeSweep(std::move(corners)).run();
}

}  // namespace moonbeam
