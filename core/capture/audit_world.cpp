#include "core/capture/audit_world.hpp"

#include <algorithm>
#include <utility>

#include "core/collision/convex_gap.hpp"
#include "core/collision/time_of_impact.hpp"
#include "core/system/supervision.hpp"

namespace moonbeam {
namespace {

double thickness_of(const Collider& shape) {
    const Outline& core = shape.core();
    if (!core.closed) return 2 * shape.radius();
    const double perimeter = perimeter_of(core);
    return 2 * shape.radius() + (perimeter > 0 ? 2 * std::abs(signed_area(core.points)) / perimeter : 0);
}

void remember_step(AuditedShape& shape) {
    auto& steps = shape.earlier_steps;
    if (!shape.before) return steps.fill({});
    const Vec2 step = shape.collider().transform().position - shape.before->position;
    if (step == Vec2{}) return;
    std::copy_backward(steps.begin(), steps.end() - 1, steps.end());
    steps.front() = step;
}

}  // namespace

void MovingBoxes::put(std::uint32_t number, const Bounds& box) {
    if (number >= entries_.size()) entries_.resize(number + std::size_t{1});
    Entry& entry = entries_[number];
    if (!entry.recent) recent_.numbers.push_back(number);
    if (!entry.just_put) ++puts_;
    entry = {box, true, true, true};
}

void MovingBoxes::remove(std::uint32_t number) {
    if (number < entries_.size()) entries_[number].present = false;
}

void MovingBoxes::refresh() {
    if (puts_ == 0) return;
    wasted_ += recent_.numbers.size() - puts_;
    if (wasted_ > settled_.numbers.size()) settle();
    rebuild(recent_);
    for (const std::uint32_t number : recent_.numbers) entries_[number].just_put = false;
    puts_ = 0;
}

void MovingBoxes::settle() {
    std::erase_if(settled_.numbers,
                  [&](std::uint32_t number) { return !entries_[number].present || entries_[number].recent; });
    for (const std::uint32_t number : recent_.numbers) {
        Entry& entry = entries_[number];
        entry.recent = entry.just_put;
        if (entry.present && !entry.recent) settled_.numbers.push_back(number);
    }
    std::erase_if(recent_.numbers, [&](std::uint32_t number) { return !entries_[number].recent; });
    rebuild(settled_);
    wasted_ = 0;
}

void MovingBoxes::rebuild(Tier& tier) {
    boxes_.clear();
    for (const std::uint32_t number : tier.numbers) boxes_.push_back(entries_[number].box);
    tier.tree.reset(boxes_);
}

bool AuditWorld::advance(const CaptureFrame& frame) {
    const std::vector<ShapeNumber> changed_before = std::exchange(changed_, {});
    for (const ShapeNumber number : changed_before) {
        remember_step(*shapes_[number]);
        shapes_[number]->changed = false;
        shapes_[number]->before = shapes_[number]->collider().transform();
    }
    scene_.apply(frame);
    for (const ShapeNumber number : frame.removed) {
        if (find(number) != nullptr) shapes_[number].reset();
        statics_.remove(number);
        movers_.remove(number);
    }
    for (const ShapeMove& move : frame.moves) take_move(move);
    for (const ShapeNumber number : changed_) index(*shapes_[number]);
    // A shape that has stopped no longer needs the room of its last move.
    for (const ShapeNumber number : changed_before) {
        if (const AuditedShape* shape = find(number); shape != nullptr && !shape->changed) index(*shape);
    }
    statics_.refresh();
    movers_.refresh();
    return find_pairs();
}

void AuditWorld::take_move(const ShapeMove& move) {
    if (move.shape >= shapes_.size()) shapes_.resize(move.shape + std::size_t{1});
    if (!shapes_[move.shape]) shapes_[move.shape] = std::make_unique<AuditedShape>();
    AuditedShape& shape = *shapes_[move.shape];
    const RecordedShape& recorded = *scene_.find(move.shape);
    if (move.teleport || shape.fault()) shape.before.reset();
    if (std::exchange(shape.changed, true)) return;
    changed_.push_back(move.shape);

    const RecordedShape old{move.shape, std::exchange(shape.traits, recorded.traits),
                            shape.collider().transform()};
    const Vec2 old_centre = shape.collider().bounds().centre();
    shape.number = move.shape;
    shape.update(recorded);
    if (shape.fault()) return shape.before.reset();
    if (!shape.before || old.traits->geometry != shape.traits->geometry)
        shape.thickness = thickness_of(shape.collider());
    if (shape.before) shape.before = way_start(old, old_centre, recorded, shape.collider().bounds().centre());
}

Bounds AuditWorld::reach_of(const AuditedShape& shape) const {
    const Collider& collider = shape.collider();
    const Bounds way =
        shape.changed && shape.before ? swept_bounds(collider, *shape.before) : collider.bounds();
    return way.grown(shape.traits->skin + header_.tolerance + rounding_at(way));
}

void AuditWorld::index(const AuditedShape& shape) {
    statics_.remove(shape.number);
    movers_.remove(shape.number);
    if (!shape.fault()) (shape.traits->is_static ? statics_ : movers_).put(shape.number, reach_of(shape));
}

bool AuditWorld::find_pairs() {
    const auto is_stale = [&](ShapeNumber number) { return !shapes_[number] || shapes_[number]->changed; };
    std::erase_if(near_pairs_, [&](const NearPair& pair) {
        return is_stale(pair.shapes.low) || is_stale(pair.shapes.high);
    });
    for (const ShapeNumber number : changed_) {
        const AuditedShape& shape = *shapes_[number];
        if (shape.fault() || shape.traits->sensor) continue;
        stop_if_asked();
        const auto offer = [&](ShapeNumber other) {
            if (shapes_[other]->changed && other <= number) return;
            if (must_collide(*shape.traits, *shapes_[other]->traits))
                near_pairs_.push_back({{number, other}});
        };
        const Bounds reach = reach_of(shape);
        movers_.for_each_overlapping(reach, offer);
        if (!shape.traits->is_static) statics_.for_each_overlapping(reach, offer);
        if (near_pairs_.size() > max_near_pairs) return false;
    }
    return true;
}

double tolerance_for(const CaptureHeader& header, const Collider& a, const Collider& b) {
    constexpr double roundings = 16;
    return std::max(header.tolerance, roundings * std::max(rounding_at(a.bounds()), rounding_at(b.bounds())));
}

std::optional<Vec2> front_of(const AuditedShape& shape, std::size_t part) {
    const Collider& collider = shape.collider();
    if (shape.traits->facing)
        return normalized(rotated(*shape.traits->facing, direction_of(collider.transform().angle)));
    if (!shape.traits->one_sided) return std::nullopt;
    const std::span<const Vec2> edge = collider.part(part).points;
    return edge.size() == 2 ? std::optional(left_of(normalized(edge[1] - edge[0]))) : std::nullopt;
}

bool stops_from(const AuditedShape& shape, std::size_t part, Vec2 side) {
    // The cosine of 45 degrees. Engines differ on what comes more from the side than that.
    constexpr double squarely = 0.707;
    return dot(front_of(shape, part).value_or(side), side) > squarely;
}

bool meet_face_on(const AuditedShape& a, const AuditedShape& b, const Collision& meeting) {
    return stops_from(a, meeting.first_part, meeting.normal) &&
           stops_from(b, meeting.second_part, -meeting.normal);
}

Vec2 local_middle_of(const Collider& shape) {
    const Polygon& points = shape.geometry().points;
    Vec2 middle;
    for (const Vec2 point : points) middle = middle + point / static_cast<double>(points.size());
    return middle;
}

}  // namespace moonbeam
