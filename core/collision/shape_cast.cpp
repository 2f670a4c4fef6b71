#include "core/collision/shape_cast.hpp"

#include "core/collision/impact.hpp"
#include "core/collision/polygon.hpp"
#include "core/geometry/orientation.hpp"

namespace moonbeam {
namespace {

std::optional<CastHit> start_inside(const Circle& mover, const Outline& shape) {
    const Vec2 nearest = nearest_point(shape, mover.centre);
    const bool enclosed =
        shape.closed && (shape.arc ? distance(mover.centre, shape.arc->centre) < shape.arc->radius
                                   : side_of_rings(shape, mover.centre) == Side::inside);
    if (!enclosed && distance(nearest, mover.centre) >= mover.radius) return std::nullopt;
    return CastHit{0, nearest, normalized(enclosed ? nearest - mover.centre : mover.centre - nearest), true};
}

template <class Piece>
std::optional<CastHit> cast_on_piece(const Circle& mover, Vec2 travel, const Piece& piece) {
    if constexpr (std::is_same_v<Piece, Segment>) {
        // By the exact test, so that a ray cannot slip between two edges.
        if (mover.radius == 0) {
            const Segment path{mover.centre, mover.centre + travel};
            const std::optional<Vec2> point = intersect(path, piece).point;
            if (!point) return std::nullopt;
            const Vec2 front = left_of(normalized(piece.b - piece.a));
            // The side is exact too, for a ray that all but runs along the piece.
            const bool from_behind =
                orientation(piece.a, piece.b, path.a) > orientation(piece.a, piece.b, path.b);
            return CastHit{nearest_fraction(path, *point), *point, from_behind ? -front : front};
        }
    }
    const std::optional<Impact> hit = impact(mover, travel, piece);
    if (!hit) return std::nullopt;
    return CastHit{std::min(1.0, hit->fraction),
                   mover.centre + travel * hit->fraction - hit->normal * mover.radius, hit->normal};
}

// Whether a path that meets edge `index` of a polygon goes inside there. `winding` is the sign of the area.
bool enters_polygon(const Segment& path, const Outline& shape, std::size_t index, int winding) {
    const auto side = [&](Vec2 point) { return winding * orientation(path.a, path.b, point); };
    const auto heads_in = [&](const Segment& edge) {
        return winding * orientation(edge.a, edge.b, path.b) > 0;
    };
    const Segment edge = shape.edge(index);
    if (side(edge.a) != 0 && side(edge.b) != 0) return heads_in(edge);
    // At a corner, both of its edges have a say.
    const bool at_start = side(edge.a) == 0;
    Segment other = edge;
    std::size_t next = index;
    do {
        next = at_start ? shape.before(next) : shape.after(next);
        other = shape.edge(next);
    } while (other.a == other.b && next != index);
    const Segment& before = at_start ? other : edge;
    const Segment& after = at_start ? edge : other;
    const bool juts_out = winding * orientation(before.a, before.b, after.b) > 0;
    return juts_out ? heads_in(before) && heads_in(after) : heads_in(before) || heads_in(after);
}

template <class Record>
std::optional<CastHit> cast_on_outline(const Circle& mover, Vec2 travel, const Outline& shape,
                                       const Record& record) {
    std::optional<CastHit> first = start_inside(mover, shape);
    if (first) return first;
    if (shape.arc) {
        first = cast_on_piece(mover, travel, *shape.arc);
        record(first);
    }
    const double area = shape.closed && mover.radius == 0 ? signed_area(shape.points) : 0;
    const Segment path{mover.centre, mover.centre + travel};
    for (std::size_t i = 0; !shape.arc && i < shape.edge_count(); ++i) {
        const std::optional<CastHit> hit = cast_on_piece(mover, travel, shape.edge(i));
        record(hit);
        if (hit && (!first || hit->fraction < first->fraction) &&
            (area == 0 || enters_polygon(path, shape, i, area > 0 ? 1 : -1)))
            first = hit;
    }
    return first;
}

}  // namespace

std::optional<CastHit> cast_circle(const Circle& mover, Vec2 travel, const Outline& shape) {
    return cast_on_outline(mover, travel, shape, [](const std::optional<CastHit>&) {});
}

std::optional<CastHit> cast_circle(const Circle& mover, Vec2 travel, const Outline& shape,
                                   std::vector<std::optional<CastHit>>& steps) {
    return cast_on_outline(mover, travel, shape,
                           [&](const std::optional<CastHit>& hit) { steps.push_back(hit); });
}

std::optional<CastHit> cast_circle(const Circle& mover, Vec2 travel, const Collider& shape) {
    const Circle padded{mover.centre, mover.radius + shape.radius()};
    std::optional<CastHit> hit;
    if (shape.core().closed) {
        hit = cast_circle(padded, travel, shape.core());
    } else {
        // A chain may be long, and only its edges near the way count.
        shape.for_each_part_near(
            bounds_of(mover.centre, mover.centre + travel).grown(mover.radius), [&](std::size_t part) {
                const std::span<const Vec2> ends = shape.part(part).points;
                const std::optional<CastHit> next =
                    cast_circle(padded, travel, Outline{{ends.front(), ends.back()}, false});
                const auto order = [&](const CastHit& each) {
                    return std::pair(each.fraction, distance(each.point, mover.centre));
                };
                if (next && (!hit || order(*next) < order(*hit))) hit = next;
            });
    }
    if (hit && hit->starts_inside) {
        // The nearest point shows no way out to a centre that is on it, nor out of a notch.
        const Collision overlap = collide(shape, Collider::circle(mover.centre, mover.radius));
        return CastHit{0, overlap.on_first, overlap.normal, true};
    }
    if (hit) hit->point = hit->point + hit->normal * shape.radius();
    return hit;
}

}  // namespace moonbeam
