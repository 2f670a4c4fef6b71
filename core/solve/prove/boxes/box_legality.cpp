#include "core/solve/prove/boxes/box_legality.hpp"

#include "core/game/placements.hpp"
#include "core/solve/prove/boxes/cone.hpp"

namespace moonbeam {
namespace {

// Whether the ends of `edge` are on both sides of the line of `other`, by more than `margin`.
bool straddles(const Segment& edge, const Segment& other, double margin) {
    const Vec2 along = other.b - other.a;
    const double a = cross(along, edge.a - other.a);
    const double b = cross(along, edge.b - other.a);
    return a * b < 0 && std::min(std::abs(a), std::abs(b)) > margin * length(along);
}

}  // namespace

BoxLegality::BoxLegality(const Puzzle& puzzle) : level_(puzzle.level().bounds()) {
    for (const Object& object : puzzle.level().objects) {
        if (object.player.any() || object.motion.any() || object.body() != nullptr) continue;
        if (object.is_solid() || object.is<Zone>())
            fixed_.push_back({&object, outline_of(object), bounds_of(object)});
    }
}

bool BoxLegality::surely_cross(const LooseOutline& piece, const LooseOutline& other) {
    if (piece.outline.arc || other.outline.arc || !is_kept_out_of(*piece.object, *other.object)) return false;
    // Two edges can only stop crossing when an end of one passes over the other.
    const double margin = piece.play + other.play + cone_slack;
    for (std::size_t i = 0; i < piece.outline.edge_count(); ++i) {
        for (std::size_t j = 0; j < other.outline.edge_count(); ++j) {
            const Segment own = piece.outline.edge(i);
            const Segment others = other.outline.edge(j);
            if (straddles(own, others, margin) && straddles(others, own, margin)) return true;
        }
    }
    return false;
}

bool BoxLegality::is_surely_barred(const LooseOutline& piece) const {
    const double margin = piece.play + cone_slack;
    const auto any_point = [&](const auto& test) { return std::ranges::any_of(piece.outline.points, test); };
    if (any_point([&](Vec2 point) { return !level_.grown(margin).contains(point); })) return true;
    return std::ranges::any_of(fixed_, [&](const LooseOutline& other) {
        if (!piece.bounds.overlaps(other.bounds) || !is_kept_out_of(*piece.object, *other.object))
            return false;
        const auto is_deep_inside = [&](Vec2 point) {
            return other.outline.closed && encloses(other.outline, point) &&
                   distance(other.outline, point) > margin;
        };
        return surely_cross(piece, other) || any_point(is_deep_inside);
    });
}

}  // namespace moonbeam
