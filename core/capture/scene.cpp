#include "core/capture/scene.hpp"

namespace moonbeam {

void CaptureScene::apply(const CaptureFrame& frame) {
    for (const ShapeNumber number : frame.removed) remove(number);
    for (const ShapeEdit& each : frame.edits) edit(each);
    for (const ShapeMove& each : frame.moves) move(each);
}

void CaptureScene::restore(std::span<const RecordedShape> shapes) {
    shapes_.clear();
    for (const RecordedShape& shape : shapes) {
        edit({shape.number, shape.traits});
        shapes_.back().transform = shape.transform;
    }
}

void CaptureScene::remove(ShapeNumber number) {
    if (!has(number)) return;
    const std::uint32_t place = places_[number];
    std::swap(shapes_[place], shapes_.back());
    places_[shapes_[place].number] = place;
    shapes_.pop_back();
}

void CaptureScene::edit(const ShapeEdit& edit) {
    if (!has(edit.shape)) {
        if (edit.shape >= places_.size()) places_.resize(edit.shape + std::size_t{1});
        places_[edit.shape] = static_cast<std::uint32_t>(shapes_.size());
        shapes_.push_back({edit.shape});
    }
    shapes_[places_[edit.shape]].traits = edit.traits;
}

void CaptureScene::move(const ShapeMove& move) {
    if (has(move.shape)) shapes_[places_[move.shape]].transform = move.transform;
}

void ReadyShape::update(const RecordedShape& shape) {
    const ShapeTraits& traits = *shape.traits;
    if (traits.geometry != geometry_) {
        geometry_ = traits.geometry;
        tl::expected<Collider, PolygonFault> made = Collider::make(*geometry_);
        geometry_fault_ = made ? std::nullopt : std::optional(made.error());
        if (made) collider_ = std::move(*made);
    }
    fault_ = geometry_fault_;
    if (!is_finite(shape.transform.position) || !std::isfinite(shape.transform.angle) ||
        !std::isfinite(traits.skin) || !is_finite(traits.facing.value_or(Vec2{})))
        fault_ = PolygonFault{PolygonFault::Cause::not_finite, shape.transform.position};
    if (!fault_ && shape.transform != collider_.transform()) collider_.place(shape.transform);
}

std::optional<Transform> way_start(const RecordedShape& old, Vec2 old_centre, const RecordedShape& now,
                                   Vec2 centre) {
    const Transform& end = now.transform;
    if (old.traits->geometry == now.traits->geometry) {
        // Many games wrap their angles, so the shorter turn is the one that was made.
        const bool turns = old.transform.angle != end.angle;
        return {{old.transform.position,
                 turns ? end.angle + turn_between(end.angle, old.transform.angle) : end.angle}};
    }
    // Some games move a shape by giving all of its points anew.
    if (now.traits->is_static || old.traits->geometry->points.size() != now.traits->geometry->points.size())
        return std::nullopt;
    return {{end.position + old_centre - centre, end.angle}};
}

bool must_collide(const ShapeTraits& a, const ShapeTraits& b) {
    if ((a.is_static && b.is_static) || a.sensor || b.sensor) return false;
    if (!a.body.empty() && a.body == b.body) return false;
    if (a.group != 0 && a.group == b.group) return a.group > 0;
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

}  // namespace moonbeam
