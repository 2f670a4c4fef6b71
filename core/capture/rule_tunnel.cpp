#include "core/capture/rules.hpp"

#include <numbers>

#include "core/collision/time_of_impact.hpp"

namespace moonbeam {
namespace {

/// The cosine of 120 degrees. Normals that differ by more belong to opposite sides.
constexpr double opposite_sides = -0.5;
/// Of a shape's thickness. A pass that is shallower only skims.
constexpr double skimming_share = 0.25;
constexpr int depth_samples = 8;

Vec2 travel_of(const AuditedShape& shape) {
    return shape.collider().transform().position - shape.before->position;
}

double swing_of(const AuditedShape& shape) {
    const Collider& collider = shape.collider();
    const double arm = distance(collider.transform().position, collider.bounds().centre()) +
                       length(collider.bounds().size()) / 2;
    return std::abs(collider.transform().angle - shape.before->angle) * std::numbers::pi / 180 * arm;
}

Collider at_fraction(const AuditedShape& shape, double fraction) {
    return shape.collider().placed(part_way(*shape.before, shape.collider().transform(), fraction));
}

// Whether the middle of `shape` starts and ends clear of `other`, and goes into it on the way.
bool middle_crosses(const AuditedShape& shape, const AuditedShape& other, double tolerance) {
    if (shape.collider().part_count() > 1) return false;
    const Vec2 middle = local_middle_of(shape.collider());
    const Collider start = Collider::circle(middle, 0).placed(*shape.before);
    const Collider end = start.placed(shape.collider().transform());
    const Collider other_start = other.collider_before();
    return distance(start, other_start) > tolerance && distance(end, other.collider()) > tolerance &&
           time_of_impact(start, end.transform(), other_start, other.collider().transform());
}

bool goes_in_and_out_opposite(const JudgedPair& pair, const FirstTouch& entry) {
    const std::optional<FirstTouch> exit =
        time_of_impact(pair.a.collider(), *pair.a.before, pair.b.collider(), *pair.b.before);
    if (!exit || dot(entry.normal, exit->normal) > opposite_sides) return false;
    const double skimming = std::max(pair.tolerance(), skimming_share * pair.a.thickness);
    for (int sample = 1; sample < depth_samples; ++sample) {
        const double fraction = std::lerp(entry.fraction, 1 - exit->fraction, 1.0 * sample / depth_samples);
        if (collide_parts(at_fraction(pair.a, fraction), at_fraction(pair.b, fraction)).depth > skimming)
            return true;
    }
    return false;
}

// Convex shapes that end no deeper along their way out have not passed each other, whatever they swept over.
bool keeps_to_its_side(const JudgedPair& pair, const Collider& a_start, const Collider& b_start,
                       Vec2 way_out) {
    if (a_start.part_count() + b_start.part_count() > 2) return false;
    const auto overlap = [&](const Collider& a, const Collider& b) {
        return shadow_on(a.part(0), way_out, {}).to - shadow_on(b.part(0), way_out, {}).from;
    };
    return overlap(pair.a.collider(), pair.b.collider()) <= overlap(a_start, b_start) + pair.tolerance();
}

// `pair.a` is the smaller.
std::optional<FirstTouch> entry_of_pass(const JudgedPair& pair, bool listed_before) {
    const double tolerance = pair.tolerance();
    const double moved = distance(travel_of(pair.a), travel_of(pair.b)) + swing_of(pair.a) + swing_of(pair.b);
    if (moved <= std::max(tolerance, pair.a.thickness / 2) || truly_overlap(pair)) return std::nullopt;
    const Collider a_start = pair.a.collider_before();
    const Collider b_start = pair.b.collider_before();
    const std::optional<FirstTouch> entry =
        time_of_impact(a_start, pair.a.collider().transform(), b_start, pair.b.collider().transform());
    if (!entry || !entry->certain || (!listed_before && collide_parts(a_start, b_start).depth > tolerance))
        return std::nullopt;
    if (entry->starts_inside && keeps_to_its_side(pair, a_start, b_start, entry->normal)) return std::nullopt;
    Collision meeting =
        collide_parts(at_fraction(pair.a, entry->fraction), at_fraction(pair.b, entry->fraction));
    meeting.normal = entry->normal;
    if (!meet_face_on(pair.a, pair.b, meeting)) return std::nullopt;
    const bool passes = middle_crosses(pair.a, pair.b, tolerance) ||
                        middle_crosses(pair.b, pair.a, tolerance) || goes_in_and_out_opposite(pair, *entry);
    return passes ? entry : std::nullopt;
}

}  // namespace

std::optional<AuditFinding> find_tunnel(const JudgedPair& pair, bool listed_before) {
    if (!pair.a.before || !pair.b.before || !(pair.a.changed || pair.b.changed)) return std::nullopt;
    const bool a_is_smaller =
        length(pair.a.collider().bounds().size()) <= length(pair.b.collider().bounds().size());
    const AuditedShape& small = a_is_smaller ? pair.a : pair.b;
    const AuditedShape& large = a_is_smaller ? pair.b : pair.a;
    const std::optional<FirstTouch> entry = entry_of_pass({small, large, pair.header}, listed_before);
    if (!entry) return std::nullopt;

    // The one that moved further is said to go through the other.
    AuditFinding finding{
        FindingKind::tunnel, {small.number, large.number}, {}, {entry->normal, {}, {}, entry->point}};
    finding.fraction = entry->fraction;
    if (length(travel_of(large)) + swing_of(large) > length(travel_of(small)) + swing_of(small)) {
        std::ranges::reverse(finding.shapes);
        finding.ours.normal = -entry->normal;
    }
    return finding;
}

}  // namespace moonbeam
