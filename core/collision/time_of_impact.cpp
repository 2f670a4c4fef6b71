#include "core/collision/time_of_impact.hpp"

#include <numbers>

#include "core/collision/convex_gap.hpp"
#include "core/collision/parting.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

constexpr int max_advances = 100'000;
// Shapes that touch are moved on by steps that double between these shares of the way, until they part or
// press in.
constexpr double first_probe = 1e-12;
constexpr double last_probe = 1e-4;
/// Long enough to leave rounding behind, and too short for anything to turn.
constexpr double short_probe = 1e-8;

/// One convex part on its way.
class MovingPart {
public:
    MovingPart(const Convex& part, const Transform& from, const Transform& to)
        : part_(part),
          pivot_(from.position),
          travel_(to.position - from.position),
          turn_(to.angle - from.angle),
          arm_(reach_from(pivot_, part.points)) {}

    Vec2 travel() const { return travel_; }
    /// The furthest that turning alone carries any point of the core.
    double swing() const { return std::abs(turn_) * std::numbers::pi / 180 * arm_; }

    Bounds reach() const {
        Bounds start = bounds_of(part_).grown(swing());
        start = start.clipped_to(square_about(pivot_, arm_ + part_.radius + rounding_at(start)));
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
    double arm_;
    Polygon turned_;
};

// Whether one is in the other's way along `heading`, and not only beside it.
bool share_a_front(const Convex& a, const Convex& b, Vec2 heading, double rounding) {
    const Vec2 across = left_of(normalized(heading));
    return AxisTest{{}, across, shadow_on(a, across, {}), shadow_on(b, across, {})}.separation().depth >
           rounding;
}

// Conservative advancement: the gap along the present normal cannot close faster than the shapes' speed along
// it plus their swing, so that much time is safe to skip. `contacts` takes each moment at which they come to
// touch.
std::optional<FirstTouch> first_touch_of(MovingPart& a, MovingPart& b, double limit, double least_rounding,
                                         std::vector<FirstTouch>& contacts) {
    constexpr double opposite = -0.5;  // The cosine of 120 degrees.
    constexpr double straight_back = -1 + 1e-6;
    const double rounding = std::max({least_rounding, rounding_at(a.reach()), rounding_at(b.reach())});
    const bool rounded = a.at(0).radius + b.at(0).radius > 0;
    // A point and a segment never overlap, so for them it is a hit to arrive.
    const bool thin = !rounded && a.at(0).points.size() + b.at(0).points.size() <= 3;
    const Vec2 travel = a.travel() - b.travel();
    const bool turns = a.swing() + b.swing() > 0;
    FirstTouch touch;
    std::optional<Vec2> approach;  // The normal when they were last apart.
    double probe = first_probe;
    double fraction = 0;
    for (int advances = 0; advances < max_advances; ++advances) {
        const ConvexGap gap = convex_gap(a.at(fraction), b.at(fraction));
        FirstTouch here{fraction, (gap.on_first + gap.on_second) / 2, gap.normal};
        const bool was_touching = probe != first_probe;
        // Of a flat shape, the far side is as near as the side that was met.
        const bool turned_round = approach && dot(gap.normal, *approach) < opposite;
        if (turned_round) here.normal = *approach;
        const double closing = dot(travel, gap.normal) + a.swing() + b.swing();
        if (gap.depth > rounding) {
            if (!was_touching) return here;
            // Two corners that touch have many normals, and pressing in picks one, unless it is already the
            // way out behind a tip.
            if (!rounded && (!turns || fraction - touch.fraction <= short_probe))
                touch.normal = closing > 0 ? here.normal : approach.value_or(touch.normal);
            return touch;
        }
        if (gap.depth < -rounding) {
            // Flat shapes that meet face on pass through each other without ever overlapping.
            if (was_touching && turned_round && (!turns || dot(gap.normal, *approach) < straight_back) &&
                share_a_front(a.at(touch.fraction), b.at(touch.fraction), turns ? *approach : travel,
                              rounding))
                return FirstTouch{touch.fraction, touch.point, *approach};
            if (closing <= 0 || fraction - gap.depth / closing > limit) return std::nullopt;
            touch = here;
            approach = gap.normal;
            fraction -= gap.depth / closing;
            probe = first_probe;
            continue;
        }
        if (thin && approach) return FirstTouch{fraction, here.point, *approach};
        if (!was_touching) contacts.push_back({fraction, here.point, approach.value_or(gap.normal)});
        if (!was_touching || probe == last_probe) touch = here;
        const bool leaves = !turns && ((!approach && closing <= 0) ||
                                       !share_a_front(a.at(fraction), b.at(fraction), travel, rounding));
        if (leaves || fraction >= limit) return std::nullopt;
        fraction = std::min(limit, fraction + probe);
        probe = std::min(last_probe, 2 * probe);
    }
    touch.certain = false;
    return touch;
}

std::optional<Collision> overlap_beyond_rounding(const Collider& a, const Collider& b) {
    if (!a.bounds().overlaps(b.bounds())) return std::nullopt;
    const double rounding = rounding_at(a, b);
    if (collide_parts(a, b).depth <= rounding && !can_slip_between_parts(a, b)) return std::nullopt;
    const Collision whole = collide(a, b);
    return whole.depth > rounding ? std::optional(whole) : std::nullopt;
}

// The first of the parts' contacts after which the whole shapes overlap by far more than any two parts.
std::optional<FirstTouch> slip_between_parts(const Collider& a, const Transform& a_to, const Collider& b,
                                             const Transform& b_to, std::vector<FirstTouch> contacts,
                                             double limit) {
    const Vec2 travel = (b_to.position - b.transform().position) - (a_to.position - a.transform().position);
    std::ranges::stable_sort(contacts, {}, &FirstTouch::fraction);
    for (const FirstTouch& contact : contacts) {
        if (contact.fraction >= limit) break;
        for (const double probe : {short_probe, last_probe}) {
            const double later = std::min(limit, contact.fraction + probe);
            const Collider a_later = a.placed(part_way(a.transform(), a_to, later));
            const Collider b_later = b.placed(part_way(b.transform(), b_to, later));
            const std::optional<Collision> overlap = overlap_beyond_rounding(a_later, b_later);
            if (!overlap || overlap->depth <= 2 * collide_parts(a_later, b_later).depth) continue;
            const bool is_way_back = dot(travel, overlap->normal) < 0;
            return FirstTouch{contact.fraction, contact.point,
                              is_way_back ? overlap->normal : contact.normal};
        }
    }
    return std::nullopt;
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
    if (const std::optional<Collision> start = overlap_beyond_rounding(a, b))
        return FirstTouch{0, (start->on_first + start->on_second) / 2, start->normal, true};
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
    std::vector<FirstTouch> contacts;
    for (MovingPart& mine : parts_within(a, a_to, reach_of_b)) {
        stop_if_asked();
        for (MovingPart& theirs : parts_within(b, b_to, mine.reach())) {
            const std::optional<FirstTouch> touch =
                first_touch_of(mine, theirs, first ? first->fraction : 1, rounding_at(a, b), contacts);
            if (touch && (!first || touch->fraction < first->fraction)) first = touch;
        }
    }
    if (!can_slip_between_parts(a, b)) return first;
    const std::optional<FirstTouch> slip =
        slip_between_parts(a, a_to, b, b_to, std::move(contacts), first ? first->fraction : 1);
    return slip ? slip : first;
}

}  // namespace moonbeam
