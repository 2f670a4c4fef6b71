#include <moonbeam/collision.hpp>
#include <numbers>

#include "tests/core/collision/query_trials.hpp"

// The queries on shapes that move, against the plain scan.
namespace moonbeam::test {
namespace {

/// Where the second shape of a pair is stopped on its straight way.
struct SweepStop {
    double fraction = 0;
    Vec2 normal;  ///< From the first shape to the second.
};

// For shapes that do not overlap at the start.
void judge_sweep(const HardPair& pair, const std::optional<SweepStop>& stop, QueryTally& tally) {
    const Vec2 free_way = pair.travel * (stop ? stop->fraction : 1);
    tally.expect(depth_on_the_way(pair.plain_a, pair.plain_b, free_way) <= pair.tolerance,
                 "no hit is missed");
    if (!stop) return;
    const PlainShape there = pair.plain_b.moved(free_way);
    tally.expect(
        stop->fraction >= 0 && stop->fraction <= 1 && depth_at_least(pair.plain_a, there) >= -pair.tolerance,
        "they touch at the hit");
    tally.expect(is_unit(stop->normal) && dot(stop->normal, pair.travel) <= pair.tolerance,
                 "the normal is against the travel");
    if (pair.convex)
        tally.expect(overlap_along(pair.plain_a, there, stop->normal) <= tolerance_of_normals(pair),
                     "the normal parts them");
}

// Where nothing is rounded, a slide or a graze is known for what it is.
void expect_it_presses_in(const HardPair& pair, double fraction, QueryTally& tally) {
    if (!pair.exact || !pair.convex || !(pair.plain_a.closed || pair.plain_b.closed)) return;
    constexpr double a_little = 1e-5;
    tally.expect(
        convex_depth(pair.plain_a, pair.plain_b.moved(pair.travel * (fraction + a_little))) > pair.tolerance,
        "a slide or a graze is no hit");
}

// Gives true if that is all there is to judge.
bool judge_start(const HardPair& pair, bool starts_inside, Vec2 normal, QueryTally& tally) {
    const double depth =
        pair.convex ? convex_depth(pair.plain_a, pair.plain_b) : depth_at_least(pair.plain_a, pair.plain_b);
    if (std::abs(depth) > pair.tolerance)
        tally.expect(starts_inside == (depth > 0), "it says whether it starts inside");
    if (starts_inside && depth > pair.tolerance) tally.expect(is_unit(normal), "there is a way out");
    if (starts_inside && pair.convex && depth > pair.tolerance)
        tally.expect(overlap_along(pair.plain_a, pair.plain_b, normal) <= depth + tolerance_of_normals(pair),
                     "the way out is the shortest");
    return starts_inside;
}

bool is_on_both(const PlainShape& a, const PlainShape& b, Vec2 point, double tolerance) {
    return depth_of_point(a, point) >= -tolerance && depth_of_point(b, point) >= -tolerance;
}

TEST_CASE("the time of impact on a straight way agrees with the plain scan") {
    hold_to_the_scan(2'000'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random);
        const Vec2 shared = random.below(4) == 0 ? pair.travel * -0.5 : Vec2{};
        const auto moved = [](const Collider& shape, Vec2 by) {
            return Transform{shape.transform().position + by, shape.transform().angle};
        };
        const std::optional<FirstTouch> touch =
            time_of_impact(pair.a, moved(pair.a, shared), pair.b, moved(pair.b, shared + pair.travel));
        if (judge_start(pair, touch && touch->starts_inside, touch ? touch->normal : Vec2{}, tally))
            return false;
        judge_sweep(pair, touch ? std::optional(SweepStop{touch->fraction, touch->normal}) : std::nullopt,
                    tally);
        if (!touch) return false;
        tally.expect(touch->certain, "it is certain");
        tally.expect(is_on_both(pair.plain_a, pair.plain_b.moved(pair.travel * touch->fraction),
                                touch->point - shared * touch->fraction, pair.tolerance),
                     "the point is on both");
        expect_it_presses_in(pair, touch->fraction, tally);
        return true;
    });
}

TEST_CASE("the time of impact with turning agrees with the plain scan") {
    hold_to_the_scan(200'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random);
        const auto any_turn = [&] { return random.between(-1, 1) * (random.below(2) == 0 ? 400 : 2); };
        const Transform& a_from = pair.a.transform();
        const Transform& b_from = pair.b.transform();
        const Transform a_to{a_from.position, a_from.angle + (random.below(2) == 0 ? 0 : any_turn())};
        const Transform b_to{b_from.position + pair.travel, b_from.angle + any_turn()};
        const auto a_at = [&](double when) { return pair.unplaced_a.placed(part_way(a_from, a_to, when)); };
        const auto b_at = [&](double when) { return pair.unplaced_b.placed(part_way(b_from, b_to, when)); };
        const std::optional<FirstTouch> touch = time_of_impact(pair.a, a_to, pair.b, b_to);
        if (judge_start(pair, touch && touch->starts_inside, touch ? touch->normal : Vec2{}, tally))
            return false;
        constexpr int steps = 40;
        for (int step = 1; step <= steps; ++step) {
            const double when = (touch ? touch->fraction : 1) * step / steps;
            tally.expect(depth_at_least(a_at(when), b_at(when)) <= pair.tolerance, "no hit is missed");
        }
        if (!touch || !touch->certain) return false;
        const PlainShape a = a_at(touch->fraction);
        const PlainShape b = b_at(touch->fraction);
        tally.expect(is_on_both(a, b, touch->point, pair.tolerance), "the point is on both");
        tally.expect(is_unit(touch->normal), "the normal has length 1");
        if (pair.convex)
            tally.expect(overlap_along(a, b, touch->normal) <= tolerance_of_normals(pair),
                         "the normal parts them");
        return true;
    });
}

TEST_CASE("rays and circles are cast as the plain scan finds") {
    hold_to_the_scan(1'000'000, [](Random& random, QueryTally& tally) {
        HardPair pair = hard_pair(random, PairSorts::second_is_round);
        const Circle mover{pair.plain_b.points[0], pair.b.radius()};
        const std::optional<CastHit> hit = mover.radius == 0 ? cast_ray(mover.centre, pair.travel, pair.a)
                                                             : cast_circle(mover, pair.travel, pair.a);
        if (judge_start(pair, hit && hit->starts_inside, hit ? hit->normal : Vec2{}, tally)) return false;
        // A ray gets the normal of the edge that it hits, however rounding has turned that of a doubled
        // corner.
        const auto is_hit = [&](Vec2 corner) { return hit && near(corner, hit->point, pair.tolerance); };
        if (std::ranges::count_if(pair.plain_a.points, is_hit) > 1) pair.convex = false;
        judge_sweep(pair, hit ? std::optional(SweepStop{hit->fraction, hit->normal}) : std::nullopt, tally);
        if (!hit) return false;
        tally.expect(is_on_both(pair.plain_a, pair.plain_b.moved(pair.travel * hit->fraction), hit->point,
                                pair.tolerance),
                     "the point is on both");
        if (mover.radius + pair.a.radius() == 0) expect_it_presses_in(pair, hit->fraction, tally);
        return true;
    });
}

TEST_CASE("the impact of convex shapes agrees with the plain scan") {
    hold_to_the_scan(1'000'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random, PairSorts::convex);
        const Convex still{pair.plain_a.points, {}, pair.a.radius()};
        const Convex mover{pair.plain_b.points, {}, pair.b.radius()};
        const std::optional<Impact> hit = impact(mover, pair.travel, still);
        const double depth = convex_depth(pair.plain_a, pair.plain_b);
        if (depth < -pair.tolerance) {
            judge_sweep(pair, hit ? std::optional(SweepStop{hit->fraction, hit->normal}) : std::nullopt,
                        tally);
            return hit.has_value();
        }
        if (depth <= pair.tolerance) {
            // They touch, on whichever side of it rounding has put them.
            if (pair.plain_a.closed || pair.plain_b.closed)
                tally.expect(hit || depth_on_the_way(pair.plain_a, pair.plain_b, pair.travel) <=
                                        tolerance_of_normals(pair),
                             "no hit is missed from a touch");
            return false;
        }
        constexpr double a_little = 1e-6;
        const double change = convex_depth(pair.plain_a, pair.plain_b.moved(pair.travel * a_little)) - depth;
        if (change > pair.tolerance) tally.expect(hit.has_value(), "heading further in is a hit");
        if (hit) tally.expect(hit->fraction == 0, "in contact, a hit comes at once");
        return false;
    });
}

TEST_CASE("the impact of a circle on an arc agrees with small steps") {
    hold_to_the_scan(200'000, [](Random& random, QueryTally& tally) {
        constexpr double tolerance = 1e-9;
        const double radius = random.between(0.1, 1) * (random.below(2) == 0 ? 1 : 100);
        const double first = random.between(0, 360);
        const double sweep = random.between(1, 359);
        const Arc arc = make_arc(random.point(-100, 100), radius, first + sweep / 2, sweep);
        const auto gap_at = [&](Vec2 place) {
            const Vec2 offset = place - arc.centre;
            const double degrees = std::atan2(offset.y, offset.x) * 180 / std::numbers::pi;
            if (std::fmod(degrees - first + 720, 360) <= sweep) return std::abs(length(offset) - radius);
            return std::min(distance(offset, direction_of(first) * radius),
                            distance(offset, direction_of(first + sweep) * radius));
        };
        const auto beside_it = [&] {
            return arc.centre +
                   direction_of(first + random.between(-0.2, 1.2) * sweep) * (radius + random.between(-1, 1));
        };
        const Circle mover{beside_it(), random.between(0.01, 0.5)};
        const Vec2 travel = (beside_it() - mover.centre) * random.between(0.5, 2);
        if (gap_at(mover.centre) < mover.radius + tolerance) return false;
        const std::optional<Impact> hit = impact(mover, travel, arc);
        const Vec2 end = mover.centre + travel * (hit ? hit->fraction : 1);
        constexpr int steps = 100;
        for (int step = 1; step <= steps; ++step)
            tally.expect(gap_at(lerp(mover.centre, end, 1.0 * step / steps)) >= mover.radius - tolerance,
                         "no hit is missed");
        if (hit)
            tally.expect(gap_at(end - hit->normal * mover.radius) <= tolerance,
                         "the normal leads from the arc");
        return hit.has_value();
    });
}

}  // namespace
}  // namespace moonbeam::test
