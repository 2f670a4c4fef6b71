#include <fmt/core.h>

#include <set>

#include "core/check/validators.hpp"
#include "core/geometry/angle.hpp"

namespace moonbeam {
namespace {

// Under a pixel at normal zoom, so a designer cannot see it, while a beam still gets through.
constexpr double hairline = 0.5;
// Keeps a level with thousands of objects on one spot from taking quadratic time.
constexpr std::size_t most_gap_tests = 50'000'000;

bool is_barrier(const Object& object) {
    return (object.is<Wall>() || object.is<Mirror>()) && object.is_fixed();
}

void move_corner(Object& object, std::size_t corner, Vec2 target) {
    const Outline outline = outline_of(object);
    if (auto* path = std::get_if<PathShape>(&object.shape)) {
        path_corner(*path, corner) = tidy(to_local(object, target));
    } else if (auto* segment = std::get_if<SegmentShape>(&object.shape)) {
        const Vec2 other = outline.points[1 - corner];
        object.position = tidy((other + target) / 2);
        object.angle = heading_of(corner == 0 ? other - target : target - other);
        segment->length = tidy(distance(other, target));
    } else {
        object.position = tidy(object.position + target - outline.points[corner]);
    }
}

struct Neighbour {
    ObjectIndex object = 0;
    Vec2 point;
    double gap = hairline;
};

// The surfaces of other objects about a long outline, whose own edges would crowd every search of the scene.
class Surroundings {
public:
    Surroundings(const Scene& scene, ObjectIndex object, const Bounds& area, std::size_t& tests) {
        scene.visit_near(area, [&](const Surface& surface) {
            ++tests;
            if (surface.object != object) surfaces_.push_back(&surface);
        });
        std::ranges::sort(surfaces_);
        surfaces_.erase(std::unique(surfaces_.begin(), surfaces_.end()), surfaces_.end());
        std::vector<IndexedSegment> segments;
        for (std::uint32_t i = 0; i < surfaces_.size(); ++i) {
            if (surfaces_[i]->arc) {
                add_chords(*surfaces_[i]->arc, i, segments);
            } else {
                segments.push_back({surfaces_[i]->segment, i});
            }
        }
        index_ = SpatialIndex(segments, area);
    }

    bool come_near(Vec2 point, std::size_t& tests) const {
        bool near = false;
        index_.visit_cells(square_about(point, hairline), [&](const Bounds&, SpatialIndex::Items items) {
            near = near || std::ranges::any_of(items, [&](std::uint32_t item) {
                       ++tests;
                       return distance(surfaces_[item]->nearest_point(point), point) < hairline;
                   });
        });
        return near;
    }

private:
    std::vector<const Surface*> surfaces_;
    SpatialIndex index_;
};

class GapFinder {
public:
    GapFinder(const Scene& scene, Problems& problems) : scene_(scene), problems_(problems) {
        scene.visit_all([this](const Surface&) { ++surface_count_; });
    }

    bool gave_up() const { return tests_ > most_gap_tests; }

    void check(ObjectIndex index) {
        const Outline outline = outline_of(scene_.objects()[index]);
        const std::optional<Surroundings> others = surroundings_of(index, outline);
        for (std::size_t corner = 0; corner < outline.corner_count() && !gave_up(); ++corner) {
            stop_if_asked();
            const Vec2 point = outline.corner(corner);
            const bool is_end = !outline.closed && (corner == 0 || corner + 1 == outline.points.size());
            if (outline.arc && !is_end) continue;
            if (!is_end && others && !others->come_near(point, tests_)) continue;
            const Neighbour near = nearest_barrier(index, outline, point, is_end && !outline.arc);
            if (near.gap <= touch_distance || near.gap >= hairline) continue;
            if (is_sealed(outline, corner, near.object)) continue;
            if (!reported_.insert(std::minmax(point, near.point)).second) continue;
            problems_.push_back({Severity::warning, scene_.objects()[index].id,
                                 fmt::format("a hairline gap of {:.2g} to \"{}\" at {} lets light through",
                                             near.gap, scene_.objects()[near.object].id, place_text(point)),
                                 point, object_fix("Close the gap", index, [corner, near](Object& object) {
                                     move_corner(object, corner, near.point);
                                 })});
        }
    }

private:
    // Only for an outline that makes up enough of the scene to repay another index.
    std::optional<Surroundings> surroundings_of(ObjectIndex index, const Outline& outline) {
        constexpr std::size_t fewest_points = 256;
        constexpr std::size_t most_indexes = 16;
        if (outline.corner_count() < std::max(fewest_points, surface_count_ / most_indexes))
            return std::nullopt;
        return Surroundings(scene_, index, bounds_of(outline).grown(hairline), tests_);
    }

    // The loose end of a chain may also just miss the chain itself.
    Neighbour nearest_barrier(ObjectIndex index, const Outline& outline, Vec2 point, bool is_end) {
        Neighbour near;
        std::size_t own_edges_touching = 0;
        scene_.visit_touching(
            point, [&](const Surface& surface) { own_edges_touching += surface.object == index ? 1 : 0; });
        const bool loose = is_end && own_edges_touching == 1;
        scene_.visit_near(square_about(point, hairline), [&](const Surface& surface) {
            ++tests_;
            const Vec2 nearest = surface.nearest_point(point);
            const double gap = distance(nearest, point);
            if (gap >= near.gap || !is_barrier(scene_.objects()[surface.object])) return;
            if (surface.object == index &&
                (!loose || gap <= touch_distance || leads_to(outline, point, nearest)))
                return;
            near = {surface.object, nearest, gap};
        });
        return near;
    }

    // Whether the chain itself runs the short way from its end `point` to `other`, as tiny edges do.
    static bool leads_to(const Outline& chain, Vec2 point, Vec2 other) {
        const Vec2 inner =
            point == chain.points.front() ? chain.points[1] : chain.points[chain.points.size() - 2];
        return distance(point, inner) <= distance(point, other) + touch_distance;
    }

    // A corner that has overshot the other wall leaves no gap.
    bool is_sealed(const Outline& outline, std::size_t corner, ObjectIndex other) const {
        const Vec2 point = outline.corner(corner);
        const Segment before = outline.edge(outline.closed || corner > 0 ? outline.before(corner) : 0);
        const Segment after = outline.edge(std::min(corner, outline.edge_count() - 1));
        bool sealed = false;
        scene_.visit_near(square_about(point, hairline), [&](const Surface& surface) {
            if (surface.object != other || surface.touches(point)) return;
            if (surface.arc) {
                const auto side_of = [&](Vec2 end) {
                    return distance(end, surface.arc->centre) > surface.arc->radius;
                };
                sealed = sealed ||
                         side_of(point) !=
                             side_of(point + normalized((before.a == point ? before.b : before.a) - point) *
                                                 4 * hairline);
                return;
            }
            for (const Segment& edge : {before, after}) {
                const std::optional<Vec2> meeting = intersect(edge, surface.segment).point;
                sealed = sealed || (meeting && distance(*meeting, point) < 4 * hairline);
                for (const Vec2 end : {surface.segment.a, surface.segment.b}) {
                    sealed = sealed || (touches(edge, end) && distance(end, point) < 4 * hairline);
                }
            }
        });
        return sealed;
    }

    const Scene& scene_;
    Problems& problems_;
    std::set<std::pair<Vec2, Vec2>> reported_;
    std::size_t surface_count_ = 0;
    std::size_t tests_ = 0;
};

}  // namespace

void check_gaps(const Scene& scene, Problems& problems) {
    GapFinder finder(scene, problems);
    for (ObjectIndex i = 0; i < scene.objects().size() && !finder.gave_up(); ++i) {
        if (is_barrier(scene.objects()[i])) finder.check(i);
    }
    if (finder.gave_up()) {
        problems.push_back(level_warning("too many objects lie on each other to find every hairline gap"));
    }
}

}  // namespace moonbeam
