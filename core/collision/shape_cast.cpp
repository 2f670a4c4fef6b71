#include "core/collision/shape_cast.hpp"

#include "core/collision/impact.hpp"
#include "core/collision/polygon.hpp"

namespace moonbeam {
namespace {

std::optional<CastHit> start_inside(const Circle& mover, const Outline& shape) {
    const Vec2 nearest = nearest_point(shape, mover.centre);
    const bool enclosed =
        shape.closed && (shape.arc ? distance(mover.centre, shape.arc->centre) < shape.arc->radius
                                   : side_of_polygon(shape.points, mover.centre) == Side::inside);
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
            return CastHit{nearest_fraction(path, *point), *point, dot(front, travel) > 0 ? -front : front};
        }
    }
    const std::optional<Impact> hit = impact(mover, travel, piece);
    if (!hit) return std::nullopt;
    return CastHit{hit->fraction, mover.centre + travel * hit->fraction - hit->normal * mover.radius,
                   hit->normal};
}

template <class Record>
std::optional<CastHit> cast_on_outline(const Circle& mover, Vec2 travel, const Outline& shape,
                                       const Record& record) {
    std::optional<CastHit> first = start_inside(mover, shape);
    if (first) return first;
    const auto offer = [&](const std::optional<CastHit>& hit) {
        record(hit);
        if (hit && (!first || hit->fraction < first->fraction)) first = hit;
    };
    if (shape.arc) offer(cast_on_piece(mover, travel, *shape.arc));
    for (std::size_t i = 0; !shape.arc && i < shape.edge_count(); ++i)
        offer(cast_on_piece(mover, travel, shape.edge(i)));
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

}  // namespace moonbeam
