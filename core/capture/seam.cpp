#include "core/capture/seam.hpp"

#include "core/collision/convex_gap.hpp"
#include "core/collision/manifold.hpp"

namespace moonbeam {
namespace {

/// The sine of the angle, about 3 degrees, within which a surface counts as square to a normal. A push that
/// is less askew than this snags nothing.
constexpr double square_enough = 0.05;

/// Where a normal comes from on one convex part: a stretch of a face, or a corner.
struct NormalSource {
    Segment stretch;
    Vec2 normal;
    bool is_face = false;
};

NormalSource source_of(const Convex& solid, const Convex& mover, Vec2 normal) {
    const Segment face = face_towards(solid, normal);
    const Vec2 out = normal * solid.radius;
    const Vec2 along = normalized(face.b - face.a);
    if (along == Vec2{} || std::abs(dot(along, normal)) > square_enough)
        return {{face.a + out, face.a + out}, normal};
    const Interval shadow = shadow_on({mover.points}, along, face.a);
    const auto at = [&](double way) { return face.a + along * std::clamp(way, 0.0, length(face)) + out; };
    return {{at(shadow.from), at(shadow.to)}, normal, true};
}

// Whether `cover` is at `point`, and goes on from there to the side that the normal points to.
bool covers(const Convex& cover, Vec2 point, const NormalSource& source, double tolerance) {
    const Vec2 probe = source.is_face ? point + source.normal * (2 * tolerance) : point;
    if (convex_gap(cover, {{&probe, 1}}).depth < -tolerance) return false;
    return std::ranges::any_of(cover.points, [&](Vec2 corner) {
        const Vec2 reach = corner + source.normal * cover.radius - point;
        return dot(reach, source.normal) > std::max(tolerance, square_enough * length(reach));
    });
}

bool covers(const Collider& cover, Vec2 point, const NormalSource& source, double tolerance) {
    bool covered = false;
    cover.for_each_part_near(Bounds{point, point}.grown(3 * tolerance), [&](std::size_t part) {
        covered = covered || covers(cover.part(part), point, source, tolerance);
    });
    return covered;
}

struct CoveredEdge {
    Segment stretch;
    std::optional<ShapeNumber> neighbour;  ///< Nothing if the shape covers it itself.
};

// `pair.a` is the solid. Without a world, only its own parts can cover it.
std::optional<CoveredEdge> covered_edge(const AuditWorld* world, const JudgedPair& pair, Vec2 normal) {
    const double tolerance = pair.tolerance();
    const Collider& solid = pair.a.collider();
    std::optional<CoveredEdge> covered;
    bool open = false;
    pair.for_each_near_parts([&](std::size_t i, std::size_t j) {
        if (open) return;
        const Convex mover = pair.b.collider().part(j);
        const NormalSource source = source_of(solid.part(i), mover, normal);
        const std::array points{source.stretch.a, source.stretch.b,
                                (source.stretch.a + source.stretch.b) / 2};
        std::optional<ShapeNumber> neighbour;
        const bool is_covered = std::ranges::all_of(points, [&](Vec2 point) {
            bool found = solid.part_count() > 1 && covers(solid, point, source, tolerance);
            if (found || world == nullptr) return found;
            world->for_each_static_near(
                Bounds{point, point}.grown(3 * tolerance), [&](const AuditedShape& other) {
                    if (found || other.number == pair.a.number || other.traits->facing ||
                        !must_collide(*other.traits, *pair.b.traits))
                        return;
                    found = covers(other.collider(), point, source, tolerance);
                    if (found) neighbour = other.number;
                });
            return found;
        });
        if (!is_covered && solid.part_count() + pair.b.collider().part_count() == 2) return;
        // An edge on the far side gives a normal that is plainly wrong, and no seam.
        if (convex_gap({std::span(points).first(2)}, mover).depth < -pair.reach()) return;
        open = !is_covered;
        if (!covered || neighbour) covered = {source.stretch, neighbour};
    });
    return open ? std::nullopt : covered;
}

}  // namespace

std::optional<AuditFinding> find_seam(const AuditWorld& world, const JudgedPair& pair,
                                      const CollisionAnswer& answer) {
    const Vec2 normal = normalized(answer.normal.value_or(Vec2{}));
    if (normal == Vec2{} || pair.a.traits->is_static == pair.b.traits->is_static) return std::nullopt;
    const bool solid_first = pair.a.traits->is_static;
    const JudgedPair sorted{solid_first ? pair.a : pair.b, solid_first ? pair.b : pair.a, pair.header};
    const std::optional<CoveredEdge> edge = covered_edge(&world, sorted, solid_first ? normal : -normal);
    if (!edge || !edge->neighbour) return std::nullopt;

    // Our answer is that of the surface which is really there: the deeper of the two static shapes.
    AuditFinding finding = pair.finding(FindingKind::seam);
    const AuditedShape& cover = *world.find(*edge->neighbour);
    const CollisionAnswer of_cover =
        JudgedPair{solid_first ? cover : pair.a, solid_first ? pair.b : cover, pair.header}
            .finding(FindingKind::seam)
            .ours;
    if (of_cover.depth > finding.ours.depth &&
        dot(*finding.ours.normal, normal) > dot(*of_cover.normal, normal))
        finding.ours = of_cover;
    finding.ours.point = edge->stretch.a;
    finding.game = answer;
    finding.cover = edge->neighbour;
    finding.line = edge->stretch;
    return finding;
}

bool is_inner_edge(const JudgedPair& pair, Vec2 normal) {
    return covered_edge(nullptr, pair, normal) ||
           covered_edge(nullptr, {pair.b, pair.a, pair.header}, -normal);
}

}  // namespace moonbeam
