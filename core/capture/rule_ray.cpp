#include "core/capture/rules.hpp"

#include "core/collision/convex_gap.hpp"
#include "core/collision/shape_cast.hpp"

namespace moonbeam {
namespace {

/// How far along a ray a shape is met, give or take the tolerance.
struct RayMeeting {
    double earliest = infinity;
    double latest = infinity;  ///< Infinite if the ray may also pass.
    std::optional<Vec2> point;
};

bool stops_from_that_side(const AuditedShape& shape, const CastHit& hit) {
    if (!shape.traits->one_sided && !shape.traits->facing) return true;
    const Collision nearest = collide_parts(shape.collider(), Collider::circle(hit.point, 0));
    return stops_from(shape, nearest.first_part, hit.normal);
}

RayMeeting meeting_of(const AuditedShape& shape, const Segment& ray, double tolerance) {
    const Vec2 travel = ray.b - ray.a;
    const double size = length(travel);
    const std::optional<CastHit> near =
        cast_circle({ray.a, tolerance + shape.traits->skin}, travel, shape.collider());
    if (!near) return {};
    RayMeeting meeting{near->fraction * size};
    const std::optional<CastHit> hit = cast_ray(ray.a, travel, shape.collider());
    if (!hit || near->starts_inside) return meeting;
    meeting.point = hit->point;
    if (shape.traits->sensor || !stops_from_that_side(shape, *hit)) return meeting;
    double latest = hit->fraction * size;
    for (const double side : {-tolerance, tolerance}) {
        const std::optional<CastHit> beside =
            cast_ray(ray.a + left_of(normalized(travel)) * side, travel, shape.collider());
        if (!beside) return meeting;
        latest = std::max(latest, beside->fraction * size);
    }
    if (latest + tolerance < size) meeting.latest = latest + tolerance;
    return meeting;
}

bool can_see(const GameRay& ray, const AuditedShape& shape) {
    return (!ray.mask || (*ray.mask & shape.traits->category) != 0) &&
           std::ranges::find(ray.ignored, shape.number) == ray.ignored.end();
}

bool is_on_the_stretch(const GameRay& ray, const RayMeeting& meeting, double tolerance) {
    if (!ray.point) return true;
    const Ray along{ray.line.a, normalized(ray.line.b - ray.line.a)};
    const Segment stretch{along.at(meeting.earliest), along.at(std::min(meeting.latest, length(ray.line)))};
    return distance(stretch, *ray.point) <= tolerance;
}

}  // namespace

std::optional<AuditFinding> judge_ray(const AuditWorld& world, const GameRay& ray) {
    AuditFinding finding{FindingKind::wrong_ray, {}, CollisionAnswer{{}, {}, ray.hit, ray.point}};
    finding.line = ray.line;
    if (ray.hit) finding.shapes.push_back(*ray.hit);
    if (!is_finite(ray.line.a) || !is_finite(ray.line.b) || !is_finite(ray.point.value_or(Vec2{}))) {
        finding.kind = FindingKind::not_a_number;
        return finding;
    }
    const AuditedShape* named = ray.hit ? world.find(*ray.hit) : nullptr;
    if (named != nullptr && named->fault()) return std::nullopt;

    const double tolerance = std::max(world.header().tolerance, rounding_at(bounds_of(ray.line)));
    const RayMeeting of_named =
        named != nullptr && can_see(ray, *named) ? meeting_of(*named, ray.line, tolerance) : RayMeeting{};
    // Nothing behind a sure hit matters.
    const Vec2 end = of_named.latest == infinity
                         ? ray.line.b
                         : lerp(ray.line.a, ray.line.b, of_named.latest / length(ray.line));
    RayMeeting first;
    world.for_each_along({ray.line.a, end}, [&](const AuditedShape& shape) {
        if (!can_see(ray, shape)) return;
        const RayMeeting meeting = &shape == named ? of_named : meeting_of(shape, ray.line, tolerance);
        if (meeting.latest >= first.latest) return;
        first = meeting;
        finding.ours = {{}, {}, shape.number, meeting.point};
    });
    if (!ray.hit && !finding.ours.hit) return std::nullopt;
    if (of_named.earliest != infinity && of_named.earliest <= first.latest) {
        // Only a hit that the ray cannot avoid says where its point has to be.
        if (of_named.latest == infinity || is_on_the_stretch(ray, of_named, tolerance)) return std::nullopt;
        finding.ours = {{}, {}, ray.hit, of_named.point};
    }
    if (finding.ours.hit && finding.ours.hit != ray.hit) finding.shapes.push_back(*finding.ours.hit);
    return finding;
}

}  // namespace moonbeam
