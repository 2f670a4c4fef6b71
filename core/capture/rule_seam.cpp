#include "core/capture/rules.hpp"

#include "core/collision/convex_gap.hpp"
#include "core/collision/manifold.hpp"
#include "core/collision/parting.hpp"

namespace moonbeam {
namespace {

/// The sine of the angle, about 3 degrees, within which a surface counts as square to a normal. A push that
/// is less askew than this snags nothing.
constexpr double square_enough = 0.05;
/// Only a little more than rounding.
constexpr double any_tilt = 1e-9;

/// Where a normal comes from on one convex part: a stretch of a face, or a corner.
struct NormalSource {
    Segment stretch;
    Vec2 normal;
    bool is_face = false;
    double least_tilt = 0;  ///< The sine of the angle by which a cover has to rise along the normal.
};

NormalSource source_of(const Convex& solid, const Convex& mover, Vec2 normal, double least_tilt) {
    const Segment face = face_towards(solid, normal);
    const Vec2 out = normal * solid.radius;
    const Vec2 along = normalized(face.b - face.a);
    if (along == Vec2{} || std::abs(dot(along, normal)) > least_tilt)
        return {{face.a + out, face.a + out}, normal, false, least_tilt};
    const Interval shadow = shadow_on({mover.points}, along, face.a);
    const auto at = [&](double way) { return face.a + along * std::clamp(way, 0.0, length(face)) + out; };
    return {{at(shadow.from), at(shadow.to)}, normal, true, least_tilt};
}

// Whether `cover` is at `point`, and goes on from there to the side that the normal points to.
bool covers(const Convex& cover, Vec2 point, const NormalSource& source, double tolerance) {
    const Vec2 probe = source.is_face ? point + source.normal * (2 * tolerance) : point;
    if (convex_gap(cover, {{&probe, 1}}).depth < -tolerance) return false;
    return std::ranges::any_of(cover.points, [&](Vec2 corner) {
        const Vec2 reach = corner + source.normal * cover.radius - point;
        return dot(reach, source.normal) > std::max(tolerance, source.least_tilt * length(reach));
    });
}

bool covers(const Collider& cover, Vec2 point, const NormalSource& source, double tolerance) {
    bool covered = false;
    cover.for_each_part_near(square_about(point, 3 * tolerance), [&](std::size_t part) {
        covered = covered || covers(cover.part(part), point, source, tolerance);
    });
    return covered;
}

/// Where on the solid a normal comes from.
struct EdgeBehind {
    enum class State : std::uint8_t { out_of_reach, open, covered };

    State state = State::out_of_reach;
    Segment stretch;
    std::optional<ShapeNumber> neighbour;  ///< That covers it. Nothing if the shape covers it itself.
};

// `pair.a` is the solid. Without a world, only its own parts can cover it.
EdgeBehind edge_behind(const AuditWorld* world, const JudgedPair& pair, Vec2 normal, double least_tilt) {
    const double tolerance = pair.tolerance();
    const Collider& solid = pair.a.collider();
    EdgeBehind edge;
    pair.for_each_near_parts([&](std::size_t i, std::size_t j) {
        if (edge.state == EdgeBehind::State::open) return;
        const Convex mover = pair.b.collider().part(j);
        const NormalSource source = source_of(solid.part(i), mover, normal, least_tilt);
        const std::array points{source.stretch.a, source.stretch.b,
                                (source.stretch.a + source.stretch.b) / 2};
        // An edge on the far side gives a normal that is plainly wrong, and no seam.
        if (convex_gap({std::span(points).first(2)}, mover).depth < -pair.reach()) return;
        std::optional<ShapeNumber> neighbour;
        const bool is_covered = std::ranges::all_of(points, [&](Vec2 point) {
            bool found = solid.part_count() > 1 && covers(solid, point, source, tolerance);
            if (found || world == nullptr) return found;
            world->for_each_static_near(square_about(point, 3 * tolerance), [&](const AuditedShape& other) {
                if (found || other.number == pair.a.number || other.traits->facing ||
                    !must_collide(*other.traits, *pair.b.traits))
                    return;
                found = covers(other.collider(), point, source, tolerance);
                if (found) neighbour = other.number;
            });
            return found;
        });
        if (!is_covered) {
            edge = {EdgeBehind::State::open};
        } else if (!edge.neighbour) {
            edge = {EdgeBehind::State::covered, source.stretch, neighbour};
        }
    });
    return edge;
}

// The same for a pair in either order, and a normal from its first shape. It needs just one static shape.
EdgeBehind static_edge_behind(const AuditWorld& world, const JudgedPair& pair, Vec2 normal,
                              double least_tilt) {
    if (normal == Vec2{} || pair.a.traits->is_static == pair.b.traits->is_static) return {};
    if (pair.a.traits->is_static) return edge_behind(&world, pair, normalized(normal), least_tilt);
    return edge_behind(&world, {pair.b, pair.a, pair.header}, -normalized(normal), least_tilt);
}

}  // namespace

std::optional<ShapeNumber> cover_of_way_out(const AuditWorld& world, const JudgedPair& pair) {
    if (!pair.a.traits->is_static && !pair.b.traits->is_static) return std::nullopt;
    return static_edge_behind(world, pair, collide(pair.a.collider(), pair.b.collider()).normal, any_tilt)
        .neighbour;
}

bool answers_for_the_surface(const AuditWorld& world, const JudgedPair& pair, const CollisionAnswer& answer) {
    const EdgeBehind edge = static_edge_behind(world, pair, answer.normal.value_or(Vec2{}), square_enough);
    // Whether a side that a neighbour covers makes a seam is judged on its own.
    if (edge.state != EdgeBehind::State::open && !edge.neighbour) return false;
    if (!answer.depth) return true;
    // From just clearing this shape, to clearing its face as if that went on for ever.
    const Vec2 normal = normalized(*answer.normal);
    const Collider& a = pair.a.collider();
    const Collider& b = pair.b.collider();
    const Vec2 origin = a.core().points.front();
    const double most = shadow_on({a.core().points, {}, a.radius()}, normal, origin).to -
                        shadow_on({b.core().points, {}, b.radius()}, normal, origin).from + pair.skins();
    const double least = std::min(most, way_out_along(a.grown(pair.skins()), b, normal));
    const double move = *answer.depth * length(*answer.normal);
    return move >= least - pair.tolerance() && move <= most + pair.tolerance();
}

std::optional<AuditFinding> find_seam(const AuditWorld& world, const JudgedPair& pair,
                                      const CollisionAnswer& answer) {
    const Vec2 normal = normalized(answer.normal.value_or(Vec2{}));
    const EdgeBehind edge = static_edge_behind(world, pair, normal, square_enough);
    if (!edge.neighbour) return std::nullopt;
    const bool solid_first = pair.a.traits->is_static;

    // Our answer is that of the surface which is really there: the deeper of the two static shapes.
    AuditFinding finding = pair.finding(FindingKind::seam);
    const AuditedShape& cover = *world.find(*edge.neighbour);
    const CollisionAnswer of_cover =
        JudgedPair{solid_first ? cover : pair.a, solid_first ? pair.b : cover, pair.header}
            .finding(FindingKind::seam)
            .ours;
    if (of_cover.depth > finding.ours.depth &&
        dot(*finding.ours.normal, normal) > dot(*of_cover.normal, normal))
        finding.ours = of_cover;
    finding.ours.point = edge.stretch.a;
    finding.game = answer;
    finding.cover = edge.neighbour;
    finding.snagged = solid_first ? pair.b.number : pair.a.number;
    finding.line = edge.stretch;
    return finding;
}

bool is_inner_edge(const JudgedPair& pair, Vec2 normal) {
    return edge_behind(nullptr, pair, normal, square_enough).state == EdgeBehind::State::covered ||
           edge_behind(nullptr, {pair.b, pair.a, pair.header}, -normal, square_enough).state ==
               EdgeBehind::State::covered;
}

}  // namespace moonbeam
