#include "core/collision/time_of_impact.hpp"

#include <numbers>

#include "core/collision/convex_gap.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr int max_advances = 100'000;
// Shapes that touch are moved on by steps that double between these shares of the way, until they part or
// press in.
constexpr double first_probe = 1e-12;
constexpr double last_probe = 1e-4;

/// One convex part on its way.
class MovingPart {
public:
    MovingPart(const Convex& part, const Transform& from, const Transform& to)
        : part_(part),
          pivot_(from.position),
          travel_(to.position - from.position),
          turn_(to.angle - from.angle) {
        for (const Vec2 point : part.points) arm_ = std::max(arm_, distance(point, pivot_));
    }

    Vec2 travel() const { return travel_; }
    /// The furthest that turning alone carries any point of the core.
    double swing() const { return std::abs(turn_) * std::numbers::pi / 180 * arm_; }

    Bounds reach() const {
        Bounds start = bounds_of(part_).grown(swing());
        start = start.clipped_to(Bounds{pivot_, pivot_}.grown(arm_ + part_.radius + rounding_at(start)));
        start.add(Bounds{start.min + travel_, start.max + travel_});
        return start;
    }

    /// Good until the next call.
    Convex at(double fraction) {
        if (turn_ == 0) return {part_.points, travel_ * fraction, part_.radius};
        const Vec2 turn = direction_of(turn_ * fraction);
        turned_.clear();
        for (const Vec2 point : part_.points) turned_.push_back(pivot_ + rotated(point - pivot_, turn));
        return {turned_, travel_ * fraction, part_.radius};
    }

private:
    Convex part_;
    Vec2 pivot_;
    Vec2 travel_;
    double turn_;
    double arm_ = 0;
    Polygon turned_;
};

// Conservative advancement: the gap along the present normal cannot close faster than the shapes' speed along
// it plus their swing, so that much time is safe to skip.
std::optional<FirstTouch> first_touch_of(MovingPart& a, MovingPart& b, double limit) {
    const double rounding = std::max(rounding_at(a.reach()), rounding_at(b.reach()));
    const bool rounded = a.at(0).radius + b.at(0).radius > 0;
    // A point and a segment never overlap, so for them it is a hit to arrive.
    const bool thin = !rounded && a.at(0).points.size() + b.at(0).points.size() <= 3;
    FirstTouch touch;
    double probe = first_probe;
    double fraction = 0;
    for (int advances = 0; advances < max_advances; ++advances) {
        const ConvexGap gap = convex_gap(a.at(fraction), b.at(fraction));
        const FirstTouch here{fraction, (gap.on_first + gap.on_second) / 2, gap.normal};
        const bool arrives = advances > 0 && probe == first_probe;
        if (gap.depth > rounding) {
            if (arrives || advances == 0) return here;
            // Two corners that touch have many normals, and pressing in picks one.
            if (!rounded) touch.normal = gap.normal;
            return touch;
        }
        const double closing = dot(a.travel() - b.travel(), gap.normal) + a.swing() + b.swing();
        if (gap.depth < -rounding) {
            if (closing <= 0 || fraction - gap.depth / closing > limit) return std::nullopt;
            touch = here;
            fraction -= gap.depth / closing;
            probe = first_probe;
            continue;
        }
        if (thin && arrives) return FirstTouch{fraction, here.point, touch.normal};
        if (probe == first_probe || probe == last_probe) touch = here;
        const bool leaves = closing <= 0 && a.swing() + b.swing() == 0;
        if (leaves || fraction >= limit) return std::nullopt;
        fraction = std::min(limit, fraction + probe);
        probe = std::min(last_probe, 2 * probe);
    }
    touch.certain = false;
    return touch;
}

}  // namespace

Bounds swept_bounds(const Collider& shape, const Transform& to) {
    if (to == shape.transform()) return shape.bounds();
    return MovingPart({shape.core().points, {}, shape.radius()}, shape.transform(), to).reach();
}

std::optional<FirstTouch> time_of_impact(const Collider& a, const Transform& a_to, const Collider& b,
                                         const Transform& b_to) {
    const Bounds reach_of_b = swept_bounds(b, b_to);
    if (!swept_bounds(a, a_to).overlaps(reach_of_b)) return std::nullopt;
    if (a.bounds().overlaps(b.bounds()) &&
        collide_parts(a, b).depth > std::max(rounding_at(a.bounds()), rounding_at(b.bounds()))) {
        const Collision start = collide(a, b);
        return FirstTouch{0, (start.on_first + start.on_second) / 2, start.normal, true};
    }
    // The parts of a shape that stands still can be looked up. Any other is walked.
    const auto parts_within = [](const Collider& shape, const Transform& to, const Bounds& box) {
        std::vector<MovingPart> parts;
        shape.for_each_part_near(to == shape.transform() ? box : shape.bounds(), [&](std::size_t i) {
            MovingPart part(shape.part(i), shape.transform(), to);
            if (part.reach().overlaps(box)) parts.push_back(std::move(part));
        });
        return parts;
    };
    std::optional<FirstTouch> first;
    for (MovingPart& mine : parts_within(a, a_to, reach_of_b)) {
        stop_if_asked();
        for (MovingPart& theirs : parts_within(b, b_to, mine.reach())) {
            const std::optional<FirstTouch> touch = first_touch_of(mine, theirs, first ? first->fraction : 1);
            if (touch && (!first || touch->fraction < first->fraction)) first = touch;
        }
    }
    return first;
}

}  // namespace moonbeam
