#include "core/collision/parting.hpp"

#include <queue>

#include "core/collision/convex_gap.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

/// The search for the shortest way out gives up after this many steps, each a pair of curves or of parts.
constexpr std::size_t max_parting_steps = 2'000'000;

/// A whole circle about `line.a` if there is a radius, and otherwise the segment.
struct Curve {
    Segment line;
    double radius = 0;
};

// Curves that include the border of `corners` grown by `radius`.
std::vector<Curve> curves_around(const Polygon& corners, double radius) {
    std::vector<Curve> curves;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 from = corners[i];
        const Vec2 to = corners[(i + 1) % corners.size()];
        const Vec2 out = left_of(normalized(to - from)) * radius;
        if (from != to) curves.push_back({{from + out, to + out}});
        if (radius > 0) curves.push_back({{from, from}, radius});
    }
    return curves;
}

Vec2 nearest_to_origin(const Curve& curve) {
    if (curve.radius == 0) return nearest_point(curve.line, {});
    return curve.line.a - (curve.line.a == Vec2{} ? Vec2{-1, 0} : normalized(curve.line.a)) * curve.radius;
}

// Curves that just miss offer their nearest approach, which is harmless: every offer is tested.
template <class Offer>
void offer_crossings(const Curve& first, const Curve& second, double slack, const Offer& offer) {
    if (!bounds_of(first.line).grown(first.radius + second.radius + slack).overlaps(bounds_of(second.line)))
        return;
    if (first.radius > 0 && second.radius == 0) return offer_crossings(second, first, slack, offer);
    const auto offer_chord = [&](Vec2 middle, Vec2 along) {
        const double aside = distance(middle, second.line.a);
        if (aside > second.radius + slack) return;
        const double half = std::sqrt(std::max(0.0, (second.radius - aside) * (second.radius + aside)));
        offer(middle + along * half);
        offer(middle - along * half);
    };
    const Vec2 along = normalized(first.line.b - first.line.a);
    if (first.radius > 0) {
        // All circles of one search have the same radius.
        const Vec2 between = second.line.a - first.line.a;
        if (between != Vec2{}) offer_chord(first.line.a + between / 2, left_of(normalized(between)));
    } else if (second.radius > 0) {
        offer_chord(first.line.a + along * dot(second.line.a - first.line.a, along), along);
    } else {
        const double from = cross(along, second.line.a - first.line.a);
        const double to = cross(along, second.line.b - first.line.a);
        if (from != to && std::min(from, to) <= slack && std::max(from, to) >= -slack)
            offer(lerp(second.line.a, second.line.b, std::clamp(from / (from - to), 0.0, 1.0)));
    }
}

// Padding closes the cuts between parts.
double padding_for(const Collider& a, const Collider& b) {
    constexpr double slacks = 4;
    return can_slip_between_parts(a, b) ? slacks * rounding_at(a, b) : 0;
}

/// The nearest free move is on one obstacle's border, or where two borders cross. An obstacle is the
/// Minkowski difference of two parts, and is taken in only once it has blocked the best move so far.
class PartingSearch {
public:
    PartingSearch(const Collider& a, const Collider& b) : a_(a), b_(b), slack_(rounding_at(a, b)) {}

    std::optional<Vec2> run() {
        for (moves_.push({}); !moves_.empty() && steps_ < max_parting_steps;) {
            stop_if_asked();
            const Vec2 move = moves_.top();
            moves_.pop();
            if (is_blocked_by_known(move)) continue;
            const std::optional<Parts> blocker = worst_blocker(move);
            if (!blocker) return move;
            take_in(*blocker);
        }
        return std::nullopt;
    }

private:
    using Parts = std::pair<std::size_t, std::size_t>;
    struct Obstacle {
        Parts parts;
        Bounds bounds;
        std::vector<Curve> border;
    };
    struct IsLonger {
        bool operator()(Vec2 p, Vec2 q) const { return std::pair(dot(p, p), p) > std::pair(dot(q, q), q); }
    };

    double depth_after(const Parts& parts, Vec2 move) {
        constexpr std::size_t steps_for_each_point = 2;
        const Convex first = a_.part(parts.first);
        Convex second = b_.part(parts.second);
        second.offset = move;
        steps_ += steps_for_each_point * (first.points.size() + second.points.size());
        return convex_gap(first, second).depth;
    }

    bool is_blocked_by_known(Vec2 move) {
        return std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
            return obstacle.bounds.contains(move) && depth_after(obstacle.parts, move) > slack_;
        });
    }

    std::optional<Parts> worst_blocker(Vec2 move) {
        std::optional<Parts> worst;
        double deepest = slack_;
        const auto shifted = [](const Bounds& box, Vec2 by) { return Bounds{box.min + by, box.max + by}; };
        a_.for_each_part_near(shifted(b_.bounds(), move), [&](std::size_t i) {
            ++steps_;
            b_.for_each_part_near(shifted(bounds_of(a_.part(i)), -move), [&](std::size_t j) {
                if (worst && steps_ >= max_parting_steps) return;
                const double depth = depth_after({i, j}, move);
                if (depth <= deepest) return;
                deepest = depth;
                worst = {i, j};
            });
        });
        return worst;
    }

    void take_in(const Parts& parts) {
        const double radius = a_.radius() + b_.radius();
        const Polygon corners = minkowski_difference(a_.part(parts.first), b_.part(parts.second));
        Obstacle added{parts, bounds_of(corners).grown(radius + slack_), curves_around(corners, radius)};
        const auto offer = [&](Vec2 move) { moves_.push(move); };
        for (const Curve& curve : added.border) offer(nearest_to_origin(curve));
        for (const Obstacle& known : obstacles_) {
            if (!known.bounds.overlaps(added.bounds)) continue;
            steps_ += known.border.size() * added.border.size();
            if (steps_ >= max_parting_steps) return;
            for (const Curve& old : known.border) {
                for (const Curve& curve : added.border) offer_crossings(old, curve, slack_, offer);
            }
        }
        obstacles_.push_back(std::move(added));
    }

    const Collider& a_;
    const Collider& b_;
    double slack_;
    std::size_t steps_ = 0;
    std::vector<Obstacle> obstacles_;
    std::priority_queue<Vec2, std::vector<Vec2>, IsLonger> moves_;
};

// Where the line through (0, 0) along `direction` is inside `corners` grown by `radius`.
Interval stretch_within(const Polygon& corners, double radius, Vec2 direction) {
    Interval stretch{infinity, -infinity};
    const auto offer = [&](double along) {
        stretch = {std::min(stretch.from, along), std::max(stretch.to, along)};
    };
    for (const Curve& curve : curves_around(corners, radius)) {
        const double from = cross(direction, curve.line.a);
        const double to = cross(direction, curve.line.b);
        if (std::abs(from) < curve.radius) {
            const double half = std::sqrt((curve.radius - from) * (curve.radius + from));
            offer(dot(direction, curve.line.a) - half);
            offer(dot(direction, curve.line.a) + half);
        } else if (from != to && std::min(from, to) <= 0 && std::max(from, to) >= 0) {
            offer(dot(direction, lerp(curve.line.a, curve.line.b, from / (from - to))));
        }
    }
    return stretch;
}

Separation hull_separation(const Collider& a, const Collider& b) {
    const Polygon first = convex_hull(a.core().points);
    const Polygon second = convex_hull(b.core().points);
    return convex_gap({first, {}, a.radius()}, {second, {}, b.radius()});
}

}  // namespace

double rounding_at(const Collider& a, const Collider& b) {
    return std::max(rounding_at(a.bounds()), rounding_at(b.bounds()));
}

bool can_slip_between_parts(const Collider& a, const Collider& b) {
    const auto is_thin = [](const Collider& shape) {
        return !shape.core().closed || (shape.part_count() == 1 && is_flat(shape.core().points));
    };
    return a.radius() + b.radius() == 0 && a.part_count() + b.part_count() > 2 && (is_thin(a) || is_thin(b));
}

double way_out_along(const Collider& a, const Collider& b, Vec2 direction) {
    const double padding = padding_for(a, b);
    const Collider first = a.grown(padding);
    const double slack = rounding_at(a, b);
    double way = 0;
    for (double blocked_to = 0;; way = blocked_to) {
        stop_if_asked();
        const Vec2 move = direction * way;
        first.for_each_part_near({b.bounds().min + move, b.bounds().max + move}, [&](std::size_t i) {
            const Convex mine = first.part(i);
            const Bounds box = bounds_of(mine);
            b.for_each_part_near({box.min - move, box.max - move}, [&](std::size_t j) {
                const Convex theirs = b.part(j);
                if (convex_gap(mine, {theirs.points, move, theirs.radius}).depth <= slack) return;
                const Polygon corners = minkowski_difference(mine, theirs);
                blocked_to =
                    std::max(blocked_to, stretch_within(corners, mine.radius + theirs.radius, direction).to);
            });
        });
        if (blocked_to == way) return std::max(0.0, way - padding);
    }
}

std::vector<Geometry> minkowski_difference(const Collider& a, const Collider& b) {
    std::vector<Geometry> parts;
    for (std::size_t i = 0; i < a.part_count(); ++i) {
        for (std::size_t j = 0; j < b.part_count(); ++j)
            parts.push_back({minkowski_difference(a.part(i), b.part(j)), a.radius() + b.radius()});
    }
    return parts;
}

Collision shortest_parting(const Collider& a, const Collider& b, const Collision& deepest) {
    const double padding = padding_for(a, b);
    const Collider first = a.grown(padding);
    const std::optional<Vec2> move = PartingSearch(first, b).run();
    Separation way;
    if (move) {
        way = {length(*move) - padding, normalized(*move) + Vec2{}};
        // An overlap within rounding is left to the exact test, and the parts' own answer has fewer
        // roundings.
        if (way.depth <= padding ||
            distance(*move, deepest.normal * deepest.depth) <= 2 * padding + rounding_at(a, b))
            return deepest;
    } else {
        way = hull_separation(a, b);
    }
    const Collision parted =
        collide_parts(a, b.placed({b.transform().position + way.normal * way.depth, b.transform().angle}));
    return {way,
            deepest.first_part,
            deepest.second_part,
            parted.on_first,
            parted.on_first - way.normal * way.depth,
            move.has_value()};
}

}  // namespace moonbeam
