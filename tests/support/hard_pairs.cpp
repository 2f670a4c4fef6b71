#include "tests/support/hard_pairs.hpp"

#include "tests/support/shapes.hpp"

namespace moonbeam::test {
namespace {

/// Those before `chain` are convex.
enum class ShapeSort : std::uint8_t {
    point,
    segment,
    box,
    triangle,
    oval,
    chain,
    star,
    notched,
    holed,
    count
};

bool one_in(Random& random, std::size_t count) {
    return random.below(count) == 0;
}

// Each power of ten between the two is as likely as any other.
double any_magnitude(Random& random, int lowest, int highest) {
    const int power = lowest + static_cast<int>(random.below(static_cast<std::size_t>(highest - lowest)));
    double value = random.between(1, 10);
    for (int i = 0; i < std::abs(power); ++i) value = power < 0 ? value / 10 : value * 10;
    return value;
}

double nearly_nothing(Random& random) {
    return one_in(random, 3) ? 0 : any_magnitude(random, -17, -2) * (one_in(random, 2) ? 1 : -1);
}

Vec2 whole_point(Random& random, std::size_t reach) {
    const auto whole = [&] {
        return static_cast<double>(random.below(2 * reach + 1)) - static_cast<double>(reach);
    };
    return {whole(), whole()};
}

Polygon points_round_the_origin(Random& random, std::size_t count, double least_reach) {
    Polygon points;
    for (std::size_t i = 0; i < count; ++i) {
        const double turn = (static_cast<double>(i) + random.between(0, 0.6)) / static_cast<double>(count);
        points.push_back(direction_of(360 * turn) * random.between(least_reach, 1));
    }
    return points;
}

Polygon notched_points(Random& random) {
    if (one_in(random, 2)) return {{0, 0}, {4, 0}, {4, 2}, {2, 2}, {2, 4}, {0, 4}};
    return {{-3, -2}, {3, -2}, {3, 2}, {1, 2}, {1, 0}, {-1, 0}, {-1, 2}, {-3, 2}};
}

Polygon whole_points_of(Random& random, ShapeSort sort) {
    const auto any = [&] { return whole_point(random, 3); };
    switch (sort) {
        case ShapeSort::point: return {any()};
        case ShapeSort::segment: return {any(), any()};
        case ShapeSort::box: return box_corners({-1, -1}, whole_point(random, 1) + Vec2{1, 1});
        case ShapeSort::triangle: return {any(), any(), any()};
        case ShapeSort::oval: return {{2, 0}, {1, 1}, {0, 2}, {-2, 0}, {0, -2}};
        case ShapeSort::chain: return {any(), any(), any(), any()};
        case ShapeSort::star: return {any(), any(), any(), any(), any()};
        case ShapeSort::holed: return box_corners({-4, -4}, {4, 4});
        default: return notched_points(random);
    }
}

Polygon free_points_of(Random& random, ShapeSort sort) {
    constexpr std::size_t many_corners = 30;
    Polygon points;
    switch (sort) {
        case ShapeSort::oval:
            points =
                points_round_the_origin(random, 4 + random.below(one_in(random, 4) ? many_corners : 8), 1);
            break;
        case ShapeSort::chain:
        case ShapeSort::star: points = points_round_the_origin(random, 4 + random.below(5), 0.3); break;
        default: points = whole_points_of(random, sort);
    }
    const double stretch = one_in(random, 3) ? any_magnitude(random, 0, 3) : random.between(0.5, 2);
    const double squeeze = one_in(random, 6) ? any_magnitude(random, -4, 0) : random.between(0.5, 2);
    for (Vec2& point : points) point = {point.x * stretch, point.y * squeeze};
    // As in a circle that is closed by working out its first point again.
    if (points.size() > 3 && one_in(random, 6))
        points.push_back(lerp(points.front(), points.back(), any_magnitude(random, -16, -8)));
    return points;
}

// Anywhere about the middle of the box that these are the corners of.
Polygon hole_within(Random& random, const Polygon& corners) {
    const Bounds box = bounds_of(corners);
    Polygon hole(3 + random.below(2));
    for (Vec2& point : hole) {
        const Vec2 eighths = whole_point(random, 3);
        point = box.centre() + Vec2{eighths.x * box.size().x, eighths.y * box.size().y} / 8;
    }
    return hole;
}

struct DrawnShape {
    Collider collider;
    PlainShape plain;
};

DrawnShape drawn_shape(Random& random, ShapeSort first_unwanted, bool whole, double scale) {
    for (;;) {
        const auto sort = static_cast<ShapeSort>(random.below(static_cast<std::size_t>(first_unwanted)));
        Geometry geometry{whole ? whole_points_of(random, sort) : free_points_of(random, sort), 0,
                          sort == ShapeSort::chain};
        if (one_in(random, sort == ShapeSort::point ? 2 : 4))
            geometry.radius = (whole ? 1 : any_magnitude(random, -3, 0)) * scale;
        if (one_in(random, 2)) std::ranges::reverse(geometry.points);
        for (Vec2& point : geometry.points) point = point * scale;
        PlainShape plain = plain_shape(geometry);
        tl::expected<Collider, PolygonFault> made = Collider::make(geometry);
        if (sort == ShapeSort::holed) {
            plain.hole = hole_within(random, plain.points);
            Outline outline{plain.points, true};
            set_holes(outline, {&plain.hole, 1});
            made =
                Collider::of(outline).map([&](const Collider& shape) { return shape.grown(plain.radius); });
        }
        if (made) return {*made, plain};
    }
}

Segment any_edge_of(Random& random, const PlainShape& shape) {
    const std::size_t first = random.below(shape.points.size());
    return {shape.points[first], shape.points[(first + 1) % shape.points.size()]};
}

Vec2 any_place_on(Random& random, const Segment& edge) {
    return one_in(random, 3) ? edge.a : lerp(edge.a, edge.b, random.between(0, 1));
}

// The move after which the corner of `b` that faces an edge of `a` lies on it, give or take a hair.
Vec2 move_to_touch(Random& random, const PlainShape& a, const PlainShape& b, double scale) {
    const Segment edge = any_edge_of(random, a);
    Vec2 out = edge.a == edge.b ? direction_of(random.between(0, 360)) : left_of(normalized(edge.b - edge.a));
    if (signed_area(a.points) < 0) out = -out;
    const Vec2 corner = *std::ranges::min_element(b.points, {}, [&](Vec2 point) { return dot(point, out); });
    return any_place_on(random, edge) + out * (a.radius + b.radius + nearly_nothing(random) * scale) - corner;
}

Vec2 hard_travel(Random& random, const PlainShape& a, const PlainShape& b, double scale) {
    const Segment edge = any_edge_of(random, a);
    const Vec2 aimed = any_place_on(random, edge) - any_place_on(random, any_edge_of(random, b));
    switch (random.below(5)) {
        case 0: return rotated(edge.b - edge.a, direction_of(nearly_nothing(random))) * random.between(-2, 2);
        case 1: return direction_of(random.between(0, 360)) * any_magnitude(random, -3, 2) * scale;
        case 2: return aimed * any_magnitude(random, 0, 3);
        default: return aimed * random.between(0.9, 3);
    }
}

double largest_coordinate(const PlainShape& shape) {
    const Bounds box = bounds_of(shape.points).grown(shape.radius);
    return std::max({-box.min.x, -box.min.y, box.max.x, box.max.y});
}

}  // namespace

HardPair hard_pair(Random& random, PairSorts sorts) {
    const bool whole = one_in(random, 3);
    const bool exact = whole && one_in(random, 2);
    const double scale = exact || !one_in(random, 3) ? 1 : any_magnitude(random, -30, 30);
    const ShapeSort unwanted = sorts == PairSorts::convex ? ShapeSort::chain : ShapeSort::count;
    const DrawnShape first = drawn_shape(random, unwanted, whole, scale);
    const DrawnShape second = drawn_shape(
        random, sorts == PairSorts::second_is_round ? ShapeSort::segment : unwanted, whole, scale);

    const auto quarters = [&] { return 90.0 * static_cast<double>(random.below(4)); };
    const double distance_from_origin = one_in(random, 4) ? any_magnitude(random, 0, 4) : 1;
    const Transform place_a{exact ? Vec2{} : random.point(-1, 1) * distance_from_origin * scale,
                            exact || one_in(random, 8) ? quarters() : random.between(-360, 360)};
    const PlainShape a = first.plain.placed(place_a);
    Transform place_b{place_a.apply(whole_point(random, 5) * scale), place_a.angle + quarters()};
    if (!whole) {
        place_b.angle += one_in(random, 2) ? nearly_nothing(random) : random.between(0, 90);
        const PlainShape b = second.plain.placed(place_b);
        place_b.position = place_b.position + move_to_touch(random, a, b, scale);
        if (one_in(random, 2))
            place_b.position = place_b.position + random.point(-1, 1) * any_magnitude(random, -1, 1) * scale;
    }
    const PlainShape b = second.plain.placed(place_b);
    const Vec2 travel = !whole ? hard_travel(random, a, b, scale)
                        : one_in(random, 2)
                            ? rotated(whole_point(random, 2) * 4 * scale, direction_of(place_a.angle))
                            : (any_edge_of(random, a).a - any_edge_of(random, b).a) * 2;
    // A doubled corner can make a tiny notch, which has normals of its own.
    const bool convex = first.collider.part_count() + second.collider.part_count() == 2;
    constexpr double share_of_largest = 1e-10;
    return {
        first.collider.placed(place_a),
        second.collider.placed(place_b),
        a,
        b,
        first.plain,
        second.plain,
        travel,
        convex,
        exact,
        share_of_largest * std::max({scale, length(travel), largest_coordinate(a), largest_coordinate(b)})};
}

}  // namespace moonbeam::test
