#include <moonbeam/collision.hpp>
#include <set>

#include "tests/core/collision/query_trials.hpp"
#include "tests/support/shapes.hpp"

// The queries on shapes that stand still, against the plain scan.
namespace moonbeam::test {
namespace {

void judge_convex_answer(const HardPair& pair, const Separation& found, QueryTally& tally) {
    const double depth = convex_depth(pair.plain_a, pair.plain_b);
    tally.expect(std::abs(found.depth - depth) <= pair.tolerance, "the depth is that of the best axis");
    tally.expect(is_unit(found.normal) && overlap_along(pair.plain_a, pair.plain_b, found.normal) <=
                                              depth + tolerance_of_normals(pair),
                 "the normal is such an axis");
    if (pair.exact && pair.a.radius() + pair.b.radius() == 0 && std::abs(depth) <= pair.tolerance)
        tally.expect(found.depth == 0, "a touch is exactly 0");
}

// No move that is shorter than `depth` leaves the shapes apart.
bool stays_stuck_within(const HardPair& pair, Vec2 direction, double depth) {
    return depth_at_least(pair.plain_a, pair.plain_b.moved(direction * depth)) >= -pair.tolerance;
}

void judge_collision(const HardPair& pair, const Collision& found, Random& random, QueryTally& tally) {
    const PlainShape& a = pair.plain_a;
    const PlainShape& b = pair.plain_b;
    const double at_least = depth_at_least(a, b);
    tally.expect(found.depth >= at_least - pair.tolerance, "no overlap is missed");
    if (at_least < -pair.tolerance)
        tally.expect(std::abs(found.depth - at_least) <= pair.tolerance, "a gap is the distance");
    tally.expect(std::abs(distance(pair.a, pair.b) - std::max(0.0, -at_least)) <= pair.tolerance,
                 "`distance` is the distance");
    tally.expect(is_unit(found.normal), "the normal has length 1");
    if (!found.shortest) return;
    const Vec2 move = found.normal * found.depth;
    tally.expect(std::abs(depth_at_least(a, b.moved(move))) <= pair.tolerance,
                 "the move leaves them touching");
    tally.expect(near(found.on_first, found.on_second + move, pair.tolerance),
                 "the move joins the two points");
    tally.expect(std::abs(depth_of_point(a, found.on_first)) <= pair.tolerance &&
                     std::abs(depth_of_point(b, found.on_second)) <= pair.tolerance,
                 "the points are on the surfaces");
    for (int tries = 0; !pair.convex && found.depth > pair.tolerance && tries < 12; ++tries) {
        const double share = tries % 3 == 0 ? random.between(0, 1) : 0.999;
        tally.expect(stays_stuck_within(pair, direction_of(random.between(0, 360)), found.depth * share),
                     "no shorter move parts them");
    }
}

TEST_CASE("collide and distance agree with the plain scan") {
    hold_to_the_scan(1'000'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random);
        const Collision found = collide(pair.a, pair.b);
        judge_collision(pair, found, random, tally);
        if (pair.convex) judge_convex_answer(pair, found, tally);
        return found.overlaps();
    });
}

TEST_CASE("separation and convex_gap agree with the plain scan") {
    hold_to_the_scan(1'000'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random, PairSorts::convex);
        const Convex a{pair.plain_a.points, {}, pair.plain_a.radius};
        const Convex b{pair.plain_b.points, {}, pair.plain_b.radius};
        judge_convex_answer(pair, convex_gap(a, b), tally);
        judge_convex_answer(pair, separation(a, b), tally);
        return separation(a, b).overlaps();
    });
}

TEST_CASE("the separation of circles and upright boxes agrees with the plain scan") {
    hold_to_the_scan(500'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random, PairSorts::second_is_round);
        const Bounds box = pair.a.bounds();
        const Bounds other = pair.b.bounds();
        const Circle ball{pair.plain_b.points[0], pair.b.radius()};
        const Circle corner{pair.plain_a.points[0], pair.a.radius()};
        const auto of_box = [](const Bounds& each) {
            return PlainShape{box_corners(each.min, each.max), 0, true};
        };
        const auto judge = [&](const Separation& found, const PlainShape& a, const PlainShape& b) {
            const double depth = convex_depth(a, b);
            tally.expect(std::abs(found.depth - depth) <= pair.tolerance,
                         "the depth is that of the best axis");
            tally.expect(is_unit(found.normal) && overlap_along(a, b, found.normal) <= depth + pair.tolerance,
                         "the normal is such an axis");
        };
        judge(separation(box, other), of_box(box), of_box(other));
        judge(separation(box, ball), of_box(box), pair.plain_b);
        judge(separation(corner, ball), {{corner.centre}, corner.radius}, pair.plain_b);
        return box.overlaps(other);
    });
}

TEST_CASE("manifolds agree with the plain scan") {
    hold_to_the_scan(500'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random);
        const double margin = random.below(2) == 0 ? 0 : 1000 * pair.tolerance;
        const double at_least = depth_at_least(pair.plain_a, pair.plain_b);
        const std::vector<Manifold> found = manifolds(pair.a, pair.b, margin);
        if (std::abs(at_least + margin) > pair.tolerance)
            tally.expect(found.empty() == (at_least < -margin),
                         "there are some for shapes within the margin");
        for (const Manifold& each : found) {
            for (const Manifold::Point& point : each.points) {
                const Vec2 half = each.normal * (point.depth / 2);
                tally.expect(depth_of_point(pair.plain_a, point.at + half) >= -pair.tolerance &&
                                 depth_of_point(pair.plain_b, point.at - half) >= -pair.tolerance,
                             "a point is halfway between the shapes");
                tally.expect(point.depth >= -margin - pair.tolerance && point.depth <= each.points[0].depth,
                             "the points are within the margin, the deepest first");
            }
            if (pair.convex) judge_convex_answer(pair, {each.points[0].depth, each.normal}, tally);
        }
        return !found.empty();
    });
}

TEST_CASE("way_out_along agrees with the plain scan") {
    hold_to_the_scan(500'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random);
        const Vec2 direction = pair.travel == Vec2{} ? Vec2{1, 0} : normalized(pair.travel);
        const double way = way_out_along(pair.a, pair.b, direction);
        const double after = depth_at_least(pair.plain_a, pair.plain_b.moved(direction * way));
        tally.expect(way >= 0 && after <= pair.tolerance, "they no longer overlap there");
        for (int tries = 0; way > 0 && tries < 4; ++tries)
            tally.expect(stays_stuck_within(pair, direction, way * (tries == 0 ? 1 : random.between(0, 1))),
                         "they are nowhere apart before");
        return way > 0;
    });
}

TEST_CASE("the Minkowski difference holds the moves after which the plain scan finds that shapes meet") {
    hold_to_the_scan(500'000, [](Random& random, QueryTally& tally) {
        const HardPair pair = hard_pair(random);
        const std::vector<Geometry> parts = minkowski_difference(pair.a, pair.b);
        bool met = false;
        for (const Vec2 move : {Vec2{}, pair.travel * random.between(0, 1), pair.travel / 2}) {
            double within = -infinity;
            for (const Geometry& part : parts)
                within = std::max(within, depth_of_point(plain_shape(part), move));
            const double depth = depth_at_least(pair.plain_a, pair.plain_b.moved(move));
            tally.expect(std::abs(std::min(0.0, within) - std::min(0.0, depth)) <= pair.tolerance,
                         "a move is as far from it as the shapes are then apart");
            met = met || depth > 0;
        }
        return met;
    });
}

TEST_CASE("a polygon is refused exactly when the plain scan finds that it meets itself") {
    hold_to_the_scan(1'000'000, [](Random& random, QueryTally& tally) {
        Polygon points(3 + random.below(6));
        const double stretch = random.below(2) == 0 ? 1 : 1000;
        for (Vec2& point : points) {
            const auto across = static_cast<double>(random.below(6));
            point = {static_cast<double>(random.below(6)) + across * stretch, across};
        }
        const tl::expected<Collider, PolygonFault> made = Collider::polygon(points);
        tally.expect(made.has_value() == is_simple_polygon(points), "the simple ones are taken");
        if (!made) return false;
        double area = 0;
        for (std::size_t i = 0; i < made->part_count(); ++i)
            area += std::abs(signed_area(made->part(i).points));
        tally.expect(area == std::abs(signed_area(points)), "the parts add up to the whole");
        return true;
    });
}

TEST_CASE("the broad phase pairs long and touching boxes as the plain scan does") {
    hold_to_the_scan(100'000, [](Random& random, QueryTally& tally) {
        std::vector<Bounds> boxes;
        for (std::size_t pairs = 1 + random.below(8); pairs > 0; --pairs) {
            const HardPair pair = hard_pair(random, PairSorts::convex);
            boxes.insert(boxes.end(), {pair.a.bounds(), pair.b.bounds()});
        }
        std::multiset<BroadPhase::Pair> expected;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            for (std::uint32_t j = 0; j < i; ++j) {
                if (!boxes[i].clipped_to(boxes[j]).empty()) expected.emplace(j, i);
            }
        }
        BroadPhase phase;
        const std::size_t at_first = random.below(boxes.size() + 1);
        const std::span<const BroadPhase::Pair> pairs = phase.reset(std::span(boxes).first(at_first));
        std::multiset<BroadPhase::Pair> found(pairs.begin(), pairs.end());
        for (auto i = static_cast<std::uint32_t>(at_first); i < boxes.size(); ++i) {
            for (const std::uint32_t earlier : phase.add(boxes[i])) found.emplace(earlier, i);
        }
        tally.expect(found == expected, "each pair is given once");
        return !expected.empty();
    });
}

}  // namespace
}  // namespace moonbeam::test
